#include "blasius/reference/profile.hpp"

#include <limits>
#include <variant>

#include "blasius/flow/error.hpp"
#include "cell_table.hpp"
#include "solver.hpp"
#include "thermal.hpp"
#include "thickness.hpp"
#include "toepfer.hpp"

namespace blasius::reference {
namespace {

using detail::Control;
using detail::Trajectory;
using AnyTrajectory = std::variant<Trajectory<double>, Trajectory<long double>>;

constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
constexpr double kExtendedBits = 62;
/// The flat plate's series reaches the last bit without working wholly in long double.
constexpr double kCarriedTolerance = -55;
/// Rounding eta itself costs the tail about this many bits.
constexpr double kCarriedTailSlack = 7;

Control control_for(const Flow& flow, const Options& options, bool resolve_tail) {
  flow.validate();
  if (options.tolerance == 0) return {options.method, -kExtendedBits, resolve_tail};
  if (!(options.tolerance >= 1e-12 && options.tolerance <= 1e-3)) {
    throw InvalidInput("the tolerance is 0 or from 1e-12 to 1e-3");
  }
  return {options.method, std::floor(std::log2(options.tolerance)) - 8, resolve_tail};
}

template <class Real>
double error_of(const Trajectory<Real>& trajectory) {
  return trajectory.amplification * std::exp2(trajectory.control.log2_tolerance);
}

/// Uses the cheapest arithmetic whose error estimate meets the tolerance.
AnyTrajectory solve_in_hardware(const Flow& flow, const Options& options, bool resolve_tail) {
  Control control = control_for(flow, options, resolve_tail);
  const double wanted = std::max(options.tolerance, 2 * kEpsilon);
  try {
    if (detail::is_flat_plate_series(flow, options.method) && options.tolerance == 0) {
      control.log2_tolerance = kCarriedTolerance;
      control.tail_slack = kCarriedTailSlack;
      return detail::solve_trajectory<double>(flow, control);
    }
    if (options.tolerance > 0 && !flow.prandtl) {
      auto quick = detail::solve_trajectory<double>(flow, control);
      if (error_of(quick) <= wanted) return quick;
    }
    control.log2_tolerance = -kExtendedBits;
    auto extended = detail::solve_trajectory<long double>(flow, control);
    // Shooting inwards leaves an absolute error in f, which a thin thermal layer magnifies.
    if (flow.prandtl && !flow.is_flat_plate()) {
      extended.amplification *= 1 + std::pow(flow.prandtl->value(), 2.0 / 3);
    }
    if (error_of(extended) <= wanted) return extended;
  } catch (const NotConverged&) {  // NOLINT(bugprone-empty-catch): more bits are tried next.
  }
  const detail::PrecisionScope scope(192);
  const Control precise{options.method, -112, resolve_tail, options.progress};
  control.log2_tolerance = -kExtendedBits;
  return detail::narrowed(flow, detail::solve_trajectory<detail::BigFloat>(flow, precise), control);
}

}  // namespace

struct Profile::Data {
  Data(Flow solved_flow, AnyTrajectory solved)
      : flow(std::move(solved_flow)),
        equation(flow.equation()),
        trajectory(std::move(solved)),
        table(std::visit([](const auto& t) { return detail::CellTable(t); }, trajectory)) {
    std::visit(
        [&](const auto& t) {
          error = error_of(t) + 4 * kEpsilon;
          last = t.last.template as<double>();
          if (!t.is_closed()) far_field.emplace(equation, detail::approx(t.end()), last, -53);
        },
        trajectory);
    if (flow.prandtl) {
      thermal.emplace(std::get<Trajectory<long double>>(trajectory),
                      detail::exact<long double>(*flow.prandtl));
      error += thermal->sensitivity() * error_of(std::get<Trajectory<long double>>(trajectory));
    }
  }

  void require_in_domain(double eta) const {
    require_valid_eta(eta);
    if (equation.length && eta > *equation.length) {
      throw InvalidInput({"eta = ", shortest_text(eta), " is beyond the flow's ",
                          Setting{"length", flow.length->text()}});
    }
  }

