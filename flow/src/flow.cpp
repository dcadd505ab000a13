#include "blasius/flow/flow.hpp"

#include <cmath>

#include "blasius/flow/error.hpp"
#include "blasius/flow/solution.hpp"

namespace blasius {
namespace {

bool is_zero(const std::optional<Decimal>& number) { return !number || number->value() == 0; }

std::string term(double coefficient, const char* factor) {
  if (coefficient == 0) return "";
  const std::string size = rounded_text(std::abs(coefficient), 15);
  return (coefficient < 0 ? " - " : " + ") + (size == "1" ? "" : size + " ") + factor;
}

}  // namespace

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
  return is_zero(m) && is_zero(beta) && is_zero(wall_velocity) && suction.value() == 0 &&
         !sakiadis && !length && branch == Branch::attached;
}

std::string Flow::describe() const {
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
