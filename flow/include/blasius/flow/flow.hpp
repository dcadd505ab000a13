#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "blasius/flow/decimal.hpp"

namespace blasius {

/// blasius: a = (m + 1)/2, b = m. hartree: a = 1, b = beta.
enum class Scaling { blasius, hartree };

/// The first solution is the one that a narrow gap, or strong suction, leads to. The second lies
/// round a fold from it.
enum class Branch { attached, reversed };

std::string_view name(Scaling scaling);
std::string_view name(Branch branch);

/// f''' + a f f'' + b (e^2 - f'^2) = 0, f(0) = suction, f'(0) = wall_velocity, f'(length) = e.
template <class Real>
struct Equation {
  Real a, b, e;
  Real suction, wall_velocity;
  std::optional<Real> length;  ///< Absent on the half-line.
};

struct System;

/// Equations that a user typed. The default is none.
class TypedFlow {
 public:
  TypedFlow() = default;
  /// The equations themselves, the path of a file with them, or a name in the catalogue. Throws
  /// InvalidInput, with the line and column where there is one.
  TypedFlow(std::string_view source);
  TypedFlow(const std::string& source) : TypedFlow(std::string_view(source)) {}
  TypedFlow(const char* source) : TypedFlow(std::string_view(source)) {}

  /// The equations alone: no file is read, whatever the text.
  static TypedFlow from_text(std::string_view text);

  explicit operator bool() const { return system_ != nullptr; }
  [[nodiscard]] const std::shared_ptr<const System>& system() const { return system_; }
  /// The file that it was read from, if any.
  [[nodiscard]] const std::string& path() const { return path_; }
  bool operator==(const TypedFlow& other) const;

 private:
  std::shared_ptr<const System> system_;
  std::string path_;
};

/// What is solved: typed equations, or a member of the Blasius family, whose options are listed in
/// options.hpp. The default is Blasius's own flow.
struct Flow {
  TypedFlow flow{};                      ///< Of the options below, it takes `branch` and `length`.
  std::map<std::string, Decimal> set{};  ///< New values for its parameters.
  std::optional<Decimal> m{};            ///< A wedge with U ~ x^m; implies blasius scaling.
  std::optional<Decimal> beta{};         ///< The same as 2m/(m + 1); implies hartree scaling.
  std::optional<Scaling> scaling{};      ///< Overrides the implied scaling.
  Branch branch = Branch::attached;
  std::optional<Decimal> wall_velocity{};  ///< f'(0).
  Decimal suction{};                       ///< f(0); negative for blowing.
  bool sakiadis = false;                   ///< f'(0) = 1 and f'(infinity) = 0.
  std::optional<Decimal> length{};         ///< The far condition holds here, not at infinity.
  std::optional<Decimal> prandtl{};        ///< Adds theta'' + Pr a f theta' = 0.

  bool operator==(const Flow&) const = default;

  [[nodiscard]] Scaling scaling_in_force() const {
    return scaling.value_or(beta ? Scaling::hartree : Scaling::blasius);
  }
  /// True for Blasius's problem on the half-line, in either scaling.
  [[nodiscard]] bool is_flat_plate() const;
  /// Throws InvalidInput if options conflict or one is outside the supported range.
  void validate() const;
  /// The equation and its conditions on one line.
  [[nodiscard]] std::string describe() const;

  /// The typed equations, or the family's with its options as parameters of the same names.
  [[nodiscard]] std::shared_ptr<const System> system() const;
  /// The value in force of each of that system's parameters.
  [[nodiscard]] std::vector<Decimal> parameters(const System& system) const;
  /// With a parameter, or a numeric option, changed. Throws InvalidInput if there is none so named.
  [[nodiscard]] Flow with(const std::string& parameter, const Decimal& value) const;

  /// The family's coefficients in any real type; `convert` turns a Decimal into that type.
  template <class Convert>
  [[nodiscard]] auto equation(Convert convert) const {
    using Real = decltype(convert(suction));
    const Real one(1);
    const Real wedge = convert(m ? *m : beta.value_or(Decimal()));
    Equation<Real> result{one,
                          wedge,
                          Real(sakiadis ? 0 : 1),
                          convert(suction),
                          sakiadis ? one : convert(wall_velocity.value_or(Decimal())),
                          length ? std::optional<Real>(convert(*length)) : std::nullopt};
    if (scaling_in_force() == Scaling::blasius) {
      if (beta) result.b = wedge / (Real(2) - wedge);
      result.a = beta ? one / (Real(2) - wedge) : (wedge + one) / Real(2);
    } else if (m) {
      result.b = Real(2) * wedge / (wedge + one);
    }
    return result;
  }
  [[nodiscard]] Equation<double> equation() const {
    return equation([](const Decimal& number) { return number.value(); });
  }
};

}  // namespace blasius
