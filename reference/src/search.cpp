#include "search.hpp"

#include <boost/math/tools/minima.hpp>
#include <boost/math/tools/toms748_solve.hpp>
#include <limits>
#include <utility>
#include <vector>

namespace blasius::reference::detail {
namespace {

constexpr double kLongestShot = 2000;
constexpr double kWallMatch = 1e-8;

/// The family in hartree scaling. Its parameter u rises with the suction at a rate of about one.
class Family {
 public:
  enum class Goal {
    first_crossing,   ///< Stop where f' first equals the wall velocity, or turns short of it.
    second_crossing,  ///< Stop where f' comes back to the wall velocity after turning.
    suction           ///< Stop where f equals the suction.
  };
  struct Shot {
    bool arrived = false;
    Point<double> point{};
    Launch<double> launch{};
  };

  /// Members start where |g| is `deviation`, which is also the relative error of their amplitude.
  Family(const Equation<double>& flow, double deviation)
      : equation_{1,
                  flow.b / flow.a,
                  flow.e,
                  flow.suction * std::sqrt(flow.a),
                  flow.wall_velocity,
                  std::nullopt},
        wall_g_(flow.wall_velocity - flow.e),
        deviation_(deviation) {}

  [[nodiscard]] const Equation<double>& equation() const { return equation_; }

  [[nodiscard]] bool meets_wall(const Shot& shot) const {
    return shot.arrived &&
           std::abs(shot.point.f - equation_.suction) < kWallMatch * (1 + shot.launch.f) &&
           std::abs(shot.point.g - wall_g_) < kWallMatch * std::abs(wall_g_);
  }

  /// Gives up once f is `depth` below the suction.
  [[nodiscard]] Shot shoot(double u, Goal goal, double depth) const {
    Shot shot{.point = start(u)};
    shot.launch = {0, shot.point.f, shot.point.fpp};
    Integrator<double> integrator(equation_, control_);
    int crossings_left = goal == Goal::second_crossing ? 2 : 1;
    bool turned = false;
    const double runaway = 1e3 * (1 + std::abs(wall_g_));
    while (shot.launch.eta < kLongestShot && shot.point.f > equation_.suction - depth &&
           std::abs(shot.point.g) < runaway) {
      const Point<double> from = shot.point;
      double step = -integrator.prepare(from);
      const Expansion<double>& series = integrator.series();
      const auto stop_at = [&](const auto& terms, double level) {
        step = locate(terms, level, 0.0, step, -52);
        shot.point = series.at(step);
      };
      shot.point = series.at(step);
      // A step ends at a turn of f', so that it holds one crossing at most.
      const bool turns = (shot.point.fpp * wall_g_ > 0) != turned && shot.point.fpp != 0;
      if (turns) stop_at(series.fpp, 0.0);
      if (goal == Goal::suction) {
        shot.arrived = shot.point.f <= equation_.suction;
        if (shot.arrived) stop_at(series.f, equation_.suction);
      } else if ((from.g < wall_g_) != (shot.point.g < wall_g_) && --crossings_left == 0) {
        shot.arrived = true;
        stop_at(series.fp, equation_.wall_velocity);
      }
      shot.launch.eta -= step;
      if (shot.arrived) break;
      if (turns && (turned || goal != Goal::second_crossing || crossings_left == 2)) break;
      turned = turned || turns;
    }
    return shot;
  }

 private:
  [[nodiscard]] Point<double> start(double u) const {
    double g = deviation_ * std::clamp(wall_g_, -1.0, 1.0);
    if (equation_.e == 0) {
      const double f = u > 1 ? u : std::exp(u - 1);
      g *= std::min(1.0, f * f);
      return {f, g, -f * g};
    }
    // The far field needs f well above zero, so below that the amplitude falls instead.
    const double f = std::max(u, 4 + 2 * std::sqrt(std::max(-2 * equation_.b, 0.0)));
    const double rate = decay_at(equation_, f, -28).rate;
    if (u < f) g *= std::exp(rate * (u - f));
    return {f, g, -rate * g};
  }

  Equation<double> equation_;
  double wall_g_, deviation_;
  Control control_{.log2_tolerance = -48};
};

using Goal = Family::Goal;

/// A member of the family, and the suction that it needs beyond the requested one.
struct Sample {
  double u, excess;
};

/// The lower end of a narrow bracket on the root between two samples.
template <class Function>
double narrow_root(Function excess, Sample left, Sample right) {
  if (left.u > right.u) std::swap(left, right);
  std::uintmax_t iterations = 200;
  const auto close = [](double x, double y) { return y - x <= 1e-15 * (1 + std::abs(x)); };
  return boost::math::tools::toms748_solve(excess, left.u, right.u, left.excess, right.excess,
                                           close, iterations)
      .first;
}

/// While the wall does not move against the stream, the suction needed rises with u, and the
/// attached solution is a plain root.
std::optional<Family::Shot> find_monotone(const Family& family) {
  const double suction = family.equation().suction;
  // Newton's method will finish the work, so a near miss stops the root finder as an exact zero.
  std::optional<Family::Shot> found;
  const auto excess = [&](double u) {
    const Family::Shot shot = family.shoot(u, Goal::first_crossing, 1);
    if (family.meets_wall(shot)) found = shot;
    return found ? 0.0 : shot.point.f - suction;
  };

  const double push = std::max(suction, 0.0);
  double u = family.equation().e == 0 ? push + 1 : std::sqrt(push * push + 27);
  double here = excess(u);
  double stride = -0.7 * std::clamp(here, -2.0, 2.0);
  for (int attempt = 0; attempt < 60 && !found; ++attempt, stride *= 1.5) {
    const double there = excess(u + stride);
    if (!found && (here > 0) != (there > 0)) {
      const double root = narrow_root(excess, {u, here}, {u + stride, there});
      if (found || family.equation().wall_velocity == 0) break;
      // Under strong blowing f' stays within rounding of the wall velocity for a long way.
      const Family::Shot shot = family.shoot(root, Goal::suction, 1);
      return family.meets_wall(shot) ? std::optional(shot) : std::nullopt;
    }
    u += stride;
    here = there;
  }
  return found;
}

/// Follows the family through its folds, collecting the members that need the requested suction.
class Walk {
 public:
  Walk(const Family& family, std::size_t wanted) : family_(family), wanted_(wanted) {
    const Equation<double>& equation = family.equation();
    const double strong = 0.5 + 2 * std::sqrt((1 + std::abs(equation.wall_velocity)) *
                                              (1 + std::max(-equation.b, 0.0)));
    double u = std::max(equation.suction, 0.0) + strong;
    for (int i = 0; i < 200 && !(excess(u) > strong - std::min(equation.suction, 0.0)); ++i) u += 1;
    // The first crossing ends where f' only touches the wall velocity; the second begins there.
    u = follow(u, -0.25);
    const Family::Shot junction = shoot(u);
    const double before = excess(u);
    goal_ = Goal::second_crossing;
    if (equation.b == 0) return;
    // A solution with no wall shear lies between the two.
    if (!finished_ && before * excess(u) <= 0) accept(junction);
    follow(u, 1e-13);
  }

