#include "collocation.hpp"

#include <cmath>

#include "papers.hpp"
#include "sigmoid.hpp"

namespace blasius::neural::detail {

using Eigen::Index;

Collocation::Collocation(const Equation<double>& equation, Trial trial, int neurons, int points,
                         double equation_weight, const std::vector<Condition>& conditions)
    : trial_(std::move(trial)), length_(equation.length.value()), neurons_(neurons) {
  const Index rows = points + static_cast<Index>(conditions.size());
  for (Column* column : {&x_, &convection_, &pressure_, &target_}) column->setZero(rows);
  for (Jets* jets : {&linear_, &offset_, &free_, &envelope_, &sums_})
    jets->fill(Column::Zero(rows));
  sigma_[0].resize(rows, neurons);

  // In x the equation is u''' + L a u u'' + L b (L^2 e^2 - u'^2) = 0.
  x_.head(points) = Column::LinSpaced(points, 0, 1);
  linear_[3].head(points) = equation_weight;
  convection_.head(points) = equation_weight * length_ * equation.a;
  pressure_.head(points) = equation_weight * length_ * equation.b;
  target_ = -pressure_ * std::pow(length_ * equation.e, 2);
  for (const Condition& condition : conditions) {
    const Index row = points + conditions_.all++;
    conditions_.wall += condition.x == 0 ? 1 : 0;
    x_[row] = condition.x;
    linear_[condition.derivative][row] = condition.weight;
    target_[row] = condition.weight * condition.target;
  }
  for (Index row = 0; row < rows; ++row) {
    for (std::size_t k = 0; k < 4; ++k) {
      offset_[k][row] = polynomial_jet(trial_.offset, x_[row])[k];
      free_[k][row] = polynomial_jet(trial_.free, x_[row])[k];
      envelope_[k][row] = polynomial_jet(trial_.envelope, x_[row])[k];
    }
  }
}

void Collocation::forward(const Vector& weights, int highest_derivative) {
  for (Index i = 0; i < neurons_; ++i) {
    sigma_[0].col(i) = x_ * weights[neurons_ + i] + weights[2 * neurons_ + i];
  }
  sigmoid_derivatives(sigma_, highest_derivative);
  for (Column& sum : sums_) sum.setZero();
  for (Index i = 0; i < neurons_; ++i) {
    double factor = weights[i];
    for (std::size_t k = 0; k < 4; ++k, factor *= weights[neurons_ + i]) {
      sums_[k] += factor * sigma_[k].col(i);
    }
  }
  const double q = trial_.free.empty() ? 0 : weights[3 * neurons_];
  for (std::size_t k = 0; k < 4; ++k) {
    u_[k] = offset_[k] + q * free_[k];
    for (std::size_t j = 0; j <= k; ++j) u_[k] += kBinomial[k][j] * envelope_[k - j] * sums_[j];
  }
}

void Collocation::linearise() {
  slopes_[0] = linear_[0] + convection_ * u_[2];
  slopes_[1] = linear_[1] - 2 * pressure_ * u_[1];
  slopes_[2] = linear_[2] + convection_ * u_[0];
  slopes_[3] = linear_[3];
}

void Collocation::pull_back(const Jets& slopes) {
  for (std::size_t j = 0; j < 4; ++j) {
    pulled_[j] = slopes[j] * envelope_[0];
    for (std::size_t k = j + 1; k < 4; ++k) {
      pulled_[j] += kBinomial[k][j] * slopes[k] * envelope_[k - j];
    }
  }
}

template <int Shift, int Order>
auto Collocation::mix(Index neuron, double w) const {
  const Jet powers = std::array<Jet, 3>{
      {{1, w, w * w, w * w * w}, {0, 1, 2 * w, 3 * w * w}, {0, 0, 2, 6 * w}}}[Order];
  const auto term = [&](std::size_t j) {
    return powers[j] * pulled_[j] * sigma_[j + Shift].col(neuron);
  };
  return term(0) + term(1) + term(2) + term(3);
}

void Collocation::differentiate(const Vector& weights, const Jets& slopes, Matrix& jacobian) {
  pull_back(slopes);
  jacobian.resize(x_.size(), weights.size());
  for (Index i = 0; i < neurons_; ++i) {
    const double v = weights[i];
    const double w = weights[neurons_ + i];
    jacobian.col(i) = mix<0, 0>(i, w);
    jacobian.col(2 * neurons_ + i) = v * mix<1, 0>(i, w);
    jacobian.col(neurons_ + i) = x_ * jacobian.col(2 * neurons_ + i).array() + v * mix<0, 1>(i, w);
  }
  if (!trial_.free.empty()) {
    jacobian.col(3 * neurons_) =
        slopes[0] * free_[0] + slopes[1] * free_[1] + slopes[2] * free_[2] + slopes[3] * free_[3];
  }
}

void Collocation::evaluate(const Vector& weights, Vector& residuals, Matrix* jacobian) {
  forward(weights, jacobian != nullptr ? 4 : 3);
  residuals = linear_[0] * u_[0] + (linear_[1] - pressure_ * u_[1]) * u_[1] +
              (linear_[2] + convection_ * u_[0]) * u_[2] + linear_[3] * u_[3] - target_;
  if (jacobian == nullptr) return;
  linearise();
  differentiate(weights, slopes_, *jacobian);
}

void Collocation::add_curvature(const Vector& weights, Matrix& hessian) {
  Vector residuals;
  evaluate(weights, residuals, nullptr);
  forward(weights, 5);
  const Column r = residuals;

  // The residual is quadratic in the jet.
  std::array<Matrix, 3> by_weights;
  for (std::size_t k = 0; k < 3; ++k) {
    slopes_.fill(Column::Zero(r.size()));
    slopes_[k].setOnes();
    differentiate(weights, slopes_, by_weights[k]);
  }
  const Matrix cross =
      by_weights[0].transpose() * ((r * convection_).matrix().asDiagonal() * by_weights[2]) -
      by_weights[1].transpose() * ((r * pressure_).matrix().asDiagonal() * by_weights[1]);
  hessian += cross + cross.transpose();

  // The jet is curved only within each neuron's own three weights.
  linearise();
  pull_back(slopes_);
  for (Index i = 0; i < neurons_; ++i) {
    const double v = weights[i];
    const double w = weights[neurons_ + i];
    const Column vb = mix<1, 0>(i, w);
    const Column bb = v * mix<2, 0>(i, w);
    const Column half_wb = v * mix<1, 1>(i, w);
    const auto add = [&](Index row, Index column, const Column& terms) {
      const double sum = (r * terms).sum();
      hessian(row * neurons_ + i, column * neurons_ + i) += sum;
      if (row != column) hessian(column * neurons_ + i, row * neurons_ + i) += sum;
    };
    add(0, 2, vb);
    add(0, 1, x_ * vb + mix<0, 1>(i, w));
    add(2, 2, bb);
    add(1, 2, x_ * bb + half_wb);
    add(1, 1, x_ * (x_ * bb + 2 * half_wb) + v * mix<0, 2>(i, w));
  }
}

Network Collocation::network(const Vector& weights) const {
  Network result{trial_.offset, trial_.envelope};
  for (std::size_t k = 0; k < trial_.free.size(); ++k) {
    result.offset.at(k) += weights[3 * neurons_] * trial_.free[k];
  }
  for (Index i = 0; i < neurons_; ++i) {
    result.outputs.push_back(weights[i]);
    result.slopes.push_back(weights[neurons_ + i]);
    result.biases.push_back(weights[2 * neurons_ + i]);
  }
  return from_unit_interval(std::move(result), length_);
}

}  // namespace blasius::neural::detail
