#include "blasius/flow/options.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "blasius/flow/error.hpp"
#include "blasius/flow/system.hpp"

namespace blasius {
namespace {

constexpr std::array<FlowOption, 9> kOptions{{
    {"m", &Flow::m, "M", "Wedge with U ~ x^m, in blasius scaling",
     FlowOption::Range{
         -0.66, 1e4,
         "; without suction no solution exists below -0.090429 (beta = -0.19884, separation)"}},
    {"beta", &Flow::beta, "B", "Wedge, in hartree scaling",
     FlowOption::Range{-4, 50, "; without suction no solution exists below -0.19884 (separation)"}},
    {"scaling", &Flow::scaling, "NAME", "blasius or hartree"},
    {"branch", &Flow::branch, "NAME", "1 or 2; in the family, attached or reversed"},
    {"wall_velocity", &Flow::wall_velocity, "W", "f'(0)", FlowOption::Range{-100, 100}},
    {"suction", &Flow::suction, "S", "f(0); negative for blowing", FlowOption::Range{-100, 100}},
    {"sakiadis", &Flow::sakiadis, "", "A moving wall in still fluid"},
    {"length", &Flow::length, "L", "Impose the far condition here, not at infinity",
     FlowOption::Range{1e-3, 1e3}},
    {"prandtl", &Flow::prandtl, "PR", "Add the temperature profile", FlowOption::Range{1e-4, 1e5}},
}};

using Text = std::optional<std::string>;

Text text_of(const Decimal& number) { return number.text(); }
Text text_of(Scaling scaling) { return std::string(name(scaling)); }
Text text_of(Branch branch) { return std::string(name(branch)); }
Text text_of(bool flag) { return flag ? "true" : "false"; }
template <class Value>
Text text_of(const std::optional<Value>& value) {
  return value ? text_of(*value) : std::nullopt;
}

template <class Enum>
Enum one_of(std::string_view text, Enum first, Enum second) {
  if (text == name(first) || text == name(second)) return text == name(first) ? first : second;
  throw InvalidInput({"'", excerpt(text), "' is neither ", name(first), " nor ", name(second)});
}

void parse(std::string_view text, Decimal& number) { number = text; }
void parse(std::string_view text, Scaling& scaling) {
  scaling = one_of(text, Scaling::blasius, Scaling::hartree);
}
void parse(std::string_view text, Branch& branch) {
  if (text == "1" || text == "2") text = name(text == "1" ? Branch::attached : Branch::reversed);
  branch = one_of(text, Branch::attached, Branch::reversed);
}
void parse(std::string_view text, bool& flag) {
  if (text != "true" && text != "false")
    throw InvalidInput({"'", excerpt(text), "' is neither true nor false"});
  flag = text == "true";
}
template <class Value>
void parse(std::string_view text, std::optional<Value>& value) {
  parse(text, value.emplace());
}

void validate_typed(const Flow& flow) {
  const System& system = *flow.flow.system();
  std::vector<std::string> names;
  std::string listed;
  for (const System::Parameter& parameter : system.parameters) {
    listed += (names.empty() ? "" : ", ") + parameter.name;
    names.push_back(parameter.name);
  }
  const std::string known = names.empty() ? "it has none" : "it has " + excerpt(listed, 200);
  for (const FlowOption& option : kOptions) {
    if (option.name == "branch" || option.name == "length" || option.get(flow) == option.get({}))
      continue;
    throw InvalidInput({Setting{std::string(option.name)},
                        " is for the Blasius family; a typed flow takes parameters by ",
                        Setting{"set"}, ", and ", known});
  }
  std::set<std::size_t> given;
  for (const auto& setting : flow.set) {
    if (const auto index = system.find_parameter(setting.first)) {
      if (given.insert(*index).second) continue;
      throw InvalidInput({"'", excerpt(names[*index]), "' is given under two spellings"});
    }
    const std::optional<std::string> meant = nearest_name(setting.first, names);
    throw InvalidInput({"the flow has no parameter '", excerpt(setting.first),
                        "': ", meant ? "did you mean " + *meant + "?" : known});
  }
}

}  // namespace

Text FlowOption::get(const Flow& flow) const {
  return std::visit([&](auto field) { return text_of(flow.*field); }, member);
}

void FlowOption::set(Flow& flow, std::string_view text) const {
  try {
    std::visit([&](auto field) { parse(text, flow.*field); }, member);
  } catch (const InvalidInput& error) {
    throw InvalidInput({"for ", Setting{std::string(name)}, ", ", error.message()});
  }
}

std::span<const FlowOption> flow_options() { return kOptions; }

const FlowOption* find_flow_option(std::string_view name) {
  const auto* const found = std::find_if(kOptions.begin(), kOptions.end(),
                                         [&](const FlowOption& one) { return one.name == name; });
  return found == kOptions.end() ? nullptr : found;
}

void Flow::validate() const {
  if (flow) validate_typed(*this);
  if (!flow && !set.empty())
    throw InvalidInput({Setting{"set"}, " is for the parameters of a ", Setting{"flow"}});
  if (m && beta) {
    throw InvalidInput(
        {Setting{"m"}, " and ", Setting{"beta"}, " both set the wedge: give one of them"});
  }
  if (sakiadis && wall_velocity) {
    throw InvalidInput(
        {Setting{"sakiadis"}, " sets f'(0) = 1, so it conflicts with ", Setting{"wall_velocity"}});
  }
  for (const FlowOption& option : kOptions) {
    const auto* const optional = std::get_if<std::optional<Decimal> Flow::*>(&option.member);
    if (!option.range || (optional != nullptr && !(this->**optional))) continue;
    const Decimal& number =
        optional != nullptr ? *(this->**optional) : this->*std::get<Decimal Flow::*>(option.member);
    const auto& [lowest, highest, below] = *option.range;
    if (number.value() >= lowest && number.value() <= highest) continue;
    throw InvalidInput({Setting{std::string(option.name), excerpt(number.text())},
                        " is outside the supported range, ", shortest_text(lowest), " to ",
                        shortest_text(highest), number.value() < lowest ? below : ""});
  }
  if (beta && beta->value() >= 2 && scaling_in_force() == Scaling::blasius) {
    throw InvalidInput(
        {"blasius scaling exists only for beta < 2: use ", Setting{"scaling", "hartree"}});
  }
}

}  // namespace blasius
