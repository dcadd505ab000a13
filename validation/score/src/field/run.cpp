// Finds a field's plane and its wall. The wall is a straight side of the domain along which the
// stream runs and is held back.

#include "run.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/geometry/algorithms/convex_hull.hpp>
#include <boost/geometry/geometries/adapted/std_array.hpp>
#include <boost/geometry/geometries/multi_point.hpp>
#include <boost/geometry/geometries/ring.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <numbers>

#include "blasius/flow/error.hpp"
#include "blasius/validation/statistics.hpp"

BOOST_GEOMETRY_REGISTER_STD_ARRAY_CS(cs::cartesian)

namespace blasius::validation::detail {
namespace {

using enum Quantity;
using Point = std::array<double, 2>;

constexpr std::string_view kAxes = "xyz";
constexpr std::size_t kSampled = 4000;
/// No laminar layer is this many times as fast as its stream.
constexpr double kDiverged = 4;
/// A stream may be this many times the stated one by a slip of units.
constexpr double kWrongUnits = 2000;
/// Coordinates are taken to be right to this share of the largest.
constexpr double kRounding = 3e-7;
/// A side shorter than this share of the domain is not the wall.
constexpr double kShortestSide = 0.05;

std::pair<double, double> range_of(const std::vector<double>& values) {
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  for (const double value : values) {
    least = std::min(least, value);
    most = std::max(most, value);
  }
  return {least, most};
}

std::optional<Finding> divergence_of(const std::vector<const std::vector<double>*>& velocity,
                                     const std::vector<const std::vector<double>*>& others,
                                     double stream) {
  const auto is_bad = [](double value) { return !std::isfinite(value); };
  std::ptrdiff_t bad = 0;
  for (const auto* group : {&velocity, &others}) {
    for (const auto* values : *group) bad += std::count_if(values->begin(), values->end(), is_bad);
  }
  if (bad > 0)
    return Finding{Cause::diverged, fmt::format("The run has diverged, or was not written whole: "
                                                "{} of its values are NaN, empty or infinite.",
                                                bad)};
  double usual = stream;
  for (const auto* component : velocity)
    usual = std::max(usual, std::min(typical_size(*component), kWrongUnits * stream));
  for (const auto* component : velocity) {
    const auto [least, most] = range_of(*component);
    // The true v has no bound at the leading edge.
    const bool is_across = typical_size(*component) < std::min(usual, stream) / 2;
    if ((is_across ? -least : std::max(-least, most)) > kDiverged * usual ||
        most > kWrongUnits * usual || std::min(-least, most) > std::max(stream, usual / 2))
      return Finding{Cause::diverged,
                     fmt::format("The run has diverged: a component of its velocity runs from "
                                 "{:.3g} to {:.3g}, where U is {:g}.",
                                 least, most, stream)};
  }
  return std::nullopt;
}

bool is_wall_at_rest(const Truth& truth) { return std::abs(truth(truth.scored_as(u), 0)) < 1e-9; }

/// Keeps the layer of values that is nearest to a plane, and returns the axis across it.
std::size_t cut(Mesh& mesh, MeshFlow& flow, const std::string& plane, std::string& source) {
  const std::size_t axis = kAxes.find(plane[0]);
  if (axis == std::string_view::npos || plane.size() < 3 || plane[1] != '=')
    throw InvalidInput({Setting{"plane"}, " is an axis and a place, such as z=0.5"});
  const double wanted = Decimal(plane.substr(2)).value();
  const std::vector<double> across = mesh.sites.at(axis);
  const auto [least, most] = range_of(mesh.is_in_cells ? mesh.nodes.at(axis) : across);
  const double slack = 10 * kRounding * std::max(-least, most);
  if (wanted < least - slack || wanted > most + slack)
    throw InvalidInput(
        {Setting{"plane", plane},
         fmt::format(" misses the mesh, which runs from {:g} to {:g}", least, most)});
  const double nearest = *std::min_element(across.begin(), across.end(), [&](double a, double b) {
    return std::abs(a - wanted) < std::abs(b - wanted);
  });
  const auto keep = [&](std::vector<double>& values) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (std::abs(across[i] - nearest) <= slack) values[kept++] = values[i];
    }
    values.resize(kept);
  };
  for (Vectors* vectors : {&mesh.sites, &flow.velocity})
    std::for_each(vectors->begin(), vectors->end(), keep);
  for (auto* values : {&flow.temperature, &flow.pressure, &flow.density}) keep(*values);
  const auto kept = static_cast<double>(mesh.sites[0].size());
  if (kept < std::pow(static_cast<double>(across.size()), 0.4))
    throw InvalidInput(
        "the mesh has no layer of values in that plane: save a slice of it, and check that");
  mesh.cells = static_cast<std::size_t>(static_cast<double>(mesh.cells) * kept /
                                        static_cast<double>(across.size()));
  source += fmt::format("; the {} of {} values in the plane {} = {:g}", kept, across.size(),
                        plane[0], nearest);
  return axis;
}

