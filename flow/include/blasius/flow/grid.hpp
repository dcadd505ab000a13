#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

#include "blasius/flow/decimal.hpp"

namespace blasius {

/// Exact points. A range takes constant memory however many points it has.
class Grid {
 public:
  static constexpr std::size_t kMaxSize = 50'000'000;

  /// Reads "start:step:end" (the end included where a step lands on it) or "a,b,c".
  /// Throws InvalidInput for an empty, negative or oversized grid.
  explicit Grid(std::string_view text) : Grid(text, false) {}
  /// For a parameter: its values may be negative, and a range may run downwards.
  static Grid signed_values(std::string_view text) { return {text, true}; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Decimal exact(std::size_t index) const;
  /// The double nearest to exact(index).
  [[nodiscard]] double operator[](std::size_t index) const;
  [[nodiscard]] std::size_t index_of_largest() const;
  [[nodiscard]] std::vector<double> values() const;

 private:
  Grid(std::string_view text, bool is_signed);

  struct Range;
  std::shared_ptr<const Range> range_;
  std::vector<Decimal> list_;
  std::size_t size_ = 0;
};

}  // namespace blasius
