#include "blasius/validation/truth.hpp"

#include "blasius/flow/error.hpp"

namespace blasius::validation {
namespace {

using enum Quantity;

/// The usual edge of a layer: 1% from the free stream.
constexpr double kEdge = 0.01;

/// With these, a physical quantity equals its scaled form.
constexpr Station kUnitStation{1, 1, 1};

}  // namespace

Truth::Truth(reference::Profile profile)
    : profile_(std::move(profile)), equation_(profile_.flow().equation()) {}

double Truth::operator()(Quantity quantity, double at) const {
  if (quantity == theta) return profile_.temperature(at).theta;
  if (quantity == thetap) return profile_.temperature(at).thetap;
  const State state = profile_(at);
  if (quantity == v) return Units(flow(), kUnitStation).v(at, state);
  if (quantity == fppp) {
    return -equation_.a * state.f * state.fpp -
           equation_.b * (equation_.e * equation_.e - state.fp * state.fp);
  }
  invariant(quantity >= f && quantity <= fpp, "only a similarity variable is looked up");
  return component(state, quantity);
}

double Truth::eta_of_unit(Quantity coordinate) const {
  const reference::Constants constants = profile_.constants();
  const double thickness = coordinate == y_over_displacement ? constants.displacement.value
                           : coordinate == y_over_momentum
                               ? constants.momentum.value
                               : constants.eta99.value_or(reference::Estimate{}).value;
  if (thickness == 0) throw InvalidInput("this flow has no such thickness");
  return thickness;
}

double Truth::on_plate(Quantity quantity) const {
  const Units units(flow(), kUnitStation);
  double value = 0;
  if (quantity == cf) value = units.skin_friction(profile_(0).fpp);
  if (quantity == nusselt) value = -units.eta(profile_.temperature(0).thetap);
  if (quantity == displacement) value = units.y(eta_of_unit(y_over_displacement));
  if (quantity == momentum) value = units.y(eta_of_unit(y_over_momentum));
  if (quantity == delta99) value = units.y(eta_of_unit(y_over_delta99));
  if (quantity == shape_factor)
    value = eta_of_unit(y_over_displacement) / eta_of_unit(y_over_momentum);
  if (value == 0) throw InvalidInput({"this flow has no ", symbol(quantity), " to compare with"});
  return value;
}

double Truth::deficit(Quantity quantity, double at) const {
  if (is_thermal(quantity)) return (*this)(theta, at);
  const double whole = equation_.wall_velocity - equation_.e;
  // A uniform stream has no layer to miss.
  return whole == 0 ? 0.5 : (profile_(at).fp - equation_.e) / whole;
}

bool Truth::is_inside_layer(Quantity quantity, double at) const {
  const double share = deficit(quantity, at);
  return std::abs(share) >= kEdge && std::abs(share - 1) >= kEdge;
}

double Truth::layer_edge(Quantity quantity) const {
  if (!is_thermal(quantity) && equation_.wall_velocity == equation_.e)
    return equation_.length.value_or(1);
  constexpr double kStride = 1.2;
  constexpr double kFarthest = 1e5;  // Beyond the thermal layer of the least Prandtl number.
  double edge = equation_.length.value_or(kFarthest);
  while (std::abs(deficit(quantity, edge / kStride)) < kEdge) edge /= kStride;
  return edge;
}

}  // namespace blasius::validation
