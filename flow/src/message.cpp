#include "blasius/flow/message.hpp"

#include <map>

namespace blasius {

std::string spell_for_cpp(std::span<const Setting> settings) {
  static const std::map<std::string, std::string> members{
      {"U", "velocity"}, {"nu", "viscosity"}, {"rho", "density"}, {"tol", "tolerance"}};
  static const std::map<std::string, std::string> enums{{"scaling", "Scaling::"},
                                                        {"branch", "Branch::"}};
  std::string text;
  for (const auto& [name, value] : settings) {
    text.append(text.empty() ? "." : ", .")
        .append(members.contains(name) ? members.at(name) : name);
    if (value.empty()) continue;
    const bool is_literal =
        value == "true" || value.find_first_not_of("0123456789.+-e") == std::string::npos;
    text += " = " + (enums.contains(name) ? enums.at(name) + value
                     : is_literal         ? value
                                          : '"' + value + '"');
  }
  return text;
}

Message::Message(std::initializer_list<Message> pieces) {
  for (const Message& piece : pieces) *this += piece;
}

Message& Message::operator+=(const Message& more) {
  parts_.insert(parts_.end(), more.parts_.begin(), more.parts_.end());
  return *this;
}

std::string Message::text(Spelling spelling) const {
  std::string all;
  for (const auto& part : parts_) {
    const auto* const words = std::get_if<std::string>(&part);
    all += words != nullptr ? *words : spelling(std::get<std::vector<Setting>>(part));
  }
  return all;
}

std::vector<Setting> Message::settings() const {
  std::vector<Setting> all;
  for (const auto& part : parts_) {
    if (const auto* const some = std::get_if<std::vector<Setting>>(&part))
      all.insert(all.end(), some->begin(), some->end());
  }
  return all;
}

std::string excerpt(std::string_view text, std::size_t max_bytes) {
  if (text.size() <= max_bytes) return std::string(text);
  const auto continues = [&](std::size_t at) {
    return (static_cast<unsigned char>(text[at]) & 0xc0U) == 0x80U;
  };
  while (max_bytes > 0 && continues(max_bytes)) --max_bytes;
  return std::string(text.substr(0, max_bytes)) + "...";
}

}  // namespace blasius
