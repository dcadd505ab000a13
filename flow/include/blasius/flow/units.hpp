#pragma once

#include "blasius/flow/flow.hpp"
#include "blasius/flow/solution.hpp"

namespace blasius {

/// A place along the wall, in any consistent units.
struct Station {
  double velocity = 0;   ///< U at this x: the free stream's, or the wall's in Sakiadis flow.
  double viscosity = 0;  ///< Kinematic.
  double x = 0;          ///< Distance from the leading edge.
};

/// Converts between similarity variables and physical ones at a station.
class Units {
 public:
  /// Throws InvalidInput unless U, nu and x are positive and beta < 2.
  Units(const Flow& flow, const Station& station);

  [[nodiscard]] double eta(double y) const { return y * eta_per_y_; }
  /// The height or thickness that a similarity length stands for.
  [[nodiscard]] double y(double eta) const { return eta / eta_per_y_; }
  [[nodiscard]] double u(const State& state) const { return station_.velocity * state.fp; }
  [[nodiscard]] double v(double eta, const State& state) const;
  /// Wall shear stress over density.
  [[nodiscard]] double kinematic_wall_shear(double fpp0) const;
  /// C_f = wall shear stress / (rho U^2 / 2).
  [[nodiscard]] double skin_friction(double fpp0) const;
  [[nodiscard]] double reynolds() const;

 private:
  Station station_;
  double m_;
  double eta_per_y_;
};

}  // namespace blasius
