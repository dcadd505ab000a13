#pragma once

#include <algorithm>
#include <cmath>

#include "blasius/flow/units.hpp"
#include "blasius/reference/profile.hpp"
#include "blasius/validation/quantity.hpp"

namespace blasius::validation {

/// The reference as the quantities that are scored.
class Truth {
 public:
  Truth(reference::Profile profile);

  /// A quantity of the profile. v stands for v sqrt(Re_x) / U.
  [[nodiscard]] double operator()(Quantity quantity, double eta) const;
  /// C_f sqrt(Re_x), Nu_x / sqrt(Re_x), H, or a thickness over sqrt(nu x / U).
  [[nodiscard]] double on_plate(Quantity quantity) const;
  /// The eta that 1 stands for in a coordinate such as y / delta99.
  [[nodiscard]] double eta_of_unit(Quantity coordinate) const;

  /// Whether the velocity there or, for a thermal quantity, the temperature is over 1% of its whole
  /// change away from both its wall value and its far one.
  [[nodiscard]] bool is_inside_layer(Quantity quantity, double eta) const;
  /// Where that layer ends, to within a fifth.
  [[nodiscard]] double layer_edge(Quantity quantity) const;

  [[nodiscard]] const reference::Profile& profile() const { return profile_; }
  [[nodiscard]] const Flow& flow() const { return profile_.flow(); }

 private:
  /// How far the layer's own measure is from its far value, as a share of that at the wall.
  [[nodiscard]] double deficit(Quantity quantity, double eta) const;

  reference::Profile profile_;
  Equation<double> equation_;
};

/// The decimal places that are right to within one unit, given a value's absolute error.
inline int decimals_within(double error) {
  return static_cast<int>(std::clamp(std::floor(-std::log10(error)), 0.0, 15.0));
}

}  // namespace blasius::validation
