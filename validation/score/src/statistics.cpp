#include "blasius/validation/statistics.hpp"

#include <algorithm>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/special_functions/trigamma.hpp>
#include <cmath>
#include <limits>
#include <numeric>

namespace blasius::validation {
namespace {

constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();

}  // namespace

double mean(const std::vector<double>& values) {
  if (values.empty()) return kUndefined;
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double variance(const std::vector<double>& values) {
  if (values.size() < 2) return kUndefined;
  const double centre = mean(values);
  double sum = 0;
  for (const double value : values) sum += (value - centre) * (value - centre);
  return sum / static_cast<double>(values.size() - 1);
}

double quantile(std::vector<double> values, double fraction) {
  if (values.empty()) return kUndefined;
  std::sort(values.begin(), values.end());
  const double place = fraction * static_cast<double>(values.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  const double weight = place - std::floor(place);
  return weight == 0 ? values[below] : (1 - weight) * values[below] + weight * values[below + 1];
}

double ChiSquareFit::cumulative(double x) const {
  return std::isnan(degrees) ? kUndefined : boost::math::gamma_p(degrees / 2, x / (2 * scale));
}

// The shape k = degrees / 2 solves log k - digamma(k) = log(mean) - mean(log).
ChiSquareFit fit_chi_square(std::vector<double> values) {
  std::vector<double> logarithms(values.size());
  std::transform(values.begin(), values.end(), logarithms.begin(),
                 [](double x) { return std::log(x); });
  const double gap = std::log(mean(values)) - mean(logarithms);
  if (!(gap > 1e-9 && std::isfinite(gap))) return {kUndefined, kUndefined, kUndefined, kUndefined};
  double shape = 0.5 / gap;  // Below the root, from where Newton's method rises to it.
  for (int i = 0; i < 20; ++i) {
    shape -= (std::log(shape) - boost::math::digamma(shape) - gap) /
             (1 / shape - boost::math::trigamma(shape));
  }

  const auto count = static_cast<double>(values.size());
  ChiSquareFit fit{2 * shape, mean(values) / (2 * shape), 0, 1.36 / std::sqrt(count)};
  std::sort(values.begin(), values.end());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double above = fit.cumulative(values[i]) - static_cast<double>(i) / count;
    fit.distance = std::max({fit.distance, above, 1 / count - above});
  }
  return fit;
}

}  // namespace blasius::validation
