// With U ~ x^m, eta = y sqrt(k U / (nu x)) and psi = U f y / eta, where k is 1 in blasius scaling
// and (m + 1)/2 in hartree scaling (Falkner and Skan, Phil. Mag. 12, 1931; Hartree, 1937).

#include "blasius/flow/units.hpp"

#include <cmath>

#include "blasius/flow/error.hpp"

namespace blasius {

Units::Units(const Flow& flow, const Station& station) : station_(station) {
  for (const double value : {station.velocity, station.viscosity, station.x}) {
    if (!(value >= 1e-100 && value <= 1e100)) {
      throw InvalidInput({"physical units need ", Setting{"U"}, ", ", Setting{"nu"}, " and ",
                          Setting{"x"}, ", each positive (1e-100 to 1e100)"});
    }
  }
  const Equation<double> equation = flow.equation();
  const double beta = equation.b / equation.a;
  if (beta >= 2) throw InvalidInput("physical units exist only for beta < 2");
  m_ = beta / (2 - beta);
  const double stretch = flow.scaling_in_force() == Scaling::hartree ? 1 / (2 - beta) : 1;
  eta_per_y_ = std::sqrt(stretch * reynolds()) / station.x;
}

// v = -d(psi)/dx, where psi = U f y/eta and U ~ x^m.
double Units::v(double eta, const State& state) const {
  return station_.velocity / (2 * eta_per_y_ * station_.x) *
         ((1 - m_) * eta * state.fp - (1 + m_) * state.f);
}

double Units::kinematic_wall_shear(double fpp0) const {
  return station_.viscosity * station_.velocity * eta_per_y_ * fpp0;
}

double Units::skin_friction(double fpp0) const {
  return 2 * kinematic_wall_shear(fpp0) / (station_.velocity * station_.velocity);
}

double Units::reynolds() const { return station_.velocity * station_.x / station_.viscosity; }

}  // namespace blasius
