#pragma once

// Expressions as straight-line code that runs over many points at a time, in any real type.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>
#include <vector>

#include "blasius/flow/error.hpp"
#include "blasius/flow/expressions.hpp"

namespace blasius::calculus {

using Id = Expressions::Id;

template <std::floating_point Real>
Real apply(Op op, Real x) {
  switch (op) {
    case Op::pi:
      return std::numbers::pi_v<Real>;
    case Op::negate:
      return -x;
    case Op::sqrt:
      return std::sqrt(x);
    case Op::exp:
      return std::exp(x);
    case Op::log:
      return std::log(x);
    case Op::abs:
      return std::abs(x);
    case Op::sign:
      return x > 0 ? 1 : x < 0 ? -1 : 0;
    case Op::sin:
      return std::sin(x);
    case Op::cos:
      return std::cos(x);
    case Op::tan:
      return std::tan(x);
    case Op::sinh:
      return std::sinh(x);
    case Op::cosh:
      return std::cosh(x);
    case Op::tanh:
      return std::tanh(x);
    case Op::asin:
      return std::asin(x);
    case Op::acos:
      return std::acos(x);
    case Op::atan:
      return std::atan(x);
    case Op::asinh:
      return std::asinh(x);
    case Op::erf:
      return std::erf(x);
    default:
      return std::erfc(x);
  }
}

/// The nodes that some roots need, in order. A value at an end or an integral counts as a leaf.
struct Listing {
  struct Step {
    Expressions::Node node;  ///< Its operands are places in `steps`.
    Id id;
  };

  Listing() = default;
  Listing(const Expressions& graph, std::span<const Id> wanted) {
    std::vector<Id> place(graph.size());
    const auto of = [&](Id id) -> Id& { return place[static_cast<std::size_t>(id)]; };
    for (const Id id : graph.reachable(wanted)) {
      Expressions::Node node = graph[id];
      if (node.operands() > 0 && !node.is_functional()) node.a = of(node.a);
      if (node.operands() > 1) node.b = of(node.b);
      of(id) = static_cast<Id>(steps.size());
      steps.push_back({node, id});
    }
    for (const Id id : wanted) roots.push_back(static_cast<std::size_t>(of(id)));
  }

  std::vector<Step> steps;
  std::vector<std::size_t> roots;
};

inline double nearest_double(const Decimal& number) { return number.value(); }

/// A type that is not built in brings its own apply(), and `Exact` to turn a number into it.
template <class Real = double, Real (*Exact)(const Decimal&) = nearest_double>
class Program {
 public:
  /// Enough points to hide the cost of each step's dispatch, and few enough to stay in cache.
  static constexpr std::size_t kLanes = std::floating_point<Real> ? 48 : 4;

  /// The listing and the graph must outlive it.
  Program(const Listing& listing, const Expressions& graph, std::size_t lanes = kLanes)
      : listing_(listing),
        graph_(graph),
        lanes_(lanes),
        registers_(listing.steps.size() * lanes),
        values_(listing.steps.size()) {}

  /// Works out what is the same at every point. functional(id) gives an end value or an integral.
  template <class Functional>
  void fix(const std::vector<Real>& parameters, Functional functional) {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const auto& [node, id] = listing_.steps[i];
      if ((node.dependence & Expressions::kPlace) != 0) continue;
      Real* const out = &registers_[i * lanes_];
      values_[i] = out;
      const auto index = static_cast<std::size_t>(node.a);
      if (node.op == Op::number) {
        *out = Exact(graph_.numbers()[index]);
      } else if (node.op == Op::parameter) {
        *out = parameters[index];
      } else if (node.op == Op::pi) {
        *out = apply(Op::pi, Real(0));
      } else if (node.is_functional()) {
        *out = functional(id);
      } else {
        execute(node, out, 1);
      }
      std::fill_n(out + 1, lanes_ - 1, *out);
    }
  }
  void fix(const std::vector<Real>& parameters) {
    if (is_fixed_ && parameters == fixed_for_) return;
    fix(parameters,
        [](Id) -> Real { throw std::logic_error("an equation holds only local values"); });
    fixed_for_ = parameters;
    is_fixed_ = true;
  }

  /// Root r at point i goes to out[r * count + i]. leaf(node) points at eta, or an unknown, at
  /// each.
  template <class Leaf>
  void run(std::size_t count, Leaf leaf, Real* out) {
    for (std::size_t first = 0; first < count; first += lanes_) {
      const std::size_t some = std::min(lanes_, count - first);
      for (std::size_t i = 0; i < values_.size(); ++i) {
        const Expressions::Node& node = listing_.steps[i].node;
        if ((node.dependence & Expressions::kPlace) == 0) continue;
        values_[i] = node.operands() == 0 ? leaf(node) + first
                                          : execute(node, &registers_[i * lanes_], some);
      }
      for (std::size_t r = 0; r < listing_.roots.size(); ++r)
        std::copy_n(values_[listing_.roots[r]], some, out + r * count + first);
    }
  }

 private:
  const Real* execute(const Expressions::Node& node, Real* __restrict out,
                      std::size_t count) const {
    const Real* const a = values_[static_cast<std::size_t>(node.a)];
    const Real* const b = values_[static_cast<std::size_t>(node.b)];
    const auto each = [&](auto value) {
      for (std::size_t i = 0; i < count; ++i) out[i] = value(i);
      return out;
    };
    using std::pow;
    using std::sqrt;
    switch (node.op) {
      case Op::add:
        return each([&](std::size_t i) { return a[i] + b[i]; });
      case Op::subtract:
        return each([&](std::size_t i) { return a[i] - b[i]; });
      case Op::multiply:
        return each([&](std::size_t i) { return a[i] * b[i]; });
      case Op::divide:
        return each([&](std::size_t i) { return a[i] / b[i]; });
      case Op::negate:
        return each([&](std::size_t i) { return -a[i]; });
      case Op::sqrt:
        return each([&](std::size_t i) { return sqrt(a[i]); });
      case Op::power:
        return each([&](std::size_t i) { return pow(a[i], b[i]); });
      default:
        return each([&](std::size_t i) { return apply(node.op, a[i]); });
    }
  }

  const Listing& listing_;
  const Expressions& graph_;
  std::size_t lanes_;
  std::vector<Real> registers_;
  std::vector<const Real*> values_;  ///< Where each step's points are.
  std::vector<Real> fixed_for_;
  bool is_fixed_ = false;
};

}  // namespace blasius::calculus
