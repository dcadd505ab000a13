#pragma once

#include <string_view>

#include "blasius/flow/progress.hpp"

namespace blasius::reference {

enum class Method {
  series,  ///< For the family, Blasius's power series, continued by re-expansion; else collocation.
  shooting,    ///< For the family, Runge-Kutta and extrapolation steppers of Boost.Odeint.
  collocation  ///< Piecewise Gauss collocation, for any flow.
};

std::string_view name(Method method);
/// The inverse of name(); throws InvalidInput on any other text.
Method parse_method(std::string_view text);

struct Options {
  Method method = Method::series;
  /// Trades accuracy for time in double precision: 1e-12 to 1e-3, or 0 for the last bit.
  double tolerance = 0;
  Progress progress{};
  /// If not, it gives up where the first attempt fails, which is quick and shows nothing.
  bool is_thorough = true;
};

}  // namespace blasius::reference
