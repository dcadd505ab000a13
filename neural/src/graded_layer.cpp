#include "graded_layer.hpp"

#include "damped_solver.hpp"
#include "sigmoid.hpp"

namespace blasius::neural::detail {
namespace {

using Eigen::ArrayXd;
using Eigen::Index;
using Slot = calculus::DerivedSystem::Slot;

/// Centres go on this far beyond a wall, in asinh(eta / inner), so that the network can follow the
/// solution right up to it.
constexpr double kMargin = 0.9;
constexpr double kPointsANeuron = 1.7;
/// On the half-line the last points reach this many widths of the widest sigmoid beyond it.
constexpr double kTailWidths = 16;
/// A residual is weighed by what a neuron this share as steep as the local ones does to it.
constexpr double kSmoothing = 0.5;
/// A guess may have a corner, which a closer fit would follow with wild weights.
constexpr double kFitDamping = 1e-6;

/// A sigmoid's slope times the spacing of the centres. Smoother ones are more accurate, until their
/// sum is too ill-conditioned for a double.
double steepness_for(double step) { return 0.42 + 0.8 * step; }

}  // namespace

Functions functions_of(std::vector<Network> networks) {
  return [networks = std::move(networks)](std::size_t unknown, double eta, std::span<double> jet) {
    networks[unknown].derivatives(eta, jet);
  };
}

Shape::Shape(const Problem& problem, const Functions& functions, double end) : inner(end) {
  constexpr int kSamples = 48;
  for (int i = 0; i <= kSamples; ++i)
    eta.push_back(
        i == 0 ? 0 : end * std::pow(1e-4, std::pow(1 - static_cast<double>(i) / kSamples, 1.5)));
  departure.resize(eta.size());
  for (std::size_t u = 0; u < problem.system.unknowns(); ++u) {
    const auto order = static_cast<Index>(problem.system.system->unknowns[u].order);
    Eigen::ArrayXXd jets(order + 1, std::ssize(eta));
    for (std::size_t i = 0; i < eta.size(); ++i)
      functions(u, eta[i],
                {jets.col(static_cast<Index>(i)).data(), static_cast<std::size_t>(order + 1)});
    const ArrayXd away =
        (jets.row(problem.degree(u)) - jets(problem.degree(u), jets.cols() - 1)).abs();
    // What is constant but for the network's own error has no shape.
    if (!(away.maxCoeff() > 1e-6 * (1 + jets.row(problem.degree(u)).abs().maxCoeff()))) continue;
    for (std::size_t i = 0; i < eta.size(); ++i)
      departure[i] = std::max(departure[i], away[static_cast<Index>(i)] / away.maxCoeff());
    inner =
        std::min(inner, jets.row(order - 1).abs().maxCoeff() / jets.row(order).abs().maxCoeff());
  }
}

double Shape::reach(double share) const {
  std::size_t i = eta.size() - 1;
  while (i > 1 && departure[i - 1] < share) --i;
  const double fall = std::log(departure[i - 1] / std::max(departure[i], 1e-3 * share));
  return fall > 0 ? std::lerp(eta[i - 1], eta[i],
                              std::clamp(std::log(departure[i - 1] / share) / fall, 0.0, 1.0))
                  : eta[i];
}

GradedLayer::GradedLayer(const Problem& problem, const Grading& grading, const Functions& base)
    : problem_(problem), grading_(grading) {
  const calculus::DerivedSystem& system = problem.system;
  const double end = std::asinh(grading.span / grading.inner);
  const double width = end + kMargin * (grading.is_closed ? 2 : 1);
  if (grading_.neurons == 0)
    grading_.neurons = static_cast<int>(std::min(width / grading.step + 2, 400.0));
  const int neurons = grading_.neurons;
  const double step = grading_.step = width / std::max(neurons - 1, 1);
  const ArrayXd places =
      step * (ArrayXd::LinSpaced(neurons, 0, neurons - 1) + grading.phase) - kMargin;
  slopes_ = -steepness_for(step) / (grading.inner * step * places.cosh());
  biases_ = -slopes_ * grading.inner * places.sinh();

  if (grading_.points == 0) grading_.points = static_cast<int>(kPointsANeuron * neurons) + 4;
  const Index points = grading_.points;
  const ArrayXd s = ArrayXd::LinSpaced(points, 0, 1);
  if (grading.is_closed) {
    eta_ = grading.inner * (end * (0.4 * s + 0.6 * s.square() * (3 - 2 * s))).sinh();
    eta_[points - 1] = grading.span;
  } else {
    const double last =
        std::asinh((grading.span - kTailWidths / slopes_[neurons - 1]) / grading.inner);
    eta_ = grading.inner * (last * s * (1 - 0.6 * (1 - s).pow(4))).sinh();
  }

  std::size_t levels = 0;
  for (const Slot& slot : system.slots)
    levels = std::max(levels, static_cast<std::size_t>(slot.level) + 1);
  const int powers = *std::max_element(problem.degrees.begin(), problem.degrees.end()) + 1;
  const Eigen::ArrayXXd z =
      (eta_.matrix() * slopes_.matrix().transpose()).array().rowwise() + biases_.transpose();
  const std::vector<Eigen::ArrayXXd> sigma = all_sigmoid_derivatives(z, levels);
  const auto power_at_points = [&](int power, double coefficient, std::size_t level) {
    std::vector<double> polynomial(static_cast<std::size_t>(power) + 1);
    polynomial.back() = coefficient;
    return Vector(
        eta_.unaryExpr([&](double eta) { return polynomial_derivative(polynomial, level, eta); }));
  };
  ArrayXd factors = ArrayXd::Ones(neurons);
  for (std::size_t k = 0; k < levels; ++k, factors *= slopes_) {
    Matrix& basis = basis_.emplace_back(points, neurons + powers);
    basis.leftCols(neurons) = sigma[k].rowwise() * factors.transpose();
    for (int power = 0; power < powers; ++power)
      basis.col(neurons + power) = power_at_points(power, std::pow(grading.span, -power), k);
  }

  fixed_.setZero(points, std::ssize(system.slots));
  first_weight_ = {0};
  for (std::size_t u = 0; u < system.unknowns(); ++u) {
    const bool is_given = !grading.is_closed && problem.leading[u];
    first_weight_.push_back(first_weight_.back() + neurons + problem.degree(u) +
                            (is_given ? 0 : 1));
    std::vector<double> jet(system.highest_slot(u) + 1 - system.first_slot[u]);
    auto own = fixed_.middleCols(static_cast<Index>(system.first_slot[u]), std::ssize(jet));
    for (Index i = 0; base && i < points; ++i) {
      base(u, eta_[i], jet);
      own.row(i) = Eigen::RowVectorXd::Map(jet.data(), own.cols());
    }
    for (std::size_t k = 0; is_given && !base && k < jet.size(); ++k)
      own.col(static_cast<Index>(k)) =
          power_at_points(problem.degree(u), problem.leading[u].value(), k);
  }
  residuals_.emplace(problem, eta_);
}

/// The derivative of a slot by its unknown's weights, at each point.
auto GradedLayer::basis_of(std::size_t slot) const {
  const Slot& own = problem_.system.slots[slot];
  return basis_[static_cast<std::size_t>(own.level)].leftCols(first_weight_[own.unknown + 1] -
                                                              first_weight_[own.unknown]);
}

void GradedLayer::set_slots(const Vector& weights) {
  slots_ = fixed_;
  for (std::size_t s = 0; s < problem_.system.slots.size(); ++s)
    slots_.col(static_cast<Index>(s)).noalias() +=
        basis_of(s) *
        weights.segment(first_weight_[problem_.system.slots[s].unknown], basis_of(s).cols());
}

void GradedLayer::evaluate(const Vector& weights, Vector& residuals, Matrix* jacobian) {
  set_slots(weights);
  residuals_.value().evaluate(slots_, residuals);
  if (jacobian == nullptr) return;
  jacobian->setZero(residuals.size(), weights.size());
  residuals_.value().linearise(
      slots_, [&](Index row, Index point, std::size_t slot, const Vector& partials) {
        jacobian->block(row, first_weight_[problem_.system.slots[slot].unknown], partials.size(),
                        basis_of(slot).cols()) +=
            partials.asDiagonal() * basis_of(slot).middleRows(point, partials.size());
      });
}

void GradedLayer::weigh_residuals(const Vector& weights) {
  set_slots(weights);
  const ArrayXd steepness =
      kSmoothing * steepness_for(grading_.step) /
      (grading_.step * (eta_.square() + grading_.inner * grading_.inner).sqrt());
  SystemResiduals& residuals = residuals_.value();
  ArrayXd effects = ArrayXd::Zero(residuals.weights.setOnes().size());
  residuals.linearise(
      slots_, [&](Index row, Index point, std::size_t slot, const Vector& partials) {
        effects.segment(row, partials.size()) +=
            partials.array().abs() *
            steepness.segment(point, partials.size()).pow(problem_.system.slots[slot].level);
      });
  residuals.weights = (effects > 0).select(effects.inverse(), 1);
}

// Least squares on each unknown and its slope.
Vector GradedLayer::fit(const Functions& guess) {
  const Index points = eta_.size();
  const ArrayXd lengths = (eta_.square() + grading_.inner * grading_.inner).sqrt();
  Vector weights(first_weight_.back());
  for (std::size_t u = 0; u < problem_.system.unknowns(); ++u) {
    const std::size_t slot = problem_.system.first_slot[u];
    Matrix basis(2 * points, basis_of(slot).cols());
    basis << basis_of(slot), lengths.matrix().asDiagonal() * basis_of(slot + 1);
    Vector wanted(2 * points);
    for (Index i = 0; i < points; ++i) {
      std::array<double, 2> jet{};
      guess(u, eta_[i], jet);
      wanted[i] = jet[0] - fixed_(i, static_cast<Index>(slot));
      wanted[points + i] = lengths[i] * (jet[1] - fixed_(i, static_cast<Index>(slot) + 1));
    }
    DampedSolver solver;
    solver.set_matrix(basis);
    solver.factorise(kFitDamping * solver.scale());
    Vector own;
    solver.solve(wanted, own);
    weights.segment(first_weight_[u], own.size()) = own;
  }
  weigh_residuals(weights);
  return weights;
}

std::vector<Network> GradedLayer::networks(const Vector& weights) const {
  std::vector<Network> all;
  for (std::size_t u = 0; u < problem_.system.unknowns(); ++u) {
    const auto own = weights.segment(first_weight_[u], first_weight_[u + 1] - first_weight_[u]);
    Network& network = all.emplace_back(Network{{},
                                                {1},
                                                {own.begin(), own.begin() + slopes_.size()},
                                                {slopes_.begin(), slopes_.end()},
                                                {biases_.begin(), biases_.end()}});
    for (Index power = 0; power <= problem_.degree(u); ++power) {
      const Index place = slopes_.size() + power;
      network.offset.push_back(place < own.size() ? own[place] / std::pow(grading_.span, power)
                                                  : problem_.leading[u].value());
    }
  }
  return all;
}

std::vector<double> GradedLayer::largest_effects(const Vector& weights) const {
  std::vector<double> effects;
  for (const std::size_t slot : problem_.system.slot_of_state)
    effects.push_back(
        (basis_of(slot) *
         weights.segment(first_weight_[problem_.system.slots[slot].unknown], basis_of(slot).cols()))
            .lpNorm<Eigen::Infinity>());
  return effects;
}

}  // namespace blasius::neural::detail
