#include <algorithm>
#include <nlohmann/json.hpp>

#include "blasius/benchmarks/bench.hpp"
#include "blasius/flow/error.hpp"
#include "blasius/report/environment.hpp"
#include "blasius/validation/check.hpp"
#include "blasius/validation/statistics.hpp"

namespace blasius::benchmarks {
namespace {

struct Tally {
  const Solver* solver;
  Point point;
  std::vector<double> errors{}, seconds{}, evaluations{};
  bool timed_out = false;
};

/// Keeps what this result has in common with those before it.
void narrow(std::optional<Coverage>& coverage, const validation::FileResult& scored) {
  Coverage own{scored.first, scored.last, scored.rows};
  for (const auto& [quantity, score] : scored.scores)
    own.errors[std::string(key(quantity))] = score.max_error;
  if (!coverage) coverage = own;
  coverage->first = std::max(coverage->first, own.first);
  coverage->last = std::min(coverage->last, own.last);
  coverage->rows = std::min(coverage->rows, own.rows);
  std::erase_if(coverage->errors,
                [&](const auto& entry) { return !own.errors.contains(entry.first); });
  for (auto& [name, error] : coverage->errors) error = std::max(error, own.errors.at(name));
}

void run_once(Tally& tally, int repeat, const validation::Checker& checker, Spelling spelling) {
  Point& point = tally.point;
  ++point.runs;
  // Each repeat would wait as long again.
  if (tally.timed_out) return void(++point.failed);
  try {
    Trial trial = tally.solver->run(point.value, repeat);
    const validation::CheckResult checked = checker(std::move(trial.results));
    double error = 0;
    for (const validation::FileResult& scored : checked.files) {
      if (!scored.findings.empty()) throw NotConverged(scored.findings.front().message);
      if (scored.axis != validation::Quantity::eta) throw NotConverged("it printed no profile");
      if (!scored.passed) throw NotConverged("its error is too large to be a number");
      error = std::max(error, scored.worst_error());
    }
    for (const validation::FileResult& scored : checked.files) narrow(point.coverage, scored);
    tally.errors.push_back(error);
    tally.seconds.push_back(trial.seconds);
    if (trial.evaluations) tally.evaluations.push_back(*trial.evaluations);
    point.includes_startup = trial.includes_startup;
  } catch (const Error& error) {
    tally.timed_out = dynamic_cast<const TimedOut*>(&error) != nullptr;
    if (point.failed++ == 0) point.failure = error.message().text(spelling);
  }
}

}  // namespace

Measurements measure(const std::vector<Solver>& solvers, int repeats, const Flow& flow,
                     const Progress& progress, Spelling spelling) {
  // Any error is a measurement, but only of a result that is whole.
  const validation::Checker checker(
      {.flow = flow, .tolerance = std::numeric_limits<double>::max(), .explain = false});
  std::vector<Tally> tallies;
  for (const Solver& solver : solvers) {
    for (const std::string& value : solver.ladder)
      tallies.push_back({&solver, {solver.name, solver.knob, value}});
  }
  // Repeats are interleaved, so that a slow spell of the machine widens every spread a little
  // rather than shifting one median.
  double done = 0;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    for (Tally& tally : tallies) {
      report_progress(progress, tally.point.solver,
                      done++ / repeats / static_cast<double>(tallies.size()));
      run_once(tally, repeat, checker, spelling);
    }
  }

  Measurements measurements{{}, report::machine().dump(), flow.describe()};
  for (Tally& tally : tallies) {
    tally.point.error = validation::median(tally.errors);
    if (!tally.errors.empty()) tally.point.worst_error = validation::quantile(tally.errors, 1);
    tally.point.is_users = tally.solver->is_users;
    tally.point.seconds = validation::median(tally.seconds);
    tally.point.lower_quartile = validation::quantile(tally.seconds, 0.25);
    tally.point.upper_quartile = validation::quantile(tally.seconds, 0.75);
    tally.point.evaluations = validation::median(tally.evaluations);
    measurements.points.push_back(std::move(tally.point));
  }
  return measurements;
}

}  // namespace blasius::benchmarks
