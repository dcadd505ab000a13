#pragma once

// Why a field fails.

#include "layer.hpp"

namespace blasius::validation::detail {

/// Anywhere on the plate. It fails the run whatever the errors at the stations.
std::optional<Finding> find_turbulence(const Layer& layer, const std::vector<Slice>& slices,
                                       const FieldResult& field);

/// A wrong number among the options or, failing that, the larger part of the error.
std::vector<Finding> find_causes(const FileResult& file, const CheckOptions& options,
                                 const Truth& truth);

}  // namespace blasius::validation::detail
