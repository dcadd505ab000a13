#include "blasius/reference/profile.hpp"

#include <limits>
#include <variant>

#include "blasius/flow/error.hpp"
#include "cell_table.hpp"
#include "engine/digits.hpp"
#include "first_guess.hpp"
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
  control.is_thorough = options.is_thorough;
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
  } catch (const NotConverged&) {
    if (!options.is_thorough) throw;  // Otherwise more bits are tried.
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

struct Profile::Collocated {
  Collocated(const Flow& source, const Options& options)
      : problem(source), solved(solve_flow(problem, options, &evaluations)) {}

  [[nodiscard]] double at(std::size_t slot, double eta) const {
    require_valid_eta(eta);
    return static_cast<double>(solved.slot_at(slot, eta));
  }

  engine::Problem problem;
  std::int64_t evaluations = 0;
  engine::Solved<long double> solved;
};

std::vector<std::string> Profile::components() const {
  if (flow().flow) return flow().flow.system()->components();
  std::vector<std::string> names{"f", "fp", "fpp"};
  if (flow().prandtl) names.insert(names.end(), {"theta", "thetap"});
  return names;
}

std::function<double(double)> Profile::operator[](std::string_view name) const {
  const std::vector<std::string> names = components();
  const auto index =
      static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
  if (index < names.size() && collocated_)
    return [source = collocated_, slot = collocated_->problem.model->slot_of_state[index]](
               double eta) { return source->at(slot, eta); };
  if (index < 3 && data_)
    return [*this, member = std::array{&State::f, &State::fp, &State::fpp}.at(index)](double eta) {
      return (*this)(eta).*member;
    };
  if (index < names.size())
    return [*this, index](double eta) {
      return index == 3 ? temperature(eta).theta : temperature(eta).thetap;
    };
  const System::Definition* const field =
      flow().flow ? flow().flow.system()->find_field(name) : nullptr;
  if (field == nullptr) throw InvalidInput({"the flow has no '", excerpt(name), "'"});
  return [source = collocated_, id = field->value](double eta) {
    require_valid_eta(eta);
    const Expressions::Node& node = source->problem.model->graph[id];
    if (node.op == Op::eta) return eta;
    if (node.op == Op::unknown) return source->at(source->problem.model->slot_of(node), eta);
    const auto number = source->solved.value_of(id, eta);
    return number ? static_cast<double>(number->value) : std::nan("");
  };
}

Named<Estimate> Profile::named_constants() const {
  return collocated_ ? estimates_of(flow(), collocated_->solved) : constants().listed();
}

State Profile::operator()(double eta) const {
  if (!data_) {
    if (collocated_->problem.model->highest_slot(0) < 2)
      throw InvalidInput(
          "the flow's first unknown is of the first order: ask for its components by name");
    return {collocated_->at(0, eta), collocated_->at(1, eta), collocated_->at(2, eta)};
  }
  return data_->table.covers(eta) ? data_->table.at(eta) : data_->beyond_table(eta);
}

void Profile::evaluate(std::span<const double> eta, std::span<double> f, std::span<double> fp,
                       std::span<double> fpp) const {
  if (f.size() != eta.size() || fp.size() != eta.size() || fpp.size() != eta.size()) {
    throw InvalidInput("evaluate() needs outputs of the same size as eta");
  }
  for (std::size_t i = 0; i < eta.size(); ++i) {
    if (data_) i += data_->table.evaluate(eta.subspan(i), &f[i], &fp[i], &fpp[i]);
    if (i == eta.size()) break;
    const State state = data_ ? data_->beyond_table(eta[i]) : (*this)(eta[i]);
    f[i] = state.f;
    fp[i] = state.fp;
    fpp[i] = state.fpp;
  }
}

Temperature Profile::temperature(double eta) const {
  if (!data_ && (flow().flow || flow().prandtl))
    return {(*this)["theta"](eta), (*this)["thetap"](eta)};
  if (!data_ || !data_->thermal) throw InvalidInput({"the temperature needs ", Setting{"prandtl"}});
  data_->require_in_domain(eta);
  const auto value = data_->thermal->at(eta);
  return {eta == data_->equation.length ? 0 : detail::approx(value.theta),
          detail::approx(value.thetap)};
}

Constants Profile::constants() const {
  if (!data_) return Constants::from(named_constants());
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

double Profile::error_estimate() const {
  return data_ ? data_->error : collocated_->solved.error() + kEpsilon;
}

std::vector<std::string> Profile::remarks() const {
  return flow().flow ? collocated_->solved.remarks() : std::vector<std::string>();
}

const Flow& Profile::flow() const { return data_ ? data_->flow : collocated_->problem.flow; }

double Profile::extent() const {
  if (flow().length) return flow().length->value();
  return data_
             ? std::visit([](const auto& t) { return detail::approx(t.end()); }, data_->trajectory)
             : collocated_->solved.iterate().length();
}

std::int64_t Profile::evaluations() const {
  if (!data_) return collocated_->evaluations;
  return std::visit([](const auto& t) { return t.evaluations; }, data_->trajectory);
}

Profile solve(const Flow& flow, const Options& options) {
  return detail::by_either_method(
      flow, options,
      [&] {
        return Profile(
            std::make_shared<const Profile::Data>(flow, solve_in_hardware(flow, options, true)),
            nullptr);
      },
      [&] {
        control_for(flow, options, false);  // Checks the options.
        return Profile(nullptr, std::make_shared<const Profile::Collocated>(flow, options));
      });
}

Estimate wall_shear(const Flow& flow, const Options& options) {
  if (detail::is_flat_plate_series(flow, options.method)) {
    Control control = control_for(flow, options, false);
    control.log2_tolerance = std::max(control.log2_tolerance, kCarriedTolerance);
    const double value = detail::flat_plate_wall_shear(flow.equation(), control);
    return {value, value * (4 * kEpsilon +
                            detail::kFlatPlateAmplification * std::exp2(control.log2_tolerance))};
  }
  const auto by_shooting = [&] {
    return std::visit(
        [](const auto& trajectory) {
          const double value = detail::approx(trajectory.wall_shear());
          return Estimate{value, (1 + std::abs(value)) * (kEpsilon + error_of(trajectory))};
        },
        solve_in_hardware(flow, options, false));
  };
  return detail::by_either_method(flow, options, by_shooting, [&] {
    return solve(flow, {Method::collocation, options.tolerance, options.progress}).constants().fpp0;
  });
}

}  // namespace blasius::reference
