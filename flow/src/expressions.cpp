#include "blasius/flow/expressions.hpp"

#include <algorithm>
#include <cmath>

#include "blasius/flow/error.hpp"

namespace blasius {

using enum Op;
using Id = Expressions::Id;

Expressions::Expressions() {
  constexpr std::size_t kUsualSize = 256;
  nodes_.reserve(kUsualSize);
  known_.reserve(kUsualSize);
  static const Decimal one(1);
  number(Decimal());
  number(one);
}

Id Expressions::intern(Node node) {
  const std::uint64_t key = static_cast<std::uint64_t>(node.op) << 56U |
                            static_cast<std::uint64_t>(node.a) << 28U |
                            static_cast<std::uint64_t>(node.b);
  const auto [entry, is_new] = known_.try_emplace(key, static_cast<Id>(nodes_.size()));
  if (!is_new) return entry->second;
  if (nodes_.size() == kMaxNodes)
    throw InvalidInput("the equations and their derivatives have more than 50,000 terms");
  if (node.op == eta || node.op == unknown) node.dependence = kPlace;
  if (node.operands() > 0) node.dependence = (*this)[node.a].dependence;
  if (node.operands() > 1) node.dependence |= (*this)[node.b].dependence;
  if (node.is_functional())
    node.dependence = (node.dependence & ~kPlace) | (node.op == at_wall  ? kWall
                                                     : node.op == at_far ? kFar
                                                                         : kIntegral);
  nodes_.push_back(node);
  return entry->second;
}

Id Expressions::number(const Decimal& value) {
  const auto index = std::find(numbers_.begin(), numbers_.end(), value) - numbers_.begin();
  if (index == std::ssize(numbers_)) numbers_.push_back(value);
  return intern({Op::number, static_cast<Id>(index)});
}

// A product is exact where pow is not, and defined for a negative base at any precision.
Id Expressions::power(Id base, Id exponent) {
  constexpr double kLargestExpanded = 16;
  if ((*this)[exponent].op != Op::number) return intern({Op::power, base, exponent});
  const Decimal value = numbers_[static_cast<std::size_t>((*this)[exponent].a)];
  if (value.significand() == "5" && value.exponent() == -1 && !value.is_fraction())
    return make(sqrt, base);
  if (value.exponent() < 0 || value.is_fraction() || value.value() < 0 ||
      value.value() > kLargestExpanded)
    return intern({Op::power, base, exponent});
  Id product = kOne;
  for (int i = 0; i < static_cast<int>(value.value()); ++i) product = make(multiply, product, base);
  return product;
}

Id Expressions::make(Op op, Id a, Id b) {
  if (op == add || op == multiply) std::tie(a, b) = std::pair(std::min(a, b), std::max(a, b));
  if (op == add && a == kZero) return b;
  if (op == subtract && b == kZero) return a;
  if (op == subtract && a == kZero) return make(negate, b);
  if (op == multiply && a <= kOne) return a == kZero ? kZero : b;
  if (op == divide && (b == kOne || (a == kZero && b != kZero))) return a;
  if (op == negate && (a == kZero || (*this)[a].op == negate))
    return a == kZero ? kZero : (*this)[a].a;
  if (op == Op::power) return power(a, b);
  if ((op == at_wall || op == at_far) && ((*this)[a].dependence & kPlace) == 0) return a;
  return intern({op, a, b});
}

std::vector<Id> Expressions::reachable(std::span<const Id> roots, bool into_functionals) const {
  std::vector<char> needed(nodes_.size());
  for (const Id root : roots) needed[static_cast<std::size_t>(root)] = 1;
  std::vector<Id> found;
  for (std::size_t id = nodes_.size(); id-- > 0;) {
    if (needed[id] == 0) continue;
    found.push_back(static_cast<Id>(id));
    const Node& node = nodes_[id];
    if (node.operands() > 0 && (into_functionals || !node.is_functional()))
      needed[static_cast<std::size_t>(node.a)] = 1;
    if (node.operands() > 1) needed[static_cast<std::size_t>(node.b)] = 1;
  }
  std::reverse(found.begin(), found.end());
  return found;
}

Id Expressions::chain_rule(Id id, Id da, Id db) {
  const auto [op, a, b, dependence] = (*this)[id];
  const auto times = [&](Id x, Id y) { return make(multiply, x, y); };
  const auto over = [&](Id divisor) { return make(divide, da, divisor); };
  const auto one_and_square = [&](Op combine, Id x) { return make(combine, kOne, times(x, x)); };
  switch (op) {
    case add:
    case subtract:
      return make(op, da, db);
    case multiply:
      return make(add, times(da, b), times(a, db));
    case divide:
      return make(divide, make(subtract, da, times(id, db)), b);
    case Op::power: {
      const Id by_base =
          da == kZero ? kZero : times(times(b, make(Op::power, a, make(subtract, b, kOne))), da);
      return db == kZero ? by_base : make(add, by_base, times(times(id, make(log, a)), db));
    }
    case negate:
      return make(negate, da);
    case sqrt:
      return over(make(add, id, id));
    case exp:
      return times(id, da);
    case log:
      return over(a);
    case abs:
      return times(make(sign, a), da);
    case sin:
      return times(make(cos, a), da);
    case cos:
      return make(negate, times(make(sin, a), da));
    case tan:
      return times(one_and_square(add, id), da);
    case sinh:
      return times(make(cosh, a), da);
    case cosh:
      return times(make(sinh, a), da);
    case tanh:
      return times(one_and_square(subtract, id), da);
    case asin:
      return over(make(sqrt, one_and_square(subtract, a)));
    case acos:
      return make(negate, over(make(sqrt, one_and_square(subtract, a))));
    case atan:
      return over(one_and_square(add, a));
    case asinh:
      return over(make(sqrt, one_and_square(add, a)));
    case erf:
    case erfc: {
      const Id slope = make(divide, times(make(add, da, da), make(exp, make(negate, times(a, a)))),
                            make(sqrt, make(pi)));
      return op == erf ? slope : make(negate, slope);
    }
    default:
      return kZero;
  }
}

std::vector<Id> Expressions::differentiate(std::span<const Id> roots, std::span<const Id> nodes,
                                           const std::function<Id(Id)>& of_leaf) {
  std::vector<Id> slopes(nodes.empty() ? 0 : static_cast<std::size_t>(nodes.back()) + 1, kZero);
  const auto slope = [&](Id id) -> Id& { return slopes[static_cast<std::size_t>(id)]; };
  for (const Id id : nodes) {
    const Node node = (*this)[id];
    if ((node.dependence & kPlace) == 0) continue;
    if (node.operands() == 0) {
      slope(id) = of_leaf(id);
      continue;
    }
    const Id db = node.operands() > 1 ? slope(node.b) : kZero;
    if (slope(node.a) != kZero || db != kZero) slope(id) = chain_rule(id, slope(node.a), db);
  }
  std::vector<Id> result(roots.size());
  std::transform(roots.begin(), roots.end(), result.begin(), slope);
  return result;
}

Id Expressions::derivative(Id root) {
  const std::span roots(&root, 1);
  return differentiate(roots, reachable(roots), [&](Id leaf) {
    const Node node = (*this)[leaf];
    return node.op == eta ? kOne : make(unknown, node.a, node.b + 1);
  })[0];
}

std::vector<Id> Expressions::partials(std::span<const Id> roots, std::span<const Id> nodes,
                                      Id leaf) {
  return differentiate(roots, nodes, [leaf](Id id) { return id == leaf ? kOne : kZero; });
}

Id Expressions::replace_functionals(Id root, const std::function<Id(Id)>& replace) {
  if (((*this)[root].dependence & ~kPlace) == 0) return root;
  std::vector<Id> rebuilt(static_cast<std::size_t>(root) + 1);
  const auto of = [&](Id id) -> Id& { return rebuilt[static_cast<std::size_t>(id)]; };
  for (const Id id : reachable({&root, 1})) {
    const Node node = (*this)[id];
    of(id) = node.is_functional() ? replace(id)
             : node.operands() == 0
                 ? id
                 : make(node.op, of(node.a), node.operands() > 1 ? of(node.b) : 0);
  }
  return of(root);
}

}  // namespace blasius
