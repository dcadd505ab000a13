#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "blasius/flow/decimal.hpp"
#include "blasius/flow/error.hpp"

namespace blasius::reference {

/// Numbers by name. One that a flow does not define, such as an integral that diverges, is absent.
template <class Number>
using Named = std::vector<std::pair<std::string, std::optional<Number>>>;

/// Zero to as many places as a bound on its size allows, such as 0e-16.
inline std::string zero_within(double bound) {
  return "0e" +
         std::to_string(static_cast<int>(std::ceil(std::log10(std::max(2 * bound, 1e-307)))));
}

/// The family's. Integrals run over the flow's domain. A constant that a flow does not define is
/// absent.
template <class Number>
struct BasicConstants {
  Number fpp0{};                         ///< f''(0).
  Number displacement{};                 ///< The integral of 1 - f'; of f' in Sakiadis flow.
  Number momentum{};                     ///< The integral of f' (1 - f'); of f'^2 in Sakiadis flow.
  std::optional<Number> shape_factor{};  ///< displacement / momentum.
  std::optional<Number> eta99{};         ///< The last eta where f' is 0.01 from its far value.
  std::optional<Number> thetap0{};       ///< theta'(0), with a Prandtl number.

  /// Each constant under its name, in the order above.
  [[nodiscard]] std::vector<std::pair<std::string_view, std::optional<Number>>> named() const {
    return {{"fpp0", fpp0},         {"displacement", displacement},
            {"momentum", momentum}, {"shape_factor", shape_factor},
            {"eta99", eta99},       {"thetap0", thetap0}};
  }

  /// Those that the flow has a place for.
  [[nodiscard]] Named<Number> listed() const {
    Named<Number> all;
    for (const auto& [name, number] : named()) {
      if (number || name != "thetap0") all.emplace_back(name, number);
    }
    return all;
  }
  /// The inverse of listed(). Throws InvalidInput for a typed flow that lacks one of the first
  /// three.
  static BasicConstants from(const Named<Number>& all) {
    const auto find = [&](std::string_view name) {
      const auto found =
          std::find_if(all.begin(), all.end(), [&](const auto& one) { return one.first == name; });
      return found == all.end() ? std::nullopt : found->second;
    };
    const auto need = [&](std::string_view name) {
      if (!find(name))
        throw InvalidInput({"the flow has no ", name, ": ask for its constants by name"});
      return find(name).value();
    };
    return {need("fpp0"),         need("displacement"), need("momentum"),
            find("shape_factor"), find("eta99"),        find("thetap0")};
  }

  /// Applies convert(member of this, member of other) to each constant that both define.
  template <class Convert>
  [[nodiscard]] auto combine(const BasicConstants& other, Convert convert) const {
    using Result = decltype(convert(fpp0, fpp0));
    const auto both = [&](const std::optional<Number>& x, const std::optional<Number>& y) {
      return x && y ? std::optional<Result>(convert(*x, *y)) : std::nullopt;
    };
    return BasicConstants<Result>{
        convert(fpp0, other.fpp0),         convert(displacement, other.displacement),
        convert(momentum, other.momentum), both(shape_factor, other.shape_factor),
        both(eta99, other.eta99),          both(thetap0, other.thetap0)};
  }
};

/// A value and an estimate of its absolute error that errs on the large side.
struct Estimate {
  double value = 0;
  double error = 0;

  /// It reads back exactly. A zero that is not exact shows its places.
  [[nodiscard]] std::string text() const {
    return value == 0 && error > 0 ? zero_within(error) : shortest_text(value);
  }
};

/// A correctly rounded value, and the estimated absolute error of the number that was rounded.
/// Both are text because they can lie outside the range of a double.
struct Digits {
  std::string value;
  std::string error;
};

using Constants = BasicConstants<Estimate>;
using PreciseConstants = BasicConstants<Digits>;

}  // namespace blasius::reference
