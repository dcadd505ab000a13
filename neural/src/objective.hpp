#pragma once

#include <cmath>
#include <optional>

#include "optimizers.hpp"

namespace blasius::neural::detail {

/// The loss as every optimiser sees it. It counts the work, keeps the best point, and applies the
/// limits, so that they mean the same whichever library takes the steps.
class Objective {
 public:
  Objective(Formulation& formulation, const Vector& start, const Limits& limits)
      : formulation_(formulation), limits_(limits), best_{start} {}

  /// The loss; infinity if it is not finite.
  double evaluate(const Vector& weights, bool with_jacobian) {
    formulation_.evaluate(weights, residuals_, with_jacobian ? &jacobian_ : nullptr);
    ++best_.effort.evaluations;
    const double loss = residuals_.squaredNorm();
    if (loss < best_.loss && weights.lpNorm<Eigen::Infinity>() <= formulation_.bound()) {
      best_.loss = loss;
      best_.weights = weights;
    }
    return std::isfinite(loss) ? loss : std::numeric_limits<double>::infinity();
  }
  [[nodiscard]] const Vector& residuals() const { return residuals_; }
  [[nodiscard]] const Matrix& jacobian() const { return jacobian_; }
  /// Requires that the last evaluation was with the Jacobian.
  void gradient(double* out) const {
    Vector::Map(out, jacobian_.cols()).noalias() =
        2 * jacobian_.transpose().lazyProduct(residuals_);
  }

  void count_iteration() { ++best_.effort.iterations; }
  [[nodiscard]] const Outcome& best() const { return best_; }
  [[nodiscard]] Formulation& formulation() const { return formulation_; }
  [[nodiscard]] const Limits& limits() const { return limits_; }

  [[nodiscard]] std::optional<Stop> limit_reached() const {
    if (best_.loss <= limits_.loss) return Stop::loss_target;
    if (best_.effort.evaluations > 0 && std::isinf(best_.loss)) return Stop::non_finite;
    if (best_.effort.iterations >= limits_.iterations) return Stop::iteration_limit;
    if (best_.effort.evaluations >= limits_.evaluations) return Stop::evaluation_limit;
    if (limits_.cancelled != nullptr && (*limits_.cancelled)()) return Stop::cancelled;
    return std::nullopt;
  }

  /// `otherwise` is the reason given if no limit was reached.
  Outcome finish(Stop otherwise) {
    best_.stop = limit_reached().value_or(otherwise);
    return best_;
  }

 private:
  Formulation& formulation_;
  Limits limits_;
  Outcome best_;
  Vector residuals_;
  Matrix jacobian_;
};

}  // namespace blasius::neural::detail
