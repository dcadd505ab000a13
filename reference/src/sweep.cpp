// A branch is followed roughly along the longest axis, and each point that it passes is then solved
// from its two neighbours on the path. So the points are independent, and the time is linear in
// them.

#include "blasius/reference/sweep.hpp"

#include <chrono>
#include <map>
#include <set>
#include <utility>

#include "blasius/flow/threads.hpp"
#include "engine/digits.hpp"

namespace blasius::reference {
namespace {

using engine::Collocation;
using engine::Iterate;
using engine::Path;
using engine::Problem;

/// A path that turns more often than this is taken to wander.
constexpr int kMostFolds = 6;
/// So many of the points beyond a limit are solved alone, in case solutions resume there.
constexpr std::size_t kSpotChecks = 6;
/// Points go to the threads in runs, which share a solver's memory.
constexpr std::size_t kPointsInJob = 8;

void read_out(const Problem& problem, Collocation<double>& solver, Iterate<double> x,
              const SweepOptions& options, SweepRow& row) {
  x.parameters = problem.parameters<double>();
  if (options.digits) {
    if (!sharpen(solver, x, engine::kDoubleTolerance)) give_up(solver);
    row.digits = engine::DigitLadder(problem, *options.digits, {}, std::move(x)).constants();
  } else {
    row.constants = estimates_of(
        problem.flow, finish_solving(problem, solver, std::move(x), options.tolerance, {}));
  }
  row.status = Status::solved;
}

/// The points along one axis, with the others fixed.
class Line {
 public:
  Line(const SweepOptions& options, std::vector<Decimal> at, std::size_t axis, Sweep& result)
      : options_(options),
        at_(std::move(at)),
        axis_(axis),
        name_(options.over[axis].parameter),
        result_(result),
        problem_(flow_at(options.over[axis].values.size() / 2)) {
    for (std::size_t i = 0; i < options.over[axis].values.size(); ++i)
      sorted_.emplace_back(options.over[axis].values[i], i);
    std::sort(sorted_.begin(), sorted_.end());
    parameter_ = problem_.model->system->find_parameter(name_);
  }

  void solve() {
    const int first_branch =
        options_.all_branches || options_.flow.branch == Branch::attached ? 1 : 2;
    if (parameter_ && sorted_.size() > 1) {
      Collocation<double> solver(*problem_.model, !problem_.flow.length, options_.progress);
      const std::size_t folds = result_.folds.size();
      const std::size_t notes = result_.notes.size();
      follow_branch(solver, first_branch);
      if (const auto start = first_within_bend(solver)) {
        result_.folds.resize(folds);
        result_.notes.resize(notes);
        found_ = {};
        follow_both_ways(solver, *start, 1);
      }
      if (options_.all_branches && !has_branch(2) && has_branch(1)) follow_branch(solver, 2);
      for (int pieces = 0; follow_beyond_limits(solver, first_branch); ++pieces) {
        if (pieces == kMostFolds) found_.limits.clear();
      }
    }
    for (std::size_t i = 0; i < sorted_.size(); ++i) {
      const std::pair key(first_branch, i);
      if (found_.tasks.try_emplace(key).second && is_past_limit(options_.over[axis_].values[i]))
        unsolvable_.insert(key);
      if (options_.all_branches && (!parameter_ || sorted_.size() == 1))
        found_.tasks.try_emplace({2, i});
    }
    finish_points();
  }

 private:
  /// The station after which the path passes a point, if it does.
  using Task = std::optional<std::size_t>;
  struct Step {
    Path::Station from, to;
  };

  [[nodiscard]] std::vector<Decimal> place_of(std::size_t index) const {
    std::vector<Decimal> place = at_;
    place[axis_] = options_.over[axis_].values.exact(index);
    return place;
  }
  [[nodiscard]] Flow flow_at(std::size_t index) const {
    const std::vector<Decimal> place = place_of(index);
    Flow flow = options_.flow;
    for (std::size_t k = 0; k < place.size(); ++k)
      flow = flow.with(options_.over[k].parameter, place[k]);
    return flow;
  }
  [[nodiscard]] Problem problem_at(std::size_t index, int branch) const {
    Problem problem = problem_;
    problem.flow = problem.flow.with(name_, options_.over[axis_].values.exact(index));
    problem.flow.branch = branch == 1 ? Branch::attached : Branch::reversed;
    problem.values = problem.flow.parameters(*problem.model->system);
    return problem;
  }
  [[nodiscard]] bool has_branch(int branch) const {
    const auto first = found_.tasks.lower_bound({branch, 0});
    return first != found_.tasks.end() && first->first.first == branch;
  }

