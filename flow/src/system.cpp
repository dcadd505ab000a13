// Checks that parsed statements pose a problem, and puts it in the standard form of separated
// conditions by adding unknowns (Ascher and Russell, SIAM Review 23, 1981).

#include "blasius/flow/system.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <map>
#include <numeric>

#include "blasius/flow/error.hpp"
#include "parser.hpp"
#include "tokens.hpp"

namespace blasius {
namespace {

using Id = Expressions::Id;
using detail::Parsed;

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

/// Insertions, deletions, changes and swaps of neighbours.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::vector<std::size_t>> cost(from.size() + 1,
                                             std::vector<std::size_t>(to.size() + 1));
  for (std::size_t i = 0; i <= from.size(); ++i) {
    for (std::size_t j = 0; j <= to.size(); ++j) {
      cost[i][j] = i == 0 || j == 0
                       ? i + j
                       : std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                                   cost[i - 1][j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost.back().back();
}

/// The name as known ones side by side, such as "Pr f" for Prf.
std::optional<std::string> as_product(std::string_view name,
                                      const std::vector<std::string>& names) {
  std::vector<std::optional<std::string>> up_to(name.size() + 1);
  up_to[0] = "";
  for (std::size_t at = 0; at < name.size(); ++at) {
    for (const std::string& known : names) {
      if (up_to[at] && name.substr(at).starts_with(known))
        up_to[at + known.size()] = *up_to[at] + (at == 0 ? "" : " ") + known;
    }
  }
  return up_to.back();
}

class Builder {
 public:
  explicit Builder(std::string_view text)
      : text_(text),
        parsed_(detail::parse_statements(text)),
        system_(parsed_.system),
        graph_(system_.expressions) {}

  System build() && {
    for (const Parsed::Relation& relation : parsed_.relations) {
      const std::uint8_t dependence = graph_[relation.difference].dependence;
      if (dependence == 0)
        refuse(relation, "this relates only numbers; a definition has a name alone on its left");
      ((dependence & Expressions::kPlace) != 0 ? equations_ : conditions_).push_back(relation);
    }
    find_orders();
    require_known_names();
    require_counts();
    for (const Parsed::Relation& equation : equations_) {
      const Id local =
          graph_.replace_functionals(equation.difference, [&](Id id) { return carried(id); });
      system_.equations.push_back(local);
    }
    system_.equations.insert(system_.equations.end(), hidden_equations_.begin(),
                             hidden_equations_.end());
    hidden_equations_.clear();
    for (const Parsed::Relation& condition : conditions_) add_condition(condition);
    system_.equations.insert(system_.equations.end(), hidden_equations_.begin(),
                             hidden_equations_.end());
    if (system_.unknowns.size() > System::kMaxUnknowns)
      throw InvalidInput(
          "there are more than 16 unknowns, with one for each integral and each end value that is "
          "needed elsewhere");
    for (const Id condition : system_.far_conditions)
      require_orders(condition, 1, "a condition at inf");
    add_definitions();
    system_.text = text_;
    return std::move(system_);
  }

 private:
  [[noreturn]] void refuse(const Parsed::Relation& relation, const Message& cause) const {
    detail::refuse_at(text_, relation.offset, cause);
  }

  template <class Visit>
  void for_each_unknown(const std::vector<Id>& roots, bool into_functionals, Visit visit) const {
    for (const Id id : graph_.reachable(roots, into_functionals)) {
      if (graph_[id].op == Op::unknown) visit(static_cast<std::size_t>(graph_[id].a), graph_[id].b);
    }
  }
  static std::vector<Id> roots_of(const std::vector<Parsed::Relation>& relations) {
    std::vector<Id> roots(relations.size());
    std::transform(relations.begin(), relations.end(), roots.begin(),
                   [](const auto& one) { return one.difference; });
    return roots;
  }

  void find_orders() {
    for_each_unknown(roots_of(equations_), false, [&](std::size_t index, int order) {
      if (order > System::kMaxOrder) throw InvalidInput("a derivative is of order 8 at most");
      system_.unknowns[index].order = std::max(system_.unknowns[index].order, order);
    });
  }

  /// A name that is never differentiated is a slip. So is one with no condition, if there are more
  /// unknowns than equations.
  void require_known_names() const {
    const std::vector<System::Unknown>& unknowns = system_.unknowns;
    std::vector<bool> has_condition(unknowns.size());
    for_each_unknown(roots_of(conditions_), true,
                     [&](std::size_t index, int) { has_condition[index] = true; });
    const auto is_slip = [&](std::size_t i) {
      return unknowns[i].order == 0 || (!has_condition[i] && unknowns.size() > equations_.size());
    };
    for (std::size_t slip = 0; slip < unknowns.size() && !equations_.empty(); ++slip) {
      if (!is_slip(slip)) continue;
      std::vector<std::string> names{"eta"};
      for (std::size_t i = 0; i < unknowns.size(); ++i) {
        if (!is_slip(i)) names.push_back(unknowns[i].name);
      }
      for (const System::Parameter& parameter : system_.parameters) names.push_back(parameter.name);
      for (const Parsed::Definition& definition : parsed_.definitions)
        names.push_back(definition.name);
      const std::string name = excerpt(unknowns[slip].name, 40);
      std::optional<std::string> meant = as_product(name, names);
      if (!meant) meant = nearest_name(name, names);
      const std::string advice = meant ? "did you mean " + *meant + "?"
                                 : unknowns[slip].order > 0 || has_condition[slip]
                                     ? "it needs an equation in its derivatives, and conditions"
                                     : "give it a value, as in " + name + " = 1";
      detail::refuse_at(text_, parsed_.first_uses[slip], {"'", name, "' is not known: ", advice});
    }
  }

  void require_counts() const {
    if (equations_.empty()) throw InvalidInput("there is no differential equation");
    std::string orders;
    std::size_t needed = 0;
    for (const auto& [name, order] : system_.unknowns) {
      orders += (orders.empty() ? "" : ", ") + excerpt(name) + " of order " + std::to_string(order);
      needed += static_cast<std::size_t>(order);
    }
    if (equations_.size() != system_.unknowns.size())
      throw InvalidInput({"there are ", counted(system_.unknowns.size(), "unknown"), " (", orders,
                          ") but ", counted(equations_.size(), "equation")});
    if (conditions_.size() == needed) return;
    throw InvalidInput({"too ", conditions_.size() < needed ? "few" : "many",
                        " conditions: ", orders, " need", system_.unknowns.size() == 1 ? "s " : " ",
                        std::to_string(needed), ", and the flow has ",
                        std::to_string(conditions_.size())});
  }

  /// No derivative in it may come within `below` of passing its unknown's order.
  void require_orders(Id root, int below, const std::string& where) const {
    for_each_unknown({root}, true, [&](std::size_t index, int order) {
      const auto& [name, highest] = system_.unknowns[index];
      if (order + below <= highest) return;
      throw InvalidInput({where, " has derivative ", std::to_string(order), " of ", excerpt(name),
                          ", and can have at most derivative ", std::to_string(highest - below)});
    });
  }

  Id hidden_unknown(Id slope) {
    if (system_.unknowns.size() > 4 * System::kMaxUnknowns)
      throw InvalidInput("there are more than 16 unknowns");
    const auto index = static_cast<Id>(system_.unknowns.size());
    system_.unknowns.push_back({"", 1});
    hidden_equations_.push_back(
        graph_.make(Op::subtract, graph_.make(Op::unknown, index, 1), slope));
    return graph_.make(Op::unknown, index, 0);
  }

  /// What an end value or an integral is, in the values at its own end.
  Id at_own_end(Id functional) {
    const Expressions::Node node = graph_[functional];
    const Id inner = graph_.replace_functionals(node.a, [&](Id id) { return carried(id); });
    require_orders(inner, 0, "a condition");
    if (node.op != Op::integral) return inner;
    const Id running = hidden_unknown(inner);
    system_.wall_conditions.push_back(running);
    return running;
  }

  /// The same, as a constant unknown that has it everywhere.
  Id carried(Id functional) {
    if (const auto known = carriers_.find(functional); known != carriers_.end())
      return known->second;
    if (++depth_ > System::kMaxNesting)
      throw InvalidInput("end values and integrals are nested more than 60 deep");
    const Id value = at_own_end(functional);
    --depth_;
    const Id constant = hidden_unknown(Expressions::kZero);
    (graph_[functional].op == Op::at_wall ? system_.wall_conditions : system_.far_conditions)
        .push_back(graph_.make(Op::subtract, constant, value));
    return carriers_[functional] = constant;
  }

  void add_condition(const Parsed::Relation& condition) {
    const bool at_wall = graph_[condition.difference].dependence == Expressions::kWall;
    const Id local = graph_.replace_functionals(condition.difference, [&](Id id) {
      return (graph_[id].op == Op::at_wall) == at_wall ? at_own_end(id) : carried(id);
    });
    std::vector<Id>& same_end = at_wall ? system_.wall_conditions : system_.far_conditions;
    if (std::count(same_end.begin(), same_end.end(), local) > 0)
      refuse(condition, "this condition is given twice");
    same_end.push_back(local);
  }

  void add_definitions() {
    std::vector<std::string_view> shown;
    for (const auto* relations : {&equations_, &conditions_}) {
      for (const Parsed::Relation& relation : *relations) {
        if (shown.empty() || shown.back().data() != relation.source.data())
          shown.push_back(relation.source);
      }
    }
    std::vector<Id> roots = roots_of(parsed_.relations);
    const std::vector<Id> used = graph_.reachable(roots, true);
    for (const auto& [name, value, source] : parsed_.definitions) {
      const std::uint8_t dependence = graph_[value].dependence;
      if (dependence != 0) require_orders(value, 0, "'" + excerpt(name) + "'");
      if (dependence != 0)
        ((dependence & Expressions::kPlace) != 0 ? system_.fields : system_.outputs)
            .push_back({name, value});
      if (std::binary_search(used.begin(), used.end(), value) && graph_[value].op != Op::unknown &&
          !graph_[value].is_functional())
        shown.push_back(source);
    }
    for (const std::string_view source : shown)
      system_.summary.append(system_.summary.empty() ? "" : ", ").append(source);
    std::replace_if(
        system_.summary.begin(), system_.summary.end(),
        [](char c) { return c == '\n' || c == '\r'; }, ' ');
    std::vector<std::string> names = system_.components();
    std::sort(names.begin(), names.end());
    if (const auto twice = std::adjacent_find(names.begin(), names.end()); twice != names.end())
      throw InvalidInput({"'", excerpt(*twice),
                          "' would name both an unknown and a derivative: rename the unknown"});
  }

  std::string_view text_;
  Parsed parsed_;
  System& system_;
  Expressions& graph_;
  std::vector<Parsed::Relation> equations_, conditions_;
  std::vector<Id> hidden_equations_;
  std::map<Id, Id> carriers_;
  int depth_ = 0;
};

}  // namespace

System System::parse(std::string_view text) {
  if (text.size() > kMaxBytes) throw InvalidInput("a flow's text is at most 32 KiB");
  return Builder(text).build();
}

std::vector<std::string> System::components() const {
  std::vector<std::string> names;
  for (const auto& [name, order] : unknowns) {
    for (int primes = 0; primes < order && !name.empty(); ++primes)
      names.push_back(name + std::string(static_cast<std::size_t>(primes), 'p'));
  }
  return names;
}

std::optional<System> System::with_equation_at_wall() const {
  const auto holds_lower = [&](const Expressions::Node& leaf) {
    const std::vector<Id> held = expressions.reachable(far_conditions);
    return std::any_of(held.begin(), held.end(), [&](Id id) {
      return expressions[id].op == Op::unknown && expressions[id].a == leaf.a &&
             expressions[id].b < leaf.b;
    });
  };
  const auto implied = std::find_if(far_conditions.begin(), far_conditions.end(), [&](Id id) {
    return expressions[id].op == Op::unknown && holds_lower(expressions[id]);
  });
  if (implied == far_conditions.end()) return std::nullopt;

  System other = *this;
  Expressions& graph = other.expressions;
  const Id unknown = expressions[*implied].a;
  const Id highest =
      graph.make(Op::unknown, unknown, unknowns[static_cast<std::size_t>(unknown)].order);
  const auto at_wall = [&](Id root) {
    std::map<Id, Id> value;
    for (const Id id : graph.reachable({&root, 1})) {
      const Expressions::Node node = graph[id];
      const bool vanishes =
          node.op == Op::eta || std::count(wall_conditions.begin(), wall_conditions.end(), id) > 0;
      value[id] = vanishes               ? Expressions::kZero
                  : node.operands() == 0 ? id
                                         : graph.make(node.op, value[node.a],
                                                      node.operands() == 2 ? value[node.b] : 0);
    }
    return value[root];
  };
  const auto has_highest = [&](Id root) {
    const std::vector<Id> nodes = graph.reachable({&root, 1});
    return std::binary_search(nodes.begin(), nodes.end(), highest);
  };
  for (const Id equation : equations) {
    if (!has_highest(equation) || has_highest(at_wall(equation))) continue;
    other.wall_conditions.push_back(at_wall(equation));
    std::erase(other.far_conditions, *implied);
    return other;
  }
  return std::nullopt;
}

std::optional<std::size_t> System::find_parameter(std::string_view typed) const {
  const std::string name = detail::spelled(typed);
  const auto found = std::find_if(parameters.begin(), parameters.end(),
                                  [&](const Parameter& one) { return one.name == name; });
  return found == parameters.end()
             ? std::nullopt
             : std::optional(static_cast<std::size_t>(found - parameters.begin()));
}

const System::Definition* System::find_field(std::string_view name) const {
  const auto found = std::find_if(fields.begin(), fields.end(),
                                  [&](const Definition& one) { return one.name == name; });
  return found == fields.end() ? nullptr : &*found;
}

std::optional<std::string> nearest_name(std::string_view typed,
                                        const std::vector<std::string>& names) {
  const auto plain = [](std::string_view name) {
    return boost::to_lower_copy(std::string(name.substr(0, 60)), std::locale::classic());
  };
  std::optional<std::string> nearest;
  std::size_t least = 1 + std::min<std::size_t>(typed.size() / 3, 3);
  for (const std::string& name : names) {
    const std::size_t distance = edit_distance(plain(typed), plain(name));
    if (distance >= least) continue;
    least = distance;
    nearest = name;
  }
  return nearest;
}

}  // namespace blasius
