#pragma once

#include "blasius/neural/registry.hpp"

namespace blasius::neural::detail {

/// The two papers' forms for any system on [0, L], with a network for each unknown and every weight
/// trained.
std::unique_ptr<Formulation> make_mutuk_system(const Settings& settings);
std::unique_ptr<Formulation> make_ahmad_bilal_system(const Settings& settings);

}  // namespace blasius::neural::detail
