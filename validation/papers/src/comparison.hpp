#pragma once

#include <cmath>

#include "blasius/report/table.hpp"
#include "blasius/validation/published.hpp"
#include "blasius/validation/truth.hpp"

namespace blasius::validation::detail {

/// The table that these papers print: eta, the reference, and columns of values, each followed by
/// its true absolute error.
class ComparisonBuilder {
 public:
  ComparisonBuilder(std::string title, const Truth& truth, Quantity quantity,
                    const std::vector<double>& eta, int decimals)
      : table_{std::move(title), {}, std::vector<report::Row>(eta.size())}, decimals_(decimals) {
    table_.equation = truth.flow().describe();
    table_.notes = {"Each error is the absolute difference from the reference."};
    int places = 1;
    for (const double at : eta) {
      expected_.push_back(truth(quantity, at));
      while (places < 6 && std::abs(std::remainder(at, std::pow(10.0, -places))) > 1e-9) ++places;
    }
    table_.add_column({"eta", "η"},
                      [&](std::size_t row) { return report::cell::fixed(eta[row], places); });
    table_.add_column({"reference"}, [&](std::size_t row) {
      return report::cell::fixed(expected_[row], decimals_);
    });
  }

  /// value(row) gives a double or an optional one. Returns the largest error, NaN if one is.
  template <class Value>
  double add_values(const report::Column& column, Value value) {
    table_.add_column(column, [&](std::size_t row) {
      const std::optional<double> number = value(row);
      return number ? report::cell::fixed(*number, decimals_) : report::Cell{};
    });
    return add_errors(column, value);
  }

  /// text(row) gives a published number as it was printed, or nothing.
  template <class Text>
  double add_printed(const report::Column& column, Text text) {
    table_.add_column(column, [&](std::size_t row) {
      return text(row).empty() ? report::Cell{} : report::cell::digits(text(row));
    });
    return add_errors(column, [&](std::size_t row) {
      return text(row).empty() ? std::nullopt : std::optional(Decimal(text(row)).value());
    });
  }

  report::Table& table() { return table_; }

 private:
  template <class Value>
  double add_errors(const report::Column& column, Value value) {
    double largest = 0;
    table_.add_column({column.key + "_error", "error", true}, [&](std::size_t row) {
      const std::optional<double> number = value(row);
      if (!number) return report::Cell{};
      const double error = std::abs(*number - expected_[row]);
      if (error > largest || std::isnan(error)) largest = error;
      return report::cell::scientific(error);
    });
    return largest;
  }

  report::Table table_;
  int decimals_;
  std::vector<double> expected_;
};

}  // namespace blasius::validation::detail
