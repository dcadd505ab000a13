#pragma once

#include "blasius/flow/error.hpp"
#include "inward.hpp"

namespace blasius::reference::detail {

struct Guess {
  Launch<double> launch;
  std::optional<double> wall_shear{};  ///< That shooting must arrive at, where another is close by.
};

/// A launch near the flow's solution. Throws NoSolution past a fold or a blow-off, and NotConverged
/// if it finds none.
Guess first_guess(const Flow& flow, const Control& control);

/// What shooting gives for the family or, where that gives up, collocation. A typed flow goes there
/// at once.
template <class Shoot, class Collocate>
auto by_either_method(const Flow& flow, const Options& options, Shoot shoot, Collocate collocate) {
  if (flow.flow && options.method == Method::shooting)
    throw InvalidInput({Setting{"method", "shooting"}, " is for the Blasius family"});
  if (flow.flow || options.method == Method::collocation) return collocate();
  try {
    return shoot();
  } catch (const NotConverged&) {
    if (!options.is_thorough) throw;
    auto result = collocate();  // Throws NoSolution if it meets a fold.
    if (options.method != Method::shooting) return result;
    throw NotConverged(
        {"shooting gave up, but ", Setting{"method", "collocation"}, " solves this flow"});
  }
}

}  // namespace blasius::reference::detail
