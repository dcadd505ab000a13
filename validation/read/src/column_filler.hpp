#pragma once

#include <cmath>
#include <limits>

#include "fields.hpp"
#include "sheet.hpp"

namespace blasius::validation::detail {

/// Fills a column from text, and finds how finely it was printed.
class ColumnFiller {
 public:
  explicit ColumnFiller(SheetColumn& column) : column_(&column) {}

  void add(double value, std::string_view field) {
    column_->values.push_back(value);
    // Past the first rows, only a longer or much larger number can show more digits.
    constexpr std::size_t kFirstRows = 4096;
    if (column_->values.size() > kFirstRows && field.size() <= longest_ &&
        !(std::abs(value) > 2 * largest_))
      return;
    if (value == 0 || !std::isfinite(value)) return;
    longest_ = std::max(longest_, field.size());
    largest_ = std::max(largest_, std::abs(value));
    const PrintPrecision shown = precision_of(field);
    finest_ = {std::max(finest_.decimals, shown.decimals),
               std::max(finest_.significant, shown.significant)};
    // Zeros and ones say nothing of how many digits were kept.
    if (finest_.significant > 1) column_->precision = finest_;
  }

  /// An empty field is NaN, as pandas writes it.
  void add(std::string_view field) {
    if (const std::optional<double> value = parse_number(field)) return add(*value, field);
    if (!field.empty() && column_->word_count++ < kMaxLinesOfQuantities)
      column_->words.push_back({column_->values.size(), excerpt(field, 40)});
    column_->values.push_back(std::numeric_limits<double>::quiet_NaN());
  }

 private:
  SheetColumn* column_;
  PrintPrecision finest_{0, 0};
  std::size_t longest_ = 0;
  double largest_ = 0;
};

}  // namespace blasius::validation::detail
