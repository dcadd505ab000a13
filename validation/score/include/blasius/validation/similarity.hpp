#pragma once

// Results in the variables that the reference uses.

#include "blasius/validation/check.hpp"

namespace blasius::validation {

/// Rows in ascending order of `axis`, which is eta or re_x, and each result in its scaled form.
struct Similarity {
  /// A value is (printed - offset) * factor.
  struct Conversion {
    std::vector<double> factors{1};  ///< One for all rows, or one for each.
    double offset = 0;

    [[nodiscard]] double factor(std::size_t row) const {
      return factors[factors.size() == 1 ? 0 : row];
    }
  };

  Samples samples;
  Quantity axis = Quantity::eta;
  Quantity coordinate = axis;  ///< As the file has it.
  std::map<Quantity, Conversion> conversions{};
  std::optional<double> station{};              ///< The x of a profile in y, if it has one alone.
  std::optional<double> length_per_reynolds{};  ///< nu/U, where the file gave x along a plate.
  std::vector<double> temperatures{};  ///< In each row, where the flow has none to score them by.
  std::vector<Finding> non_finite{};   ///< Such rows are reported here and left out.

  [[nodiscard]] const std::vector<double>& at() const { return samples[axis]; }
  /// One unit in the last printed place of a value.
  [[nodiscard]] double print_unit(Quantity quantity, std::size_t row) const;
};

/// Throws InvalidInput where the columns and the options do not make a profile or a plate.
Similarity to_similarity(Samples samples, const CheckOptions& options, const Truth& truth);

/// A scaled value is (value - offset) * factor.
struct Scale {
  double factor = 1, offset = 0;
};
/// For a temperature or a density of the samples, whose value in the stream is about `far`.
Scale thermal_scale(Quantity quantity, Samples& samples, double far, const CheckOptions& options,
                    const Truth& truth);

/// A scored column: its value and the true one in each row.
class Errors {
 public:
  Errors(const Similarity& data, Quantity quantity, const Truth& truth);

  [[nodiscard]] std::size_t size() const { return values_.size(); }
  [[nodiscard]] double value(std::size_t row) const { return values_[row]; }
  [[nodiscard]] double expected(std::size_t row) const {
    return steady_ ? *steady_ : truth_(quantity_, at_[row]);
  }
  /// What an error is measured in: 1, or the true value of a quantity of the plate.
  [[nodiscard]] double scale() const { return scale_; }
  /// Signed.
  [[nodiscard]] double operator[](std::size_t row) const {
    return (values_[row] - expected(row)) / scale_;
  }

 private:
  const std::vector<double>& at_;
  const std::vector<double>& values_;
  Quantity quantity_;
  const Truth& truth_;
  std::optional<double> steady_;  ///< The true value, where it is the same in every row.
  double scale_ = 1;
};

/// The symbol of a quantity in its scaled form, such as "C_f √Re_x".
std::string scaled_symbol(Quantity quantity);

}  // namespace blasius::validation
