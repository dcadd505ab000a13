// Gauss collocation across the layer, and backward differences of variable step along sqrt(x), in
// which a real edge velocity is smooth. The step is set by the difference from the predictor. The
// error estimate is the difference from a second march, with longer steps, fewer points and a
// shorter domain.

#include "blasius/reference/marching.hpp"

#include <algorithm>

#include "blasius/flow/error.hpp"
#include "blasius/reference/profile.hpp"
#include "engine/elimination.hpp"
#include "engine/rule.hpp"

namespace blasius::reference {
namespace {

using engine::dot;
using engine::rule_of;
using March = MarchedLayer::March;
using Vector = std::vector<double>;

constexpr std::size_t kOrder = 4;
/// At that order, faster growth of the step is unstable.
constexpr double kMostGrowth = 1.25;
/// As shares of the whole way.
constexpr double kFirstStep = 1e-5, kShortestStep = 1e-9, kLongestStep = 0.04;
constexpr std::size_t kMostSteps = 20'000;
/// The wall shear ends as a square root (Goldstein, 1948), which is extrapolated from this value.
constexpr double kSeparating = 4e-3;

/// The polynomial through the nodes: the weight of each in its value at t, and in its slope.
struct Lagrange {
  Lagrange(std::span<const double> nodes, double t)
      : values(nodes.size(), 1), slopes(nodes.size()) {
    for (std::size_t j = 0; j < nodes.size(); ++j) {
      for (std::size_t k = 0; k < nodes.size(); ++k) {
        if (k == j) continue;
        slopes[j] = (slopes[j] * (t - nodes[k]) + values[j]) / (nodes[j] - nodes[k]);
        values[j] *= (t - nodes[k]) / (nodes[j] - nodes[k]);
      }
    }
  }
  Vector values, slopes;
};

Vector combined(std::span<const Vector> vectors, const Vector& weights, double factor = 1) {
  Vector sum(vectors[0].size());
  for (std::size_t j = 0; j < vectors.size(); ++j) {
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * weights[j] * vectors[j][i];
  }
  return sum;
}

/// A function g, which is f' or theta, and its integral, at the Gauss points.
struct Values {
  Vector integral, g, slope;
};

/// The unknowns of g are g'' at the Gauss points of [0, length], and then g'(0).
class Line {
 public:
  Line(std::size_t points, double length)
      : p_(points), length_(length), rule_(rule_of<double>(points)) {}

  [[nodiscard]] double eta(std::size_t i) const { return length_ * rule_->nodes[i]; }
  [[nodiscard]] double total(const Vector& values) const {
    return length_ * dot(rule_->weights.data(), values.data(), p_);
  }
  [[nodiscard]] Values values(const Vector& unknowns, double at_wall) const {
    Values result{{}, {}, integrated(unknowns, unknowns[p_])};
    result.g = integrated(result.slope, at_wall);
    result.integral = integrated(result.g, 0);
    return result;
  }
  [[nodiscard]] Vector legendre(const Vector& values) const {
    Vector terms(p_);
    for (std::size_t k = 0; k < p_; ++k)
      terms[k] = dot(&rule_->to_legendre[k * p_], values.data(), p_);
    return terms;
  }

  /// At a point, an equation is g'' + value = 0, with these partial derivatives of the value.
  struct Terms {
    double value, by_integral, by_g, by_slope;
  };
  /// Newton's method for g from `at_wall` to `at_end`, where terms(values, point) gives the
  /// equation.
  template <class Equation>
  bool solve(Vector& unknowns, double at_wall, double at_end, double tolerance, Equation terms) {
    constexpr int kMostIterations = 12, kIterationsOnFactors = 4;
    for (int iteration = 0; iteration < kMostIterations; ++iteration) {
      const Values now = values(unknowns, at_wall);
      if (iteration % kIterationsOnFactors == 0 &&
          !factorise([&](std::size_t i) { return terms(now, i); }))
        return false;
      Vector residual(engine::Elimination::padded(p_ + 1));
      for (std::size_t i = 0; i < p_; ++i) residual[i] = unknowns[i] + terms(now, i).value;
      residual[p_] = at_wall + total(now.slope) - at_end;
      factors_.apply(residual.data());
      double change = 0;
      for (std::size_t k = 0; k <= p_; ++k) {
        unknowns[k] -= factors_.solved(residual.data(), k);
        change += std::abs(factors_.solved(residual.data(), k));
      }
      if (change <= tolerance * (1 + std::abs(unknowns[p_]))) return true;
    }
    return false;
  }

