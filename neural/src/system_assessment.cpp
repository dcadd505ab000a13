// One Gauss-Newton step from the networks, in a layer that is finer and reaches further than
// theirs, is their error to first order.

#include "blasius/neural/assessment.hpp"
#include "damped_solver.hpp"
#include "graded_layer.hpp"

namespace blasius::neural {
namespace {

constexpr double kSafetyFactor = 2;
/// The step must remove all but this share of the residual, or leave only this much rounding.
constexpr double kLeftOver = 0.3, kRounding = 1e-11;
constexpr double kDamping = 1e-22;
/// The layer beside theirs, in its step and its span.
constexpr double kFiner = 0.75, kFurther = 1.5;

}  // namespace

Assessment assess_system(const Flow& flow, const std::vector<Network>& networks,
                         double accepted_error) {
  const detail::Problem problem(flow);
  const Network& first = networks.at(0);
  double span = 0;
  for (std::size_t i = 0; i < first.slopes.size(); ++i)
    span = std::max(span, -first.biases[i] / first.slopes[i]);
  const detail::Functions functions = detail::functions_of(networks);
  span = problem.length.value_or(span);
  if (!(span > 0 && std::isfinite(span))) return {Verdict::false_minimum};
  const double inner = detail::Shape(problem, functions, span).inner;
  if (!(inner > 0)) return {};
  const double own_step = (std::asinh(span / inner) + 1) / static_cast<double>(first.slopes.size());
  detail::GradedLayer layer(problem,
                            {.inner = inner,
                             .span = problem.length ? span : kFurther * span,
                             .is_closed = problem.length.has_value(),
                             .step = std::min(kFiner * own_step, 0.1)},
                            functions);

  Random unused;
  const Vector none = layer.start(unused);
  layer.weigh_residuals(none);
  Vector residuals;
  Matrix jacobian;
  layer.evaluate(none, residuals, &jacobian);
  if (!residuals.allFinite() || !jacobian.allFinite()) return {};
  detail::DampedSolver solver;
  solver.set_matrix(jacobian);
  solver.factorise(kDamping * solver.scale());
  Vector step;
  solver.solve(residuals, step);

  const std::vector<double> errors = layer.largest_effects(step);
  double estimate = 0;
  for (std::size_t i = 0; i < problem.system.system->components().size(); ++i)
    estimate = std::max(
        estimate, kSafetyFactor * errors[i] + 4 * std::numeric_limits<double>::epsilon() *
                                                  layer.size_of(problem.system.slot_of_state[i]));
  const double left = (residuals - jacobian * step).lpNorm<Eigen::Infinity>();
  if (left > kLeftOver * residuals.lpNorm<Eigen::Infinity>() + kRounding)
    return {Verdict::false_minimum};
  return {estimate <= accepted_error ? Verdict::converged : Verdict::false_minimum, estimate};
}

}  // namespace blasius::neural
