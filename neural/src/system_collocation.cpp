// In x = eta / L each unknown is P(x) + Q(x) sum_i v_i sigma(w_i x + b_i). The weights are each
// unknown's v, w and b, and then the free combinations of the coefficients of every P.

#include "system_collocation.hpp"

#include <Eigen/LU>
#include <Eigen/QR>
#include <boost/math/tools/polynomial.hpp>

#include "papers.hpp"
#include "sigmoid.hpp"
#include "system_residuals.hpp"

namespace blasius::neural::detail {
namespace {

using Eigen::ArrayXd;
using Eigen::ArrayXXd;
using Eigen::Index;

class SystemCollocation : public Formulation {
 public:
  explicit SystemCollocation(const Settings& settings)
      : problem_(settings.flow),
        length_(problem_.length.value()),
        neurons_(settings.neurons),
        residuals_(problem_, ArrayXd::LinSpaced(settings.points, 0, length_)),
        x_(residuals_.eta / length_),
        envelopes_(problem_.system.unknowns(), {1}),
        first_coefficient_(problem_.system.unknowns() + 1) {}

  void evaluate(const Vector& weights, Vector& residuals, Matrix* jacobian) final {
    const calculus::DerivedSystem& system = problem_.system;
    const Vector coefficients = coefficients_of(weights);
    Matrix slots(x_.size(), std::ssize(system.slots));
    std::vector<Matrix> by_weights(
        system.slots.size(), Matrix::Zero(jacobian != nullptr ? x_.size() : 0, weights.size()));
    for (std::size_t u = 0; u < system.unknowns(); ++u) {
      const Index first = 3 * neurons_ * static_cast<Index>(u);
      const Eigen::RowVectorXd v = weights.segment(first, neurons_);
      const Eigen::RowVectorXd w = weights.segment(first + neurons_, neurons_);
      const std::size_t levels = system.highest_slot(u) + 1 - system.first_slot[u];
      const std::vector<ArrayXXd> sigma = all_sigmoid_derivatives<ArrayXXd>(
          (x_.matrix() * w).rowwise() + weights.segment(first + 2 * neurons_, neurons_).transpose(),
          levels + 1);
      for (std::size_t k = 0; k < levels; ++k) {
        // By Leibniz's rule: derivative k of Q sigma for each neuron, and its derivatives by b and
        // w.
        ArrayXXd term = ArrayXXd::Zero(x_.size(), neurons_);
        ArrayXXd by_b = term;
        ArrayXXd by_w = term;
        double binomial = std::pow(length_, -static_cast<int>(k));
        for (std::size_t j = 0; j <= k;
             binomial *= static_cast<double>(k - j) / static_cast<double>(j + 1), ++j) {
          const ArrayXd q = binomial * at_points(envelopes_[u], k - j);
          const auto power = static_cast<double>(j);
          term += (sigma[j].colwise() * q).rowwise() * w.array().pow(power);
          if (jacobian == nullptr) continue;
          by_b += (sigma[j + 1].colwise() * q).rowwise() * w.array().pow(power);
          if (j > 0)
            by_w += (sigma[j].colwise() * q).rowwise() * (power * w.array().pow(power - 1));
        }
        const std::size_t slot = system.first_slot[u] + k;
        const Matrix powers = powers_of(slot);
        slots.col(static_cast<Index>(slot)) = term.matrix() * v.transpose() + powers * coefficients;
        if (jacobian == nullptr) continue;
        by_weights[slot].middleCols(first, 3 * neurons_) << term,
            (by_w + by_b.colwise() * x_).rowwise() * v.array(), by_b.rowwise() * v.array();
        by_weights[slot].rightCols(free_.cols()) = powers * free_;
      }
    }
    residuals_.evaluate(slots, residuals);
    if (jacobian != nullptr)
      *jacobian = chained(
          slots, [&](std::size_t slot) -> const Matrix& { return by_weights[slot]; },
          weights.size());
  }

  [[nodiscard]] Network network(const Vector& weights) const final { return networks(weights)[0]; }
  [[nodiscard]] std::vector<Network> networks(const Vector& weights) const final {
    const Vector coefficients = coefficients_of(weights);
    std::vector<Network> all;
    for (std::size_t u = 0; u < envelopes_.size(); ++u) {
      const auto part = [&](Index which) {
        const auto first = weights.begin() + (3 * static_cast<Index>(u) + which) * neurons_;
        return std::vector<double>(first, first + neurons_);
      };
      all.push_back(from_unit_interval({{coefficients.begin() + first_coefficient_[u],
                                         coefficients.begin() + first_coefficient_[u + 1]},
                                        envelopes_[u],
                                        part(0),
                                        part(1),
                                        part(2)},
                                       length_));
    }
    return all;
  }
  [[nodiscard]] Conditions conditions() const final { return problem_.conditions(); }

 protected:
  /// Each unknown's weights from draw(neurons), and the free ones at zero.
  template <class Draw>
  Vector drawn(Draw draw) const {
    Vector weights = Vector::Zero(3 * neurons_ * std::ssize(envelopes_) + free_.cols());
    for (Index u = 0; u < std::ssize(envelopes_); ++u)
      weights.segment(3 * neurons_ * u, 3 * neurons_) = draw(neurons_);
    return weights;
  }