 private:
  [[nodiscard]] Vector integrated(const Vector& values, double start) const {
    Vector result(p_, start);
    for (std::size_t j = 0; j < p_; ++j) {
      for (std::size_t i = 0; i < p_; ++i)
        result[i] += length_ * values[j] * rule_->integral[j * p_ + i];
    }
    return result;
  }

  template <class TermsAt>
  bool factorise(TermsAt terms_at) {
    for (std::size_t k = by_unknown_.size(); k <= p_; ++k) {
      Vector unit(p_ + 1);
      unit[k] = 1;
      by_unknown_.push_back(values(unit, 0));
    }
    std::vector<Terms> terms(p_);
    for (std::size_t i = 0; i < p_; ++i) terms[i] = terms_at(i);
    factors_.reset(p_ + 1, p_ + 1);
    for (std::size_t k = 0; k <= p_; ++k) {
      const Values& by = by_unknown_[k];
      double* const column = factors_.column(k);
      for (std::size_t i = 0; i < p_; ++i)
        column[i] = (i == k ? 1 : 0) + terms[i].by_integral * by.integral[i] +
                    terms[i].by_g * by.g[i] + terms[i].by_slope * by.slope[i];
      column[p_] = total(by.slope);
    }
    return factors_.eliminate(p_ + 1, Vector(p_ + 1, 1).data(), p_ + 1);
  }

  std::size_t p_;
  double length_;
  std::shared_ptr<const engine::Rule<double>> rule_;
  std::vector<Values> by_unknown_;
  engine::Elimination factors_;
};

/// A Legendre series on [0, length], which goes on with a slope.
double sum_series(const Vector& terms, double length, double far_slope, double eta) {
  std::array<double, 64> legendre{};
  engine::legendre_values<double>(2 * std::min(eta / length, 1.0) - 1,
                                  {legendre.data(), terms.size()});
  return dot(terms.data(), legendre.data(), terms.size()) + far_slope * std::max(eta - length, 0.0);
}

class Marcher {
 public:
  Marcher(const MarchOptions& options, std::size_t points, double length, double tolerance)
      : options_(options),
        tolerance_(tolerance),
        starting_m_(options.starting_m ? *options.starting_m : options.m(options.from)),
        march_{points, length / std::sqrt(1 + std::max(starting_m_, 0.0)),
               march_.length * thermal_stretch()},
        velocity_(points, march_.length),
        temperature_(points, march_.thermal_length) {}

  March run() && {
    start();
    const double last = std::sqrt(options_.to);
    const double whole = last - march_.roots[0];
    for (double step = kFirstStep * whole; march_.roots.back() < last;) {
      const double here = march_.roots.back();
      report_progress(options_.progress, "marching", 1 - (last - here) / whole);
      const double next = last - here <= step ? last : here + std::min(step, (last - here) / 2);
      const double error = try_step(next);
      step =
          (next - here) * std::clamp(0.8 * std::pow(error, -1.0 / (kOrder + 1)), 0.25, kMostGrowth);
      step = std::min(step, kLongestStep * whole);
      if (has_separated()) break;
      if (step < kShortestStep * whole || march_.roots.size() > kMostSteps)
        throw NotConverged("gave up: the layer cannot be marched beyond x = " +
                           rounded_text(here * here, 6));
    }
    return std::move(march_);
  }

 private:
  [[nodiscard]] double thermal_stretch() const {
    const double prandtl = options_.prandtl.value_or(1);
    return std::pow(prandtl, prandtl < 1 ? -0.5 : -1.0 / 3);
  }

  void start() {
    const Profile similar = solve({.m = starting_m_});
    Vector velocity(march_.points + 1, similar(0).fpp);
    for (std::size_t i = 0; i < march_.points; ++i) {
      const auto [f, fp, fpp] = similar(velocity_.eta(i));
      velocity[i] = -(starting_m_ + 1) / 2 * f * fpp - starting_m_ * (1 - fp * fp);
    }
    const Vector none(march_.points + 1);
    Vector temperature = none;
    if (!solve_at(starting_m_, 0, velocity, none, temperature, none))
      throw NotConverged("gave up: the first profile cannot be resolved");
    keep(std::sqrt(options_.from), velocity, temperature);
  }