/// A straight side of the domain. The normal points into it.
struct Side {
  Point normal;
  double offset;

  [[nodiscard]] bool is_aligned() const { return normal[0] * normal[1] == 0; }
};

std::vector<Side> slanted_sides(const std::vector<double>& first, const std::vector<double>& second,
                                double shortest) {
  boost::geometry::model::multi_point<Point> points;
  for (std::size_t i = 0; i < first.size(); ++i) points.push_back({first[i], second[i]});
  boost::geometry::model::ring<Point> hull;  // Clockwise, and closed.
  boost::geometry::convex_hull(points, hull);
  // Rounding breaks a side into pieces, so a side runs on while its corners stay on its chord.
  const double slack = 100 * kRounding * shortest / kShortestSide;
  const auto side_of = [&](std::size_t from, std::size_t to) {
    const Point step{hull[to][0] - hull[from][0], hull[to][1] - hull[from][1]};
    const double length = std::hypot(step[0], step[1]);
    const Point normal{step[1] / length, -step[0] / length};
    return std::pair(Side{normal, normal[0] * hull[from][0] + normal[1] * hull[from][1]}, length);
  };
  std::vector<Side> sides;
  for (std::size_t from = 0, to = 1; to < hull.size(); ++to) {
    if (to + 1 < hull.size()) {
      const Side longer = side_of(from, to + 1).first;
      if (longer.offset - longer.normal[0] * hull[to][0] - longer.normal[1] * hull[to][1] < slack)
        continue;
    }
    const auto [side, length] = side_of(std::exchange(from, to), to);
    if (length >= shortest && !side.is_aligned()) sides.push_back(side);
  }
  return sides;
}

class WallFinder {
 public:
  WallFinder(const Mesh& mesh, const MeshFlow& flow, std::size_t flat)
      : mesh_(mesh),
        flow_(flow),
        a_(flat == 0 ? 1 : 0),
        b_(flat == 2 ? 1 : 2),
        nodes_(mesh.is_in_cells ? mesh.nodes : mesh.sites) {
    for (const std::size_t i : spread_rows(mesh.sites.at(a_).size(), kSampled)) {
      const double speed = std::hypot(component(a_, i), component(b_, i));
      if (speed > 0)
        stream_ = {stream_[0] + component(a_, i) / speed, stream_[1] + component(b_, i) / speed};
    }
  }

