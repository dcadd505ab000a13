#pragma once

// A converged iterate as what users ask for: components at any eta, and named constants.

#include "blasius/reference/options.hpp"
#include "branches.hpp"

namespace blasius::reference::engine {

/// A number and an estimate of its absolute error, which is 0 for one that the conditions impose.
template <class Real>
struct Bounded {
  Real value;
  double error = 0;
};

template <class Real>
class Solved {
 public:
  using Number = std::optional<Bounded<Real>>;

  /// `unit` is the rounding of the type that it was solved in.
  Solved(const Problem& problem, Iterate<Real> x, const Accuracy& accuracy, double unit);

  /// Every slot. Throws InvalidInput beyond a length, or beyond the domain of an unknown that does
  /// not settle to a polynomial.
  [[nodiscard]] std::vector<Bounded<Real>> slots_at(const Real& eta) const;
  /// The same for one slot, without its error.
  [[nodiscard]] Real slot_at(std::size_t slot, const Real& eta) const;
  /// An expression of the model's graph, at eta if it varies.
  [[nodiscard]] Number value_of(Id expression, const Real& eta = Real(0)) const;
  /// Each component at the wall and, where it has a limit, far away; then the outputs. One that is
  /// not defined, such as an integral that diverges, has no number.
  [[nodiscard]] std::vector<std::pair<std::string, Number>> constants() const;
  /// The last eta where a slot is this far from its far value.
  [[nodiscard]] Number last_departure(std::size_t slot, const Real& distance) const;

  /// Why this may not be the solution that was meant.
  [[nodiscard]] std::vector<std::string> remarks() const;

  [[nodiscard]] const Model& model() const { return *model_; }
  [[nodiscard]] const Iterate<Real>& iterate() const { return x_; }
  /// Over each slot's scale.
  [[nodiscard]] double error() const { return error_; }
  [[nodiscard]] double scale(std::size_t slot) const { return scales_[slot]; }

 private:
  void find_limits();
  void impose(const Model::Block& block, std::vector<Bounded<Real>>& slots, const Real& eta) const;
  [[nodiscard]] std::size_t element_of(const Real& eta) const;
  [[nodiscard]] bool is_beyond(const Real& eta) const {
    return length_ ? eta >= x_.mesh.back() : approx(eta) > x_.length();
  }
  [[nodiscard]] Bounded<Real> beyond(std::size_t slot, const Real& eta) const;
  [[nodiscard]] Number functional(Id id) const;
  [[nodiscard]] Number at_far(Id expression) const;
  [[nodiscard]] Number integral(Id expression) const;
  /// At each of some places, from every slot there, slot by slot.
  [[nodiscard]] std::vector<Number> evaluate(Id expression, const std::vector<Real>& eta,
                                             const std::vector<Real>& slots,
                                             const std::vector<double>& errors) const;
  [[nodiscard]] Number evaluate(Id expression, const Real& eta,
                                const std::vector<Bounded<Real>>& slots) const;

  std::shared_ptr<const Model> model_;
  std::optional<Decimal> length_;
  Iterate<Real> x_;
  std::vector<double> scales_;
  double error_, unit_;
  Accuracy accuracy_;
  std::vector<std::vector<Real>> series_;
  std::vector<Bounded<Real>> wall_, far_;
  /// For each unknown, the lowest derivative that has a limit; past its order if none has.
  std::vector<int> settles_;
};

/// Solves in hardware: to a tolerance in double or, for 0, to double's last bit in a wider type.
Solved<long double> solve_flow(const Problem& problem, const Options& options,
                               std::int64_t* evaluations = nullptr);
/// The same from a solution that is close.
Solved<long double> finish_solving(const Problem& problem, Collocation<double>& solver,
                                   Iterate<double> x, double tolerance, const Progress& progress);

/// The iterate in another type, with the flow's own parameters and length as exact as that allows.
template <class Real, class From>
Iterate<Real> exact_copy(const Problem& problem, const Iterate<From>& x) {
  Iterate<Real> result = x.template as<Real>();
  result.parameters = problem.parameters<Real>();
  if (problem.flow.length) result.mesh.back() = detail::exact<Real>(*problem.flow.length);
  return result;
}

/// The tolerance of the double solve that a wider one starts from.
inline constexpr double kDoubleTolerance = 1e-11;

}  // namespace blasius::reference::engine
