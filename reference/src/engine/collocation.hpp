#pragma once

#include <optional>

#include "blasius/flow/progress.hpp"
#include "linearisation.hpp"

namespace blasius::reference::engine {

/// Frees lambda, along which the parameters move by `direction`, and instead holds the wall's state
/// and lambda to a plane with this normal.
struct Plane {
  std::vector<double> direction;
  std::vector<double> normal;  ///< For each state, and then lambda.

  [[nodiscard]] double across(const std::vector<double>& wall_state, double lambda) const {
    return dot(normal.data(), wall_state.data(), normal.size() - 1) + normal.back() * lambda;
  }
};

/// What is known of a solution's error, each over the scales of its slots.
struct Accuracy {
  double resolution = 0;  ///< Of the polynomials.
  double far_field = 0;   ///< How far it moved when the domain last grew.
  double rounding = 0;    ///< The last Newton step, which shows the conditioning.

  /// If positive, the solution has stopped moving only this far out, as its tail decays like a
  /// power.
  double reach = 0;
  /// Whether the solutions near it meet the far conditions too, more slowly.
  bool is_one_of_many = false;

  [[nodiscard]] double total() const { return resolution + far_field + rounding; }
};

/// Why a solve gave up.
enum class Failure { none, newton, resolution, far_field, continuum };

template <class Real>
class Collocation {
 public:
  Collocation(const Model& model, bool is_half_line, Progress progress = {})
      : model_(model),
        is_half_line_(is_half_line),
        progress_(std::move(progress)),
        values_(model, &Model::Block::values),
        jacobian_(model) {}

  struct Effort {
    int steps;
    double least_damping;
  };
  /// From a guess that may be poor; and from one that must be close, so as not to jump to another
  /// branch.
  static constexpr Effort kPatient{20, 1.0 / 64}, kNearby{10, 0.25};

  /// Solves on the iterate's own mesh. It fails rather than cross a fold, unless it is given a
  /// plane. If it fails, the iterate is spoilt.
  bool newton(Iterate<Real>& x, double tolerance, Effort effort = kNearby,
              const Plane* plane = nullptr);
  /// Splits elements of a solution until they are resolved.
  bool refine(Iterate<Real>& x, double tolerance, const Plane* plane = nullptr);
  /// Solves on a longer domain, and returns how far that moved the solution.
  std::optional<double> lengthen(Iterate<Real>& x, const Real& length, double tolerance,
                                 const Plane* plane = nullptr);
  /// Lengthens a solution to where its decay suggests for a tolerance, without solving.
  void anticipate(Iterate<Real>& x, double tolerance) const;
  /// From a close guess: solves, refines, and on the half-line lengthens until the solution stops
  /// moving. If `keep_short`, the lengthening that showed this is undone.
  bool converge(Iterate<Real>& x, double tolerance, const Plane* plane = nullptr,
                bool keep_short = false);

  /// The change of a solution for a unit step of its parameters along a direction.
  std::optional<Correction> tangent(Iterate<Real>& x, const std::vector<double>& direction);
  void move(Iterate<Real>& x, const Correction& change, double amount, const Plane* plane) const;
  /// The largest part of a change, over the scales at the last solve.
  [[nodiscard]] double size_of(const Iterate<Real>& x, const Correction& change) const;

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] bool is_half_line() const { return is_half_line_; }
  [[nodiscard]] const std::vector<double>& scales() const { return scales_; }

  Accuracy accuracy;
  Failure failure = Failure::none;
  int steps_taken = 0;  ///< By the last newton().
  std::int64_t evaluations = 0;

 private:
  /// The same function with elements added up to a length.
  [[nodiscard]] Iterate<Real> extended(const Iterate<Real>& x, const Real& length) const;
  /// The largest difference between some states and the first of an iterate's, over the scales.
  [[nodiscard]] double distance(std::span<const Real> from, const Iterate<Real>& to) const;
  /// Whether the far end of `shorter` disturbed only a faint algebraic tail. If so, sets the
  /// accuracy to that of the rest.
  bool has_settled_before_tail(const Iterate<Real>& shorter, Iterate<Real>& x, double tolerance);
  /// One attempt at converge().
  bool settle(Iterate<Real>& x, double tolerance, const Plane* plane, bool keep_short);
  /// By the current factors, how far the wall's state moves for a unit change of the far
  /// conditions.
  double far_hold();
  /// For a solution whose factors are current: whether its far conditions single it out.
  bool confirm_far_field(Iterate<Real>& x, double tolerance);
  bool find_residual(Iterate<Real>& x, Residual& residual);
  bool factorise(Iterate<Real>& x, const std::vector<double>* direction);
  void find_step(const Residual& residual, const Plane* plane, Correction& change);
  bool fail(Failure cause) {
    failure = cause;
    elements_to_keep_ = 0;
    return false;
  }

  const Model& model_;
  bool is_half_line_;
  Progress progress_;
  Evaluator<Real> values_;
  Linearisation jacobian_;
  std::vector<double> scales_;
  Residual residual_;
  Correction step_, next_step_, by_lambda_;
  Iterate<Real> trial_;
  std::size_t elements_to_keep_ = 0;  ///< Whose factors serve once more.
};

/// Gauss points in an element that suit a tolerance.
std::size_t order_for(double tolerance);

}  // namespace blasius::reference::engine
