#include <Eigen/Cholesky>

#include "nlopt_driver.hpp"

namespace blasius::neural {

// SLSQP starts its BFGS matrix at the identity, and a network's curvatures span ten orders of
// magnitude. So it works in variables that make the damped Gauss-Newton matrix the identity, and
// these are renewed as the weights move. The bounds are imposed only once a step would cross one.
Outcome sqp(Formulation& formulation, const Vector& start, const Limits& limits) {
  const int renewal = 3 * static_cast<int>(start.size());
  detail::Objective objective(formulation, start, limits);
  const Matrix identity = Matrix::Identity(start.size(), start.size());
  Stop last = Stop::stalled;
  for (double before = objective.best().loss; !objective.limit_reached();) {
    const double loss = objective.evaluate(objective.best().weights, true);
    if (!(loss < before) || objective.limit_reached()) break;
    before = loss;
    const Matrix gram = objective.jacobian().transpose() * objective.jacobian();
    const Eigen::LLT<Matrix> factor(2 * (gram + (loss + 1e-15 * gram.trace()) * identity));
    const Matrix basis = factor.matrixU().solve(identity);
    const std::optional<Stop> stop = detail::run_nlopt(NLOPT_LD_SLSQP, objective, renewal, &basis);
    if (!stop) {
      return objective.finish(
          detail::run_nlopt(NLOPT_LD_SLSQP, objective, limits.iterations).value_or(Stop::stalled));
    }
    last = *stop;
  }
  return objective.finish(last);
}

}  // namespace blasius::neural
