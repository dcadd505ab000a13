#pragma once

#include "blasius/flow/system.hpp"
#include "tokens.hpp"

namespace blasius::detail {

/// A text as expressions, not yet checked to be a problem that can be solved.
struct Parsed {
  struct Relation {
    Expressions::Id difference;
    std::string_view source;
    std::size_t offset;
  };
  struct Definition {
    std::string name;
    Expressions::Id value;
    std::string_view source;
  };

  System
      system;  ///< Its expressions and parameters, and each name that is not defined as an unknown.
  std::vector<std::size_t> first_uses;  ///< The offset of each of those.
  std::vector<Relation> relations;
  std::vector<Definition> definitions;
};

Parsed parse_statements(std::string_view text);

}  // namespace blasius::detail
