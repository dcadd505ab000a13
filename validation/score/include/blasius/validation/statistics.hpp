#pragma once

#include <vector>

namespace blasius::validation {

// Each is NaN where there are too few values.

double mean(const std::vector<double>& values);
/// With n - 1 in the divisor.
double variance(const std::vector<double>& values);
/// Interpolates between order statistics; 0 is the least value and 1 the greatest.
double quantile(std::vector<double> values, double fraction);
inline double median(const std::vector<double>& values) { return quantile(values, 0.5); }

/// scale * chi-square(degrees), by maximum likelihood.
struct ChiSquareFit {
  double degrees = 0;
  double scale = 0;
  double distance = 0;           ///< Kolmogorov-Smirnov.
  double critical_distance = 0;  ///< At the 5% level; generous, as the parameters were fitted.

  [[nodiscard]] double cumulative(double x) const;
};
/// Needs two different positive values, and otherwise gives NaN throughout.
ChiSquareFit fit_chi_square(std::vector<double> values);

}  // namespace blasius::validation
