// Recursive descent over this grammar, in which a space multiplies:
//
//   sum     = product {("+" | "-") product}
//   product = signed {["*" | "/"] signed}
//   signed  = {"+" | "-"} postfix ["^" signed]
//   postfix = primary {"'"} ["(0)" | "(inf)" | "(eta)"]
//   primary = number | name | function postfix | "(" sum ")"
//
// A definition is read where it is first used, so statements may come in any order.

#include "parser.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include "blasius/flow/error.hpp"

namespace blasius::detail {
namespace {

using Id = Expressions::Id;
using Kind = Token::Kind;

const std::map<std::string_view, Op>& functions() {
  static const std::map<std::string_view, Op> all{
      {"sqrt", Op::sqrt}, {"exp", Op::exp},   {"log", Op::log},          {"ln", Op::log},
      {"abs", Op::abs},   {"sign", Op::sign}, {"sin", Op::sin},          {"cos", Op::cos},
      {"tan", Op::tan},   {"sinh", Op::sinh}, {"cosh", Op::cosh},        {"tanh", Op::tanh},
      {"asin", Op::asin}, {"acos", Op::acos}, {"atan", Op::atan},        {"asinh", Op::asinh},
      {"erf", Op::erf},   {"erfc", Op::erfc}, {"integral", Op::integral}};
  return all;
}

/// Each is 1 over a function.
const std::map<std::string_view, Op>& reciprocals() {
  static const std::map<std::string_view, Op> all{{"sec", Op::cos},   {"csc", Op::sin},
                                                  {"cot", Op::tan},   {"sech", Op::cosh},
                                                  {"csch", Op::sinh}, {"coth", Op::tanh}};
  return all;
}

bool is_infinity(std::string_view word) {
  return word == "inf" || word == "Inf" || word == "infty" || word == "infinity" || word == "oo";
}

std::optional<std::pair<double, double>> range_in(std::string_view comment) {
  std::pair<double, double> range;
  const char* const end = comment.data() + comment.size();
  const auto low = std::from_chars(
      comment.data() + std::min(comment.find_first_not_of(' '), comment.size()), end, range.first);
  if (low.ec != std::errc() || !std::string_view(low.ptr, end).starts_with(" to "))
    return std::nullopt;
  return std::from_chars(low.ptr + 4, end, range.second).ec == std::errc() ? std::optional(range)
                                                                           : std::nullopt;
}

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text), statements_(statements_in(text)) {}

  Parsed parse() {
    for (const Statement& statement : statements_) {
      if (is_definition(statement)) declare(statement);
    }
    for (const Statement& statement : statements_) {
      const Token& first = statement.tokens[0];
      if (!is_definition(statement)) {
        read_relation(statement);
      } else if (definitions_.at(first.text).statement != nullptr) {
        parsed_.definitions.push_back({first.text, resolve(first), statement.source});
      }
    }
    return std::move(parsed_);
  }

 private:
  struct Definition {
    const Statement* statement = nullptr;  ///< Null for a parameter.
    std::optional<Id> value{};
    bool is_being_read = false;
  };

  [[noreturn]] void refuse(const Token& token, const Message& cause) const {
    refuse_at(text_, token.offset, cause);
  }
  Expressions& graph() { return parsed_.system.expressions; }

  static bool is_definition(const Statement& statement) {
    return statement.tokens[0].kind == Kind::name && statement.tokens[1].kind == Kind::equals;
  }

  Decimal decimal(const std::string& text, const Token& token) const {
    try {
      return text;
    } catch (const InvalidInput& error) {
      refuse(token, error.message());
    }
  }

