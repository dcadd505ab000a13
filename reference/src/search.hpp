#pragma once

// Finds a half-line solution with no first guess.
//
// The solutions that decay properly form a one-parameter family. Each is followed inwards until
// f' equals the wall velocity, and f there is the suction that it needs. Under strong suction there
// is exactly one solution. As the suction is lowered along the family, the first member to need the
// requested suction is the attached solution and the second, past a fold, is the reversed one.

#include <optional>

#include "inward.hpp"

namespace blasius::reference::detail {

/// A launch in the far field, if it finds the solution. Ignores the length. The wall velocity must
/// differ from the edge velocity.
std::optional<Launch<double>> search_half_line(const Equation<double>& equation, Branch branch);

}  // namespace blasius::reference::detail
