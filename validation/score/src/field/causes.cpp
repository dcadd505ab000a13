#include "causes.hpp"

#include <fmt/format.h>

#include "blasius/validation/statistics.hpp"

namespace blasius::validation::detail {
namespace {

using enum Quantity;

/// A turbulent layer has over the first times the laminar wall shear and yet, at the laminar
/// layer's edge, under the second times the velocity. A faster stream or a smaller viscosity has
/// more of both.
constexpr double kTurbulentShear = 1.4, kTurbulentDeficit = 0.98;
/// It must be so over this share of the plate.
constexpr double kTurbulentShare = 0.04;
/// A wrong option is suspected of an error above the first, if one value leaves less than the
/// second share of it.
constexpr double kGross = 0.05, kLeftOver = 0.15;
constexpr std::size_t kFewPoints = 10;

/// The mean of some values, if they are all near it and it is grossly far from `right`.
std::optional<double> steady_value(const std::vector<double>& values, double right, double unit) {
  const double middle = mean(values);
  const double error = std::abs(middle - right);
  const auto is_near = [&](double value) { return std::abs(value - middle) < kLeftOver * error; };
  return values.size() > 1 && error > kGross * unit &&
                 std::all_of(values.begin(), values.end(), is_near)
             ? std::optional(middle)
             : std::nullopt;
}

std::optional<Finding> find_wrong_option(const FieldResult& field, const CheckOptions& options,
                                         const Truth& truth) {
  const Stream stream{options.velocity.value(), options.viscosity.value(), truth.wedge_exponent(),
                      options.x.empty() ? 1 : options.x[0]};
  std::vector<double> speeds;
  std::vector<double> exponents;
  std::vector<double> viscosities;
  std::vector<double> origins;
  const FieldStation* earlier = nullptr;
  for (const FieldStation& station : field.stations) {
    const double at = station.x - field.edge;
    if (station.edge_velocity) {
      speeds.push_back(*station.edge_velocity / stream.velocity(at));
      if (earlier != nullptr)
        exponents.push_back(std::log(*station.edge_velocity / earlier->edge_velocity.value()) /
                            std::log(at / (earlier->x - field.edge)));
      earlier = &station;
    }
    if (!station.values.contains(cf)) continue;
    // C_f sqrt(Re_x) is measured with the stated viscosity and goes as sqrt(x / nu) of the true
    // ones.
    const double square =
        std::pow((station.own_edge ? station.own_edge->values : field.reference).at(cf) /
                     station.values.at(cf),
                 2);
    viscosities.push_back(square);
    origins.push_back(station.x - at * square);
  }
  const bool is_against_flow = options.field.against == Against::flow;
  if (const auto ratio = steady_value(speeds, 1, 2); ratio && is_against_flow)
    return Finding{
        Cause::edge_velocity,
        {fmt::format(
             "The stream runs at {:.4g} times the stated velocity all along the plate. Is it ",
             *ratio),
         Setting{"U", fmt::format("{:.4g}", *ratio * stream.speed)}, "?"}};
  if (const auto m = steady_value(exponents, stream.m, 0.4);
      m && is_against_flow && !options.flow.flow)
    return Finding{Cause::wedge,
                   {"The stream varies as a power of x, as on a wedge with ",
                    Setting{"m", fmt::format("{:.3g}", *m)}, "."}};
  if (const auto ratio = steady_value(viscosities, 1, 2))
    return Finding{Cause::scaling,
                   {"The wall shear is off by one factor all along the plate, as for ",
                    Setting{"nu", fmt::format("{:.3g}", *ratio * stream.viscosity)}, "."}};
  if (const auto origin = steady_value(origins, field.edge, (field.end - field.edge) / 2))
    return Finding{Cause::origin,
                   {"The layer grows as from another leading edge: ",
                    Setting{"edge", fmt::format("{:.3g}", *origin)}, "."}};
  return std::nullopt;
}

}  // namespace

std::optional<Finding> find_turbulence(const Layer& layer, const std::vector<Slice>& slices,
                                       const FieldResult& field) {
  const Channel& velocity = layer.channels[0];
  if (velocity.curve(0) != 0 && std::abs(velocity.curve(0)) > 1e-9) return std::nullopt;
  std::optional<double> start;
  for (const Slice& slice : slices) {
    const auto at_edge =
        std::find_if(slice.rows.rbegin(), slice.rows.rend(),
                     [&](std::uint32_t row) { return layer.height[row] <= velocity.thickness; });
    if (at_edge == slice.rows.rend() || !slice.station.values.contains(cf)) continue;
    const double stream = std::max((*velocity.values)[slice.rows.back()], 1.0);
    const double shear = slice.station.values.at(cf) / layer.reference.at(cf);
    if (shear < kTurbulentShear * std::pow(stream, 1.5) ||
        (*velocity.values)[*at_edge] >
            kTurbulentDeficit * stream * velocity.curve(layer.height[*at_edge])) {
      start.reset();
    } else if (!start) {
      start = slice.x;
    } else if (slice.x - *start > kTurbulentShare * slices.back().x &&
               slice.x > slices.back().x / 4) {
      return Finding{Cause::transition,
                     fmt::format("The layer is turbulent from about x = {:.3g} (Re_x = {:.2g}): it "
                                 "is thicker than the laminar one, and yet has over {:g} times its "
                                 "wall shear. Switch off the turbulence model.",
                                 *start + field.edge,
                                 std::pow(layer.stream.root_reynolds(*start), 2), kTurbulentShear)};
    }
  }
  return std::nullopt;
}

std::vector<Finding> find_causes(const FileResult& file, const CheckOptions& options,
                                 const Truth& truth) {
  const FieldResult& field = file.field.value();
  if (const std::optional<Finding> wrong = find_wrong_option(field, options, truth))
    return {*wrong};
  std::vector<Finding> findings;
  const FieldStation& middle = field.stations[field.stations.size() / 2];
  if (field.blame && field.blame->domain > field.blame->solver &&
      options.field.against == Against::flow) {
    const FieldStation& shown = middle.own_edge ? middle : field.stations.front();
    const double nominal = options.velocity.value() *
                           std::pow((shown.x - field.edge) / (options.x.empty() ? 1 : options.x[0]),
                                    truth.wedge_exponent());
    findings.push_back(
        {Cause::domain,
         {fmt::format("Fix the domain: at x = {:g} its stream is off the stated one by {:+.2g}%, "
                      "which puts up to {:.1e} into the layer and which no refinement removes. "
                      "The solver's own part is {:.1e}. Move the roof and the inlet further out, "
                      "or judge the solver alone with ",
                      shown.x, 100 * (shown.edge_velocity.value_or(nominal) / nominal - 1),
                      field.blame->domain, field.blame->solver),
          Setting{"against", "own-edge"}, "."}});
  } else if (field.blame) {
    findings.push_back(
        {Cause::solver,
         fmt::format("Fix the solver: the run is up to {:.1e} off the layer under its own edge "
                     "velocity, and the domain accounts for {:.1e}. "
                     "Refine the grid, converge it further, or use a scheme of higher order.",
                     field.blame->solver, field.blame->domain)});
  }
  if (middle.points_in_layer < kFewPoints)
    findings.push_back(
        {Cause::resolution, fmt::format("At x = {:g} only {} points lie inside the layer.",
                                        middle.x, middle.points_in_layer)});
  return findings;
}

}  // namespace blasius::validation::detail
