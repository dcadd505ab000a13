// Groups a field's points into profiles, and measures each. Nothing is interpolated: every point is
// set beside the flow's value at its own height, and a station's value is the flow's, changed by
// the slope or the integral of those differences.

#include <algorithm>
#include <numeric>

#include "../thicknesses.hpp"
#include "layer.hpp"

namespace blasius::validation::detail {
namespace {

using enum Quantity;

/// A slice goes out to this many times the top of the thickest layer.
constexpr double kReach = 3;
/// Points whose x differ by less than one part in this many of the plate are in one column.
constexpr std::size_t kFineness = 100'000;
/// A mesh has columns if nearly all its points lie in ones of at least this many.
constexpr std::size_t kLeastInColumn = 3;
constexpr double kInColumns = 0.97;
/// Whole columns that are neighbours begin and end at heights within this factor.
constexpr double kBroken = 2.5;
constexpr std::size_t kPointsInStrip = 150, kMostStrips = 50;
/// In thicknesses of the layer: a strip's wall slope is fitted below the first, and a slice needs a
/// point below the second.
constexpr double kNearWall = 0.05, kLowest = 0.5;
/// The rise from the wall to the point that gives a slope is this many units of print, if it can
/// be.
constexpr double kRiseOverPrint = 2e4;

std::vector<Slice> grouped(const Layer& layer, bool may_have_columns) {
  double reach = 0;
  for (const Channel& channel : layer.channels) reach = std::max(reach, kReach * channel.top);
  const double per_unit = kFineness / *std::max_element(layer.x.begin(), layer.x.end());
  const auto for_each_point = [&](auto visit) {
    for (std::uint32_t row = 0; row < layer.x.size(); ++row) {
      if (layer.height[row] <= reach) visit(row, static_cast<std::size_t>(layer.x[row] * per_unit));
    }
  };
  std::vector<std::uint32_t> counts(kFineness + 2);
  for_each_point([&](std::uint32_t, std::size_t bin) { ++counts[bin]; });
  const std::size_t total = std::accumulate(counts.begin(), counts.end(), std::size_t{0});

  // Rounding can put a column in two bins, but no more.
  std::vector<std::uint32_t> group(counts.size());
  std::vector<std::size_t> sizes;
  for (std::size_t bin = 0, width = 0; bin < counts.size(); ++bin) {
    width = counts[bin] == 0 ? 0 : width % 2 + 1;
    if (width == 0) continue;
    if (width == 1) sizes.push_back(0);
    group[bin] = static_cast<std::uint32_t>(sizes.size() - 1);
    sizes.back() += counts[bin];
  }
  std::size_t in_columns = 0;
  for (const std::size_t size : sizes) in_columns += size >= kLeastInColumn ? size : 0;
  const bool has_columns =
      may_have_columns &&
      static_cast<double>(in_columns) >= kInColumns * static_cast<double>(total) &&
      sizes.size() < kFineness / 8;
  if (!has_columns) {
    sizes.assign(std::clamp<std::size_t>(total / kPointsInStrip, 1, kMostStrips), 0);
    for (std::size_t bin = 0, before = 0; bin < counts.size() && before < total;
         before += counts[bin++])
      sizes[group[bin] = static_cast<std::uint32_t>(before * sizes.size() / total)] += counts[bin];
  }
  std::vector<Slice> slices(sizes.size(), {.is_column = has_columns});
  for (std::size_t i = 0; i < sizes.size(); ++i) slices[i].rows.reserve(sizes[i]);
  for_each_point([&](std::uint32_t row, std::size_t bin) {
    slices[group[bin]].rows.push_back(row);
    slices[group[bin]].x += layer.x[row];
  });
  std::erase_if(slices, [&](const Slice& slice) {
    return slice.rows.size() < (has_columns ? kLeastInColumn : 1);
  });
  for (Slice& slice : slices) {
    slice.x /= static_cast<double>(slice.rows.size());
    const auto is_lower = [&](std::uint32_t a, std::uint32_t b) {
      return layer.height[a] < layer.height[b];
    };
    if (!std::is_sorted(slice.rows.begin(), slice.rows.end(), is_lower))
      std::sort(slice.rows.begin(), slice.rows.end(), is_lower);
  }
  return slices;
}

/// Where blocks of different spacing lie one above another, many columns are only pieces.
bool are_broken(const Layer& layer, const std::vector<Slice>& columns) {
  const Channel& velocity = layer.channels[0];
  std::size_t broken = 0;
  for (std::size_t i = 1; i < columns.size(); ++i) {
    const auto [low, high] = std::minmax(layer.height[columns[i - 1].rows.front()],
                                         layer.height[columns[i].rows.front()]);
    const auto [shorter, taller] =
        std::minmax(layer.height[columns[i - 1].rows.back()], layer.height[columns[i].rows.back()]);
    broken += (high > kBroken * low && high > kNearWall * velocity.thickness) ||
                      (taller > kBroken * shorter && shorter < velocity.top)
                  ? 1
                  : 0;
  }
  return 3 * broken > columns.size();
}

/// The slope at the wall over the flow's own: in a column, from the lowest point, as a
/// finite-volume solver takes it; in a strip, by least squares.
std::optional<double> slope_ratio(const Layer& layer, const Channel& channel, const Slice& slice,
                                  const ValueAt& value_at) {
  const double wall = channel.curve(0);
  double on_wall = 0;
  std::size_t first = 0;
  for (; first < slice.rows.size() && layer.height[slice.rows[first]] == 0; ++first)
    on_wall += value_at(channel, slice.rows[first]);
  on_wall = first == 0 ? wall : on_wall / static_cast<double>(first);
  double products = 0;
  double squares = 0;
  for (const std::uint32_t row : std::span(slice.rows).subspan(first)) {
    const double height = layer.height[row];
    const bool has_enough =
        squares > 0 &&
        (height > kNearWall * channel.thickness ||
         (slice.is_column && squares > std::pow(kRiseOverPrint * channel.print_unit, 2)));
    if (has_enough || height > kLowest * channel.thickness) break;
    const double rise = channel.curve(height) - wall;
    products += rise * (value_at(channel, row) - on_wall);
    squares += rise * rise;
  }
  return squares > 0 ? std::optional(products / squares) : std::nullopt;
}

std::size_t count_inside(const Layer& layer, const Channel& channel, const Slice& slice) {
  std::size_t count = 0;
  double last = 0;
  for (const std::uint32_t row : slice.rows) {
    if (layer.height[row] > channel.thickness) break;
    count += layer.height[row] > last * (1 + 1e-6) && channel.is_inside(layer.height[row]) ? 1 : 0;
    last = layer.height[row];
  }
  return count;
}

}  // namespace

FieldStation measure(const Layer& layer, const Slice& slice, const ValueAt& value_at) {
  const Channel& velocity = layer.channels[0];
  FieldStation station;
  for (const auto& [quantity, value] : layer.reference) {
    if (quantity != cf && quantity < nusselt) continue;
    if (const auto ratio =
            slope_ratio(layer, quantity == cf ? velocity : *layer.heat, slice, value_at))
      station.values[quantity] = value * *ratio;
  }

  const bool has_density = layer.is_compressible && layer.heat != nullptr;
  const double top = has_density ? std::max(velocity.top, layer.heat->top) : velocity.top;
  std::vector<LayerPoint> points;
  points.reserve(slice.rows.size());
  for (const std::uint32_t row : slice.rows) {
    const double height = layer.height[row];
    if (!points.empty() && points.back().height > kLayerTops * top) break;
    LayerPoint& point =
        points.emplace_back(LayerPoint{height, value_at(velocity, row), velocity.expected(height)});
    if (!has_density) continue;
    // The pressure is the same across the layer.
    point.density = 1 / value_at(*layer.heat, row);
    point.expected_density = 1 / layer.heat->expected(height);
  }
  const double far = std::round(velocity.curve(velocity.curve.end()));
  const std::optional<LayerIntegrals> integrals =
      integrate_layer(points, top, far, std::pow(layer.stream.root_reynolds(slice.x), -2));
  if (!integrals) return station;
  if (far != 0) station.edge_velocity = integrals->edge * layer.stream.velocity(slice.x);
  if (!layer.reference.contains(shape_factor) || layer.is_compressible != has_density)
    return station;
  const Thicknesses exact{layer.reference.at(displacement), layer.reference.at(momentum)};
  const Thicknesses flow = slice.is_column ? integrals->of_flow_in_cells.value_or(exact) : exact;
  station.values[displacement] = flow.displacement + integrals->changes.displacement;
  station.values[momentum] = flow.momentum + integrals->changes.momentum;
  station.values[shape_factor] = station.values[displacement] / station.values[momentum];
  return station;
}

std::vector<Slice> slices_of(const Layer& layer) {
  std::vector<Slice> slices = grouped(layer, true);
  if (slices.size() > kFewColumns && slices[0].is_column && are_broken(layer, slices))
    slices = grouped(layer, false);
  for (Slice& slice : slices) {
    slice.station = measure(layer, slice, [](const Channel& channel, std::size_t row) {
      return (*channel.values)[row];
    });
    slice.station.points_in_layer = count_inside(layer, layer.channels[0], slice);
    const auto is_missing = [&](const auto& entry) {
      return (entry.first == cf || entry.first >= nusselt) &&
             !slice.station.values.contains(entry.first);
    };
    slice.misses_layer = slice.station.points_in_layer < 2 ||
                         (layer.heat != nullptr && count_inside(layer, *layer.heat, slice) < 2) ||
                         std::any_of(layer.reference.begin(), layer.reference.end(), is_missing);
  }
  return slices;
}

}  // namespace blasius::validation::detail
