// The nodes are the roots of P_n, by Newton's method from Tricomi's estimate. The rule gives a
// polynomial's Legendre coefficients exactly, and the integral of P_k is (P_(k+1) - P_(k-1))/(2k +
// 1).

#include "rule.hpp"

#include <map>

namespace blasius::reference::engine {
namespace {

template <class Real>
Rule<Real> compute(std::size_t n, long bits) {
  Rule<Real> rule{n,
                  std::vector<Real>(n),
                  std::vector<Real>(n),
                  std::vector<Real>(n * n),
                  std::vector<Real>(n * n),
                  {},
                  std::vector<Real>(n)};
  std::vector<std::vector<Real>> legendre(n, std::vector<Real>(n + 1));
  for (std::size_t i = 0; i < n; ++i) {
    std::vector<Real>& p = legendre[i];
    Real x(-std::cos(std::numbers::pi * (static_cast<double>(i) + 0.75) /
                     (static_cast<double>(n) + 0.5)));
    Real slope(1);
    // Each step doubles the correct bits, and the last is for the values at the root.
    for (long correct = 2; correct < 4 * bits; correct *= 2) {
      legendre_values<Real>(x, p);
      slope = Real(n) * (p[n - 1] - x * p[n]) / (Real(1) - x * x);
      x -= p[n] / slope;
    }
    rule.nodes[i] = (x + Real(1)) / Real(2);
    rule.weights[i] = Real(1) / ((Real(1) - x * x) * slope * slope);
    for (std::size_t k = 0; k < n; ++k) {
      rule.to_legendre[k * n + i] = Real(2 * k + 1) * rule.weights[i] * p[k];
      rule.at_start[i] += k % 2 == 0 ? rule.to_legendre[k * n + i] : -rule.to_legendre[k * n + i];
    }
  }
  std::vector<Real> integrated(n);
  for (std::size_t i = 0; i < (n + 1) / 2; ++i) {
    integrated[0] = rule.nodes[i];
    for (std::size_t k = 1; k < n; ++k)
      integrated[k] = (legendre[i][k + 1] - legendre[i][k - 1]) / Real(2);
    for (std::size_t j = 0; j < n; ++j) {
      rule.integral[j * n + i] = rule.weights[j] * dot(integrated.data(), legendre[j].data(), n);
      // The rule is symmetric.
      if (2 * i + 1 < n)
        rule.integral[(n - 1 - j) * n + n - 1 - i] = rule.weights[j] - rule.integral[j * n + i];
    }
  }
  for (std::size_t at = 0; at < n * n; ++at)
    rule.integral_by_row.push_back(rule.integral[at % n * n + at / n]);
  return rule;
}

template <class Real, class Wider>
Rule<Real> narrowed(const Rule<Wider>& wide) {
  const auto each = [](const std::vector<Wider>& values) {
    std::vector<Real> result(values.size());
    std::transform(values.begin(), values.end(), result.begin(),
                   [](const Wider& value) { return static_cast<Real>(value); });
    return result;
  };
  return {
      wide.points,         each(wide.nodes),           each(wide.weights), each(wide.to_legendre),
      each(wide.integral), each(wide.integral_by_row), each(wide.at_start)};
}

}  // namespace

template <class Real>
std::shared_ptr<const Rule<Real>> rule_of(std::size_t points) {
  // The matrices lose a few bits, so each is worked out with more than it is used with.
  constexpr long kGuardBits = 16;
  const long bits = kIsHardware<Real> ? 64 : detail::PrecisionScope::bits();
  thread_local std::map<std::size_t, std::pair<long, std::shared_ptr<const Rule<Real>>>> kept;
  auto& [kept_bits, rule] = kept[points];
  if (kept_bits >= bits) return rule;
  if constexpr (std::same_as<Real, double>) {
    rule = std::make_shared<const Rule<Real>>(narrowed<Real>(compute<long double>(points, bits)));
  } else {
    const detail::PrecisionScope scope(bits + kGuardBits);
    if constexpr (kIsHardware<Real>) {
      rule = std::make_shared<const Rule<Real>>(narrowed<Real>(compute<BigFloat>(points, bits)));
    } else {
      rule = std::make_shared<const Rule<Real>>(compute<BigFloat>(points, bits));
    }
  }
  kept_bits = bits;
  return rule;
}

template std::shared_ptr<const Rule<double>> rule_of(std::size_t);
template std::shared_ptr<const Rule<long double>> rule_of(std::size_t);
template std::shared_ptr<const Rule<BigFloat>> rule_of(std::size_t);

}  // namespace blasius::reference::engine
