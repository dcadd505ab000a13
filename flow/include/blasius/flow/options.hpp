#pragma once

// The one list of a Flow's options. The command line, Python's keywords, stored files and the
// checks of range all read it.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "blasius/flow/flow.hpp"

namespace blasius {

struct FlowOption {
  struct Range {
    double lowest, highest;
    std::string_view below{};  ///< What to add for a value under the lowest.
  };

  std::string_view name;
  std::variant<std::optional<Decimal> Flow::*, Decimal Flow::*, std::optional<Scaling> Flow::*,
               Branch Flow::*, bool Flow::*>
      member;
  std::string_view placeholder;  ///< Stands for the value in help.
  std::string_view help;
  std::optional<Range> range{};  ///< Of a number.

  [[nodiscard]] bool is_flag() const { return std::holds_alternative<bool Flow::*>(member); }
  /// The value as text, "true" or "false" for a flag, or nothing where it is not set.
  [[nodiscard]] std::optional<std::string> get(const Flow& flow) const;
  /// The inverse of get(); throws InvalidInput on any other text.
  void set(Flow& flow, std::string_view text) const;
};

std::span<const FlowOption> flow_options();
/// Null if there is none of that name.
const FlowOption* find_flow_option(std::string_view name);

}  // namespace blasius
