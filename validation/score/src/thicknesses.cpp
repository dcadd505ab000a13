#include "thicknesses.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace blasius::validation::detail {
namespace {

/// Points that end below the top span the layer if the flow is this close to its stream there.
constexpr double kFreeStream = 1e-3;
/// The stream is the mean of the points up to this many times the height of the first in it.
constexpr double kStreamBand = 1.1;
/// What still changes by this share further out is no stream.
constexpr double kLevel = 0.02;
/// A mesh's neighbouring cells differ in height by less than this factor.
constexpr double kMostStretch = 1.6;

/// The stream from a point on: its height, and its velocity and density over the flow's.
struct Outside {
  double height = 0, u = 0, density = 0, count = 0;
};

Outside outside(std::span<const LayerPoint> points, double far) {
  Outside sum;
  for (const LayerPoint& point : points) {
    if (point.height > kStreamBand * points[0].height) break;
    sum = {sum.height + point.height, sum.u + (far == 0 ? 1 : point.u / point.expected_u),
           sum.density + point.density / point.expected_density, sum.count + 1};
  }
  return {sum.height / sum.count, sum.u / sum.count, sum.density / sum.count, sum.count};
}

/// The heights of the cells that the points are the centres of; none if they are not.
std::vector<double> cell_heights(std::span<const LayerPoint> points) {
  std::vector<double> heights;
  double face = 0;
  for (const LayerPoint& point : points) {
    const double height = 2 * (point.height - face);
    if (!(height > 0) ||
        (face > 0 && std::max(height / heights.back(), heights.back() / height) > kMostStretch))
      return {};
    face += heights.emplace_back(height);
  }
  return heights;
}

}  // namespace

std::optional<LayerIntegrals> integrate_layer(std::span<const LayerPoint> points, double top,
                                              double far, double most_tilt) {
  if (points.size() < 3 ||
      (points.back().height < top && std::abs(points.back().expected_u - far) > kFreeStream))
    return std::nullopt;
  const auto first_from = [&](double height) {
    return static_cast<std::size_t>(
        std::partition_point(points.begin(), points.end() - 1,
                             [&](const LayerPoint& point) { return point.height < height; }) -
        points.begin());
  };
  // A coarse grid overshoots in its first cell outside the layer.
  const std::size_t first_outside = first_from(top);
  const std::size_t last =
      first_outside + 1 < points.size() && points[first_outside + 1].height < kLayerTops * top
          ? first_outside + 1
          : first_outside;
  const Outside stream = outside(points.subspan(last), far);
  const Outside higher = outside(points.subspan(first_from(kLayerTops * top)), far);
  if (!(stream.u > 0 && stream.density > 0) || std::abs(higher.u - stream.u) > kLevel * stream.u)
    return std::nullopt;
  const double tilt = higher.height > kStreamBand * stream.height
                          ? std::clamp((higher.u - stream.u) / (higher.height - stream.height),
                                       -most_tilt, most_tilt)
                          : 0;

  const std::vector<double> cells = cell_heights(points.first(last + 1));
  LayerIntegrals integrals{.edge = stream.u};
  Thicknesses expected;
  // Where the wall moves through still fluid, the thicknesses are of the fluid that it drags along.
  const double sign = far == 0 ? 1 : -1;
  const auto add = [&](Thicknesses& sum, double width, double u, double density) {
    sum.displacement += sign * width * (density * u - far);
    sum.momentum += sign * width * density * u * (u - far);
  };
  for (std::size_t i = 0; i <= last; ++i) {
    const LayerPoint& point = points[i];
    const double width =
        cells.empty()
            ? (points[std::min(i + 1, last)].height - (i == 0 ? 0 : points[i - 1].height)) / 2
            : cells[i];
    add(integrals.changes, width, point.u / (stream.u + tilt * (point.height - stream.height)),
        point.density / stream.density);
    add(integrals.changes, -width, point.expected_u, point.expected_density);
    add(expected, width, point.expected_u, point.expected_density);
    integrals.scatter += width * width;
  }
  integrals.scatter =
      std::sqrt(integrals.scatter + (far == 0 ? 0 : stream.height * stream.height / stream.count));
  if (!cells.empty() && points[last].height >= top) integrals.of_flow_in_cells = expected;
  return integrals;
}

}  // namespace blasius::validation::detail
