#pragma once

#include "blasius/neural/registry.hpp"

namespace blasius::neural::detail {

/// The half-line network with an output for each unknown of any system.
std::unique_ptr<Formulation> make_half_line_system(const Settings& settings);

}  // namespace blasius::neural::detail
