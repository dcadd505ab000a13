#pragma once

// A system with its derivatives worked out, ready for any solver.

#include <memory>

#include "blasius/flow/program.hpp"
#include "blasius/flow/system.hpp"

namespace blasius::calculus {

/// Each unknown has a slot for itself and for every derivative up to its highest. The state is the
/// slots below the highest.
struct DerivedSystem {
  struct Slot {
    std::size_t unknown;
    int level;
    int to_highest;     ///< 0 for the highest derivative.
    std::size_t state;  ///< Its place in the state, unless it is the highest.
  };

  /// Expressions that must vanish, and their partial derivatives that are not zero.
  struct Block {
    struct Entry {
      std::size_t row, slot;
    };
    std::size_t rows = 0;
    Listing values, partials;
    std::vector<Entry> entries;  ///< One for each root of `partials`.
  };

  /// Its parameters are the system's and then, for each wall condition, what that should equal: 0.
  explicit DerivedSystem(std::shared_ptr<const System> source);

  [[nodiscard]] std::size_t unknowns() const { return first_slot.size(); }
  [[nodiscard]] std::size_t states() const { return slot_of_state.size(); }
  [[nodiscard]] std::size_t slot_of(const Expressions::Node& leaf) const {
    return first_slot[static_cast<std::size_t>(leaf.a)] + static_cast<std::size_t>(leaf.b);
  }
  [[nodiscard]] std::size_t highest_slot(std::size_t unknown) const {
    return first_slot[unknown] + static_cast<std::size_t>(system->unknowns[unknown].order);
  }
  /// The parameter that a wall condition equals.
  [[nodiscard]] std::size_t offset_of(std::size_t wall_condition) const {
    return system->parameters.size() + wall_condition;
  }

  std::shared_ptr<const System> system;
  Expressions graph;
  std::vector<Slot> slots;
  std::vector<std::size_t> first_slot, slot_of_state;
  Block equations, wall, far;
  /// For each unknown, the lowest derivative that a far condition holds; its order if there is
  /// none.
  std::vector<int> held_far;
  /// Whether a condition or a definition needs the values of a highest derivative.
  bool needs_highest = false;

 private:
  Block block_of(const std::vector<Id>& roots);
};

}  // namespace blasius::calculus
