#pragma once

// A profile's thicknesses under its own edge velocity. They are the flow's own plus an integral of
// the difference between the two profiles, so the coarseness of the points is not itself an error.

#include <optional>
#include <span>

namespace blasius::validation::detail {

/// The stream begins at this many thicknesses of the layer, where Blasius's u is within 3e-5 of it.
inline constexpr double kLayerTop = 1.5;
/// Points beyond the first at this many times that height are not needed.
inline constexpr double kLayerTops = 2;

/// The density is over the stream's.
struct LayerPoint {
  double height, u, expected_u, density = 1, expected_density = 1;
};

struct Thicknesses {
  double displacement = 0, momentum = 0;
};

struct LayerIntegrals {
  double edge = 1;  ///< The edge velocity, over the flow's.
  Thicknesses changes{};
  double scatter = 0;  ///< What turns the scatter of u into that of a thickness.
  /// If the points are the centres of cells, the flow's thicknesses as sums over those. With the
  /// changes, they are a finite-volume solver's own.
  std::optional<Thicknesses> of_flow_in_cells{};
};

/// The points rise from the wall, and the stream, where u is `far`, begins at `top`. There is
/// nothing if they do not reach it. A real stream varies with the height, by up to `most_tilt`,
/// which is 1/Re_x.
std::optional<LayerIntegrals> integrate_layer(std::span<const LayerPoint> points, double top,
                                              double far, double most_tilt = 0);

}  // namespace blasius::validation::detail