  /// A solution at the point nearest to the flow's own value, or else at an end or in between.
  std::optional<Iterate<double>> find_start(Collocation<double>& solver, int branch) {
    const double own = problem_.model->system->parameters[parameter_.value()].value.value();
    const auto nearer = [&](const auto& a, const auto& b) {
      return std::abs(a.first - own) < std::abs(b.first - own);
    };
    const std::size_t count = sorted_.size();
    std::vector<std::pair<double, std::size_t>> candidates;
    for (const auto& candidate : {*std::min_element(sorted_.begin(), sorted_.end(), nearer),
                                  sorted_[count - 1], sorted_[0], sorted_[count / 2]}) {
      if (std::count(candidates.begin(), candidates.end(), candidate) == 0)
        candidates.push_back(candidate);
    }
    for (const bool is_thorough : {false, true}) {
      for (const auto& [value, index] : candidates) {
        if ((!is_thorough && branch > 1) ||
            (branch > 1 && has_branch(1) && !found_.tasks.contains({1, index})))
          continue;
        if (auto x = solve_alone(solver, value, index, branch, is_thorough)) return x;
      }
    }
    return std::nullopt;
  }

  std::optional<Iterate<double>> solve_alone(Collocation<double>& solver, double value,
                                             std::size_t index, int branch,
                                             bool is_thorough) const {
    const Problem problem = problem_at(index, branch);
    try {
      std::optional<Iterate<double>> x = is_thorough
                                             ? find_solution(problem, solver, Path::kTolerance)
                                             : find_directly(solver, problem.parameters<double>(),
                                                             problem.length(), Path::kTolerance);
      if (x) x->lambda = value;
      return x;
    } catch (const NoSolution&) {
      return std::nullopt;
    } catch (const NotConverged&) {
      return std::nullopt;
    }
  }

  void follow_branch(Collocation<double>& solver, int branch) {
    const std::optional<Iterate<double>> start = find_start(solver, branch);
    if (!start) {
      if (branch > 1 && options_.all_branches)
        note("No second branch was found, which does not show that there is none");
      return;
    }
    follow_both_ways(solver, *start, branch);
  }

  /// Either end of an S-bend could be the first branch. It is the one that a point within the bend
  /// has alone.
  std::optional<Iterate<double>> first_within_bend(Collocation<double>& solver) const {
    for (const auto& [value, index] : sorted_) {
      if (found_.tasks.contains({1, index}) && found_.tasks.contains({3, index}))
        return solve_alone(solver, value, index, 1, true);
    }
    return std::nullopt;
  }

  /// Whether another piece of the branch was found, as after an S-bend or a gap.
  bool follow_beyond_limits(Collocation<double>& solver, int branch) {
    std::vector<bool> is_reached(sorted_.size());
    for (const auto& task : found_.tasks) is_reached[task.first.second] = true;
    std::vector<std::pair<double, std::size_t>> beyond;
    std::copy_if(
        sorted_.begin(), sorted_.end(), std::back_inserter(beyond),
        [&](const auto& point) { return !is_reached[point.second] && is_past_limit(point.first); });
    const std::size_t checks = std::min(kSpotChecks, beyond.size());
    for (std::size_t k = 0; k < checks; ++k) {
      const auto [value, index] = beyond[k == 0 ? 0 : k * (beyond.size() - 1) / (checks - 1)];
      if (const auto x = solve_alone(solver, value, index, branch, true)) {
        auto earlier = std::exchange(found_.tasks, {});
        follow_both_ways(solver, *x, branch);
        found_.tasks.merge(earlier);
        // What is left there lies on both pieces, so it is solved alone.
        for (const auto& task : earlier) found_.tasks[task.first] = std::nullopt;
        return true;
      }
    }
    return false;
  }

  void follow_both_ways(Collocation<double>& solver, const Iterate<double>& start, int branch) {
    std::vector<double> direction(start.parameters.size());
    direction[parameter_.value()] = 1;
    for (const double sign : {1, -1}) {
      Path path(solver, start, direction, sign, sorted_.front().first, sorted_.back().first);
      if (sign > 0) record(path, branch);
      follow(path, branch);
    }
  }

