#pragma once

// The boundary layer on a solid wall under any edge velocity Ue(x), with x from the leading edge.
// With eta = y sqrt(Ue / (nu x)), u = Ue f' and m = x Ue' / Ue,
//
//   f''' + (m + 1)/2 f f'' + m (1 - f'^2) = x (f' f'_x - f'' f_x),
//   theta'' / Pr + (m + 1)/2 f theta'     = x (f' theta_x - theta' f_x).

#include <functional>
#include <optional>
#include <vector>

#include "blasius/flow/progress.hpp"
#include "blasius/flow/solution.hpp"

namespace blasius::reference {

struct MarchOptions {
  std::function<double(double x)> m;
  double to = 1;
  /// The layer starts here as the similarity solution of `starting_m`, by default m(from).
  double from = 0;
  std::optional<double> starting_m{};
  std::optional<double> prandtl{};  ///< Adds theta, for a wall at one temperature.
  double tolerance = 1e-8;          ///< From 1e-10 to 1e-3.
  Progress progress{};
};

/// The layer at one x.
class Section {
 public:
  State operator()(double eta) const;
  /// v sqrt(Ue x / nu) / Ue.
  [[nodiscard]] double v(double eta) const;
  /// Throws InvalidInput if there is no Prandtl number.
  [[nodiscard]] double theta(double eta) const;

  double m = 0;
  double fpp0 = 0;
  double displacement = 0, momentum = 0;  ///< In eta.
  std::optional<double> thetap0;
  double error_estimate = 0;  ///< Absolute, for each of those.

 private:
  friend class MarchedLayer;
  /// A Legendre series on [0, length], which goes on as a straight line.
  struct Series {
    std::vector<double> terms;
    double length = 0, far_slope = 0;
    double operator()(double eta) const;
  };
  Series f_, fp_, fpp_, x_f_x_, theta_;
};

class MarchedLayer {
 public:
  /// Marches until `to`, or separation. Throws InvalidInput for a bad option, NoSolution if there
  /// is no layer to start from, and NotConverged if it can go no further for another reason.
  explicit MarchedLayer(MarchOptions options);

  /// Throws InvalidInput outside [from, end()].
  [[nodiscard]] Section at(double x) const;
  /// `to`, or just short of separation.
  [[nodiscard]] double end() const;
  /// Where the wall shear falls to zero, if that is before `to`.
  [[nodiscard]] std::optional<double> separation() const { return fine_.separation; }

  /// The unknowns at each step of one march.
  struct March {
    std::size_t points;
    double length, thermal_length;
    std::vector<double> roots{};  ///< sqrt(x).
    std::vector<std::vector<double>> velocity{}, temperature{};
    std::optional<double> separation{};
  };

 private:
  [[nodiscard]] Section section(const March& march, double x) const;

  MarchOptions options_;
  March fine_, rough_;
};

}  // namespace blasius::reference