  void keep(double root, const Vector& velocity, const Vector& temperature) {
    march_.roots.push_back(root);
    march_.velocity.push_back(velocity);
    march_.temperature.push_back(temperature);
  }

  /// Keeps the step if its error over the tolerance, which it returns, is at most 1.
  double try_step(double root) {
    const std::size_t known = std::min(march_.roots.size(), kOrder + 1);
    const std::size_t order = std::max<std::size_t>(known - 1, 1);
    const Vector ahead = Lagrange(std::span(march_.roots).last(known), root).values;
    const Vector guess = combined(std::span(march_.velocity).last(known), ahead);
    const Vector thermal_guess = combined(std::span(march_.temperature).last(known), ahead);
    Vector roots(march_.roots.end() - static_cast<std::ptrdiff_t>(order), march_.roots.end());
    roots.push_back(root);
    // x d/dx is root/2 d/d(root).
    const Vector slopes = Lagrange(roots, root).slopes;
    Vector velocity = guess;
    Vector temperature = thermal_guess;
    if (!solve_at(options_.m(root * root), root / 2 * slopes.back(), velocity,
                  combined(std::span(march_.velocity).last(order), slopes, root / 2), temperature,
                  combined(std::span(march_.temperature).last(order), slopes, root / 2)) ||
        velocity.back() <= 0)
      return HUGE_VAL;
    const double miss = std::max(distance(velocity_, velocity, guess),
                                 distance(temperature_, temperature, thermal_guess));
    const double error = miss * (root - march_.roots.back()) /
                         (root - *(march_.roots.end() - static_cast<std::ptrdiff_t>(known))) /
                         tolerance_;
    // The first steps are tiny, and have no predictor of full order.
    if (error > 1 && known > kOrder) return error;
    keep(root, velocity, temperature);
    return known > kOrder ? error : 0;
  }

  static double distance(const Line& line, const Vector& one, const Vector& other) {
    double largest = 0;
    for (const double change : line.values(combined(std::array{one, other}, {1, -1}), 0).g)
      largest = std::max(largest, std::abs(change));
    return largest;
  }

  /// x d/dx of the unknowns is `rate` times themselves, plus their `past`.
  bool solve_at(double m, double rate, Vector& velocity, const Vector& past, Vector& temperature,
                const Vector& thermal_past) {
    const double a = (m + 1) / 2 + rate;
    const Values old = velocity_.values(past, 0);
    const auto momentum = [&](const Values& now, std::size_t i) {
      const double g = now.g[i];
      const double drift = a * now.integral[i] + old.integral[i];
      return Line::Terms{drift * now.slope[i] + m * (1 - g * g) - g * (rate * g + old.g[i]),
                         a * now.slope[i], -2 * (m + rate) * g - old.g[i], drift};
    };
    const double tolerance = std::max(tolerance_, 1e-14 * rate);
    if (!velocity_.solve(velocity, 0, 1, tolerance, momentum)) return false;
    if (!options_.prandtl) return true;

    const Values flow = velocity_.values(velocity, 0);
    const Vector u_terms = velocity_.legendre(flow.g);
    const Vector drift_terms =
        velocity_.legendre(combined(std::array{flow.integral, old.integral}, {a, 1}));
    Vector u(march_.points);
    Vector drift(march_.points);
    for (std::size_t i = 0; i < march_.points; ++i) {
      u[i] = *options_.prandtl * sum_series(u_terms, march_.length, 0, temperature_.eta(i));
      drift[i] = *options_.prandtl *
                 sum_series(drift_terms, march_.length, (m + 1) / 2, temperature_.eta(i));
    }
    const Values old_heat = temperature_.values(thermal_past, -rate);
    return temperature_.solve(
        temperature, 1, 0, tolerance * (1 + *options_.prandtl),
        [&](const Values& now, std::size_t i) {
          return Line::Terms{drift[i] * now.slope[i] - u[i] * (rate * now.g[i] + old_heat.g[i]), 0,
                             -u[i] * rate, drift[i]};
        });
  }

  bool has_separated() {
    const std::size_t last = march_.roots.size() - 1;
    const double shear = march_.velocity[last].back();
    if (last == 0 || shear > kSeparating || shear >= march_.velocity[last - 1].back()) return false;
    const double ratio = std::pow(march_.velocity[last - 1].back() / shear, 2);
    const double x = std::pow(march_.roots[last], 2);
    march_.separation = x + (x - std::pow(march_.roots[last - 1], 2)) / (ratio - 1);
    return true;
  }

