#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "blasius/flow/message.hpp"

namespace blasius::detail {

struct Token {
  enum class Kind {
    name,
    number,
    prime,
    open,
    close,
    plus,
    minus,
    times,
    over,
    caret,
    equals,
    end
  };
  Kind kind;
  std::string text;  ///< A Greek letter is spelled out.
  std::size_t offset;
};

struct Statement {
  std::vector<Token> tokens;  ///< The last is `end`.
  std::string_view source, comment;
};

/// Throws InvalidInput for a character or a bracket that is out of place.
std::vector<Statement> statements_in(std::string_view text);

/// A name with its Greek letters spelled out.
std::string spelled(std::string_view typed);

/// Throws InvalidInput with the line and the column of an offset.
[[noreturn]] void refuse_at(std::string_view text, std::size_t offset, const Message& cause);

}  // namespace blasius::detail