  /// Q vanishes at each end with every derivative that a condition there holds, so P alone meets
  /// the conditions. Those that are linear are solved for; any others stay as residuals.
  void hold_conditions() {
    const calculus::DerivedSystem& system = problem_.system;
    for (std::size_t u = 0; u < system.unknowns(); ++u) {
      boost::math::tools::polynomial<double> envelope{1.0};
      for (const auto* block : {&system.wall, &system.far}) {
        int count = 0;
        for (const auto [row, slot] : block->entries)
          count = system.slots[slot].unknown == u ? std::max(count, system.slots[slot].level + 1)
                                                  : count;
        for (; count > 0; --count)
          envelope *=
              boost::math::tools::polynomial<double>{block == &system.wall ? 0.0 : -1.0, 1.0};
      }
      envelopes_[u] = envelope.data();
      first_coefficient_[u + 1] = first_coefficient_[u] + static_cast<Index>(envelope.degree());
    }
    const Index size = first_coefficient_.back();
    particular_.setZero(size);
    free_.setIdentity(size, size);
    for (const auto* block : {&system.wall, &system.far}) {
      for (const std::size_t root : block->partials.roots) {
        if (block->partials.steps[root].node.dependence != 0) return;
      }
    }
    const Matrix zeros = Matrix::Zero(x_.size(), std::ssize(system.slots));
    Vector misses;
    residuals_.evaluate(zeros, misses);
    const Matrix slopes = chained(
                              zeros, [&](std::size_t slot) { return powers_of(slot); }, size)
                              .bottomRows(conditions().all);
    particular_ = slopes.completeOrthogonalDecomposition().solve(-misses.tail(conditions().all));
    const Eigen::FullPivLU<Matrix> factors(slopes);
    free_ = factors.kernel().leftCols(factors.dimensionOfKernel());
    if (free_.cols() == 0) return;
    // Of those polynomials, training starts from the ones that go most evenly to their far values.
    Matrix bends(x_.size() * static_cast<Index>(system.unknowns()), size);
    for (std::size_t u = 0; u < system.unknowns(); ++u)
      bends.middleRows(x_.size() * static_cast<Index>(u), x_.size()) = powers_of(
          std::min(system.first_slot[u] + static_cast<std::size_t>(problem_.degree(u)) + 1,
                   system.highest_slot(u)));
    particular_ -=
        free_ * Matrix(bends * free_).completeOrthogonalDecomposition().solve(bends * particular_);
  }

  /// The equations, the wall's conditions and the far ones each count by their mean square.
  void average_residuals() {
    const auto [all, wall] = conditions();
    residuals_.weights.setConstant(1 / std::sqrt(static_cast<double>(x_.size())));
    residuals_.weights.tail(all).setConstant(1 / std::sqrt(std::max(wall, 1)));
    residuals_.weights.tail(all - wall).setConstant(1 / std::sqrt(std::max(all - wall, 1)));
  }

 private:
  [[nodiscard]] Vector coefficients_of(const Vector& weights) const {
    return particular_ + free_ * weights.tail(free_.cols());
  }

  [[nodiscard]] ArrayXd at_points(const std::vector<double>& polynomial,
                                  std::size_t derivative) const {
    return x_.unaryExpr([&](double x) { return polynomial_derivative(polynomial, derivative, x); });
  }

  /// A slot's derivative by every coefficient, at each point.
  [[nodiscard]] Matrix powers_of(std::size_t slot) const {
    const auto& own = problem_.system.slots[slot];
    Matrix powers = Matrix::Zero(x_.size(), first_coefficient_.back());
    std::vector<double> monomial{std::pow(length_, -own.level)};
    for (Index i = first_coefficient_[own.unknown]; i < first_coefficient_[own.unknown + 1];
         ++i, monomial.insert(monomial.begin(), 0))
      powers.col(i) = at_points(monomial, static_cast<std::size_t>(own.level));
    return powers;
  }

  /// The residuals' Jacobian, from each slot's.
  template <class OfSlot>
  Matrix chained(const Matrix& slots, OfSlot of_slot, Index columns) {
    Matrix jacobian = Matrix::Zero(residuals_.weights.size(), columns);
    residuals_.linearise(
        slots, [&](Index row, Index point, std::size_t slot, const Vector& partials) {
          jacobian.middleRows(row, partials.size()) +=
              partials.asDiagonal() * of_slot(slot).middleRows(point, partials.size());
        });
    return jacobian;
  }

  Problem problem_;
  double length_;
  Index neurons_;
  SystemResiduals residuals_;
  ArrayXd x_;
  std::vector<std::vector<double>> envelopes_;
  std::vector<Index> first_coefficient_;  ///< Of each unknown's P, and then their number.
  Vector particular_;                     ///< The coefficients at free weights of zero.
  Matrix free_;
};

class Mutuk : public SystemCollocation {
 public:
  explicit Mutuk(const Settings& settings) : SystemCollocation(settings) { hold_conditions(); }
  Vector start(Random& random) override {
    return drawn([&](Index neurons) { return mutuk_start(neurons, random); });
  }
};

class AhmadBilal : public SystemCollocation {
 public:
  explicit AhmadBilal(const Settings& settings) : SystemCollocation(settings) {
    average_residuals();
  }
  Vector start(Random& random) override {
    return drawn([&](Index neurons) { return ahmad_bilal_start(neurons, random); });
  }
  [[nodiscard]] double bound() const override { return kAhmadBilalBound; }
};

}  // namespace

std::unique_ptr<Formulation> make_mutuk_system(const Settings& settings) {
  return std::make_unique<Mutuk>(settings);
}
std::unique_ptr<Formulation> make_ahmad_bilal_system(const Settings& settings) {
  return std::make_unique<AhmadBilal>(settings);
}

}  // namespace blasius::neural::detail
