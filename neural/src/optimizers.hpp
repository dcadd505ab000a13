#pragma once

#include "blasius/neural/formulation.hpp"

namespace blasius::neural {

/// Steepest descent with Barzilai-Borwein steps and a non-monotone line search.
Outcome gradient_descent(Formulation& formulation, const Vector& start, const Limits& limits);
/// NLopt's SLSQP.
Outcome sqp(Formulation& formulation, const Vector& start, const Limits& limits);
/// NLopt's bounded L-BFGS, which keeps an active set, followed by Ipopt with the analytic Hessian.
Outcome active_set_interior_point(Formulation& formulation, const Vector& start,
                                  const Limits& limits);
/// Levenberg-Marquardt with geodesic acceleration.
Outcome levenberg_marquardt(Formulation& formulation, const Vector& start, const Limits& limits);

}  // namespace blasius::neural