  /// Tries the sides along the axes first, as the others take longer to find.
  void find(Run& run, const FieldOptions& options, bool is_at_rest) const {
    const auto [left, right] = range_of(nodes_.at(a_));
    const auto [bottom, top] = range_of(nodes_.at(b_));
    const double size = std::max({-left, right, -bottom, top});
    std::vector<Side> sides{{{0, 1}, bottom}, {{0, -1}, -top}, {{1, 0}, left}, {{-1, 0}, -right}};
    for (std::size_t i = 0; i < sides.size(); ++i) {
      Side side = sides[i];
      if (options.wall) side.offset = *options.wall * (side.normal[0] + side.normal[1]);
      const double along = stream_[0] * side.normal[1] - stream_[1] * side.normal[0];
      const double across = stream_[0] * side.normal[0] + stream_[1] * side.normal[1];
      if (std::abs(along) > std::abs(across) || (i == 0 && along == 0 && across == 0)) {
        const Point tangent{std::copysign(1.0, along) * side.normal[1],
                            -std::copysign(1.0, along) * side.normal[0]};
        place(run, side, tangent,
              side.is_aligned() ? kRounding * std::abs(side.offset) + 1e-12 * size
                                : 10 * kRounding * size);
        const double shortest = kShortestSide * (side.normal[0] == 0 ? right - left : top - bottom);
        if (find_plate(run, options, is_at_rest) && run.field.end - run.field.begin >= shortest)
          return;
      }
      if (i == 3 && !options.wall) {
        for (const Side& slanted :
             slanted_sides(nodes_.at(a_), nodes_.at(b_),
                           kShortestSide * std::max(right - left, top - bottom)))
          sides.push_back(slanted);
      }
    }
    throw InvalidInput(
        {"there is no wall: the fluid is not held back along ",
         options.wall
             ? Message{"the line given as ", Setting{"wall"}}
             : Message{"any straight side of the domain. If the wall lies inside it, give ",
                       Setting{"wall"}}});
  }

 private:
  [[nodiscard]] double component(std::size_t axis, std::size_t i) const {
    return flow_.velocity.at(axis).empty() ? 0 : flow_.velocity.at(axis)[i];
  }

  [[nodiscard]] std::vector<double> projected(const Vectors& vectors, Point direction,
                                              double offset = 0, double slack = 0) const {
    std::vector<double> result = large_zeros(mesh_.sites.at(a_).size());
    for (const auto& [axis, weight] : {std::pair(a_, direction[0]), {b_, direction[1]}}) {
      const std::vector<double>& values = vectors.at(axis);
      for (std::size_t i = 0; weight != 0 && i < values.size(); ++i)
        result[i] += weight * values[i];
    }
    for (double& value : result) value = std::abs(value - offset) <= slack ? 0 : value - offset;
    return result;
  }

  void place(Run& run, const Side& side, Point tangent, double slack) const {
    const PrintPrecision precision{.significant = mesh_.is_single_precision ? 7 : 17};
    run.samples = Samples(run.samples.name);
    run.samples.add(x, {projected(mesh_.sites, tangent)});
    run.samples.add(y, {projected(mesh_.sites, side.normal, side.offset, slack)});
    run.samples.add(u, {projected(flow_.velocity, tangent), {}, precision});
    if (!flow_.velocity.at(a_).empty() && !flow_.velocity.at(b_).empty())
      run.samples.add(v, {projected(flow_.velocity, side.normal), {}, precision});
    run.wall_nodes.clear();
    const std::vector<double>& first = mesh_.nodes.at(a_);
    const std::vector<double>& second = mesh_.nodes.at(b_);
    for (std::size_t i = 0; i < first.size(); ++i) {
      if (std::abs(side.normal[0] * first[i] + side.normal[1] * second[i] - side.offset) <= slack)
        run.wall_nodes.push_back(tangent[0] * first[i] + tangent[1] * second[i]);
    }
    std::sort(run.wall_nodes.begin(), run.wall_nodes.end());
    const bool is_level = side.normal[0] == 0;
    const double forwards = tangent[0] + tangent[1];
    run.field.wall =
        side.is_aligned()
            ? fmt::format("{} = {:g}", kAxes[is_level ? b_ : a_],
                          side.offset * (side.normal[0] + side.normal[1]) + 0.0)
            : fmt::format("{:.4g}° to the {} axis, with x measured along it",
                          std::atan2(tangent[1], tangent[0]) * 180 / std::numbers::pi, kAxes[a_]);
    if (side.is_aligned() && (!is_level || a_ != 0 || forwards < 0))
      run.field.wall += fmt::format(", with x for the file's {}{}", forwards < 0 ? "-" : "",
                                    kAxes[is_level ? a_ : b_]);
  }

