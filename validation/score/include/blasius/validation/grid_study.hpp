#pragma once

// The observed order, the extrapolated value and the grid convergence index, after Celik, Ghia,
// Roache, Freitas, Coleman and Raad, J. Fluids Eng. 130 (2008) 078001.

#include <array>
#include <optional>
#include <string_view>

namespace blasius::validation {

struct GridConvergence {
  /// `settled` is for differences within the noise of the values.
  enum class Trend { converging, oscillating, diverging, settled };

  Trend trend = Trend::settled;
  /// Only where it converges. The index is a fraction of the finest value.
  std::optional<double> order{}, extrapolated{}, gci{};
};
std::string_view name(GridConvergence::Trend trend);

/// From a value on each of three grids, and their spacings, in any order. `noise` is relative.
/// Throws InvalidInput unless the spacings are positive and differ, and the values are finite.
GridConvergence grid_convergence(std::array<double, 3> spacings, std::array<double, 3> values,
                                 double noise = 1e-12);

}  // namespace blasius::validation