  void declare(const Statement& statement) {
    const Token& name = statement.tokens[0];
    if (name.text == "eta" || is_infinity(name.text) || functions().contains(name.text))
      refuse(name, {"'", name.text, "' cannot be defined"});
    if (definitions_.contains(name.text))
      refuse(name, {"'", excerpt(name.text), "' is defined twice"});
    // A parameter's value is [-]N or [-]N/N.
    const Token* at = &statement.tokens[2];
    std::string value = at->kind == Kind::minus ? "-" : "";
    if (at->kind == Kind::minus || at->kind == Kind::plus) ++at;
    const bool is_number = at->kind == Kind::number;
    if (is_number) value += (at++)->text;
    if (is_number && at->kind == Kind::over && at[1].kind == Kind::number &&
        at[2].kind == Kind::end) {
      value += "/" + at[1].text;
      at += 2;
    }
    if (!is_number || at->kind != Kind::end) {
      definitions_[name.text] = {&statement};
      return;
    }
    std::vector<System::Parameter>& parameters = parsed_.system.parameters;
    definitions_[name.text] = {nullptr,
                               graph().make(Op::parameter, static_cast<Id>(parameters.size()))};
    parameters.push_back(
        {name.text, decimal(value, statement.tokens[2]), range_in(statement.comment)});
  }

  /// In a chain such as f(0) = f'(0) = 0, each side equals the last.
  void read_relation(const Statement& statement) {
    at_ = statement.tokens.data();
    std::vector<Id> sides{sum()};
    while (take(Kind::equals)) sides.push_back(sum());
    expect_end();
    if (sides.size() == 1) refuse(*at_, "this statement has no '='");
    for (std::size_t i = 0; i + 1 < sides.size(); ++i)
      parsed_.relations.push_back({graph().make(Op::subtract, sides[i], sides.back()),
                                   statement.source, statement.tokens[0].offset});
  }

  Id resolve(const Token& name) {
    Definition& definition = definitions_.at(name.text);
    if (definition.value) return *definition.value;
    if (definition.is_being_read) {
      refuse(name, {"'", excerpt(name.text),
                    "' is defined by itself; for an equation, write 0 = ... instead"});
    }
    definition.is_being_read = true;
    const Token* const resume = std::exchange(at_, &definition.statement->tokens[2]);
    definition.value = sum();
    expect_end();
    at_ = resume;
    return *definition.value;
  }

  bool take(Kind kind) { return at_->kind == kind && ++at_ != nullptr; }
  void expect_end() const {
    if (at_->kind != Kind::end) refuse(*at_, "expected an operator or the end of the statement");
  }

  Id sum() {
    Id value = product();
    while (at_->kind == Kind::plus || at_->kind == Kind::minus) {
      const Op op = (at_++)->kind == Kind::plus ? Op::add : Op::subtract;
      value = graph().make(op, value, product());
    }
    return value;
  }

  Id product() {
    Id value = signed_power();
    while (true) {
      const bool divides = take(Kind::over);
      if (!divides && !take(Kind::times)) {
        if (at_->kind != Kind::name && at_->kind != Kind::number && at_->kind != Kind::open)
          return value;
        // Pasted text loses its superscripts, and brings its equation numbers.
        if (at_->kind == Kind::number)
          refuse(*at_, at_[-1].kind == Kind::number
                           ? "two numbers stand side by side"
                           : "a number follows a factor: write ^ for a power, or * to multiply");
        if (at_[-1].kind == Kind::number && at_[-1].text.ends_with('.'))
          refuse(*at_,
                 "a point stands before this: end a statement with ';', or write * to multiply");
        if (at_->kind == Kind::open && at_[1].kind == Kind::number && at_[2].kind == Kind::close &&
            at_[3].kind == Kind::end)
          refuse(*at_,
                 "this looks like an equation's number: leave it out, or write * to multiply");
      }
      value = graph().make(divides ? Op::divide : Op::multiply, value, signed_power());
    }
  }

  /// Every level of nesting passes through here.
  Id signed_power() {
    if (++depth_ > System::kMaxNesting)
      refuse(*at_, "brackets and definitions are nested more than 60 deep");
    Id value = 0;
    if (take(Kind::minus)) {
      value = graph().make(Op::negate, signed_power());
    } else if (take(Kind::plus)) {
      value = signed_power();
    } else {
      value = postfix();
      if (take(Kind::caret)) value = graph().make(Op::power, value, signed_power());
    }
    --depth_;
    return value;
  }

