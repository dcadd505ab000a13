#pragma once

#include "collocation.hpp"

namespace blasius::reference::engine {

/// A rough solution with no guess, on the length or, on the half-line, to where the layer ends.
std::optional<Iterate<double>> survey(Collocation<double>& solver,
                                      const std::vector<double>& parameters,
                                      std::optional<double> length);

}  // namespace blasius::reference::engine
