#include "solver.hpp"

#include "blasius/flow/error.hpp"
#include "first_guess.hpp"
#include "toepfer.hpp"

namespace blasius::reference::detail {
namespace {

constexpr int kMaxIterations = 40;

/// A wall that moves with the stream leaves it uniform.
template <class Real>
Trajectory<Real> uniform_stream(const Equation<Real>& equation, const Control& control) {
  const Real end = equation.length.value_or(abs(equation.suction) + Real(8) / sqrt(equation.a));
  Integrator<Real> integrator(equation, control);
  integrator.prepare({equation.suction, Real(0), Real(0)});
  return {equation,
          control,
          {{Real(0), end, Real(0), approx(end), integrator.series()}},
          integrator.series().at(end)};
}

/// Moves a far-field launch out to where g is below 2^log2_deviation, or to the flow's length.
template <class Real>
Launch<Real> extend(const Equation<Real>& equation, const Launch<double>& guess,
                    double log2_deviation) {
  if (equation.length && guess.eta >= approx(*equation.length)) {
    return {*equation.length, Real(guess.f), Real(guess.fpp)};
  }
  const double a = approx(equation.a);
  const double wall_g = std::min(std::abs(approx(equation.wall_velocity - equation.e)), 1.0);
  const auto where = [&](double log2_g) {
    const double folds = std::max(
        0.0, std::log(std::abs(guess.fpp) / (a * guess.f * wall_g)) - log2_g * std::log(2));
    return guess.eta + (equation.e == Real(0)
                            ? (folds + std::log(1 + 1 / (a * guess.f * guess.f))) / (a * guess.f)
                            : std::sqrt(guess.f * guess.f + 2 * folds / a) - guess.f);
  };
  // Truncation disturbs the tail at eta by g(L) / g(eta), so only a length where g is below the
  // square of the deviation can be left to the far field.
  const bool closed = equation.length && approx(*equation.length) <= where(2.2 * log2_deviation);
  const Real eta = closed ? *equation.length : Real(where(log2_deviation));

  const FarField<Real> far(equation, Real(guess.eta), {Real(guess.f), Real(0), Real(guess.fpp)},
                           -30);
  Launch<Real> launch{eta, far.stream(eta), far.shear(eta)};
  if (closed) {
    // The slow solution that brings g to zero grows at about 2b / rate.
    const Real rate = decay_at(equation, launch.f, -30).rate;
    launch.fpp *= Real(1) + Real(2) * equation.b * equation.e / (rate * rate);
  }
  return launch;
}

/// Newton's early steps and its Jacobian are several times cheaper in double.
Launch<long double> presolve(const Flow& flow, const Launch<long double>& launch) {
  Launch<double> rough{approx(launch.eta), approx(launch.f), approx(launch.fpp)};
  if (!shoot_inward(flow.equation(), {.log2_tolerance = -50}, rough, kMaxIterations)) return launch;
  const auto& j = *rough.jacobian;
  return {launch.eta, rough.f, rough.fpp, {{j[0], j[1], j[2], j[3]}}};
}

}  // namespace

template <class Real>
Trajectory<Real> solve_trajectory(const Flow& flow, const Control& control) {
  const Equation<Real> equation = equation_in<Real>(flow);
  if (flow.is_flat_plate()) return solve_flat_plate(equation, control);
  if (!flow.sakiadis && flow.wall_velocity && flow.wall_velocity->value() == 1) {
    if (*flow.wall_velocity != Decimal(1)) {
      throw InvalidInput(
          {Setting{"wall_velocity"}, " must be exactly 1 or at least 1e-16 away from it"});
    }
    if (flow.branch == Branch::reversed) {
      throw NotConverged(
          "gave up: shooting finds only the uniform stream where the wall moves with it");
    }
    return uniform_stream(equation, control);
  }

  // Errors made in the tail grow inwards with the solution, so it is always resolved.
  Control inward = control;
  inward.resolve_tail = true;
  const bool whole_tail = control.resolve_tail || flow.length;
  const Guess guess = first_guess(flow, control);
  Launch<Real> launch =
      extend(equation, guess.launch, control.log2_tolerance / (whole_tail ? 1 : 2));
  if constexpr (std::same_as<Real, long double>) launch = presolve(flow, launch);
  if (!kIsHardware<Real> && control.method == Method::shooting) {
    // Odeint's passes are the dear ones, so it starts from the series' answer and corrects that.
    Control series = inward;
    series.method = Method::series;
    shoot_inward(equation, series, launch, kMaxIterations);
  }
  if (auto trajectory = shoot_inward(equation, inward, launch, kMaxIterations)) {
    const double shear = approx(trajectory->wall_shear());
    const double allowed = 1e-7 + 1e4 * std::exp2(control.log2_tolerance);
    if (std::abs(shear - guess.wall_shear.value_or(shear)) <= allowed * (1 + std::abs(shear)))
      return *std::move(trajectory);
  }
  throw NotConverged("the solver did not converge for " + flow.describe() +
                     "; the flow may be too close to a limit of existence");
}

Trajectory<long double> narrowed(const Flow& flow, const Trajectory<BigFloat>& source,
                                 const Control& control) {
  Trajectory<long double> result{equation_in<long double>(flow), control};
  Integrator<long double> integrator(result.equation, control);
  const long double end =
      source.is_closed() ? *result.equation.length : static_cast<long double>(source.end());
  // Origins are doubles, which both types hold exactly.
  for (double eta = 0; eta < end;) {
    const double reach = integrator.prepare(source.at(eta).as<long double>());
    const double next = eta + reach / 2;
    result.pieces.push_back(
        {eta, std::min<long double>(next, end), eta, reach, integrator.series()});
    eta = next;
  }
  result.last = source.last.as<long double>();
  result.amplification =
      16 + source.amplification * std::exp2(source.control.log2_tolerance - control.log2_tolerance);
  result.evaluations = source.evaluations;
  return result;
}

template Trajectory<double> solve_trajectory(const Flow&, const Control&);
template Trajectory<long double> solve_trajectory(const Flow&, const Control&);
template Trajectory<BigFloat> solve_trajectory(const Flow&, const Control&);

}  // namespace blasius::reference::detail
