#pragma once

#include <array>
#include <span>
#include <string_view>

#include "blasius/flow/solution.hpp"

namespace blasius::validation {

/// What a column of results can hold.
enum class Quantity {
  // Coordinates across the layer, and along the plate.
  eta,
  y,
  y_over_delta99,
  y_over_displacement,
  y_over_momentum,
  x,
  re_x,
  // A profile.
  f,
  fp,
  fpp,
  fppp,
  theta,
  thetap,
  v,
  u,
  speed,
  v_over_u,
  temperature,
  // Along the plate.
  cf,
  displacement,
  momentum,
  delta99,
  shape_factor,
  nusselt,
  wall_shear,
  wall_shear_over_rho,
  /// From here on, typed flows' own; see own_quantity().
  first_own
};
inline constexpr std::array kProfileQuantities{Quantity::f, Quantity::fp, Quantity::fpp};

enum class Part { across, along, profile, plate };

struct QuantityInfo {
  Quantity quantity;
  std::string_view key;     ///< The name in options, CSV and JSON.
  std::string_view symbol;  ///< The name for people.
  Part part;
  Quantity scored_as = quantity;  ///< What it becomes in similarity variables.
};
std::span<const QuantityInfo> quantities();
const QuantityInfo& info(Quantity quantity);

inline std::string_view key(Quantity quantity) { return info(quantity).key; }
inline std::string_view symbol(Quantity quantity) { return info(quantity).symbol; }
/// The inverse of key(); throws InvalidInput on any other text.
Quantity parse_quantity(std::string_view text);

/// The quantity for a name in a typed flow. Its f, fp, fpp, theta and thetap are those above.
Quantity own_quantity(std::string_view name);
/// Whether it is in similarity variables, and could be a typed flow's.
inline bool is_component(Quantity quantity) {
  return (quantity >= Quantity::f && quantity <= Quantity::thetap) ||
         quantity >= Quantity::first_own;
}

inline bool is_coordinate(Quantity quantity) { return info(quantity).part <= Part::along; }
/// Whether it belongs to the flow only with a Prandtl number.
bool is_thermal(Quantity quantity);

/// The quantity is f, fp or fpp.
inline double component(const State& state, Quantity quantity) {
  return quantity == Quantity::f ? state.f : quantity == Quantity::fp ? state.fp : state.fpp;
}

}  // namespace blasius::validation
