#include "blasius/validation/truth.hpp"

#include <boost/math/tools/toms748_solve.hpp>

#include "blasius/flow/error.hpp"
#include "blasius/flow/system.hpp"

namespace blasius::validation {
namespace {

using enum Quantity;

/// The usual edge of a layer: 1% from the free stream.
constexpr double kEdge = 0.01;

/// The edge of a layer is sought in steps of this ratio.
constexpr double kStride = 1.2;

/// With these, a physical quantity equals its scaled form.
constexpr Station kUnitStation{1, 1, 1};

std::string_view output_for(Quantity quantity) {
  return quantity == cf ? "cf_sqrt_re" : quantity == nusselt ? "Nu" : key(quantity);
}

}  // namespace

Truth::Truth(reference::Profile profile)
    : profile_(std::move(profile)), equation_(profile_.flow().equation()) {
  if (!flow().flow) return;
  for (const std::string& name : profile_.components()) own_[own_quantity(name)] = {profile_[name]};
  for (const System::Definition& field : flow().flow.system()->fields) {
    const bool is_physical = field.name == "y" || field.name == "u" || field.name == "v";
    own_[is_physical ? parse_quantity(field.name) : own_quantity(field.name)] = {
        profile_[field.name]};
  }
  measure_layers();
}

// Each function is compared with the straight line that it ends on, at points a fifth apart.
void Truth::measure_layers() {
  const double end = profile_.extent();
  std::vector<double> places{end};
  while (places.back() > end * 1e-9) places.push_back(places.back() / kStride);
  for (auto& entry : own_) {
    Own& own = entry.second;
    own.wall = own.at(0);
    own.far_slope = flow().length ? 0 : (own.at(end) - own.at(places[1])) / (end - places[1]);
    own.far = own.at(end) - own.far_slope * end;
    std::vector<double> departures;
    for (const double at : places)
      own.range = std::max(
          own.range, departures.emplace_back(std::abs(own.at(at) - own.far - own.far_slope * at)));
    const auto inside = std::find_if(departures.begin(), departures.end(), [&](double departure) {
      return departure >= kEdge * own.range;
    });
    own.edge =
        inside == departures.end()
            ? end
            : std::min(end,
                       kStride * places[static_cast<std::size_t>(inside - departures.begin())]);
  }
}

Quantity Truth::scored_as(Quantity quantity) const {
  const Quantity usual = info(quantity).scored_as;
  if (!flow().flow) return usual;
  if (usual == theta && quantity == temperature && own_.contains(own_quantity("T")))
    return own_quantity("T");
  if (usual != fp || quantity == fp || !own_.contains(u)) return usual;
  const System& system = *flow().flow.system();
  const Expressions::Node& node = system.expressions[system.find_field("u")->value];
  return node.op == Op::unknown && node.b == 1 &&
                 system.unknowns[static_cast<std::size_t>(node.a)].name == "f"
             ? fp
             : u;
}

bool Truth::has(Quantity quantity) const {
  if (!flow().flow) return quantity < first_own && (flow().prandtl || !is_thermal(quantity));
  if (info(quantity).part != Part::plate) return own_.contains(scored_as(quantity));
  return !is_thermal(quantity) || own_.contains(theta);
}

std::vector<Quantity> Truth::components() const {
  std::vector<Quantity> all;
  for (const std::string& name : profile_.components()) all.push_back(own_quantity(name));
  return all;
}

std::optional<double> Truth::parameter(std::string_view name) const {
  const auto index = flow().flow ? flow().flow.system()->find_parameter(name) : std::nullopt;
  return index ? std::optional(flow().parameters(*flow().flow.system())[*index].value())
               : std::nullopt;
}

double Truth::wedge_exponent() const {
  return flow().flow ? parameter("m").value_or(0) : equation_.b / (2 * equation_.a - equation_.b);
}

double Truth::eta_at_height(double height) const {
  if (!flow().flow) return Units(flow(), kUnitStation).eta(height);
  if (!own_.contains(y))
    throw InvalidInput(
        "physical units need the flow to define y, as y sqrt(Re_x)/x, and u, as u/U");
  const auto miss = [&](double at) { return own_.at(y).at(at) - height; };
  if (height <= 0 || !std::isfinite(height)) return height;
  const double longest = flow().length ? flow().length->value() : 1e300;
  double far = std::min(height, longest);
  while (miss(far) < 0 && far < longest) far = std::min(2 * far, longest);
  if (!(miss(0) <= 0 && miss(far) >= 0))
    throw InvalidInput("a height lies beyond the flow's domain");
  std::uintmax_t iterations = 100;
  return boost::math::tools::toms748_solve(miss, 0.0, far,
                                           boost::math::tools::eps_tolerance<double>(), iterations)
      .first;
}

double Truth::operator()(Quantity quantity, double at) const {
  if (flow().flow) {
    if (!own_.contains(quantity)) throw InvalidInput({"the flow has no ", key(quantity)});
    return own_.at(quantity).at(at);
  }
  if (quantity >= first_own) throw InvalidInput({"the flow has no ", key(quantity)});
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
  if (flow().flow)
    throw InvalidInput({symbol(coordinate), " is for the Blasius family: give eta or y"});
  const reference::Constants constants = profile_.constants();
  const double thickness = coordinate == y_over_displacement ? constants.displacement.value
                           : coordinate == y_over_momentum
                               ? constants.momentum.value
                               : constants.eta99.value_or(reference::Estimate{}).value;
  if (thickness == 0) throw InvalidInput("this flow has no such thickness");
  return thickness;
}

double Truth::on_plate(Quantity quantity) const {
  if (const std::optional<double> value = find_on_plate(quantity)) return *value;
  throw InvalidInput(
      flow().flow
          ? Message{symbol(quantity), " needs the flow to define y and ", output_for(quantity)}
          : Message{"this flow has no ", symbol(quantity), " to compare with"});
}

std::optional<double> Truth::find_on_plate(Quantity quantity) const {
  if (flow().flow) {
    for (const auto& [name, number] : profile_.named_constants()) {
      if (name == output_for(quantity) && number && number->value != 0 && own_.contains(y))
        return number->value;
    }
    return std::nullopt;
  }
  const Units units(flow(), kUnitStation);
  double value = 0;
  if (quantity == cf) value = units.skin_friction(profile_(0).fpp);
  if (quantity == nusselt) value = -units.eta(profile_.temperature(0).thetap);
  if (quantity == displacement) value = units.y(eta_of_unit(y_over_displacement));
  if (quantity == momentum) value = units.y(eta_of_unit(y_over_momentum));
  if (quantity == delta99) value = units.y(eta_of_unit(y_over_delta99));
  if (quantity == shape_factor)
    value = eta_of_unit(y_over_displacement) / eta_of_unit(y_over_momentum);
  return value == 0 ? std::nullopt : std::optional(value);
}

double Truth::deficit(Quantity quantity, double at) const {
  if (is_thermal(quantity)) return (*this)(theta, at);
  const double whole = equation_.wall_velocity - equation_.e;
  // A uniform stream has no layer to miss.
  return whole == 0 ? 0.5 : (profile_(at).fp - equation_.e) / whole;
}

bool Truth::is_inside_layer(Quantity quantity, double at) const {
  if (flow().flow) {
    const Own& own = own_.at(quantity);
    const double value = own.at(at);
    const double margin = kEdge * own.range;
    // A function that is a straight line, to rounding, has no layer to miss.
    if (own.range <= 1e-9 * (1 + std::abs(own.far))) return true;
    return std::abs(value - own.wall) >= margin &&
           std::abs(value - own.far - own.far_slope * at) >= margin;
  }
  const double share = deficit(quantity, at);
  return std::abs(share) >= kEdge && std::abs(share - 1) >= kEdge;
}

double Truth::layer_edge(Quantity quantity) const {
  if (flow().flow) return own_.at(quantity).edge;
  if (!is_thermal(quantity) && equation_.wall_velocity == equation_.e)
    return equation_.length.value_or(1);
  constexpr double kFarthest = 1e5;  // Beyond the thermal layer of the least Prandtl number.
  double edge = equation_.length.value_or(kFarthest);
  while (std::abs(deficit(quantity, edge / kStride)) < kEdge) edge /= kStride;
  return edge;
}

}  // namespace blasius::validation