  const MarchOptions& options_;
  double tolerance_, starting_m_;
  March march_;
  Line velocity_, temperature_;
};

MarchOptions validated(MarchOptions options) {
  if (!options.m) throw InvalidInput({"marching needs ", Setting{"m"}, " as a function of x"});
  if (!(options.from >= 0 && options.to > options.from && std::isfinite(options.to)))
    throw InvalidInput({Setting{"to"}, " must lie beyond the start, which cannot be negative"});
  if (!(options.tolerance >= 1e-10 && options.tolerance <= 1e-3))
    throw InvalidInput("the tolerance is from 1e-10 to 1e-3");
  if (options.prandtl) Flow{.prandtl = *options.prandtl}.validate();
  return options;
}

}  // namespace

double Section::Series::operator()(double eta) const {
  require_valid_eta(eta);
  return sum_series(terms, length, far_slope, eta);
}

State Section::operator()(double eta) const { return {f_(eta), fp_(eta), fpp_(eta)}; }

double Section::v(double eta) const {
  return (1 - m) / 2 * eta * fp_(eta) - (1 + m) / 2 * f_(eta) - x_f_x_(eta);
}

double Section::theta(double eta) const {
  if (!thetap0) throw InvalidInput({"the temperature needs ", Setting{"prandtl"}});
  return theta_(eta);
}

MarchedLayer::MarchedLayer(MarchOptions options)
    : options_(validated(std::move(options))),
      fine_(Marcher(options_, 60, 17, options_.tolerance / 50).run()),
      rough_(Marcher(options_, 48, 15, options_.tolerance / 5).run()) {}

double MarchedLayer::end() const {
  return fine_.separation || rough_.separation
             ? std::pow(std::min(fine_.roots.back(), rough_.roots.back()), 2)
             : options_.to;
}

Section MarchedLayer::section(const March& march, double x) const {
  const double root = std::sqrt(x);
  const std::size_t count = std::min(kOrder + 2, march.roots.size());
  const auto after = static_cast<std::size_t>(
      std::lower_bound(march.roots.begin(), march.roots.end(), root) - march.roots.begin());
  const std::size_t first =
      std::min(after - std::min(after, count / 2), march.roots.size() - count);
  const Lagrange weights(std::span(march.roots).subspan(first, count), root);
  const std::span near = std::span(march.velocity).subspan(first, count);
  const Vector unknowns = combined(near, weights.values);
  const Line line(march.points, march.length);
  const Values flow = line.values(unknowns, 0);

  Section result;
  result.m = options_.m(x);
  result.fpp0 = unknowns.back();
  result.displacement = march.length - line.total(flow.g);
  Vector lost = flow.g;
  for (double& u : lost) u *= 1 - u;
  result.momentum = line.total(lost);
  result.f_ = {line.legendre(flow.integral), march.length, 1};
  result.fp_ = {line.legendre(flow.g), march.length};
  result.fpp_ = {line.legendre(flow.slope), march.length};
  result.x_f_x_ = {line.legendre(line.values(combined(near, weights.slopes, root / 2), 0).integral),
                   march.length};
  if (!options_.prandtl) return result;
  const Vector heat = combined(std::span(march.temperature).subspan(first, count), weights.values);
  result.thetap0 = heat.back();
  result.theta_ = {line.legendre(Line(march.points, march.thermal_length).values(heat, 1).g),
                   march.thermal_length};
  return result;
}

Section MarchedLayer::at(double x) const {
  if (!(x >= options_.from && x <= end())) {
    throw InvalidInput({"the layer is known from x = ", rounded_text(options_.from, 6), " to ",
                        rounded_text(end(), 6), separation() ? ", where it separates" : ""});
  }
  Section result = section(fine_, x);
  const Section rough = section(rough_, x);
  result.error_estimate =
      options_.tolerance / 10 +
      std::max({std::abs(result.fpp0 - rough.fpp0),
                std::abs(result.displacement - rough.displacement),
                std::abs(result.momentum - rough.momentum),
                std::abs(result.thetap0.value_or(0) - rough.thetap0.value_or(0))});
  return result;
}

}  // namespace blasius::reference
