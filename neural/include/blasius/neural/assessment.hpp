#pragma once

// Judges a trained function from the equation alone, with no reference value.

#include <functional>
#include <limits>
#include <string_view>

#include "blasius/flow/flow.hpp"
#include "blasius/neural/network.hpp"

namespace blasius::neural {

enum class Verdict {
  converged,
  false_minimum,  ///< The equation or a wall condition is missed by too much.
  wrong_branch,   ///< A solution, but not the one that was asked for.
  slow_tail,      ///< f' approaches its far value algebraically, not like a Gaussian.
  short_domain,   ///< The layer has not ended where the function's domain does.
  non_finite
};
std::string_view name(Verdict verdict);

struct Assessment {
  Verdict verdict = Verdict::non_finite;
  /// Of the largest error in any component.
  double error_estimate = std::numeric_limits<double>::infinity();

  [[nodiscard]] bool converged() const { return verdict == Verdict::converged; }
};

/// No function with a larger error estimate is called converged.
inline constexpr double kLargestAcceptedError = 5e-3;

/// Solves the linearised equation for the function's own error on [0, extent], driven by its
/// residual at `points` places and by what it misses of the boundary conditions.
Assessment assess(const Flow& flow, const std::function<Jet(double)>& function, double extent,
                  int points);
Assessment assess(const Flow& flow, const Network& network);
/// For any flow, with a network for each unknown of its system. The linearised equations are solved
/// in a finer layer of sigmoids.
Assessment assess_system(const Flow& flow, const std::vector<Network>& networks,
                         double accepted_error = kLargestAcceptedError);

/// Whether the flow is more than the family's one equation.
inline bool is_system(const Flow& flow) { return flow.flow || flow.prandtl; }

}  // namespace blasius::neural
