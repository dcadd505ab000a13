#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "blasius/flow/files.hpp"
#include "blasius/flow/progress.hpp"

namespace blasius::validation::detail {

/// The lines of a text that ends them with LF, CRLF or CR. A file is held a block at a time.
class Lines {
 public:
  static constexpr std::size_t kBlockBytes = 1U << 18U;

  /// `start` is the whole text, or as much as has been taken from `rest`.
  Lines(std::string_view start, InputFile* rest, Progress progress);

  /// The line lasts until the next call.
  bool next(std::string_view& line);
  /// Of the line last read, from 1.
  [[nodiscard]] std::uint32_t number() const { return number_; }
  /// The share of the text that has been read; 0 if its size is not known.
  [[nodiscard]] double fraction() const;

 private:
  bool refill();

  std::string buffer_;
  std::string_view unread_;
  InputFile* file_;
  Progress progress_;
  std::size_t size_, consumed_ = 0;
  char terminator_;
  std::uint32_t number_ = 0;
};

}  // namespace blasius::validation::detail