  Id postfix() {
    const Token& first = *at_;
    const bool is_function =
        first.kind == Kind::name && !definitions_.contains(first.text) &&
        (functions().contains(first.text) || reciprocals().contains(first.text));
    Id value = is_function ? function() : primary();
    if (at_->kind == Kind::caret && at_[1].kind == Kind::open && at_[2].text == "iv" &&
        !definitions_.contains("iv"))
      refuse(*at_, "a fourth derivative takes four primes, as in f''''");
    for (int primes = 1; at_->kind == Kind::prime; ++at_, ++primes) {
      if (primes > System::kMaxOrder) refuse(*at_, "a derivative is of order 8 at most");
      if ((graph()[value].dependence & Expressions::kPlace) == 0)
        refuse(*at_, "what is differentiated here does not vary with eta");
      value = graph().derivative(value);
    }
    const bool varies = (graph()[value].dependence & Expressions::kPlace) != 0;
    if (at_->kind != Kind::open || at_[1].kind > Kind::number || at_[2].kind != Kind::close)
      return value;
    const Token& place = at_[1];
    const bool is_attached = text_[at_->offset - 1] != ' ';
    const bool is_wall = place.kind == Kind::number && decimal(place.text, place).value() == 0;
    if (is_wall || is_infinity(place.text)) {
      if (!varies)
        refuse(first, {"'", excerpt(first.text), "' is a number, which has no value at an end"});
      value = graph().make(is_wall ? Op::at_wall : Op::at_far, value);
    } else if (!varies || !is_attached || first.kind != Kind::name || is_function) {
      return value;
    } else if (place.text != "eta") {
      refuse(place, {"values are taken at 0 or inf, and ", Setting{"length"},
                     " moves inf; to multiply, write *"});
    }
    at_ += 3;
    return value;
  }

  Id function() {
    const std::string& name = (at_++)->text;
    const Id argument = at_->kind == Kind::open ? primary() : signed_power();
    if (functions().contains(name)) return graph().make(functions().at(name), argument);
    return graph().make(Op::divide, Expressions::kOne,
                        graph().make(reciprocals().at(name), argument));
  }

  Id primary() {
    const Token& token = *at_;
    if (take(Kind::number)) return graph().number(decimal(token.text, token));
    if (take(Kind::open)) {
      const Id value = sum();
      if (!take(Kind::close)) refuse(*at_, "expected an operator or a closing bracket");
      return value;
    }
    if (!take(Kind::name)) refuse(token, "expected a number, a name or a bracket");
    if (definitions_.contains(token.text)) return resolve(token);
    if (token.text == "eta") return graph().make(Op::eta);
    if (token.text == "pi") return graph().make(Op::pi);
    if (token.text == "e" && at_->kind == Kind::caret)
      return graph().make(Op::exp, Expressions::kOne);
    if (is_infinity(token.text))
      refuse(token, "inf stands only in a value at the far end, as in f'(inf) = 1");
    std::vector<System::Unknown>& unknowns = parsed_.system.unknowns;
    const auto index = std::find_if(unknowns.begin(), unknowns.end(),
                                    [&](const auto& one) { return one.name == token.text; }) -
                       unknowns.begin();
    if (index == std::ssize(unknowns)) {
      if (unknowns.size() == 4 * System::kMaxUnknowns)
        refuse(token, "there are more than 16 unknowns");
      unknowns.push_back({token.text});
      parsed_.first_uses.push_back(token.offset);
    }
    return graph().make(Op::unknown, static_cast<Id>(index), 0);
  }

  std::string_view text_;
  std::vector<Statement> statements_;
  std::map<std::string, Definition> definitions_;
  const Token* at_ = nullptr;
  int depth_ = 0;
  Parsed parsed_;
};

}  // namespace

Parsed parse_statements(std::string_view text) { return Parser(text).parse(); }

}  // namespace blasius::detail
