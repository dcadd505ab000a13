#include "causes.hpp"

#include <fmt/format.h>

#include "../thicknesses.hpp"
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
/// Beyond the first share of the plate, the error of u next to an end may be the second plus the
/// third times the worst at a station.
constexpr double kAtEdge = 0.05, kEndError = 0.03, kEndFactor = 3;
/// A density that varies by more than this factor is a compressible layer's.
constexpr double kCompressible = 1.1;

/// The median of some values, if all but a fifth are near it and it is grossly far from `right`.
std::optional<double> steady_value(const std::vector<double>& values, double right, double unit) {
  const double middle = median(values);
  const double error = std::abs(middle - right);
  const auto is_far = [&](double value) { return !(std::abs(value - middle) < kLeftOver * error); };
  return values.size() > 1 && error > kGross * unit &&
                 5 * std::count_if(values.begin(), values.end(), is_far) <= std::ssize(values)
             ? std::optional(middle)
             : std::nullopt;
}

/// The run's own stream over the stated one, if it has points well outside the layer.
std::optional<double> stream_ratio(const Layer& layer) {
  std::vector<double> speeds;
  const double highest = *std::max_element(layer.height.begin(), layer.height.end());
  for (const std::size_t row : spread_rows(layer.x.size(), 2000))
    speeds.push_back((*layer.channels[0].values)[row]);
  return highest > kLayerTops * layer.channels[0].top &&
                 std::abs(layer.channels[0].curve(highest) - 1) < kGross
             ? std::optional(quantile(speeds, 0.9))
             : std::nullopt;
}

std::optional<Finding> find_wrong_physics(const Layer& layer, const FileResult& file,
                                          const CheckOptions& options) {
  if (const auto& asides = layer.samples.asides;
      !layer.is_compressible && asides.contains(Aside::density)) {
    const auto ends = std::minmax_element(asides.at(Aside::density).values.begin(),
                                          asides.at(Aside::density).values.end());
    if (*ends.second > kCompressible * *ends.first)
      return Finding{
          Cause::temperature,
          {fmt::format("The density runs from {:.3g} to {:.3g}, so the layer is compressible: see ",
                       *ends.first, *ends.second),
           Setting{"flow", "compressible-plate"}, "."}};
  }
  if (layer.heat == nullptr) return std::nullopt;
  const double thermal = file.scores.at(layer.heat->quantity).max_error;
  if (thermal <= std::max(options.tolerance,
                          kEndFactor * file.scores.at(layer.channels[0].quantity).max_error))
    return std::nullopt;
  return Finding{
      Cause::temperature,
      {"The temperature is much further off than the velocity. Before the solver, check ",
       options.flow.flow ? Message("the flow's parameters")
                         : Message{Setting{"prandtl"}, ", ", Setting{"wall_temperature"}, " and ",
                                   Setting{"edge_temperature"}},
       "."}};
}

/// For each station, the true viscosity over the stated one that its wall shear would mean. That is
/// measured with the stated one, and goes as sqrt(x / nu) of the true ones.
std::vector<double> viscosity_ratios(const FieldResult& field) {
  std::vector<double> ratios;
  for (const FieldStation& station : field.stations) {
    if (!station.values.contains(cf)) return {};
    ratios.push_back(
        std::pow((station.own_edge ? station.own_edge->values : field.reference).at(cf) /
                     station.values.at(cf),
                 2));
  }
  return ratios;
}

/// The one leading edge that would explain the wall shear, if it is off by over a share of `unit`.
std::optional<double> apparent_edge(const FieldResult& field, double unit) {
  std::vector<double> origins = viscosity_ratios(field);
  for (std::size_t i = 0; i < origins.size(); ++i)
    origins[i] = std::lerp(field.stations[i].x, field.edge, origins[i]);
  return steady_value(origins, field.edge, unit);
}

std::optional<Finding> find_wrong_option(const Layer& layer, const FieldResult& field,
                                         const CheckOptions& options) {
  const Stream& stream = layer.stream;
  std::vector<double> speeds;
  std::vector<double> exponents;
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
  }
  if (const auto ratio = stream_ratio(layer); ratio && speeds.empty()) speeds.assign(2, *ratio);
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
  if (const auto ratio = steady_value(viscosity_ratios(field), 1, 2);
      ratio && !layer.is_compressible)
    return Finding{Cause::scaling,
                   {"The wall shear is off by one factor all along the plate, as for ",
                    Setting{"nu", fmt::format("{:.3g}", *ratio * stream.viscosity)}, "."}};
  if (const auto origin = apparent_edge(field, (field.end - field.edge) / 2))
    return Finding{Cause::origin,
                   {"The layer grows as from another leading edge, near ",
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
    const double stream =
        (*velocity.values)[slice.rows.back()] / velocity.expected(layer.height[slice.rows.back()]);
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

std::optional<Finding> find_fault_at_ends(const Layer& layer, const std::vector<Slice>& slices,
                                          const FieldResult& field) {
  const Channel& velocity = layer.channels[0];
  double allowed = kEndError;
  for (const FieldStation& station : field.stations)
    allowed = std::max(allowed, kEndError + kEndFactor * station.max_error.at(velocity.quantity));
  for (const Slice& slice : slices) {
    const double place = slice.x + field.edge;
    if (slice.x < kAtEdge * (field.end - field.edge) ||
        (place >= field.scored_from && place <= field.scored_to))
      continue;
    if (slice.station.values.contains(cf) &&
        slice.station.values.at(cf) / layer.reference.at(cf) < 0)
      return Finding{
          Cause::boundary,
          fmt::format(
              "The layer has separated: at x = {:.4g} the flow next to the wall is reversed.",
              place)};
    for (const std::uint32_t row : slice.rows) {
      const double error = std::abs((*velocity.values)[row] - velocity.expected(layer.height[row]));
      if (error > allowed)
        return Finding{
            Cause::outlier,
            {fmt::format("At x = {:.4g}, outside the stations, u/U is off by {:.2g}: more than an "
                         "edge or an outlet explains. To leave that stretch out, give ",
                         place, error),
             Setting{"stations"}, "."}};
    }
  }
  return std::nullopt;
}

std::vector<Finding> find_causes(const Layer& layer, const FileResult& file,
                                 const CheckOptions& options) {
  const FieldResult& field = file.field.value();
  if (const std::optional<Finding> wrong = find_wrong_physics(layer, file, options))
    return {*wrong};
  if (const std::optional<Finding> wrong = find_wrong_option(layer, field, options))
    return {*wrong};
  std::vector<Finding> findings;
  const FieldStation& middle = field.stations[field.stations.size() / 2];
  if (field.blame && field.blame->domain > field.blame->solver &&
      options.field.against == Against::flow) {
    const FieldStation& shown = middle.own_edge ? middle : field.stations.front();
    const double nominal = layer.stream.velocity(shown.x - field.edge);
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
    if (const std::optional<double> origin = apparent_edge(field, 0))
      findings.back().message +=
          Message{" The error fades along the plate as if the leading edge were near ",
                  Setting{"edge", fmt::format("{:.4g}", *origin)}, "."};
  }
  if (middle.points_in_layer < kFewPoints)
    findings.push_back(
        {Cause::resolution, fmt::format("At x = {:g} only {} points lie inside the layer.",
                                        middle.x, middle.points_in_layer)});
  return findings;
}

}  // namespace blasius::validation::detail
