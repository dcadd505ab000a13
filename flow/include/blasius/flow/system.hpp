#pragma once

// Similarity equations as a user types them; docs/flows.md has the language.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "blasius/flow/expressions.hpp"

namespace blasius {

/// As many equations as unknowns, and as many conditions as their orders add up to. Each equation
/// and condition is an expression that must vanish, in the values at one place: whatever else the
/// text asked for, such as an integral, is carried there by a hidden unknown.
struct System {
  using Id = Expressions::Id;

  static constexpr std::size_t kMaxBytes = 1U << 15U;
  static constexpr int kMaxNesting = 60;
  static constexpr std::size_t kMaxUnknowns = 16;
  static constexpr int kMaxOrder = 8;

  struct Unknown {
    std::string name;  ///< Empty if it is hidden.
    int order = 0;
  };
  struct Parameter {
    std::string name;
    Decimal value;
    std::optional<std::pair<double, double>> range{};  ///< From a comment "# LOW to HIGH".
  };
  struct Definition {
    std::string name;
    Id value;
  };

  /// Throws InvalidInput, with the line and column where there is one.
  static System parse(std::string_view text);

  /// Each unknown and its derivatives below the highest, with a p for each prime: f, fp, fpp.
  [[nodiscard]] std::vector<std::string> components() const;
  [[nodiscard]] std::optional<std::size_t> find_parameter(std::string_view typed) const;
  [[nodiscard]] const Definition* find_field(std::string_view name) const;

  /// Some fluids' highest derivative has a coefficient that vanishes at the wall, and papers make
  /// up the count with a far condition that another implies, such as f''(inf) = 0. This is the
  /// system with the equation at the wall in its place, if it is of that kind.
  [[nodiscard]] std::optional<System> with_equation_at_wall() const;

  std::string text;
  std::string summary;  ///< The equations, conditions and abbreviations on one line.
  Expressions expressions;
  std::vector<Unknown> unknowns;
  std::vector<Parameter> parameters;
  std::vector<Id> equations, wall_conditions, far_conditions;
  std::vector<Definition> fields;   ///< Abbreviations that vary with eta.
  std::vector<Definition> outputs;  ///< Numbers from end values and integrals.
};

/// Of the names, the one that `typed` is most likely a slip for.
std::optional<std::string> nearest_name(std::string_view typed,
                                        const std::vector<std::string>& names);

}  // namespace blasius
