#pragma once

#include <Eigen/Core>
#include <array>
#include <span>

#include "blasius/neural/network.hpp"

namespace blasius::neural::detail {

/// Turns out[0] from z into sigma(z), and fills out[1..highest] with its derivatives, up to the
/// 5th.
template <class Array, std::size_t Size>
[[gnu::always_inline]] inline void sigmoid_derivatives(std::array<Array, Size>& out, int highest) {
  out[1] = (-out[0]).min(700).exp();
  out[0] = (1 + out[1]).inverse();
  out[1] = out[1] * out[0] * out[0];  // Not sigma (1 - sigma), which cancels as it saturates.
  out[2] = out[1] * (1 - 2 * out[0]);
  out[3] = out[1] * (1 - 6 * out[1]);
  if constexpr (Size > 4) {
    if (highest >= 4) out[4] = out[2] * (1 - 12 * out[1]);
    if (highest >= 5) out[5] = out[1] * (1 - out[1] * (30 - 120 * out[1]));
  }
}

/// The coefficients of the polynomial in sigma that derivative k is sigma' times, from the constant
/// up.
inline std::vector<double> sigmoid_factor(std::size_t k) {
  std::vector<double> factor{1};
  for (; k > 1; --k) {
    // The derivative of s (1 - s) s^i by s.
    std::vector<double> next(factor.size() + 1);
    for (std::size_t i = 0; i < factor.size(); ++i) {
      next[i] += static_cast<double>(i + 1) * factor[i];
      next[i + 1] -= static_cast<double>(i + 2) * factor[i];
    }
    factor = std::move(next);
  }
  return factor;
}

/// sigma(z) and its derivatives, `count` in all.
template <class Array>
std::vector<Array> all_sigmoid_derivatives(const Array& z, std::size_t count) {
  std::array<Array, 4> first{z};
  sigmoid_derivatives(first, 3);
  std::vector<Array> all(std::make_move_iterator(first.begin()),
                         std::make_move_iterator(first.end()));
  for (std::size_t k = 4; k < count; ++k) {
    const std::vector<double> factor = sigmoid_factor(k);
    Array sum = 0 * z;
    for (std::size_t i = factor.size(); i-- > 0;) sum = sum * all[0] + factor[i];
    all.push_back(sum * all[1]);
  }
  return all;
}

inline double polynomial_derivative(std::span<const double> coefficients, std::size_t order,
                                    double x) {
  double sum = 0;
  for (std::size_t k = coefficients.size(); k-- > order;) {
    double term = coefficients[k];
    for (std::size_t j = 0; j < order; ++j) term *= static_cast<double>(k - j);
    sum = sum * x + term;
  }
  return sum;
}

inline Jet polynomial_jet(std::span<const double> coefficients, double x) {
  Jet jet{};
  for (auto k = coefficients.size(); k-- > 0;) {
    jet = {jet[0] * x + coefficients[k], jet[1] * x + jet[0], jet[2] * x + 2 * jet[1],
           jet[3] * x + 3 * jet[2]};
  }
  return jet;
}

/// Leibniz's rule: derivative k of a product has the terms kBinomial[k][j] Q^(k-j) N^(j).
inline constexpr std::array<Jet, 4> kBinomial{{{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}}};

}  // namespace blasius::neural::detail