  [[nodiscard]] const std::vector<Launch<double>>& found() const { return found_; }

 private:
  [[nodiscard]] double target() const { return family_.equation().suction; }

  [[nodiscard]] Family::Shot shoot(double u) const {
    return family_.shoot(u, goal_, std::abs(target()) + 8);
  }

  /// NaN for a member that never has the wall's velocity.
  [[nodiscard]] double excess(double u) const {
    const Family::Shot shot = shoot(u);
    return shot.arrived ? shot.point.f - target() : std::numeric_limits<double>::quiet_NaN();
  }

  void collect(const Sample& left, const Sample& right) {
    if (finished_) return;
    const auto function = [&](double u) { return shoot(u).point.f - target(); };
    accept(shoot(narrow_root(function, left, right)));
  }

  void accept(const Family::Shot& shot) {
    // A member can be too sensitive to u for a double to pin it down.
    const bool pinned = std::abs(shot.point.f - target()) < 1e-6;
    if (pinned) found_.push_back(shot.launch);
    finished_ = !pinned || found_.size() == wanted_;
  }

  /// A dip between samples may hide two solutions.
  void examine_fold(const Sample& left, const Sample& right) {
    // Brent's tolerance is relative, so it works on the fraction of the interval.
    const auto at = [&](double fraction) { return left.u + fraction * (right.u - left.u); };
    const auto lowest = boost::math::tools::brent_find_minima(
        [&](double fraction) { return excess(at(fraction)); }, 0.0, 1.0, 24);
    const Sample fold{at(lowest.first), lowest.second};
    if (fold.excess < 0) {
      collect(left, fold);
      collect(fold, right);
    }
    // Only a favourable pressure gradient brings the family back to lower suction.
    finished_ = finished_ || family_.equation().b <= 0;
  }

  /// Returns the last u at which the goal was met.
  double follow(double u, double stride) {
    Sample current{u, excess(u)};
    Sample previous = current;
    bool grow = true;
    for (int i = 0; i < 3000 && !finished_ && std::abs(stride) > 1e-14; ++i) {
      const Sample next{current.u + stride, excess(current.u + stride)};
      const double change = std::abs(next.excess - current.excess);
      const double allowed = 0.15 * (1 + std::abs(target() + current.excess));
      if (!(change <= allowed)) {
        stride /= 3;
        grow = false;
        continue;
      }
      if ((current.excess > 0) != (next.excess > 0)) {
        collect(current, next);
      } else if (current.excess > 0 && current.excess < previous.excess - 1e-12 &&
                 current.excess <= next.excess) {
        examine_fold(previous, next);
      }
      previous = std::exchange(current, next);
      if (std::exchange(grow, true) && change < allowed / 3) {
        stride = std::clamp(3 * stride, -0.5, 0.5);
      }
      finished_ = finished_ || next.excess < -std::max(target(), 0.0) - 4 || next.u < -100;
    }
    return current.u;
  }

  const Family& family_;
  std::size_t wanted_;
  Goal goal_ = Goal::first_crossing;
  bool finished_ = false;
  std::vector<Launch<double>> found_;
};

}  // namespace

std::optional<Launch<double>> search_half_line(const Equation<double>& equation, Branch branch) {
  std::optional<Launch<double>> launch;
  if (branch == Branch::attached && equation.wall_velocity >= 0) {
    const auto shot = find_monotone(Family(equation, 1e-7));
    // With little wall shear the flow is near separation or blow-off, which needs the finer walk.
    if (shot && (equation.wall_velocity > 0 || std::abs(shot->point.fpp) > 1e-3))
      launch = shot->launch;
  }
  if (!launch) {
    const std::size_t wanted = branch == Branch::attached ? 1 : 2;
    const Family family(equation, 1e-13);
    const Walk walk(family, wanted);
    if (walk.found().size() < wanted) return std::nullopt;
    launch = walk.found().back();
  }
  const double root = std::sqrt(equation.a);
  return Launch<double>{launch->eta / root, launch->f / root, launch->fpp * root};
}

}  // namespace blasius::reference::detail
