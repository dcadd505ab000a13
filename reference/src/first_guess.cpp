#include "first_guess.hpp"

#include <utility>

#include "blasius/flow/error.hpp"
#include "search.hpp"

namespace blasius::reference::detail {
namespace {

std::string why_none(const Flow& flow, const SearchResult& search) {
  const Equation<double> equation = flow.equation();
  if (search.has_attached) {
    return "found no reversed solution: one exists for beta from -0.19884 to 0, and for a wall "
           "velocity from -0.3541 to 0, where the solver reaches to -0.001 and -0.03";
  }
  const bool plain_wall = equation.wall_velocity == 0;
  if (plain_wall && equation.suction == 0 && equation.b < 0) {
    return flow.m ? "no solution: m must be above -0.090429 (beta = -0.19884), where the layer "
                    "separates"
                  : "no solution: beta must be above -0.19884, where the layer separates";
  }
  if (equation.wall_velocity < 0 && equation.suction == 0 && equation.b == 0) {
    return "no solution: the wall velocity must be above -0.35411";
  }
  const std::string least = rounded_text(search.least_suction, 5);
  if (plain_wall && equation.b == 0) {
    return "no solution: the suction must be above " + least + " in this scaling (blow-off)";
  }
  if (!std::isfinite(search.least_suction)) return "found no solution for " + flow.describe();
  return "found no solution: with this wedge and wall velocity the suction must be above " + least;
}

/// Carries a solution truncated at launch.eta to the equation's own length.
std::optional<Launch<double>> change_length(Equation<double> equation, Launch<double> launch) {
  const double goal = *equation.length;
  const Control control{.log2_tolerance = -40};
  const auto settle = [&](Launch<double>& trial) {
    equation.length = trial.eta;
    trial.jacobian.reset();
    return shoot_inward(equation, control, trial, 10).has_value();
  };
  // The determinant changes sign at a fold, so a change shows a jump to the other branch.
  const auto orientation = [](const Launch<double>& solved) {
    const auto& j = *solved.jacobian;
    return j[0] * j[3] > j[1] * j[2];
  };
  if (!settle(launch)) return std::nullopt;

  Launch<double> previous = launch;
  double stride = std::copysign(0.002, goal - launch.eta);  // In log L.
  for (int attempt = 0; attempt < 2000 && std::abs(stride) > 1e-6; ++attempt) {
    if (launch.eta == goal) return launch;
    Launch<double> trial = launch;
    const bool arrives = std::abs(std::log(goal / launch.eta)) <= std::abs(stride);
    trial.eta = arrives ? goal : launch.eta * std::exp(stride);
    if (previous.eta != launch.eta) {
      const double ahead = (trial.eta - launch.eta) / (launch.eta - previous.eta);
      trial.f += ahead * (launch.f - previous.f);
      trial.fpp *= std::pow(launch.fpp / previous.fpp, ahead);
    }
    if (settle(trial) && orientation(trial) == orientation(launch)) {
      previous = std::exchange(launch, trial);
      stride = std::clamp(2 * stride, -0.3, 0.3);
    } else {
      stride /= 3;
    }
  }
  return std::nullopt;
}

/// In a narrow enough gap the velocity is linear.
Launch<double> narrow_gap(const Equation<double>& equation) {
  const double rate =
      equation.a * std::abs(equation.suction) +
      std::sqrt((equation.a + std::abs(equation.b)) * (1 + std::abs(equation.wall_velocity)));
  const double gap = std::min(*equation.length, 0.1 / rate);
  return {gap, equation.suction + gap * (equation.wall_velocity + equation.e) / 2,
          (equation.e - equation.wall_velocity) / gap};
}

/// A narrow gap's solution continues past separation without a fold, but is then no longer
/// attached.
bool is_attached(const Equation<double>& equation, Launch<double> launch) {
  const auto solved = shoot_inward(equation, {.log2_tolerance = -40}, launch, 10);
  return solved && solved->wall_shear() * (equation.e - equation.wall_velocity) > 0;
}

}  // namespace

Launch<double> first_guess(const Flow& flow) {
  const Equation<double> equation = flow.equation();
  const SearchResult search = search_half_line(equation, flow.branch);
  if (!equation.length) {
    if (!search.launch) throw NoSolution(why_none(flow, search));
    return *search.launch;
  }
  if (search.launch && search.launch->eta < *equation.length) return *search.launch;

  std::optional<Launch<double>> launch;
  if (search.launch) launch = change_length(equation, *search.launch);
  if (!launch && flow.branch == Branch::attached) {
    launch = change_length(equation, narrow_gap(equation));
    if (launch && !is_attached(equation, *launch)) launch.reset();
  }
  if (launch) return *launch;
  throw NoSolution({"found no ", name(flow.branch), " solution with ",
                    Setting{"length", flow.length->text()},
                    (search.launch ? ": it does not continue from the half-line to that length"
                                   : "; on the half-line, " + why_none(flow, search))});
}

}  // namespace blasius::reference::detail
