#pragma once

// Why a field fails.

#include "layer.hpp"

namespace blasius::validation::detail {

/// Anywhere on the plate. It fails the run whatever the errors at the stations.
std::optional<Finding> find_turbulence(const Layer& layer, const std::vector<Slice>& slices,
                                       const FieldResult& field);

/// Outside the stretch that was scored: reversed flow, or an error that no edge or outlet explains.
std::optional<Finding> find_fault_at_ends(const Layer& layer, const std::vector<Slice>& slices,
                                          const FieldResult& field);

/// A wrong number among the options or, failing that, the larger part of the error.
std::vector<Finding> find_causes(const Layer& layer, const FileResult& file,
                                 const CheckOptions& options);

}  // namespace blasius::validation::detail
