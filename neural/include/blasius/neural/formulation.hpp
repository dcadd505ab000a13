#pragma once

#include <Eigen/Core>
#include <functional>
#include <limits>
#include <random>

#include "blasius/neural/assessment.hpp"
#include "blasius/neural/network.hpp"
#include "blasius/neural/summary.hpp"

namespace blasius::neural {

// These cross from your code into the library, so they assume no alignment: either side may be
// built for any instructions, and your own Eigen code keeps its own settings.
using Vector = Eigen::Matrix<double, Eigen::Dynamic, 1, Eigen::DontAlign>;
using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::DontAlign>;
using Random = std::mt19937_64;

/// The same numbers with every standard library.
double uniform(Random& random, double low, double high);

/// The weights that an optimiser ends with: the best that it saw.
struct Outcome {
  Vector weights;
  double loss = std::numeric_limits<double>::infinity();
  Effort effort{};
  Stop stop = Stop::iteration_limit;
  double waited_seconds = 0;  ///< Time spent queueing for a library, which is not training.
};

class Formulation;
/// Minimises the sum of a formulation's squared residuals.
/// It is a class of its own so that no symbol of the library has Eigen in its name.
struct Optimizer : std::function<Outcome(Formulation&, const Vector& start, const Limits&)> {
  using function::function;
};

/// A flow posed as least squares in a network's weights. One object serves one run at a time.
class Formulation {
 public:
  virtual ~Formulation() = default;

  [[nodiscard]] virtual Vector start(Random& random) = 0;
  /// Sizes and fills the residuals and, unless it is null, their Jacobian.
  virtual void evaluate(const Vector& weights, Vector& residuals, Matrix* jacobian) = 0;
  /// Adds sum_i r_i Hessian(r_i). Leaving it out gives interior point the Gauss-Newton Hessian.
  virtual void add_curvature(const Vector& /*weights*/, Matrix& /*hessian*/) {}
  [[nodiscard]] virtual Network network(const Vector& weights) const = 0;

  /// One for each unknown of the flow's system, if it has more than one.
  [[nodiscard]] virtual std::vector<Network> networks(const Vector& weights) const {
    return {network(weights)};
  }

  /// How many of the last residuals are boundary conditions, and how many of those are the wall's.
  struct Conditions {
    int all = 0;
    int wall = 0;
  };
  [[nodiscard]] virtual Conditions conditions() const { return {}; }
  /// Every weight stays within plus or minus this.
  [[nodiscard]] virtual double bound() const { return std::numeric_limits<double>::infinity(); }

  /// A run of a system with a larger error estimate has not converged.
  [[nodiscard]] virtual double accepted_error() const { return kLargestAcceptedError; }

  /// One run. A formulation that trains in stages overrides it.
  virtual Outcome train(const Optimizer& optimizer, const Limits& limits, Random& random) {
    return optimizer(*this, start(random), limits);
  }
};

}  // namespace blasius::neural
