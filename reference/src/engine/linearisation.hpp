#pragma once

#include "elimination.hpp"
#include "iterate.hpp"

namespace blasius::reference::engine {

/// By how much an iterate misses each of the collocation equations.
struct Residual {
  std::vector<double> equations;  ///< Equation by equation, at every Gauss point.
  std::vector<double> jumps;  ///< Element by element: the state at its end less the next node's.
  std::vector<double> wall, far;
};

/// A change of an iterate's unknowns.
struct Correction {
  std::vector<double> states;
  std::vector<double> highest;  ///< Element by element, and in each unknown by unknown.
  double lambda = 0;

  void add(double amount, const Correction& other) {
    for (std::size_t i = 0; i < states.size(); ++i) states[i] += amount * other.states[i];
    for (std::size_t i = 0; i < highest.size(); ++i) highest[i] += amount * other.highest[i];
    lambda += amount * other.lambda;
  }
};

/// Every slot at the wall or at the far end. Only the wall has the highest derivatives.
template <class Real>
std::vector<Real> slots_at_end(const Model& model, const Iterate<Real>& x, bool at_wall) {
  std::vector<Real> slots(model.slots.size());
  const Real* const state = &x.states[at_wall ? 0 : x.elements() * model.states()];
  for (std::size_t s = 0; s < slots.size(); ++s) {
    if (model.slots[s].to_highest > 0) {
      slots[s] = state[model.slots[s].state];
    } else if (at_wall && model.needs_highest) {
      slots[s] = dot(rule_of<Real>(x.order)->at_start.data(), x.at(s), x.order);
    }
  }
  return slots;
}

/// Runs a model's listings, of values or of partial derivatives, at the points and ends of an
/// iterate.
template <class Real>
class Evaluator {
 public:
  Evaluator(const Model& model, Listing Model::Block::*which)
      : model_(model),
        which_(which),
        equations_(model.equations.*which, model.graph),
        wall_(model.wall.*which, model.graph, 1),
        far_(model.far.*which, model.graph, 1) {}

  void run(const Iterate<Real>& x) {
    const auto rule = rule_of<Real>(x.order);
    eta_.resize(x.points());
    for (std::size_t e = 0; e < x.elements(); ++e) {
      const Real width = x.mesh[e + 1] - x.mesh[e];
      for (std::size_t i = 0; i < x.order; ++i)
        eta_[e * x.order + i] = x.mesh[e] + width * rule->nodes[i];
    }
    inside.resize((model_.equations.*which_).roots.size() * x.points());
    equations_.fix(x.parameters);
    equations_.run(
        x.points(),
        [&](const Expressions::Node& leaf) {
          return leaf.op == Op::eta ? eta_.data() : x.at(model_.slot_of(leaf));
        },
        inside.data());
    run_ends(x);
  }

  void run_ends(const Iterate<Real>& x) {
    for (const bool is_wall : {true, false}) {
      const std::vector<Real> slots = slots_at_end(model_, x, is_wall);
      const Real* const eta = is_wall ? &x.mesh.front() : &x.mesh.back();
      std::vector<Real>& out = is_wall ? at_wall : at_far;
      out.resize(((is_wall ? model_.wall : model_.far).*which_).roots.size());
      Program<Real>& program = is_wall ? wall_ : far_;
      program.fix(x.parameters);
      program.run(
          1,
          [&](const Expressions::Node& leaf) {
            return leaf.op == Op::eta ? eta : &slots[model_.slot_of(leaf)];
          },
          out.data());
    }
  }

  std::vector<Real> inside, at_wall, at_far;  ///< Root by root.

 private:
  const Model& model_;
  Listing Model::Block::*which_;
  Program<Real> equations_, wall_, far_;
  std::vector<Real> eta_;
};

/// The factorised Jacobian of the collocation equations, in double whatever the iterate's type.
class Linearisation {
 public:
  explicit Linearisation(const Model& model)
      : model_(model), partials_(model, &Model::Block::partials) {}

  /// The iterate's lower derivatives must be current. Returns false if the Jacobian is singular.
  /// The first `kept` elements are as they were last time, and keep their factors.
  bool factorise(const Iterate<double>& x, const std::vector<double>& scales, std::size_t kept);
  /// The sign of the determinant of the conditions by the wall's state. It does not depend on the
  /// mesh, and differs between the two sides of a fold.
  [[nodiscard]] int orientation() const;
  /// The change that cancels a residual, to first order.
  void solve(const Residual& residual, Correction& change);

 private:
  /// The highest derivatives on an element follow from the state at its start, and so the next
  /// state does.
  struct Element {
    double width;
    Elimination local;
    std::vector<double> response;  ///< Of the highest derivatives to each state.
    Elimination chain;
  };

  void prepare_powers(std::size_t order);
  bool condense(std::size_t index, std::size_t points, const std::vector<double>& scales);
  bool factorise_chain(const std::vector<double>& scales);
  /// Adds to a state at an element's end the effect of its highest derivatives, times `sign`.
  void carry(const Element& element, const double* highest, double sign, double* state) const;
  /// The effect of the first element's highest derivatives on each wall condition.
  [[nodiscard]] double through_highest(std::size_t entry, const double* highest) const;

  const Model& model_;
  Evaluator<double> partials_;
  std::size_t order_ = 0, elements_in_use_ = 0;
  /// For k integrations on [0, 1]: values to values, values to the end, and the constant 1 to
  /// values.
  std::vector<std::vector<double>> powers_, to_end_, monomials_;
  std::vector<Element> elements_;
  Elimination last_;
  std::vector<double> work_, rights_, column_scales_;
};

}  // namespace blasius::reference::engine
