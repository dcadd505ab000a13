#include "blasius/flow/flow.hpp"

#include <cmath>

#include "blasius/flow/catalogue.hpp"
#include "blasius/flow/error.hpp"
#include "blasius/flow/files.hpp"
#include "blasius/flow/options.hpp"
#include "blasius/flow/solution.hpp"
#include "blasius/flow/system.hpp"

namespace blasius {
namespace {

bool is_zero(const std::optional<Decimal>& number) { return !number || number->value() == 0; }

std::string term(double coefficient, const char* factor) {
  if (coefficient == 0) return "";
  const std::string size = rounded_text(std::abs(coefficient), 15);
  return (coefficient < 0 ? " - " : " + ") + (size == "1" ? "" : size + " ") + factor;
}

std::string family_text(const Flow& flow) {
  const bool is_hartree = flow.scaling_in_force() == Scaling::hartree;
  const bool by_beta = flow.beta || (is_hartree && !flow.m);
  std::string text = by_beta ? "beta = 0; " : "m = 0; ";
  text += is_hartree ? (by_beta ? "a = (1); b = beta; " : "a = (1); b = 2 m/(m + 1); ")
                     : (by_beta ? "a = 1/(2 - beta); b = a beta; " : "a = (m + 1)/2; b = m; ");
  text += "suction = 0; f(0) = suction; ";
  text += flow.sakiadis ? "f''' + a f f'' - b f'^2 = 0; f'(0) = 1; f'(inf) = 0; displacement = "
                          "integral(f'); momentum = integral(f'^2); "
                        : "f''' + a f f'' + b (1 - f'^2) = 0; wall_velocity = 0; f'(0) = "
                          "wall_velocity; f'(inf) = 1; "
                          "displacement = integral(1 - f'); momentum = integral(f' (1 - f')); ";
  text += "shape_factor = displacement/momentum";
  return text +
         (flow.prandtl
              ? "; prandtl = 1; theta'' + prandtl a f theta' = 0; theta(0) = 1; theta(inf) = 0"
              : "");
}

std::string describe_typed(const Flow& flow) {
  const System& system = *flow.flow.system();
  std::string text = system.summary;
  const std::vector<Decimal> values = flow.parameters(system);
  for (std::size_t i = 0; i < values.size(); ++i)
    text += (i == 0 ? "; " : ", ") + system.parameters[i].name + " = " + values[i].text();
  if (flow.length) text += "; inf is at " + flow.length->text();
  return text + (flow.branch == Branch::reversed ? " (branch 2)" : "");
}

}  // namespace

TypedFlow TypedFlow::from_text(std::string_view text) {
  TypedFlow typed;
  typed.system_ = std::make_shared<const System>(System::parse(text));
  return typed;
}

TypedFlow::TypedFlow(std::string_view source) {
  const auto parse = [&](std::string_view text) { system_ = from_text(text).system_; };
  const bool is_text =
      source.find('=') != std::string_view::npos && source.find('(') != std::string_view::npos;
  std::error_code absent;
  if (is_text && source.find_first_of("'\n") != std::string_view::npos) {
    parse(source);
  } else if (source == "-" || (std::filesystem::exists(source, absent) &&
                               !std::filesystem::is_directory(source, absent))) {
    path_ = source;
    const std::string text = read_file(path_, System::kMaxBytes);
    concerning(path_, [&] { parse(text); });
  } else {
    parse(source.find_first_of("='") != std::string_view::npos ? source
                                                               : catalogue_entry(source).text);
  }
}

bool TypedFlow::operator==(const TypedFlow& other) const {
  return system_ && other.system_ ? system_->text == other.system_->text : system_ == other.system_;
}

std::shared_ptr<const System> Flow::system() const {
  return flow ? flow.system() : std::make_shared<const System>(System::parse(family_text(*this)));
}

std::vector<Decimal> Flow::parameters(const System& system) const {
  std::vector<Decimal> values;
  for (const System::Parameter& parameter : system.parameters) {
    const std::optional<std::string> option =
        flow ? std::nullopt : find_flow_option(parameter.name)->get(*this);
    values.push_back(option ? Decimal(*option) : parameter.value);
  }
  for (const auto& [name, value] : set) {
    if (const auto index = system.find_parameter(name)) values[*index] = value;
  }
  return values;
}

Flow Flow::with(const std::string& parameter, const Decimal& value) const {
  Flow changed = *this;
  const FlowOption* const option = find_flow_option(parameter);
  const bool is_own = flow && (flow.system()->find_parameter(parameter) || parameter != "length");
  if (is_own) {
    changed.set[parameter] = value;
  } else if (option != nullptr && option->range) {
    option->set(changed, value.text());
  } else {
    std::string names;
    for (const FlowOption& one : flow_options())
      names += one.range ? (names.empty() ? "" : ", ") + std::string(one.name) : "";
    throw InvalidInput(
        {"'", excerpt(parameter), "' is not one of the family's parameters, ", names});
  }
  changed.validate();
  return changed;
}

std::string_view name(Scaling scaling) {
  return scaling == Scaling::blasius ? "blasius" : "hartree";
}

std::string_view name(Branch branch) {
  return branch == Branch::attached ? "attached" : "reversed";
}

void require_valid_eta(double eta) {
  if (eta >= 0 && std::isfinite(eta)) return;
  throw InvalidInput("eta must be finite and not negative, but is " + shortest_text(eta));
}

bool Flow::is_flat_plate() const {
  return !flow && is_zero(m) && is_zero(beta) && is_zero(wall_velocity) && suction.value() == 0 &&
         !sakiadis && !length && branch == Branch::attached;
}

std::string Flow::describe() const {
  if (flow) return describe_typed(*this);
  const Equation<double> coefficients = equation();
  const std::string far = length ? length->text() : "inf";
  std::string text = "f'''" + term(coefficients.a, "f f''");
  text += sakiadis ? term(-coefficients.b, "f'^2") : term(coefficients.b, "(1 - f'^2)");
  text += " = 0, f(0) = " + suction.text();
  text += ", f'(0) = " + (sakiadis ? "1" : wall_velocity.value_or(Decimal()).text());
  text += ", f'(" + far + ") = " + (sakiadis ? "0" : "1");
  if (prandtl) {
    text += "; theta''" + term(prandtl->value() * coefficients.a, "f theta'");
    text += " = 0, theta(0) = 1, theta(" + far + ") = 0";
  }
  text += " (" + std::string(name(scaling_in_force())) + " scaling";
  return text + (branch == Branch::reversed ? ", reversed branch)" : ")");
}

}  // namespace blasius
