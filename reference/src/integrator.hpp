#pragma once

// Marches along the equation, by either method.

#include <cstdint>

#include "blasius/reference/options.hpp"
#include "odeint.hpp"
#include "taylor.hpp"

namespace blasius::reference::detail {

struct Control {
  Method method = Method::series;
  double log2_tolerance = -53;
  /// True keeps f'' relatively accurate in the tail. False is enough for the constants and cheaper.
  bool resolve_tail = true;
  Progress progress{};
  /// Bits of relative accuracy that a resolved tail may lose. Safe only when marching outwards.
  double tail_slack = 0;
  bool is_thorough = true;  ///< As in Options.
};

template <class Real>
Real tolerance_of(const Control& control) {
  return ldexp(Real(1), static_cast<int>(std::floor(control.log2_tolerance)));
}

/// Each step is prepare() and then advance(). With Method::shooting the series sets only the
/// length of the step, and Odeint computes the state.
template <class Real>
class Integrator {
 public:
  Integrator(const Equation<Real>& equation, const Control& control)
      : equation_(equation),
        control_(control),
        a_(approx(equation.a)),
        base_rate_(std::sqrt(a_ + 2 * std::abs(approx(equation.b)))) {}

  /// Expands about `point` and returns the longest step that keeps the tolerance.
  double prepare(const Point<Real>& point) {
    const double size = magnitude(shear_scale(point));
    const double slack = control_.resolve_tail ? control_.tail_slack : 1e9;
    const double floor = control_.log2_tolerance + size + std::clamp(-size, 0.0, slack);
    // Without a limit, a uniform stream would be crossed in one step.
    double limit = 16 / base_rate_;
    if constexpr (kIsHardware<Real>) {
      series_.expand(equation_, point);
    } else {
      // The step must be bounded in advance to know which bits of a term can matter.
      limit = last_reach_ > 0 ? std::min(limit, 1.2 * last_reach_) : 0.5 / base_rate_;
      const double bits = std::min(size - floor, -control_.log2_tolerance);
      series_.set_order(static_cast<int>(std::max(0.35 * bits, 12.0)));
      series_.expand(equation_, point, {floor - 4, std::log2(limit)});
    }
    if (control_.method == Method::series) ++evaluations_;
    last_reach_ = std::min(limit, reach(series_.fpp, floor));
    return last_reach_;
  }

  /// The state at a distance from the origin of `series`, no further than its reach.
  Point<Real> advance(const Expansion<Real>& series, const Real& step) {
    if (control_.method == Method::series) return series.at(step);
    const Point<Real> start = series.origin();
    const Real scale = shear_scale(start);
    if (scale == Real(0)) return {start.f + series.fp[0] * step, start.g, start.fpp};
    // Fehlberg's pair estimates the error of order 7 but advances at order 8.
    const Real tolerance = tolerance_of<Real>(control_) * Real(kIsHardware<Real> ? 8 : 1);
    const Real absolute = tolerance * (control_.resolve_tail ? scale : std::max(scale, Real(1)));
    return odeint_advance(equation_, start, step, tolerance, absolute, evaluations_);
  }
  Point<Real> advance(const Real& step) { return advance(series_, step); }

  [[nodiscard]] const Expansion<Real>& series() const { return series_; }
  /// Expansions for Method::series, right-hand sides for Method::shooting.
  [[nodiscard]] std::int64_t evaluations() const { return evaluations_; }

 private:
  /// The size of f'' near the point: not zero where f'' merely changes sign.
  [[nodiscard]] Real shear_scale(const Point<Real>& point) const {
    if (equation_.b == Real(0)) return abs(point.fpp);
    const double rate = base_rate_ + a_ * std::abs(approx(point.f));
    return std::max(abs(point.fpp), abs(third_derivative(equation_, point)) / Real(rate));
  }

  const Equation<Real>& equation_;
  const Control& control_;
  double a_, base_rate_;
  double last_reach_ = 0;
  std::int64_t evaluations_ = 0;
  Expansion<Real> series_{};
};

}  // namespace blasius::reference::detail
