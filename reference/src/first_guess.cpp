#include "first_guess.hpp"

#include "blasius/flow/error.hpp"
#include "engine/solved.hpp"
#include "search.hpp"

namespace blasius::reference::detail {
namespace {

/// Under stronger blowing than this, in hartree scaling, a shot takes millions of steps.
constexpr double kStrongestBlowing = -110;

/// The limits of the flows with one option, each a fold or a blow-off that the tests locate.
void refuse_known_limits(const Flow& flow) {
  const auto [a, b, e, suction, wall_velocity, length] = flow.equation();
  if (length || e == 0) return;
  if (wall_velocity == 0 && suction == 0 && b / a < -0.1988377351) {
    throw NoSolution(
        flow.m
            ? "no solution: m must be above -0.090429 (beta = -0.19884), where the layer separates"
            : "no solution: beta must be above -0.19884, where the layer separates");
  }
  if (b != 0) return;
  if (suction == 0 && wall_velocity < -0.3541078787)
    throw NoSolution("no solution: the wall velocity must be above -0.35411");
  if (const double least = -0.875747738 / std::sqrt(a); wall_velocity == 0 && suction < least)
    throw NoSolution("no solution: the suction must be above " + rounded_text(least, 5) +
                     " in this scaling (blow-off)");
  // With no pressure gradient f'' keeps its sign, which makes the solution unique (Weyl, 1942).
  if (flow.branch == Branch::reversed && wall_velocity >= 0)
    throw NoSolution(
        "no solution on the reversed branch: on a flat plate that needs a wall that moves against "
        "the stream");
}

/// Which of a truncated flow's solutions is meant is decided as for any other flow.
Guess by_collocation(Flow flow, const Control& control) {
  flow.prandtl.reset();
  const engine::Problem problem(flow);
  const engine::Solved<long double> solved =
      solve_flow(problem, {.tolerance = control.is_thorough ? 0 : 1e-12,
                           .progress = control.progress,
                           .is_thorough = control.is_thorough});
  const long double length = solved.iterate().mesh.back();
  return {{flow.length.value().value(), approx(solved.slot_at(0, length)),
           approx(solved.slot_at(2, length))},
          approx(solved.slot_at(2, 0))};
}

}  // namespace

Guess first_guess(const Flow& flow, const Control& control) {
  refuse_known_limits(flow);
  const Equation<double> equation = flow.equation();
  if (equation.suction * std::sqrt(equation.a) < kStrongestBlowing)
    throw NotConverged("gave up: the blowing is too strong for shooting");
  const std::optional<Launch<double>> launch = search_half_line(equation, flow.branch);
  if (launch && launch->eta < equation.length.value_or(HUGE_VAL)) return {*launch};
  if (equation.length) return by_collocation(flow, control);
  throw NotConverged("gave up: shooting found no solution, which does not show that there is none");
}

}  // namespace blasius::reference::detail