  const Mesh& mesh_;
  const MeshFlow& flow_;
  std::size_t a_, b_;  ///< The axes of the plane.
  const Vectors& nodes_;
  Point stream_{};
};

void require_units(const CheckOptions& options, const Truth& truth) {
  if (!options.velocity || !options.viscosity)
    throw InvalidInput({"a field needs ", Setting{"U"}, " and ", Setting{"nu"}});
  if (!truth.has(u))
    throw InvalidInput(
        "physical units need the flow to define y, as y sqrt(Re_x)/x, and u, as u/U");
  if (truth.wedge_exponent() != 0 && options.x.empty())
    throw InvalidInput({"U varies along a wedge, so a field needs the ", Setting{"x"},
                        " at which it is ", Setting{"U"}});
  if (truth.wedge_exponent() == 0 && !options.x.empty())
    throw InvalidInput(
        {"a field lies at many x: leave out ", Setting{"x"}, ", or give ", Setting{"stations"}});
}

}  // namespace

double typical_size(const std::vector<double>& values) {
  std::vector<double> sizes{0};
  for (const std::size_t i : spread_rows(values.size(), kSampled))
    sizes.push_back(std::abs(values[i]));
  return quantile(std::move(sizes), 0.9);
}

bool is_field(const Samples& samples, const CheckOptions& options, const Truth& truth) {
  if (!samples.has(x) || !samples.has(y) || !samples.has(u) || samples.has(eta) ||
      !options.velocity || !options.viscosity || !truth.has(u))
    return false;
  for (const Quantity quantity : samples.results()) {
    if (quantity != u && quantity != v && quantity != temperature && quantity != theta &&
        key(quantity) != "T" && key(quantity) != "rho")
      return false;
  }
  // Points on one line, level, upright or slanted, have a covariance of rank 1.
  std::vector<double> along;
  std::vector<double> across;
  for (std::size_t row = 0; row < samples.rows(); ++row) {
    if (!std::isfinite(samples[x][row] + samples[y][row])) return false;
    if (samples.rows() > kSampled && row * 2654435761U % samples.rows() >= kSampled) continue;
    along.push_back(samples[x][row]);
    across.push_back(samples[y][row]);
  }
  const double middle = mean(along);
  const double level = mean(across);
  double covariance = 0;
  for (std::size_t i = 0; i < along.size(); ++i)
    covariance += (along[i] - middle) * (across[i] - level) / static_cast<double>(along.size() - 1);
  return variance(along) > 1e-10 * middle * middle && variance(across) > 1e-10 * level * level &&
         covariance * covariance < 0.99 * variance(along) * variance(across);
}

Run run_of(Samples table, const CheckOptions& options, const Truth& truth) {
  require_units(options, truth);
  Run run{std::move(table)};
  Samples& samples = run.samples;
  run.field.cells = samples.rows();
  std::vector<const std::vector<double>*> velocity;
  std::vector<const std::vector<double>*> others;
  for (const Quantity quantity : samples.results()) {
    if (truth.has(quantity))
      (quantity == u || quantity == v ? velocity : others).push_back(&samples[quantity]);
  }
  run.divergence = divergence_of(velocity, others, options.velocity.value());
  if (run.divergence) return run;

  // A table shows a wall other than y = 0 only by points that are at rest on it.
  const auto [lowest, highest] = range_of(samples[y]);
  const double slack = 1e-12 * (highest - lowest);
  const double still = 1e-9 * typical_size(samples[u]);
  std::size_t at_rest = 0;
  for (std::size_t row = 0; row < samples.rows(); ++row)
    at_rest += samples[y][row] <= lowest + slack && std::abs(samples[u][row]) <= still ? 1 : 0;
  const double wall =
      options.field.wall.value_or(at_rest > 1 && std::abs(lowest) > slack ? lowest : 0);
  samples.convert(
      y, y, [&](std::size_t, double at) { return std::abs(at - wall) <= slack ? 0 : at - wall; });
  run.field.wall = fmt::format("y = {:g}", wall);
  if (!find_plate(run, options.field, is_wall_at_rest(truth)))
    find_plate(run, options.field, false);
  return run;
}

