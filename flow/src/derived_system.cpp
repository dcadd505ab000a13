#include "blasius/flow/derived_system.hpp"

namespace blasius::calculus {

DerivedSystem::DerivedSystem(std::shared_ptr<const System> source)
    : system(std::move(source)), graph(system->expressions) {
  for (const System::Unknown& unknown : system->unknowns) {
    first_slot.push_back(slots.size());
    held_far.push_back(unknown.order);
    for (int level = 0; level <= unknown.order; ++level) {
      slots.push_back({first_slot.size() - 1, level, unknown.order - level, states()});
      if (level < unknown.order) slot_of_state.push_back(slots.size() - 1);
    }
  }
  std::vector<Id> at_wall = system->wall_conditions;
  for (std::size_t i = 0; i < at_wall.size(); ++i)
    at_wall[i] = graph.make(Op::subtract, at_wall[i],
                            graph.make(Op::parameter, static_cast<Id>(offset_of(i))));
  equations = block_of(system->equations);
  wall = block_of(at_wall);
  far = block_of(system->far_conditions);
  invariant(wall.rows + far.rows == states() && equations.rows == unknowns(),
            "the system is square");
  for (const Block::Entry& entry : far.entries) {
    const Slot& slot = slots[entry.slot];
    held_far[slot.unknown] = std::min(held_far[slot.unknown], slot.level);
  }
  for (const auto* definitions : {&system->fields, &system->outputs}) {
    for (const System::Definition& definition : *definitions) at_wall.push_back(definition.value);
  }
  for (const Id id : graph.reachable(at_wall, true))
    needs_highest =
        needs_highest || (graph[id].op == Op::unknown && slots[slot_of(graph[id])].to_highest == 0);
}

DerivedSystem::Block DerivedSystem::block_of(const std::vector<Id>& roots) {
  const std::vector<Id> nodes = graph.reachable(roots);
  Block block{roots.size(), {graph, roots}, {}, {}};
  std::vector<Id> partials;
  for (const Id leaf : nodes) {
    if (graph[leaf].op != Op::unknown) continue;
    const std::vector<Id> by_leaf = graph.partials(roots, nodes, leaf);
    for (std::size_t row = 0; row < roots.size(); ++row) {
      if (by_leaf[row] == Expressions::kZero) continue;
      partials.push_back(by_leaf[row]);
      block.entries.push_back({row, slot_of(graph[leaf])});
    }
  }
  block.partials = {graph, partials};
  return block;
}

}  // namespace blasius::calculus
