#pragma once

// The one definition of a branch. The first solution is the one that a narrow gap leads to or,
// where that fails, the first that is met on the way from an easier flow. The second is the next
// one met on going round a fold from the first.

#include "path.hpp"

namespace blasius::reference::engine {

/// A flow as the engine sees it.
struct Problem {
  explicit Problem(Flow source);

  /// Each of the model's, with the wall conditions as they were typed.
  template <class Real>
  [[nodiscard]] std::vector<Real> parameters() const {
    std::vector<Real> result(values.size() + model->wall.rows);
    std::transform(values.begin(), values.end(), result.begin(), detail::exact<Real>);
    return result;
  }
  [[nodiscard]] std::optional<double> length() const {
    return flow.length ? std::optional(flow.length->value()) : std::nullopt;
  }

  Flow flow;
  std::shared_ptr<const Model> model;
  std::vector<Decimal> values;
};

/// The flow's solution, to at least this tolerance. Throws NoSolution only on meeting a fold or a
/// blow-off, and otherwise NotConverged.
Iterate<double> find_solution(const Problem& problem, Collocation<double>& solver,
                              double tolerance);

/// The first solution by the narrow gap alone, which is quick to fail.
std::optional<Iterate<double>> find_directly(Collocation<double>& solver,
                                             const std::vector<double>& parameters,
                                             std::optional<double> length, double tolerance);

/// Takes a solution to a finer tolerance, at an order to suit it.
template <class Real>
bool sharpen(Collocation<Real>& solver, Iterate<Real>& x, double tolerance) {
  const std::size_t order = std::max(order_for(tolerance), x.order);
  if (order != x.order) x = remeshed(solver.model(), x, x.mesh, order);
  // A guess that reaches far beyond the solution can be too much for Newton's method.
  Iterate<Real> longer = x;
  solver.anticipate(longer, tolerance / 4);
  if (longer.elements() > x.elements() && solver.converge(longer, tolerance)) {
    x = std::move(longer);
    return true;
  }
  return solver.converge(x, tolerance);
}

/// Throws NotConverged with what the solver met.
template <class Real>
[[noreturn]] void give_up(const Collocation<Real>& solver) {
  const std::string moved = rounded_text(solver.accuracy.far_field, 2);
  if (solver.failure == Failure::far_field) {
    throw NotConverged(
        {"gave up: the solution does not settle as the domain grows, and last moved by ", moved,
         " of its size. The far conditions may not be attainable, or are approached very slowly; ",
         Setting{"length"}, " solves on a finite domain"});
  }
  if (solver.failure == Failure::continuum) {
    throw NotConverged(
        {"gave up: the far conditions do not single out one solution, as when every solution "
         "decays and none much faster than the rest; ",
         Setting{"length"}, " solves on a finite domain"});
  }
  if (solver.failure == Failure::resolution) {
    throw NotConverged(
        {"gave up: the solution cannot be resolved, as happens at a singularity, at a corner, or "
         "in a tail that decays like a power; for a tail, ",
         Setting{"length"}, " solves on a finite domain"});
  }
  throw NotConverged(
      "gave up: Newton's method found no solution, which does not show that there is none");
}

}  // namespace blasius::reference::engine