Run run_of(Mesh mesh, const std::string& name, const CheckOptions& options, const Truth& truth) {
  MeshFlow flow = take_flow(mesh, options.reading());
  require_units(options, truth);
  if (flow.temperature.empty() &&
      (options.flow.prandtl || options.edge_temperature || truth.has(own_quantity("T"))))
    throw InvalidInput({"the flow has a temperature, but no array is known as one: name it with ",
                        Setting{"columns", "T=NAME"},
                        fmt::format(" (the others are {})",
                                    excerpt(fmt::to_string(fmt::join(flow.unused, ", ")), 300))});
  Run run{Samples(name), true};
  run.field.source =
      fmt::format("{}{} data: {}", mesh.time.empty() ? "" : "time " + mesh.time + ", ",
                  mesh.is_in_cells ? "cell" : "point", fmt::join(flow.used, ", "));
  for (const std::vector<double>& coordinate : mesh.sites) {
    if (!std::all_of(coordinate.begin(), coordinate.end(),
                     [](double at) { return std::isfinite(at); }))
      throw InvalidInput("it is damaged: some of its coordinates are not finite");
  }
  std::size_t flat = mesh.flat;
  if (flat == 3 && !options.field.plane.empty())
    flat = cut(mesh, flow, options.field.plane, run.field.source);
  if (flat == 3) {
    const auto [least, most] = range_of(mesh.sites[2]);
    throw InvalidInput({"the field is three-dimensional: choose a plane across the wall, such as ",
                        Setting{"plane", fmt::format("z={:g}", (least + most) / 2)}});
  }
  run.field.cells = mesh.cells > 0 ? mesh.cells : mesh.sites.at((flat + 1) % 3).size();
  run.divergence =
      divergence_of({&flow.velocity.at(0), &flow.velocity.at(1), &flow.velocity.at(2)},
                    {&flow.temperature, &flow.pressure, &flow.density}, options.velocity.value());
  if (run.divergence) {
    run.samples.add(x, {std::move(mesh.sites.at((flat + 1) % 3))});
    return run;
  }
  WallFinder(mesh, flow, flat).find(run, options.field, is_wall_at_rest(truth));
  if (!flow.temperature.empty())
    run.samples.add(
        temperature,
        {std::move(flow.temperature), {.is_guess = true}, run.samples.columns().at(u).precision});
  if (!flow.pressure.empty())
    run.samples.asides[Aside::pressure] = {std::move(flow.pressure), {0, flow.pressure_name}};
  if (!flow.density.empty() && truth.has(own_quantity("rho"))) {
    const std::vector<double>& height = run.samples[y];
    const double stream =
        options.density ? 1
                        : flow.density[static_cast<std::size_t>(
                              std::max_element(height.begin(), height.end()) - height.begin())];
    run.samples.add(own_quantity("rho"), {flow.density, {.is_guess = true}});
    run.samples.convert(own_quantity("rho"), own_quantity("rho"),
                        [&](std::size_t, double density) { return density / stream; });
  }
  if (!flow.density.empty()) run.samples.asides[Aside::density] = {std::move(flow.density)};
  for (const std::string& unused : flow.unused)
    run.samples.add_unscored({0, unused}, Standing::unrelated);
  return run;
}

}  // namespace blasius::validation::detail
