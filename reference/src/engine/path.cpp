// Pseudo-arclength continuation (Keller, 1977; Doedel's AUTO). Each step goes along the tangent and
// returns to the branch within a plane across it. The plane involves only lambda and the wall's
// state, which fix a solution, so the mesh and the domain are free to change. A fold is a root of
// the tangent's lambda.

#include "path.hpp"

#include <boost/math/tools/toms748_solve.hpp>
#include <utility>

namespace blasius::reference::engine {
namespace {

using Station = Path::Station;

/// Steps are in the largest change of the solution over its scale.
constexpr double kFirstStep = 0.05, kLongestStep = 0.3, kShortestStep = 1e-6;
constexpr int kMostSteps = 400;
/// Successive tangents must be within about 25 degrees.
constexpr double kLeastCosine = 0.9;
constexpr double kFoldTolerance = 1e-11;
/// In a blow-off lambda and the wall's state move less than this for a unit step, step after step.
constexpr double kStalledSlope = 3e-3;
constexpr int kStalledSteps = 4;
/// Below this slope its sign is lost in the tolerance.
constexpr double kLeastSlope = 1e-7;

double scale_of(double lambda) { return std::max(1.0, std::abs(lambda)); }

/// Merges neighbours that would still be resolved, and drops the last element if nothing happens on
/// the last two.
Iterate<double> coarsened(const Model& model, const Iterate<double>& x, bool may_shorten) {
  const std::vector<double> scales = scales_of(model, x);
  const std::vector<double> tails = tails_of(model, x, scales);
  std::size_t elements = x.elements();
  const auto is_still = [&](const Model::Block::Entry& entry) {
    const std::size_t state = model.slots[entry.slot].state;
    const auto at = [&](std::size_t node) { return x.states[node * model.states() + state]; };
    return std::abs(at(elements) - at(elements - 1)) + std::abs(at(elements) - at(elements - 2)) <
           0.1 * Path::kTolerance * scales[entry.slot];
  };
  if (may_shorten && elements > 3 &&
      std::all_of(model.far.entries.begin(), model.far.entries.end(), is_still))
    --elements;
  std::vector<double> mesh{0};
  for (std::size_t e = 0; e < elements; ++e) {
    const auto merged = [&](std::size_t part) {
      return tails[part] * std::pow((x.width(e) + x.width(e + 1)) / x.width(part), x.order);
    };
    if (e + 1 < elements && std::max(merged(e), merged(e + 1)) < Path::kTolerance / 32) ++e;
    mesh.push_back(x.mesh[e + 1]);
  }
  return remeshed(model, x, std::move(mesh), x.order);
}

Iterate<double> ahead_of(const Collocation<double>& solver, const Station& from, double distance) {
  Iterate<double> x = from.x;
  solver.move(x, from.tangent, distance, &from.plane);
  return x;
}

/// How far along its tangent a solution is from a station.
double distance_to(const Station& from, const Iterate<double>& x) {
  const Plane& plane = from.plane;
  return (plane.across(x.states, x.lambda) - plane.across(from.x.states, from.x.lambda)) /
         plane.across(from.tangent.states, from.tangent.lambda);
}

void set_lambda(Iterate<double>& x, const std::vector<double>& direction, double lambda) {
  for (std::size_t i = 0; i < direction.size(); ++i)
    x.parameters[i] += (lambda - x.lambda) * direction[i];
  x.lambda = lambda;
}

/// Looks for a root of a function that returns nothing where it fails, and that keeps what it needs
/// of its last call.
template <class Function>
bool find_root(Function function, double from, double to, double at_from, double at_to,
               double small) {
  bool has_failed = false;
  const auto value = [&](double distance) {
    const std::optional<double> result = function(distance);
    has_failed = !result;
    return has_failed || std::abs(*result) <= small ? 0 : *result;
  };
  std::uintmax_t iterations = 40;
  if (!(from < to && at_from * at_to < 0)) return false;
  boost::math::tools::toms748_solve(
      value, from, to, at_from, at_to,
      [&](double a, double b) { return b - a < 1e-12 * (to - from); }, iterations);
  return !has_failed;
}

}  // namespace

Path::Path(Collocation<double>& solver, Iterate<double> start, std::vector<double> direction,
           double sign, double lowest, double highest)
    : solver_(solver),
      lowest_(lowest),
      highest_(highest),
      first_scales_(scales_of(solver.model(), start)),
      step_(kFirstStep) {
  Plane along_lambda{std::move(direction), std::vector<double>(solver.model().states() + 1)};
  along_lambda.normal.back() = 1;
  here_.x = start;
  std::optional<Station> first = station_at(std::move(start), along_lambda, sign);
  if (first) {
    here_ = *std::move(first);
  } else {
    end_ = End::gave_up;
  }
  before_ = here_;
  if (here_.x.lambda == (sign > 0 ? highest : lowest)) end_ = End::bound;
}

/// Its tangent points to the side of the plane that `sign` gives.
std::optional<Station> Path::station_at(Iterate<double> x, const Plane& plane, double sign) {
  const std::optional<Correction> slope = solver_.tangent(x, plane.direction);
  if (!slope) return std::nullopt;
  // A component may vanish on the way, and would then hold the steps back for ever.
  const Model& model = solver_.model();
  std::vector<double> scales;
  for (const std::size_t slot : model.slot_of_state)
    scales.push_back(std::max(solver_.scales()[slot], first_scales_[slot] / 8));
  double size = 1 / scale_of(x.lambda);
  for (std::size_t i = 0; i < slope->states.size(); ++i)
    size = std::max(size, std::abs(slope->states[i]) / scales[i % scales.size()]);
  Station station{std::move(x), *slope, {plane.direction, {}}};
  station.tangent.add(-1, *slope);
  station.tangent.add(std::copysign(1 / size, sign * plane.across(slope->states, 1)), *slope);
  for (std::size_t i = 0; i < model.states(); ++i)
    station.plane.normal.push_back(station.tangent.states[i] / std::pow(scales[i], 2));
  station.plane.normal.push_back(station.tangent.lambda / std::pow(scale_of(station.x.lambda), 2));
  return station;
}

std::optional<Station> Path::try_step() {
  const double bound = here_.tangent.lambda > 0 ? highest_ : lowest_;
  const double to_bound = (bound - here_.x.lambda) / here_.tangent.lambda;
  const bool arrives = to_bound <= step_;
  Iterate<double> x =
      coarsened(solver_.model(), ahead_of(solver_, here_, arrives ? to_bound : step_),
                solver_.is_half_line());
  if (arrives) set_lambda(x, here_.plane.direction, bound);
  const Plane* const plane = arrives ? nullptr : &here_.plane;
  if (!solver_.newton(x, kTolerance, {4, 1}, plane)) return std::nullopt;
  const int steps = solver_.steps_taken;
  if (!solver_.converge(x, kTolerance, plane, true) || x.lambda < lowest_ || x.lambda > highest_)
    return std::nullopt;
  std::optional<Station> next = station_at(std::move(x), here_.plane, 1);
  if (!next) return std::nullopt;
  const auto product = [](const Station& a, const Station& b) {
    return a.plane.across(b.tangent.states, b.tangent.lambda);
  };
  const double cosine = std::sqrt(product(here_, *next) * product(*next, here_) /
                                  (product(here_, here_) * product(*next, *next)));
  if (!(cosine > kLeastCosine) ||
      !(distance_to(here_, next->x) > 0 && distance_to(here_, next->x) < 2 * step_))
    return std::nullopt;
  if (steps <= 2 && cosine > 0.98) step_ = std::min(1.6 * step_, kLongestStep);
  return next;
}

std::optional<Station> Path::locate_fold(const Station& beyond) {
  std::optional<Station> fold;
  const auto slope_at = [&](double distance) -> std::optional<double> {
    Iterate<double> x = ahead_of(solver_, here_, distance);
    if (!solver_.newton(x, kTolerance, Collocation<double>::kNearby, &here_.plane))
      return std::nullopt;
    x = remeshed(solver_.model(), x, x.mesh, order_for(kFoldTolerance));
    if (!solver_.converge(x, kFoldTolerance, &here_.plane)) return std::nullopt;
    fold = station_at(std::move(x), here_.plane, 1);
    return fold ? std::optional(fold->tangent.lambda) : std::nullopt;
  };
  const double small = kFoldTolerance * scale_of(here_.x.lambda);
  if (!find_root(slope_at, 0, distance_to(here_, beyond.x), here_.tangent.lambda,
                 beyond.tangent.lambda, small))
    return std::nullopt;
  if (fold) {
    fold->is_fold = true;
    fold->x.orientation = 0;
  }
  return fold;
}

// The slope falls by about the same factor for each unit step, so what lambda has still to go is
// the sum of a geometric series.
void Path::watch_for_blow_off() {
  const double at_wall = std::sqrt(here_.plane.across(here_.tangent.states, here_.tangent.lambda));
  const double slope = here_.tangent.lambda;
  const double ratio = slope / before_.tangent.lambda;
  stalled_steps_ =
      solver_.is_half_line() && at_wall < kStalledSlope && ratio > 0 ? stalled_steps_ + 1 : 0;
  if (stalled_steps_ == 1) first_stalled_ = {here_.x.lambda, slope};
  const auto [first_lambda, first_slope] = first_stalled_;
  if (stalled_steps_ < kStalledSteps || !(slope / first_slope < 0.25)) return;
  const double remaining = (here_.x.lambda - first_lambda) * slope / (first_slope - slope);
  limit_ = here_.x.lambda + remaining;
  const double to_bound = (slope > 0 ? highest_ : lowest_) - here_.x.lambda;
  if (std::abs(remaining) < 1e-4 * scale_of(limit_) && to_bound / remaining > 4)
    end_ = End::blow_off;
}

bool Path::advance() {
  if (after_fold_) {
    before_ = std::exchange(here_, *std::exchange(after_fold_, std::nullopt));
    return true;
  }
  if (steps_ > 0 && (here_.x.lambda == lowest_ || here_.x.lambda == highest_)) end_ = End::bound;
  for (; end_ == End::not_yet; step_ /= 3) {
    if (++steps_ > kMostSteps || step_ < kShortestStep) {
      end_ = End::gave_up;
      break;
    }
    std::optional<Station> next = try_step();
    if (!next) continue;
    const double slope = std::max(std::abs(here_.tangent.lambda), std::abs(next->tangent.lambda));
    if (here_.tangent.lambda * next->tangent.lambda < 0 &&
        slope > kLeastSlope * scale_of(here_.x.lambda)) {
      std::optional<Station> fold = locate_fold(*next);
      if (!fold) continue;
      after_fold_ = std::exchange(next, fold);
      ++folds_;
    }
    before_ = std::exchange(here_, *std::move(next));
    watch_for_blow_off();
    return true;
  }
  return false;
}

std::string Path::limit_text(double offset) const {
  const double unit = std::pow(10.0, std::ceil(std::log10(doubt())));
  return rounded_text(std::round((offset + limit_) / unit) * unit + 0.0, 6);
}

std::optional<Iterate<double>> Path::between(Collocation<double>& solver, const Station& from,
                                             const Station& to, double lambda) {
  if (lambda == to.x.lambda || lambda == from.x.lambda)
    return lambda == to.x.lambda ? to.x : from.x;
  // Close enough that Newton's method at this lambda cannot reach the other side of a fold.
  const double near =
      0.1 * std::min(std::abs(lambda - from.x.lambda), std::abs(lambda - to.x.lambda));
  std::optional<Iterate<double>> x;
  const auto miss_at = [&](double distance) -> std::optional<double> {
    x = ahead_of(solver, from, distance);
    const bool is_by_fold = from.is_fold || to.is_fold;
    const bool solved =
        is_by_fold ? solver.converge(*x, std::clamp(near, kFoldTolerance, kTolerance), &from.plane)
                   : solver.newton(*x, kTolerance, Collocation<double>::kNearby, &from.plane);
    return solved ? std::optional(x->lambda - lambda) : std::nullopt;
  };
  const double small =
      from.is_fold || to.is_fold ? near : 0.05 * std::abs(to.x.lambda - from.x.lambda);
  if (!find_root(miss_at, 0, distance_to(from, to.x), from.x.lambda - lambda, to.x.lambda - lambda,
                 small) ||
      !x)
    return std::nullopt;
  set_lambda(*x, from.plane.direction, lambda);
  x->orientation = (from.is_fold ? to : from).x.orientation;
  return x;
}

}  // namespace blasius::reference::engine
