#pragma once

#include <functional>

namespace blasius {

/// f, f' and f'' at one value of eta.
struct State {
  double f = 0;
  double fp = 0;
  double fpp = 0;
};

/// Anything that gives f, f', f'' at eta: a reference profile, a network, a user's lambda.
using Solution = std::function<State(double eta)>;

/// Throws InvalidInput unless eta is finite and not negative.
void require_valid_eta(double eta);

}  // namespace blasius
