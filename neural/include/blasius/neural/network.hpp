#pragma once

#include <array>
#include <span>
#include <vector>

namespace blasius::neural {

/// f and its first three derivatives at one point.
using Jet = std::array<double, 4>;

/// f(eta) = P(eta) + Q(eta) sum_i v_i sigma(w_i eta + u_i), where sigma(z) = 1 / (1 + exp(-z)).
/// Every formulation trains a function of this form.
struct Network {
  std::vector<double> offset{};    ///< P's coefficients, from the constant up.
  std::vector<double> envelope{};  ///< Q's.
  std::vector<double> outputs{};   ///< v.
  std::vector<double> slopes{};    ///< w.
  std::vector<double> biases{};    ///< u.

  [[nodiscard]] Jet operator()(double eta) const;
  /// Fills in f and as many derivatives as there is room for, up to the eighth.
  void derivatives(double eta, std::span<double> jet) const;
  /// The eta beyond which every sigmoid is constant to rounding.
  [[nodiscard]] double saturation() const;

  bool operator==(const Network&) const = default;
};

}  // namespace blasius::neural