  [[nodiscard]] State beyond_table(double eta) const {
    require_in_domain(eta);
    if (far_field && equation.e != 0 && !equation.length) {
      return {far_field->stream(eta), equation.e, far_field->shear(eta)};
    }
    const detail::Point<double> point = far_field ? far_field->at(eta) : last;
    return {point.f, equation.e + point.g, point.fpp};
  }

  Flow flow;
  Equation<double> equation;
  AnyTrajectory trajectory;
  detail::CellTable table;
  double error = 0;
  detail::Point<double> last{};
  std::optional<detail::FarField<double>> far_field;
  std::optional<detail::Thermal<long double>> thermal;
};

State Profile::operator()(double eta) const {
  return data_->table.covers(eta) ? data_->table.at(eta) : data_->beyond_table(eta);
}

void Profile::evaluate(std::span<const double> eta, std::span<double> f, std::span<double> fp,
                       std::span<double> fpp) const {
  if (f.size() != eta.size() || fp.size() != eta.size() || fpp.size() != eta.size()) {
    throw InvalidInput("evaluate() needs outputs of the same size as eta");
  }
  for (std::size_t i = 0; i < eta.size(); ++i) {
    i += data_->table.evaluate(eta.subspan(i), &f[i], &fp[i], &fpp[i]);
    if (i == eta.size()) break;
    const State state = data_->beyond_table(eta[i]);
    f[i] = state.f;
    fp[i] = state.fp;
    fpp[i] = state.fpp;
  }
}

Temperature Profile::temperature(double eta) const {
  if (!data_->thermal) throw InvalidInput({"the temperature needs ", Setting{"prandtl"}});
  data_->require_in_domain(eta);
  const auto value = data_->thermal->at(eta);
  return {eta == data_->equation.length ? 0 : detail::approx(value.theta),
          detail::approx(value.thetap)};
}

Constants Profile::constants() const {
  // Integrals over double pieces would lose the last bit.
  const auto* quick = std::get_if<Trajectory<double>>(&data_->trajectory);
  std::optional<AnyTrajectory> extended;
  if (quick != nullptr && quick->control.log2_tolerance <= kCarriedTolerance) {
    extended = detail::solve_trajectory<long double>(flow(), {.log2_tolerance = -kExtendedBits});
  }
  Constants constants = std::visit(
      [&](const auto& trajectory) {
        const auto values = detail::constants_of(trajectory);
        const double span = 1 + detail::approx(trajectory.end());
        return values.combine(values, [&](const auto& number, const auto&) {
          const double size = std::abs(detail::approx(number));
          return Estimate{detail::approx(number),
                          kEpsilon * size + error_of(trajectory) * (span + size)};
        });
      },
      extended ? *extended : data_->trajectory);
  if (auto& shape = constants.shape_factor) {
    shape->error =
        (constants.displacement.error + std::abs(shape->value) * constants.momentum.error) /
        std::abs(constants.momentum.value);
  }
  if (auto& edge = constants.eta99)
    edge->error /= std::min(1.0, std::abs((*this)(edge->value).fpp));
  if (data_->thermal) {
    const double slope = temperature(0).thetap;
    constants.thetap0 = {slope, data_->error * (1 + std::abs(slope))};
  }
  return constants;
}

double Profile::error_estimate() const { return data_->error; }

const Flow& Profile::flow() const { return data_->flow; }

std::int64_t Profile::evaluations() const {
  return std::visit([](const auto& t) { return t.evaluations; }, data_->trajectory);
}

Profile solve(const Flow& flow, const Options& options) {
  return Profile(
      std::make_shared<const Profile::Data>(flow, solve_in_hardware(flow, options, true)));
}

Estimate wall_shear(const Flow& flow, const Options& options) {
  if (detail::is_flat_plate_series(flow, options.method)) {
    Control control = control_for(flow, options, false);
    control.log2_tolerance = std::max(control.log2_tolerance, kCarriedTolerance);
    const double value = detail::flat_plate_wall_shear(flow.equation(), control);
    return {value, value * (4 * kEpsilon +
                            detail::kFlatPlateAmplification * std::exp2(control.log2_tolerance))};
  }
  return std::visit(
      [](const auto& trajectory) {
        const double value = detail::approx(trajectory.wall_shear());
        return Estimate{value, (1 + std::abs(value)) * (kEpsilon + error_of(trajectory))};
      },
      solve_in_hardware(flow, options, false));
}

}  // namespace blasius::reference