  void follow(Path& path, const int first_branch) {
    int branch = first_branch;
    while (path.folds() <= kMostFolds && path.advance()) {
      if (options_.all_branches || branch == first_branch) record(path, branch);
      if (!path.here().is_fold) continue;
      add_fold(path.here().x, branch == first_branch && !options_.all_branches ? 1 : branch);
      if (branch == first_branch)
        found_.limits.push_back({path.here().x.lambda, path.before().x.lambda, 0});
      if (!options_.all_branches) return;
      ++branch;
    }
    const std::string where =
        name_ + " = " +
        (path.end() == Path::End::blow_off ? path.limit_text()
                                           : rounded_text(path.here().x.lambda, 6));
    if (path.end() == Path::End::blow_off) {
      note("On branch " + std::to_string(branch) + " the layer leaves the wall near " + where);
      if (branch == first_branch)
        found_.limits.push_back({path.limit(), path.here().x.lambda, path.doubt()});
    } else if (path.end() != Path::End::bound) {
      note("Branch " + std::to_string(branch) + " could not be followed beyond " + where);
    }
  }

  void note(const std::string& text) {
    std::string others;
    for (std::size_t k = 0; k < at_.size(); ++k)
      others += k == axis_ ? "" : ", with " + options_.over[k].parameter + " = " + at_[k].text();
    result_.notes.push_back(text + others + ".");
  }

  void record(const Path& path, int branch) {
    const auto [low, high] = std::minmax(path.before().x.lambda, path.here().x.lambda);
    bool is_needed = false;
    for (auto point =
             std::lower_bound(sorted_.begin(), sorted_.end(), std::pair(low, std::size_t{0}));
         point != sorted_.end() && point->first <= high; ++point)
      is_needed |= found_.tasks.try_emplace({branch, point->second}, found_.steps.size()).second;
    if (is_needed) found_.steps.push_back({path.before(), path.here()});
  }

  void add_fold(const Iterate<double>& x, int branch) {
    Fold& fold = result_.folds.emplace_back(Fold{{}, branch});
    for (const Decimal& value : at_) fold.at.push_back(value.value());
    fold.at[axis_] = x.lambda;
    found_.folds.push_back(x);
    const engine::Solved<long double> solved(problem_, x.as<long double>(),
                                             {.resolution = Path::kFoldError},
                                             std::numeric_limits<double>::epsilon());
    fold.constants = estimates_of(problem_.flow, solved);
  }

  [[nodiscard]] bool is_past_limit(double value) const {
    return std::any_of(found_.limits.begin(), found_.limits.end(), [&](const Limit& limit) {
      return std::copysign(1.0, limit.at - limit.from) * (value - limit.at) >
             limit.doubt + Path::kFoldError;
    });
  }

  void finish_point(Collocation<double>& solver, const Task& task, std::size_t index,
                    SweepRow& row) const {
    const double value = options_.over[axis_].values[index];
    if (unsolvable_.contains({row.branch, index})) {
      row.status = Status::no_solution;
      return;
    }
    const Problem problem = problem_at(index, row.branch);
    // On the fold itself Newton's method is singular. The solution moves as the root of the
    // distance.
    constexpr double kOnFold = 1e-13;
    for (const Iterate<double>& fold : found_.folds) {
      if (std::abs(fold.lambda - value) > kOnFold * std::max(1.0, std::abs(value)) ||
          options_.digits)
        continue;
      const engine::Solved<long double> solved(problem, fold.as<long double>(),
                                               {.resolution = std::sqrt(kOnFold)},
                                               std::numeric_limits<double>::epsilon());
      row.constants = estimates_of(problem.flow, solved);
      row.status = Status::solved;
      return;
    }
    try {
      std::optional<Iterate<double>> near =
          task ? Path::between(solver, found_.steps[*task].from, found_.steps[*task].to, value)
               : std::nullopt;
      if (near || row.branch <= 2)
        read_out(problem, solver,
                 near ? *std::move(near) : find_solution(problem, solver, Path::kTolerance),
                 options_, row);
    } catch (const NoSolution&) {
      row.status = Status::no_solution;
    } catch (const NotConverged&) {
      row.status = Status::not_converged;
    }
  }

