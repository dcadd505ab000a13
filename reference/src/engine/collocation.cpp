// Piecewise Gauss collocation (de Boor and Swartz, SIAM J. Numer. Anal. 10, 1973), solved by
// Newton's method with Deuflhard's natural monotonicity test for the damping (Newton Methods for
// Nonlinear Problems, 2004). The residual is in the working type and the factorisation in double,
// so each step in a wider type gains about twelve digits.

#include "collocation.hpp"

#include <limits>
#include <utility>

namespace blasius::reference::engine {
namespace {

/// A step that leaves less than this share of itself is followed by another on the same factors.
constexpr double kGoodContraction = 0.03;
/// Steps that no longer shrink are rounding if they are within this many units of it.
constexpr double kWorstConditioning = 1e9;
/// The polynomials' last terms are themselves noise below this many units of rounding.
constexpr double kTailNoise = 16;
/// Newton's own error, and the polynomials', are kept this far below the tolerance, so that neither
/// is taken for a movement of the far field.
constexpr double kMargin = 0.25;
constexpr int kMostPasses = 60;
constexpr std::size_t kMostPieces = 4;
/// Bounds the factors' memory at about 400 MB, and in a wider type the values' too.
constexpr std::size_t kMostEntries = 50'000'000;
constexpr std::size_t kMostElements = 600;
/// The domain grows by at least the first, which must be enough to move a wrong far field.
constexpr double kLeastGrowth = 1.25, kMostGrowth = 4;
/// Each new element is at most this much wider than the one before it.
constexpr double kWidening = 2;
/// A tail that has not settled within this many times the first domain is taken not to.
constexpr double kFarthest = 1e9;
/// A far condition that moves the wall's state by more than this times itself barely holds the
/// solution.
constexpr double kLooseHold = 100;
/// An element follows exp(-rate eta) closely while rate times its width is this share of its order.
constexpr double kWidestByOrder = 0.2;
/// A tail is algebraic if it falls by a power of the length between these, and is followed until it
/// is this faint.
constexpr double kLeastPower = 0.5, kMostPower = 8, kFaintTail = 1e-3;

template <class Real>
double unit_roundoff() {
  if constexpr (kIsHardware<Real>) {
    return std::numeric_limits<Real>::epsilon();
  } else {
    return std::exp2(-static_cast<double>(detail::PrecisionScope::bits()));
  }
}

template <class Real>
bool narrow_into(const std::vector<Real>& values, std::vector<double>& out) {
  out.resize(values.size());
  std::transform(values.begin(), values.end(), out.begin(), approx<Real>);
  std::size_t bad = 0;
  for (const double value : out)
    bad += std::abs(value) <= std::numeric_limits<double>::max() ? 0 : 1;
  return bad == 0;
}

}  // namespace

std::size_t order_for(double tolerance) {
  // Measured: fewer points need many more elements, and more make the cubic cost of each show.
  const double digits = -std::log10(tolerance);
  return 4 * static_cast<std::size_t>(std::clamp(std::round((0.62 * digits + 5) / 4), 2.0, 20.0));
}

template <class Real>
bool Collocation<Real>::find_residual(Iterate<Real>& x, Residual& residual) {
  ++evaluations;
  integrate_down(model_, x);
  values_.run(x);
  const auto rule = rule_of<Real>(x.order);
  const std::size_t n = model_.states();
  residual.jumps.resize(x.elements() * n);
  for (std::size_t e = 0; e < x.elements(); ++e) {
    const Real width = x.mesh[e + 1] - x.mesh[e];
    for (std::size_t i = 0; i < n; ++i) {
      const Real rise =
          width * dot(rule->weights.data(), x.at(model_.slot_of_state[i] + 1, e), x.order);
      residual.jumps[e * n + i] = approx((x.states[e * n + i] - x.states[(e + 1) * n + i]) + rise);
    }
  }
  return narrow_into(values_.inside, residual.equations) &&
         narrow_into(values_.at_wall, residual.wall) && narrow_into(values_.at_far, residual.far);
}

template <class Real>
bool Collocation<Real>::factorise(Iterate<Real>& x, const std::vector<double>* direction) {
  report_progress(progress_, "solving", 0);
  const std::size_t kept = std::exchange(elements_to_keep_, 0);
  scales_ = scales_of(model_, x);
  if constexpr (std::same_as<Real, double>) {
    if (!jacobian_.factorise(x, scales_, kept)) return false;
  } else {
    if (!jacobian_.factorise(x.template as<double>(), scales_, kept)) return false;
  }
  if (direction == nullptr) return true;

  // A central difference, whose error is least at about the cube root of the rounding.
  double step = HUGE_VAL;
  for (std::size_t i = 0; i < direction->size(); ++i) {
    const double size = std::abs(approx(x.parameters[i]));
    if ((*direction)[i] != 0)
      step = std::min(step, 1e-5 * std::max(size, 1e-2) / std::abs((*direction)[i]));
  }
  const std::vector<Real> parameters = x.parameters;
  Residual slope{std::vector<double>(model_.unknowns() * x.points()),
                 std::vector<double>(x.elements() * model_.states()),
                 std::vector<double>(model_.wall.rows), std::vector<double>(model_.far.rows)};
  for (const double side : {-step, step}) {
    for (std::size_t i = 0; i < parameters.size(); ++i)
      x.parameters[i] = parameters[i] + Real(side * (*direction)[i]);
    values_.run(x);
    const auto add = [&](const std::vector<Real>& values, std::vector<double>& sums) {
      for (std::size_t i = 0; i < values.size(); ++i) sums[i] += approx(values[i]) / (2 * side);
    };
    add(values_.inside, slope.equations);
    add(values_.at_wall, slope.wall);
    add(values_.at_far, slope.far);
  }
  x.parameters = parameters;
  jacobian_.solve(slope, by_lambda_);
  by_lambda_.lambda = 1;
  return true;
}

// With a plane, Keller's bordering: the step at fixed lambda, plus as much of the tangent as keeps
// to it.
template <class Real>
void Collocation<Real>::find_step(const Residual& residual, const Plane* plane,
                                  Correction& change) {
  jacobian_.solve(residual, change);
  if (plane != nullptr)
    change.add(-plane->across(change.states, 0) / plane->across(by_lambda_.states, 1), by_lambda_);
}

template <class Real>
double Collocation<Real>::size_of(const Iterate<Real>& x, const Correction& change) const {
  const std::size_t n = model_.states();
  const std::size_t p = x.order;
  const auto rule = rule_of<double>(p);
  double size = 0;
  double sum = change.lambda;  // Keeps any NaN, which a maximum drops.
  for (std::size_t i = 0; i < n; ++i) {
    double largest = 0;
    for (std::size_t e = 0; e <= x.elements(); ++e) {
      largest = std::max(largest, std::abs(change.states[e * n + i]));
      sum += change.states[e * n + i];
    }
    size = std::max(size, largest / scales_[model_.slot_of_state[i]]);
  }
  // And halfway through each element, where the conditions cannot pin the state.
  for (std::size_t e = 0; e < x.elements(); ++e) {
    for (std::size_t u = 0; u < model_.unknowns(); ++u) {
      const double rise = x.width(e) * dot(rule->weights.data(),
                                           &change.highest[(e * model_.unknowns() + u) * p], p / 2);
      size = std::max(size, std::abs(rise) / scales_[model_.highest_slot(u) - 1]);
    }
  }
  return std::isfinite(sum) ? size : HUGE_VAL;
}

template <class Real>
void Collocation<Real>::move(Iterate<Real>& x, const Correction& change, double amount,
                             const Plane* plane) const {
  for (std::size_t i = 0; i < x.states.size(); ++i) x.states[i] += Real(amount * change.states[i]);
  const double* step = change.highest.data();
  for (std::size_t e = 0; e < x.elements(); ++e) {
    for (std::size_t u = 0; u < model_.unknowns(); ++u, step += x.order) {
      Real* const highest = x.at(model_.highest_slot(u), e);
      for (std::size_t i = 0; i < x.order; ++i) highest[i] += Real(amount * step[i]);
    }
  }
  if (plane == nullptr) return;
  x.lambda += amount * change.lambda;
  for (std::size_t i = 0; i < x.parameters.size(); ++i)
    x.parameters[i] += Real(amount * change.lambda * plane->direction[i]);
}

template <class Real>
bool Collocation<Real>::newton(Iterate<Real>& x, double tolerance, Effort effort,
                               const Plane* plane) {
  steps_taken = 0;
  if (!find_residual(x, residual_)) return fail(Failure::newton);
  const double noise = kWorstConditioning * unit_roundoff<Real>();
  // Beyond double, steps on old factors are nearly as dear as the first, so those must be nearly
  // exact.
  const double good_contraction = kIsHardware<Real> ? kGoodContraction : 1e-7;
  const int most_steps = effort.steps + static_cast<int>(-std::log10(tolerance) / 2);
  const auto finish = [&](const Correction& last, double error) {
    move(x, last, 1, plane);
    const int side = plane != nullptr ? 0 : jacobian_.orientation();
    if (side * std::exchange(x.orientation, side) < 0) return fail(Failure::newton);
    if (error > tolerance * kMargin || size_of(x, last) > tolerance * kMargin)
      integrate_down(model_, x);
    accuracy.rounding = error;
    return true;
  };
  bool needs_factors = true;
  for (int steps = 0; steps < most_steps; ++steps) {
    const bool is_fresh = needs_factors;
    if (is_fresh) {
      if (++steps_taken > effort.steps ||
          !factorise(x, plane != nullptr ? &plane->direction : nullptr))
        break;
      find_step(residual_, plane, step_);
    }
    const double size = size_of(x, step_);
    if (size <= tolerance) return finish(step_, size);
    if (std::isinf(size)) break;
    double damping = 1;
    double next_size = HUGE_VAL;
    for (; damping >= (is_fresh ? effort.least_damping : 1); damping /= 2) {
      trial_ = x;
      move(trial_, step_, damping, plane);
      if (!find_residual(trial_, residual_)) continue;
      find_step(residual_, plane, next_step_);
      next_size = size_of(x, next_step_);
      if (next_size <= (1 - damping / 4) * size) break;
      if (size < noise && is_fresh) return finish(step_, std::max(size, next_size));
    }
    if (damping < (is_fresh ? effort.least_damping : 1)) {
      if (is_fresh) break;
      find_residual(x, residual_);
      needs_factors = true;
      continue;
    }
    std::swap(x, trial_);
    std::swap(step_, next_step_);
    const double contraction = next_size / size;
    // What the next step leaves is less again by about twice this contraction, or is rounding.
    if (damping == 1 && contraction < 0.1 &&
        (next_size <= tolerance || (next_size * 2 * contraction <= tolerance && tolerance > noise)))
      return finish(step_, next_size <= tolerance ? next_size : next_size * 2 * contraction);
    needs_factors = damping < 1 || (contraction > good_contraction &&
                                    (kIsHardware<Real> || size > 1e-14 || contraction > 0.1));
  }
  return fail(Failure::newton);
}

template <class Real>
bool Collocation<Real>::refine(Iterate<Real>& x, double tolerance, const Plane* plane) {
  const double wanted = std::max(tolerance, kTailNoise * unit_roundoff<Real>());
  for (int pass = 0; pass < kMostPasses; ++pass) {
    const std::vector<double> tails = tails_of(model_, x, scales_);
    accuracy.resolution = *std::max_element(tails.begin(), tails.end());
    if (accuracy.resolution <= std::max(wanted, accuracy.rounding)) return true;
    // An element that is far from resolved spoils the others, so it is dealt with first.
    const double threshold =
        std::max(wanted, accuracy.resolution > 1e-3 ? 1e-2 * accuracy.resolution : 0);
    std::vector<Real> mesh{x.mesh[0]};
    for (std::size_t e = 0; e < x.elements(); ++e) {
      const double excess = std::pow(2 * tails[e] / wanted, 1 / static_cast<double>(x.order));
      const std::size_t pieces =
          tails[e] <= threshold
              ? 1
              : std::min(static_cast<std::size_t>(std::ceil(std::min(excess, 99.0))), kMostPieces);
      for (std::size_t k = 1; k < pieces; ++k)
        mesh.push_back(Real(approx(x.mesh[e]) +
                            x.width(e) * static_cast<double>(k) / static_cast<double>(pieces)));
      mesh.push_back(x.mesh[e + 1]);
    }
    const std::size_t block = model_.unknowns() * x.order;
    if (mesh.size() > kMostElements || mesh.size() * block * block > kMostEntries) break;
    x = remeshed(model_, x, std::move(mesh), x.order);
    if (!newton(x, tolerance, kNearby, plane)) return false;
  }
  return fail(Failure::resolution);
}

template <class Real>
Iterate<Real> Collocation<Real>::extended(const Iterate<Real>& x, const Real& length) const {
  const double gap = approx(length) - x.length();
  std::vector<double> reached{0};
  for (double width = std::max(x.width(x.elements() - 1), gap / 16);
       reached.back() < gap / kLeastGrowth;)
    reached.push_back(reached.back() + (width = std::min(kWidening * width, x.decay.widest)));
  std::vector<Real> mesh = x.mesh;
  for (std::size_t i = 1; i + 1 < reached.size(); ++i)
    mesh.push_back(Real(x.length() + gap * reached[i] / reached.back()));
  mesh.push_back(length);
  return remeshed(model_, x, std::move(mesh), x.order);
}

template <class Real>
void Collocation<Real>::anticipate(Iterate<Real>& x, double tolerance) const {
  const double needed = std::min(x.decay.length_for(tolerance), kMostGrowth * x.length());
  if (is_half_line_ && needed > kLeastGrowth * x.length()) x = extended(x, Real(needed));
}

template <class Real>
std::optional<double> Collocation<Real>::lengthen(Iterate<Real>& x, const Real& length,
                                                  double tolerance, const Plane* plane) {
  Iterate<Real> longer = extended(x, length);
  if (!newton(longer, tolerance, kNearby, plane)) return std::nullopt;
  const double change = distance(x.states, longer);
  double tail = 0;
  for (const auto [row, slot] : model_.far.entries) {
    const std::size_t i = x.elements() * model_.states() + model_.slots[slot].state;
    tail = std::max(tail, std::abs(approx(longer.states[i] - x.states[i])) / scales_[slot]);
  }
  longer.decay.observe(x.length(), change, tail);
  x = std::move(longer);
  return change;
}

template <class Real>
double Collocation<Real>::distance(std::span<const Real> from, const Iterate<Real>& to) const {
  double largest = 0;
  for (std::size_t i = 0; i < from.size(); ++i)
    largest = std::max(largest, std::abs(approx(to.states[i] - from[i])) /
                                    scales_[model_.slot_of_state[i % model_.states()]]);
  return largest;
}

// An algebraic tail never meets its condition at a finite length. But where the other solution
// grows quickly, as on an unsteady sheet, the misfit stays in a thin layer at the far end.
template <class Real>
bool Collocation<Real>::has_settled_before_tail(const Iterate<Real>& shorter, Iterate<Real>& x,
                                                double tolerance) {
  if (x.decay.power < kLeastPower || x.decay.power > kMostPower) return false;
  const auto change_to = [&](std::size_t node) {
    return distance({shorter.states.data(), (node + 1) * model_.states()}, x);
  };
  std::size_t node = shorter.elements();
  while (node > 0 && change_to(node) > tolerance) --node;
  if (approx(x.mesh[node]) < shorter.length() / 2) return false;
  x.decay.rate = 0;
  if (x.decay.tail > kFaintTail) return false;
  accuracy.far_field = change_to(node);
  accuracy.reach = approx(x.mesh[node]);
  return true;
}

template <class Real>
double Collocation<Real>::far_hold() {
  for (auto* part : {&residual_.equations, &residual_.jumps, &residual_.wall})
    std::fill(part->begin(), part->end(), 0);
  for (const auto [row, slot] : model_.far.entries) residual_.far[row] = scales_[slot];
  jacobian_.solve(residual_, step_);
  double hold = 0;
  for (std::size_t i = 0; i < model_.states(); ++i)
    hold = std::max(hold, std::abs(step_.states[i]) / scales_[model_.slot_of_state[i]]);
  return hold;
}

// Where every solution decays, the far condition picks one by a tail that is below the tolerance,
// and so is not resolved. A longer domain then moves nothing, but a finer mesh does.
template <class Real>
bool Collocation<Real>::confirm_far_field(Iterate<Real>& x, double tolerance) {
  const double hold = far_hold();
  if (hold <= kLooseHold) return true;
  // Wide elements tell apart only rates of decay that differ well.
  if (std::isinf(x.decay.widest) &&
      !(hold < std::max(1 / unit_roundoff<double>(), std::pow(tolerance, -1.5))))
    return fail(Failure::continuum);

  const Iterate<Real> longer = extended(x, Real(kLeastGrowth * x.length()));
  std::vector<Real> mesh{longer.mesh[0]};
  for (std::size_t e = 0; e < longer.elements(); ++e) {
    mesh.push_back(Real(approx(longer.mesh[e]) + longer.width(e) / 2));
    mesh.push_back(longer.mesh[e + 1]);
  }
  Iterate<Real> finer = remeshed(model_, longer, std::move(mesh), x.order);
  const Accuracy before = accuracy;
  if (!newton(finer, kMargin * tolerance)) return fail(Failure::continuum);
  const double change = distance({x.states.data(), model_.states()}, finer);
  accuracy = {before.resolution, std::max(before.far_field, change),
              std::max(before.rounding, accuracy.rounding), before.reach, true};
  return change < std::min(1e-3, std::cbrt(tolerance)) || fail(Failure::continuum);
}

template <class Real>
bool Collocation<Real>::converge(Iterate<Real>& x, double tolerance, const Plane* plane,
                                 bool keep_short) {
  if (plane != nullptr || !is_half_line_ || !std::isinf(x.decay.widest))
    return settle(x, tolerance, plane, keep_short);
  Iterate<Real> start = x;
  if (settle(x, tolerance, plane, keep_short)) return true;
  // Again, with elements narrow enough to keep the rates of decay in their order. The slowest shows
  // in how loosely the far condition holds.
  const Failure cause = failure;
  const Accuracy reached = accuracy;
  const double hold = newton(start, tolerance) ? far_hold() : 0;
  if (hold > kLooseHold && std::isfinite(hold)) {
    start.decay.widest =
        kWidestByOrder * static_cast<double>(start.order) * start.length() / std::log(hold);
    x = std::move(start);
    if (settle(x, tolerance, plane, keep_short)) return true;
  }
  accuracy = reached;
  return fail(cause);
}

template <class Real>
bool Collocation<Real>::settle(Iterate<Real>& x, double tolerance, const Plane* plane,
                               bool keep_short) {
  const double inner = kMargin * tolerance;
  accuracy = {};
  if (!newton(x, inner, kNearby, plane) || !refine(x, inner, plane)) return false;
  if (!is_half_line_) return true;
  const double farthest = kFarthest * x.length();
  double growth = kLeastGrowth;
  double earlier_change = 0;
  int stalls = 0;
  for (int pass = 0; pass < kMostPasses && x.length() < farthest && stalls < 4; ++pass) {
    const double length = x.length();
    const double rounding = accuracy.rounding;
    const std::optional<Iterate<Real>> shorter =
        keep_short || x.decay.power < kMostPower ? std::optional(x) : std::nullopt;
    accuracy.reach = 0;
    elements_to_keep_ =
        growth == kLeastGrowth && steps_taken == 1 && plane == nullptr ? x.elements() : 0;
    if (growth * length > static_cast<double>(kMostElements) * x.decay.widest) break;
    const std::optional<double> change = lengthen(x, Real(growth * length), inner, plane);
    if (!change && growth <= kLeastGrowth) return fail(Failure::far_field);
    if (!change) {
      growth = std::max(std::sqrt(growth), kLeastGrowth);
      steps_taken = 0;
      continue;
    }
    accuracy.far_field = *change;
    const double still = std::max(tolerance, 4 * (rounding + accuracy.rounding));
    const bool has_stopped =
        *change <= still || (shorter && has_settled_before_tail(*shorter, x, still));
    if (has_stopped && keep_short) {
      x = shorter.value();
      return true;
    }
    const std::size_t elements = x.elements();
    if (!refine(x, inner, plane)) return false;
    // A change on elements that then had to be split shows nothing, unless they were not far off.
    if (has_stopped && (x.elements() == elements || accuracy.reach > 0 ||
                        earlier_change <= tolerance * (pass > 0 ? 1 : -1)))
      return plane != nullptr || confirm_far_field(x, tolerance);
    const double needed = x.decay.length_for(inner);
    growth = has_stopped
                 ? kLeastGrowth
                 : std::clamp(needed > 0 ? needed / x.length() : 2, kLeastGrowth, kMostGrowth);
    stalls = pass > 0 && *change > 0.9 * earlier_change ? stalls + 1 : 0;
    earlier_change = *change;
  }
  return fail(Failure::far_field);
}

template <class Real>
std::optional<Correction> Collocation<Real>::tangent(Iterate<Real>& x,
                                                     const std::vector<double>& direction) {
  if (!factorise(x, &direction) || !std::isfinite(size_of(x, by_lambda_))) return std::nullopt;
  x.orientation = jacobian_.orientation();
  return by_lambda_;
}

template class Collocation<double>;
template class Collocation<long double>;
template class Collocation<BigFloat>;

}  // namespace blasius::reference::engine
