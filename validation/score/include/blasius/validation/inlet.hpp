#pragma once

// The reference as a CFD code's inlet, at the request's station and the heights of a grid.

#include "blasius/report/output_folder.hpp"
#include "blasius/validation/listings.hpp"

namespace blasius::validation {

struct InletOptions {
  double edge = 0;               ///< The leading edge's x in the mesh.
  std::string marker = "inlet";  ///< SU2's name for the boundary.
  /// These turn theta into a temperature. The second alone is that of a flow with none.
  std::optional<double> wall_temperature{}, edge_temperature{};
};

/// What goes in OpenFOAM's constant/boundaryData/PATCH: points, 0/U and, with a temperature, 0/T.
report::Files boundary_data(const ReferenceRequest& request, const Grid& heights,
                            const InletOptions& options = {});

/// SU2's two-dimensional inlet file: the temperature or, for a compressible flow, the density; the
/// speed; and its direction.
std::string su2_inlet(const ReferenceRequest& request, const Grid& heights,
                      const InletOptions& options = {});

}  // namespace blasius::validation
