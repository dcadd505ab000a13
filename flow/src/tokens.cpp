#include "tokens.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <set>

#include "blasius/flow/error.hpp"

namespace blasius::detail {
namespace {

using enum Token::Kind;

struct Symbol {
  std::string_view typed;
  Token::Kind kind;
  std::string_view text{};
  int count = 1;
};

// clang-format off
constexpr auto kSymbols = std::to_array<Symbol>({
    {"'", prime}, {"(", open, ")"}, {")", close, ")"}, {"=", equals}, {"+", plus}, {"->", equals}, {"-", minus},
    {"**", caret}, {"*", times}, {"/", over}, {"^", caret}, {"[", open, "]"}, {"]", close, "]"}, {"{", open, "}"},
    {"}", close, "}"}, {"\"", prime, "", 2}, {"′", prime}, {"’", prime}, {"″", prime, "", 2}, {"”", prime, "", 2},
    {"‴", prime, "", 3}, {"⁗", prime, "", 4}, {"−", minus}, {"–", minus}, {"·", times}, {"⋅", times}, {"×", times},
    {"∗", times}, {"→", equals}, {"½", number, "1/2"}, {"⅓", number, "1/3"}, {"⅔", number, "2/3"}, {"¼", number, "1/4"},
    {"¾", number, "3/4"}, {"∞", name, "inf"}, {"√", name, "sqrt"}, {"∫", name, "integral"},
    {"α", name, "alpha"}, {"β", name, "beta"}, {"γ", name, "gamma"}, {"δ", name, "delta"}, {"ε", name, "epsilon"},
    {"ϵ", name, "epsilon"}, {"ζ", name, "zeta"}, {"η", name, "eta"}, {"θ", name, "theta"}, {"ϑ", name, "theta"},
    {"κ", name, "kappa"}, {"λ", name, "lambda"}, {"μ", name, "mu"}, {"µ", name, "mu"}, {"ν", name, "nu"},
    {"ξ", name, "xi"}, {"π", name, "pi"}, {"ρ", name, "rho"}, {"σ", name, "sigma"}, {"τ", name, "tau"},
    {"φ", name, "phi"}, {"ϕ", name, "phi"}, {"χ", name, "chi"}, {"ψ", name, "psi"}, {"ω", name, "omega"},
    {"Γ", name, "Gamma"}, {"Δ", name, "Delta"}, {"Θ", name, "Theta"}, {"Λ", name, "Lambda"}, {"Φ", name, "Phi"},
    {"Ψ", name, "Psi"}, {"Ω", name, "Omega"}});
constexpr std::array<std::string_view, 3> kPowers{"²", "³", "⁴"};
constexpr std::array<std::string_view, 6> kBlanks{" ", "\t", "\u00a0", "\u2009", "\u202f", "\ufeff"};
// clang-format on

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool is_in_name(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
bool continues_character(char c) { return (static_cast<unsigned char>(c) & 0xc0U) == 0x80U; }

class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  std::vector<Statement> scan() {
    while (at_ < text_.size()) step();
    if (!brackets_.empty())
      refuse_at(text_, brackets_.back().offset, "this bracket is never closed");
    end_statement();
    join_mixed_names();
    return std::move(statements_);
  }

 private:
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  bool take(std::string_view wanted) {
    if (!text_.substr(at_).starts_with(wanted)) return false;
    at_ += wanted.size();
    return true;
  }
  template <class Predicate>
  void take_while(Predicate wanted) {
    while (at_ < text_.size() && wanted(text_[at_])) ++at_;
  }
  void add(Token::Kind kind, std::string_view text, std::size_t start) {
    tokens_.push_back({kind, std::string(text), start});
    last_end_ = at_;
  }

  void step() {
    const std::size_t start = at_;
    const char c = peek();
    if (is_letter(c)) {
      take_while(is_in_name);
      add(name, text_.substr(start, at_ - start), start);
    } else if (is_digit(c) || (c == '.' && is_digit(peek(1)))) {
      scan_number();
    } else if (c == '#') {
      take_while([](char next) { return next != '\n' && next != '\r'; });
      comment_ = text_.substr(start + 1, at_ - start - 1);
    } else if (c == '\n' || c == '\r') {
      ++at_;
      if (is_complete()) end_statement();
      comment_ = {};
    } else if (c == ',' || c == ';' || c == '.') {
      if (!brackets_.empty())
        refuse_at(text_, start, {"'", std::string(1, c), "' cannot stand inside brackets"});
      ++at_;
      end_statement();
    } else if (std::none_of(kBlanks.begin(), kBlanks.end(),
                            [&](std::string_view blank) { return take(blank); })) {
      scan_symbol();
    }
  }

  /// A line goes on if it is within brackets or ends on an operator, or if it has no = yet and the
  /// next starts with one.
  [[nodiscard]] bool is_complete() const {
    if (tokens_.empty()) return true;
    if (!brackets_.empty() || tokens_.back().kind >= plus) return false;
    if (std::any_of(tokens_.begin(), tokens_.end(),
                    [](const Token& token) { return token.kind == equals; }))
      return true;
    const std::string_view next =
        text_.substr(std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size()));
    return !(next.starts_with('+') || next.starts_with('-') || next.starts_with("−") ||
             next.starts_with('='));
  }

