#pragma once

// Each unknown is a polynomial plus sum_i v_i sigma(-w_i (eta - centre_i)), with the hidden layer
// fixed and shared. The sigmoids vanish far away, so the polynomial is the asymptote, and a far
// condition that sets one of its coefficients holds exactly. The centres are evenly spaced in
// asinh(eta / inner), so one layer resolves thin and thick layers alike.

#include "system_residuals.hpp"

namespace blasius::neural::detail {

/// Writes an unknown and its derivatives at eta.
using Functions = std::function<void(std::size_t unknown, double eta, std::span<double> jet)>;
Functions functions_of(std::vector<Network> networks);

/// What a layout needs to know of some functions on [0, end].
struct Shape {
  Shape(const Problem& problem, const Functions& functions, double end);

  /// The last eta where some unknown is this share of its range from its asymptote.
  [[nodiscard]] double reach(double share) const;

  double inner;  ///< The length over which the quickest of them changes.
  std::vector<double> eta, departure;
};

struct Grading {
  double inner = 1;
  double span = 1;         ///< Where the centres end.
  bool is_closed = false;  ///< Whether the far conditions hold there.
  double step = 0.1;       ///< Between centres, in asinh(eta / inner).
  double phase = 0;        ///< Shifts them by this fraction of a step.
  int neurons = 0;         ///< Of each unknown. If set, the step follows from it.
  int points = 0;
};

class GradedLayer final : public Formulation {
 public:
  /// With `base`, the unknowns are those functions plus the layer's. The problem must outlive it.
  GradedLayer(const Problem& problem, const Grading& grading, const Functions& base = {});

  Vector start(Random& /*random*/) override { return Vector::Zero(first_weight_.back()); }
  /// Weights that are close to some functions. It also weighs the residuals for there.
  [[nodiscard]] Vector fit(const Functions& guess);
  /// Divides each residual by what the neurons next to it do to it, at these weights.
  void weigh_residuals(const Vector& weights);

  void evaluate(const Vector& weights, Vector& residuals, Matrix* jacobian) override;
  [[nodiscard]] Network network(const Vector& weights) const override {
    return networks(weights)[0];
  }
  [[nodiscard]] std::vector<Network> networks(const Vector& weights) const override;
  [[nodiscard]] Conditions conditions() const override { return problem_.conditions(); }

  /// The largest value that some weights add to each component, at the points.
  [[nodiscard]] std::vector<double> largest_effects(const Vector& weights) const;
  /// Each component's largest value, at the last evaluation.
  [[nodiscard]] double size_of(std::size_t slot) const {
    return slots_.col(static_cast<Eigen::Index>(slot)).cwiseAbs().maxCoeff();
  }
  [[nodiscard]] const Grading& grading() const { return grading_; }

 private:
  [[nodiscard]] auto basis_of(std::size_t slot) const;

  void set_slots(const Vector& weights);

  const Problem& problem_;
  Grading grading_;
  Eigen::ArrayXd slopes_, biases_, eta_;
  /// By derivative: at each point, that of each sigmoid and then of each power of eta / span.
  std::vector<Matrix> basis_;
  std::vector<Eigen::Index> first_weight_;  ///< Of each unknown, and then their number.
  Matrix fixed_, slots_;  ///< A column for each slot: with no weights, and at the last evaluation.
  std::optional<SystemResiduals> residuals_;
};

}  // namespace blasius::neural::detail
