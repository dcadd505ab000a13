#pragma once

// Formulas as a graph in which equal parts are one node, and each node comes after its operands.

#include <cstdint>
#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "blasius/flow/decimal.hpp"

namespace blasius {

enum class Op : std::uint8_t {
  // Leaves.
  number,     ///< a indexes numbers().
  parameter,  ///< a is its index.
  pi,
  eta,
  unknown,  ///< a is its index, and b the order of the derivative.
  // One number from the whole solution.
  at_wall,
  at_far,
  integral,
  // Functions of a.
  negate,
  sqrt,
  exp,
  log,
  abs,
  sign,
  sin,
  cos,
  tan,
  sinh,
  cosh,
  tanh,
  asin,
  acos,
  atan,
  asinh,
  erf,
  erfc,
  // Of a and b.
  add,
  subtract,
  multiply,
  divide,
  power
};

class Expressions {
 public:
  using Id = std::int32_t;
  static constexpr Id kZero = 0, kOne = 1;
  static constexpr std::size_t kMaxNodes = 50'000;

  /// What a value depends on, as bits.
  enum Dependence : std::uint8_t { kPlace = 1, kWall = 2, kFar = 4, kIntegral = 8 };

  struct Node {
    Op op;
    Id a = 0, b = 0;
    std::uint8_t dependence = 0;

    [[nodiscard]] int operands() const { return op <= Op::unknown ? 0 : op < Op::add ? 1 : 2; }
    [[nodiscard]] bool is_functional() const { return op >= Op::at_wall && op <= Op::integral; }
  };

  Expressions();

  /// These simplify by 0, 1 and small whole powers, and throw InvalidInput past kMaxNodes.
  Id number(const Decimal& value);
  Id make(Op op, Id a = 0, Id b = 0);

  [[nodiscard]] const Node& operator[](Id id) const { return nodes_[static_cast<std::size_t>(id)]; }
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] const std::vector<Decimal>& numbers() const { return numbers_; }

  /// Every node that the roots need, in order. Unless `into_functionals`, those count as leaves.
  [[nodiscard]] std::vector<Id> reachable(std::span<const Id> roots,
                                          bool into_functionals = false) const;

  /// By eta.
  Id derivative(Id root);
  /// Of each root by one leaf. `nodes` is reachable(roots).
  std::vector<Id> partials(std::span<const Id> roots, std::span<const Id> nodes, Id leaf);
  /// With replace(node) in place of each outermost value at an end, or integral.
  Id replace_functionals(Id root, const std::function<Id(Id)>& replace);

 private:
  std::vector<Id> differentiate(std::span<const Id> roots, std::span<const Id> nodes,
                                const std::function<Id(Id)>& of_leaf);
  Id chain_rule(Id id, Id da, Id db);
  Id power(Id base, Id exponent);
  Id intern(Node node);

  std::vector<Node> nodes_;
  std::vector<Decimal> numbers_;
  std::unordered_map<std::uint64_t, Id> known_;
};

}  // namespace blasius