  void finish_points() {
    const std::vector<std::pair<std::pair<int, std::size_t>, Task>> tasks(found_.tasks.begin(),
                                                                          found_.tasks.end());
    const std::size_t first = result_.rows.size();
    for (const auto& task : tasks)
      result_.rows.push_back({place_of(task.first.second), task.first.first});
    share_out((tasks.size() + kPointsInJob - 1) / kPointsInJob,
              options_.threads.value_or(available_cores()), "sweeping", options_.progress,
              [&](std::size_t job, const std::function<bool()>& cancelled) {
                Collocation<double> solver(*problem_.model, !problem_.flow.length);
                for (std::size_t i = job * kPointsInJob;
                     i < std::min(tasks.size(), (job + 1) * kPointsInJob) && !cancelled(); ++i)
                  finish_point(solver, tasks[i].second, tasks[i].first.second,
                               result_.rows[first + i]);
              });
    // With no path to show where a second branch lies, a search that finds none is no failure.
    const auto is_absent = [&](const SweepRow& row) {
      return options_.all_branches && found_.steps.empty() && row.branch > 1 &&
             row.status != Status::solved;
    };
    const auto absent = std::remove_if(result_.rows.begin() + static_cast<std::ptrdiff_t>(first),
                                       result_.rows.end(), is_absent);
    if (absent != result_.rows.end())
      note("No second solution was found at " + std::to_string(result_.rows.end() - absent) +
           " of the points");
    result_.rows.erase(absent, result_.rows.end());
  }

  struct Limit {
    double at, from, doubt;
  };

  const SweepOptions& options_;
  std::vector<Decimal> at_;
  std::size_t axis_;
  std::string name_;
  Sweep& result_;
  Problem problem_;
  std::optional<std::size_t>
      parameter_;  ///< Absent for the length, along which nothing is followed.
  std::vector<std::pair<double, std::size_t>> sorted_;
  /// What the paths have met.
  struct Found {
    std::vector<Step> steps;
    std::map<std::pair<int, std::size_t>, Task> tasks;  ///< By branch and point.
    std::vector<Limit> limits;
    std::vector<Iterate<double>> folds;
  } found_;
  std::set<std::pair<int, std::size_t>> unsolvable_;
};

void validate(const SweepOptions& options) {
  if (options.over.empty()) throw InvalidInput({"a sweep needs ", Setting{"over"}});
  if (options.tolerance != 0 && !(options.tolerance >= 1e-12 && options.tolerance <= 1e-3))
    throw InvalidInput(
        {Setting{"tol"}, " is from 1e-12 to 1e-3; without it, values are right to the last bit"});
  if (options.digits && (*options.digits < 1 || *options.digits > engine::DigitLadder::kMaxDigits))
    throw InvalidInput({Setting{"digits"}, " is from 1 to 100 here"});
  if (options.threads && (*options.threads < 1 || *options.threads > 1024))
    throw InvalidInput({Setting{"threads"}, " is from 1 to 1024"});
  double points = 1;
  for (const Axis& axis : options.over) {
    const auto is_same = [&](const Axis& other) { return other.parameter == axis.parameter; };
    if (std::count_if(options.over.begin(), options.over.end(), is_same) > 1)
      throw InvalidInput({"'", excerpt(axis.parameter), "' is swept twice"});
    if ((points *= static_cast<double>(axis.values.size())) > SweepOptions::kMaxPoints)
      throw InvalidInput("a sweep has at most 200,000 points");
    const std::vector<double> values = axis.values.values();
    const auto ends = std::minmax_element(values.begin(), values.end());
    for (const auto end : {ends.first, ends.second})
      std::ignore = options.flow.with(
          axis.parameter, axis.values.exact(static_cast<std::size_t>(end - values.begin())));
  }
}

}  // namespace

std::string_view name(Status status) {
  return status == Status::solved        ? "solved"
         : status == Status::no_solution ? "no-solution"
                                         : "not-converged";
}

Axis parse_axis(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos)
    throw InvalidInput({Setting{"over"}, " takes NAME=GRID, not '", excerpt(text), "'"});
  std::string parameter(text.substr(0, equals));
  std::replace(parameter.begin(), parameter.end(), '-', '_');
  return {parameter, Grid::signed_values(text.substr(equals + 1))};
}

Sweep sweep(const SweepOptions& options) {
  validate(options);
  const auto began = std::chrono::steady_clock::now();
  const std::vector<Axis>& axes = options.over;
  const auto worth = [](const Axis& axis) {
    return axis.parameter == "length" ? 0 : axis.values.size();
  };
  Sweep result;
  std::size_t lines = 1;
  for (std::size_t k = 0; k < axes.size(); ++k) {
    if (worth(axes[k]) >= worth(axes[result.followed])) result.followed = k;
    lines *= axes[k].values.size();
  }
  lines /= axes[result.followed].values.size();
  for (std::size_t line = 0; line < lines; ++line) {
    std::vector<Decimal> at(axes.size());
    for (std::size_t k = axes.size(), rest = line; k-- > 0;) {
      if (k == result.followed) continue;
      at[k] = axes[k].values.exact(rest % axes[k].values.size());
      rest /= axes[k].values.size();
    }
    Line(options, at, result.followed, result).solve();
  }
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  return result;
}

}  // namespace blasius::reference