  void scan_number() {
    const std::size_t start = at_;
    take_while(is_digit);
    if (take(".")) take_while(is_digit);
    const std::size_t sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
    if ((peek() == 'e' || peek() == 'E') && is_digit(peek(1 + sign))) {
      at_ += 1 + sign;
      take_while(is_digit);
    }
    if (peek() == ',' && is_digit(peek(1)) &&
        text_.substr(at_ + 1, text_.find_first_of(",;\r\n#", at_ + 1) - at_ - 1).find('=') ==
            std::string_view::npos)
      refuse_at(text_, at_, "a comma ends a statement: write a decimal point");
    add(number, text_.substr(start, at_ - start), start);
  }

  void scan_symbol() {
    const std::size_t start = at_;
    for (const Symbol& symbol : kSymbols) {
      if (symbol.typed[0] != peek() || !take(symbol.typed)) continue;
      std::string text(symbol.text);
      if (symbol.kind == name && (peek() == '_' || (is_digit(peek()) && text != "sqrt"))) {
        const std::size_t suffix = at_;
        take_while(is_in_name);
        text += text_.substr(suffix, at_ - suffix);
      }
      for (int i = 0; i < symbol.count; ++i) add(symbol.kind, text, start);
      if (symbol.kind == open) brackets_.push_back(tokens_.back());
      if (symbol.kind != close) return;
      if (brackets_.empty() || brackets_.back().text != text)
        refuse_at(text_, start, "this bracket closes none of its kind");
      return brackets_.pop_back();
    }
    for (std::size_t i = 0; i < kPowers.size(); ++i) {
      if (!take(kPowers.at(i))) continue;
      add(caret, "", start);
      return add(number, std::to_string(i + 2), start);
    }
    ++at_;
    take_while(continues_character);
    refuse_at(text_, start,
              {"'", excerpt(text_.substr(start, at_ - start), 4), "' has no meaning here"});
  }

  /// A Greek letter beside a Latin one is a product, unless the two are given a value: θw = 1.5.
  void join_mixed_names() {
    const auto joined = [&](const std::vector<Token>& tokens, std::size_t i) {
      const bool touches = tokens[i].kind == name && tokens[i + 1].kind == name &&
                           text_.find_first_of(" \t", tokens[i].offset) > tokens[i + 1].offset;
      return touches ? tokens[i].text + tokens[i + 1].text : "";
    };
    std::set<std::string> defined;
    for (const Statement& statement : statements_) {
      if (!joined(statement.tokens, 0).empty() && statement.tokens[2].kind == equals)
        defined.insert(joined(statement.tokens, 0));
    }
    for (Statement& statement : statements_) {
      std::vector<Token>& tokens = statement.tokens;
      for (std::size_t i = 0; i + 1 < tokens.size() && !defined.empty(); ++i) {
        if (!defined.contains(joined(tokens, i))) continue;
        tokens[i].text = joined(tokens, i);
        tokens.erase(tokens.begin() + static_cast<std::ptrdiff_t>(i) + 1);
      }
    }
  }

  void end_statement() {
    if (tokens_.empty()) return;
    const std::string_view source = text_.substr(tokens_[0].offset, last_end_ - tokens_[0].offset);
    tokens_.push_back({end, "", last_end_});
    statements_.push_back({tokens_, source, comment_});
    tokens_.clear();
  }

  std::string_view text_, comment_;
  std::size_t at_ = 0, last_end_ = 0;
  std::vector<Token> tokens_, brackets_;
  std::vector<Statement> statements_;
};

}  // namespace

std::vector<Statement> statements_in(std::string_view text) { return Scanner(text).scan(); }

std::string spelled(std::string_view typed) {
  std::string text(typed);
  for (const Symbol& symbol : kSymbols) {
    if (symbol.kind == name) boost::replace_all(text, symbol.typed, symbol.text);
  }
  return text;
}

void refuse_at(std::string_view text, std::size_t offset, const Message& cause) {
  const std::string_view before = text.substr(0, offset);
  const std::string_view line = before.substr(before.find_last_of("\r\n") + 1);
  const auto breaks = std::max(std::count(before.begin(), before.end(), '\n'),
                               std::count(before.begin(), before.end(), '\r'));
  const auto column =
      1 + std::ssize(line) - std::count_if(line.begin(), line.end(), continues_character);
  throw InvalidInput(
      {"line ", std::to_string(breaks + 1), ", column ", std::to_string(column), ": ", cause});
}

}  // namespace blasius::detail
