#include "nlopt_driver.hpp"

#include <exception>
#include <memory>

namespace blasius::neural::detail {
namespace {

struct Call {
  Objective& objective;
  nlopt_opt solver;
  int last_iteration;
  const Matrix* basis;
  Vector origin, weights, gradient;
  double lowest = std::numeric_limits<double>::infinity();
  bool left_bounds = false;
  int fruitless = 0;  ///< Evaluations since the loss last fell.
  std::exception_ptr failure{};
};

double evaluate(unsigned size, const double* x, double* gradient, Call& call) {
  Objective& objective = call.objective;
  if (call.basis != nullptr) {
    call.weights = call.origin + call.basis->lazyProduct(Vector::Map(x, size));
  } else {
    call.weights = Vector::Map(x, size);
  }
  const double loss = objective.evaluate(call.weights, gradient != nullptr);
  if (gradient != nullptr)
    objective.gradient(call.basis != nullptr ? call.gradient.data() : gradient);
  if (gradient != nullptr && call.basis != nullptr) {
    Vector::Map(gradient, size) = call.basis->transpose().lazyProduct(call.gradient);
  }
  ++call.fruitless;
  if (loss < call.lowest) {
    call.fruitless = 0;
    if (std::isfinite(call.lowest)) objective.count_iteration();
    call.lowest = loss;
    call.left_bounds = loss < objective.best().loss;
  }
  // At the rounding floor SLSQP can search for ever.
  if (call.left_bounds || call.fruitless > 100 || objective.limit_reached() ||
      !call.weights.allFinite() || objective.best().effort.iterations >= call.last_iteration) {
    nlopt_force_stop(call.solver);
  }
  return loss;
}

/// An exception may not pass through NLopt's C code.
double loss_and_gradient(unsigned size, const double* x, double* gradient, void* data) {
  Call& call = *static_cast<Call*>(data);
  try {
    return evaluate(size, x, gradient, call);
  } catch (...) {
    call.failure = std::current_exception();
    nlopt_force_stop(call.solver);
    return call.lowest;
  }
}

}  // namespace

std::optional<Stop> run_nlopt(nlopt_algorithm algorithm, Objective& objective, int iterations,
                              const Matrix* basis) {
  Vector weights = objective.best().weights;
  const std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> solver(
      nlopt_create(algorithm, static_cast<unsigned>(weights.size())), nlopt_destroy);
  Call call{objective, solver.get(), objective.best().effort.iterations + iterations,
            basis,     weights,      weights,
            weights};
  nlopt_set_min_objective(solver.get(), loss_and_gradient, &call);
  nlopt_set_xtol_abs1(solver.get(), objective.limits().step);
  nlopt_set_vector_storage(solver.get(), 30);
  if (basis != nullptr) {
    weights.setZero();
  } else {
    nlopt_set_lower_bounds1(solver.get(), -objective.formulation().bound());
    nlopt_set_upper_bounds1(solver.get(), objective.formulation().bound());
  }
  double loss = 0;
  const nlopt_result result = nlopt_optimize(solver.get(), weights.data(), &loss);
  if (call.failure) std::rethrow_exception(call.failure);
  if (call.left_bounds) return std::nullopt;
  if (result == NLOPT_XTOL_REACHED) return Stop::small_step;
  const bool is_normal =
      result > 0 || result == NLOPT_ROUNDOFF_LIMITED || result == NLOPT_FORCED_STOP;
  return is_normal && call.weights.allFinite() ? Stop::stalled : Stop::optimizer_error;
}

}  // namespace blasius::neural::detail
