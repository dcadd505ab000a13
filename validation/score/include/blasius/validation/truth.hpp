#pragma once

#include <algorithm>
#include <cmath>
#include <map>

#include "blasius/flow/units.hpp"
#include "blasius/reference/profile.hpp"
#include "blasius/validation/quantity.hpp"

namespace blasius::validation {

/// The reference as the quantities that are scored.
class Truth {
 public:
  Truth(reference::Profile profile);

  /// Whether the flow has it, or something that it can be turned into.
  [[nodiscard]] bool has(Quantity quantity) const;
  /// What it becomes in similarity variables.
  [[nodiscard]] Quantity scored_as(Quantity quantity) const;
  [[nodiscard]] std::vector<Quantity> components() const;
  /// A parameter of a typed flow.
  [[nodiscard]] std::optional<double> parameter(std::string_view name) const;
  /// The m of U ~ x^m.
  [[nodiscard]] double wedge_exponent() const;
  /// The eta at which y sqrt(Re_x) / x has this value.
  [[nodiscard]] double eta_at_height(double height) const;

  /// A quantity of the profile. v stands for v sqrt(Re_x) / U.
  [[nodiscard]] double operator()(Quantity quantity, double eta) const;
  /// C_f sqrt(Re_x), Nu_x / sqrt(Re_x), H, or a thickness over sqrt(nu x / U).
  [[nodiscard]] double on_plate(Quantity quantity) const;
  /// The same or, of a typed flow, any output; nothing where on_plate() would throw for want of it.
  [[nodiscard]] std::optional<double> find_on_plate(Quantity quantity) const;
  /// The eta that 1 stands for in a coordinate such as y / delta99.
  [[nodiscard]] double eta_of_unit(Quantity coordinate) const;

  /// Whether the velocity there or, for a thermal quantity, the temperature is over 1% of its whole
  /// change away from both its wall value and its far one. In a typed flow it is the quantity
  /// itself.
  [[nodiscard]] bool is_inside_layer(Quantity quantity, double eta) const;
  /// Where that layer ends, to within a fifth.
  [[nodiscard]] double layer_edge(Quantity quantity) const;

  [[nodiscard]] const reference::Profile& profile() const { return profile_; }
  [[nodiscard]] const Flow& flow() const { return profile_.flow(); }

 private:
  /// How far the layer's own measure is from its far value, as a share of that at the wall.
  [[nodiscard]] double deficit(Quantity quantity, double eta) const;

  reference::Profile profile_;
  Equation<double> equation_;  ///< Of the family.
  /// A typed flow's components and abbreviations.
  struct Own {
    std::function<double(double)> at;
    double wall = 0, far = 0, range = 0;
    double far_slope = 0, edge = 0;
  };
  std::map<Quantity, Own> own_;
  void measure_layers();
};

/// The decimal places that are right to within one unit, given a value's absolute error.
inline int decimals_within(double error) {
  return static_cast<int>(std::clamp(std::floor(-std::log10(error)), 0.0, 15.0));
}

}  // namespace blasius::validation
