#pragma once

// Files in and out. Every function throws InvalidInput with the path and the cause.
//
// The rule for outputs: a named one is replaced in one step. An input, another output of the same
// run, or a side file that the user has edited is never replaced.

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace blasius {

/// A file that is read once from its start. "-" is standard input.
class InputFile {
 public:
  /// Refuses more than `max_bytes`, at once where the size is known.
  InputFile(std::filesystem::path path, std::size_t max_bytes);

  /// Appends up to `count` bytes, and returns false if there were none. At the end it refuses a
  /// file that has changed since it was opened.
  bool append_to(std::string& text, std::size_t count);
  /// Unknown for a pipe.
  [[nodiscard]] std::optional<std::size_t> size() const;

 private:
  struct Version {
    std::size_t bytes;
    long seconds, nanoseconds;
    bool operator==(const Version&) const = default;
  };
  [[nodiscard]] std::optional<Version> version() const;
  void require_fits(std::size_t bytes) const;

  std::filesystem::path path_;
  std::size_t max_bytes_, bytes_read_ = 0;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::optional<Version> opened_;
};

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// Replaces a file in one step, so that a failure or an interrupt leaves the old one and no other.
void write_file(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);
void write_file(const std::filesystem::path& path, std::string_view text);

/// Checks that write_file() can succeed, for use before long work.
void require_writable(const std::filesystem::path& path);

/// A checksum as text, by which a side file is later known to be as it was written.
std::string fingerprint(std::string_view contents);

/// The files of one run, declared before its work, so that none is written over another. It sees
/// through links, and through the shell's redirections: "-" is the standard stream.
class FilePlan {
 public:
  void reads(const std::filesystem::path& path);
  void writes(const std::filesystem::path& path);

 private:
  struct Use {
    std::filesystem::path path;
    bool is_output;
  };
  void add(Use use);

  std::vector<Use> uses_;
};

}  // namespace blasius
