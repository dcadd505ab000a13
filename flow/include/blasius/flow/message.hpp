#pragma once

// Words for the user that mention settings. The library says which setting and which value; each
// front end spells it, as --columns or columns=.

#include <concepts>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace blasius {

struct Setting {
  std::string name;     ///< In snake case, such as "wall_velocity".
  std::string value{};  ///< Empty where the setting alone is meant, and "true" for a flag.

  bool operator==(const Setting&) const = default;
};

/// Writes settings that are to be given together.
using Spelling = std::string (*)(std::span<const Setting>);
/// As designated initialisers: .beta = 0.5, .scaling = Scaling::hartree.
std::string spell_for_cpp(std::span<const Setting> settings);

class Message {
 public:
  Message() = default;
  Message(std::string text) : parts_{std::move(text)} {}
  Message(std::string_view text) : Message(std::string(text)) {}
  Message(const char* text) : Message(std::string(text)) {}
  Message(std::vector<Setting> together) : parts_{std::move(together)} {}
  Message(Setting setting) : Message(std::vector{std::move(setting)}) {}
  /// The pieces, one after another.
  Message(std::initializer_list<Message> pieces);

  Message& operator+=(const Message& more);
  [[nodiscard]] bool empty() const { return parts_.empty(); }
  [[nodiscard]] std::string text(Spelling spelling = spell_for_cpp) const;
  /// Those that it mentions, in order.
  [[nodiscard]] std::vector<Setting> settings() const;

 private:
  std::vector<std::variant<std::string, std::vector<Setting>>> parts_;
};

/// The start of a user's text, cut between UTF-8 characters and then marked with "...".
std::string excerpt(std::string_view text, std::size_t max_bytes = 60);

}  // namespace blasius
