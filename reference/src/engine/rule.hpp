#pragma once

// Gauss-Legendre points on [0, 1], and the matrices that act on a polynomial's values there.

#include <memory>

#include "program.hpp"

namespace blasius::reference::engine {

template <class Real>
struct Rule {
  std::size_t points = 0;
  std::vector<Real> nodes, weights;
  std::vector<Real> to_legendre;  ///< Entry k * points + j takes value j to coefficient k.
  std::vector<Real> integral;  ///< Entry j * points + i takes value j to the integral up to node i.
  std::vector<Real> integral_by_row;  ///< Its transpose.
  std::vector<Real> at_start;         ///< Takes the values to that at 0.
};

/// Kept for reuse. For a BigFloat it has at least the precision in force.
template <class Real>
std::shared_ptr<const Rule<Real>> rule_of(std::size_t points);

/// sum += x y.
template <std::floating_point Real>
void add_product(Real& sum, Real x, Real y) {
  sum += x * y;
}
inline void add_product(BigFloat& sum, const BigFloat& x, const BigFloat& y) {
  mpfr_fma(sum.get(), x.get(), y.get(), sum.get(), MPFR_RNDN);
}

template <class Real>
Real dot(const Real* x, const Real* y, std::size_t count) {
  Real sum(0);
  for (std::size_t i = 0; i < count; ++i) add_product(sum, x[i], y[i]);
  return sum;
}

inline BigFloat dot(const BigFloat* x, const BigFloat* y, std::size_t count) {
  return detail::forward_dot({x, count}, {y, count});
}

/// Calls work(n) with n as a constant where it is one of the usual orders, so that loops unroll.
template <class Work>
void with_order(std::size_t order, Work work) {
  if (order == 8) return work(std::integral_constant<std::size_t, 8>());
  if (order == 12) return work(std::integral_constant<std::size_t, 12>());
  work(order);
}

/// P_0 to P_(n - 1) at x in [-1, 1], by Bonnet's recurrence.
template <class Real>
void legendre_values(const Real& x, std::span<Real> values) {
  values[0] = Real(1);
  if (values.size() > 1) values[1] = x;
  for (std::size_t k = 2; k < values.size(); ++k) {
    const Real product = x * values[k - 1];
    values[k] =
        product + detail::divided(Real(k - 1) * (product - values[k - 2]), static_cast<int>(k));
  }
}

}  // namespace blasius::reference::engine
