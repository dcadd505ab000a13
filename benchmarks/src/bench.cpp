#include "blasius/benchmarks/bench.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <cmath>
#include <nlohmann/json.hpp>

#include "blasius/flow/error.hpp"
#include "blasius/flow/files.hpp"
#include "blasius/flow/flow.hpp"
#include "blasius/report/output_folder.hpp"

namespace blasius::benchmarks {
namespace {

namespace cell = report::cell;

std::pair<std::string, std::string> named(const std::string& text, const Setting& usage) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos || equals + 1 == text.size()) {
    throw InvalidInput({"the form is ", usage, ", not '", excerpt(text), "'"});
  }
  return {text.substr(0, equals), text.substr(equals + 1)};
}

std::vector<Solver> chosen_solvers(const BenchOptions& options) {
  std::vector<Solver> solvers = built_in_solvers(options.flow);
  const auto position = [&](const std::string& name) {
    return std::find_if(solvers.begin(), solvers.end(),
                        [&](const Solver& solver) { return solver.name == name; });
  };
  const auto find = [&](const std::string& name) -> Solver& {
    if (position(name) == solvers.end())
      throw InvalidInput(fmt::format("there is no solver named '{}'", name));
    return *position(name);
  };
  for (const std::string& text : options.commands) {
    auto [name, command] = named(text, {"solver", "NAME=COMMAND"});
    if (position(name) != solvers.end())
      throw InvalidInput(fmt::format("there is already a solver named '{}'", name));
    solvers.push_back(
        command_solver(std::move(name), std::move(command), options.timeout, options.flow));
  }
  for (const std::string& text : options.ladders) {
    const auto [name, values] = named(text, {"ladder", "NAME=V1,V2"});
    boost::split(find(name).ladder, values, boost::is_any_of(","));
  }
  if (options.only.empty()) return solvers;
  std::vector<Solver> chosen;
  chosen.reserve(options.only.size());
  for (const std::string& name : options.only) chosen.push_back(find(name));
  return chosen;
}

report::Table table_of(const Measurements& measurements) {
  const Json machine = Json::parse(measurements.machine);
  report::Table table{
      .title = "Time against accuracy",
      .columns = {{"solver"},
                  {"knob"},
                  {"value"},
                  {"error"},
                  {"seconds"},
                  {"spread"},
                  {"evaluations"},
                  {"runs"},
                  {"failed"},
                  {"worst_error", "worst error"},
                  {"range", "η"}},
      .notes = {"Medians over the runs that did not fail, on one thread. The "
                "error is the largest of any quantity; the "
                "spread is the distance between the quartiles of the time.",
                "The first solver at tolerance 0 is the reference itself, so errors "
                "below 2e-15 are not resolved.",
                fmt::format("Machine: {}, {}.", machine.value("processor", ""),
                            machine.value("compiler", ""))},
      .equation = measurements.equation};
  const auto or_empty = [](const report::Cell& one) {
    return std::isnan(one.number) ? report::Cell{} : one;
  };
  for (const Point& point : measurements.points) {
    table.rows.push_back(
        {cell::words(point.solver), cell::words(point.knob), cell::words(point.value),
         or_empty(cell::scientific(point.error)), or_empty(cell::scientific(point.seconds)),
         or_empty(cell::scientific(point.upper_quartile - point.lower_quartile)),
         or_empty(cell::count(point.evaluations)), cell::count(point.runs),
         cell::count(point.failed),
         point.worst_error ? cell::scientific(*point.worst_error) : report::Cell{},
         point.coverage ? cell::words(fmt::format("{:.4g} to {:.4g}", point.coverage->first,
                                                  point.coverage->last))
                        : report::Cell{}});
    if (point.failed > 0)
      table.notes.push_back(
          fmt::format("Failure of {} at {}: {}", point.solver, point.value, point.failure));
    const std::string startup = fmt::format(
        "The times of {} include its start-up: it printed no '# seconds:' line.", point.solver);
    if (point.includes_startup &&
        std::find(table.notes.begin(), table.notes.end(), startup) == table.notes.end()) {
      table.notes.push_back(startup);
    }
  }
  return table;
}

report::Figure figure_of(const Measurements& measurements, const std::vector<Solver>& solvers) {
  report::Panel panel{{"largest error", true}, {"seconds", true}};
  for (const Solver& solver : solvers) {
    report::Series series{solver.name, report::Series::Style::line_and_points};
    int failed = 0;
    for (const Point& point : measurements.points) {
      if (point.solver != solver.name) continue;
      failed += point.failed;
      series.add(std::max(point.error, 1e-16), point.seconds);
    }
    if (failed > 0) series.label += fmt::format(" ({} failed)", failed);
    panel.series.push_back(std::move(series));
  }
  return {"bench", "Time against accuracy", {panel}};
}

std::vector<std::string> never_working(const Measurements& measurements,
                                       const std::vector<Solver>& solvers) {
  std::vector<std::string> lines;
  for (const Solver& solver : solvers) {
    const auto worked = [&](const Point& point) {
      return point.solver == solver.name && point.failed < point.runs;
    };
    if (solver.is_users &&
        std::none_of(measurements.points.begin(), measurements.points.end(), worked))
      lines.push_back(fmt::format("Every run of {} failed.", solver.name));
  }
  return lines;
}

}  // namespace

std::vector<std::string> bench_files() {
  std::vector<std::string> planned = report::planned_paths({"bench"}, {"bench"});
  planned.emplace_back("bench.json");
  return planned;
}

BenchResult bench(const BenchOptions& options) {
  if (options.repeats < 1 || options.repeats > 1000)
    throw InvalidInput({Setting{"repeats"}, " is from 1 to 1000"});
  if (!(options.timeout > 0)) throw InvalidInput({Setting{"timeout"}, " must be positive"});
  const std::vector<Solver> solvers = chosen_solvers(options);
  const auto baseline =
      options.baseline ? std::optional(load_baseline(*options.baseline)) : std::nullopt;
  if (baseline && baseline->equation != options.flow.describe())
    throw InvalidInput({"the baseline is of another flow: ", baseline->equation});
  FilePlan plan;
  if (baseline) plan.reads(*options.baseline);
  try {
    for (const std::string& name : bench_files()) plan.writes(options.out / name);
  } catch (const InvalidInput& error) {
    throw InvalidInput({"this run would overwrite its own baseline; ", error.message(),
                        ": choose another ", Setting{"out"}});
  }
  const report::OutputFolder folder(options.out, bench_files());
  report::require_gnuplot();

  const Measurements measurements =
      measure(solvers, options.repeats, options.flow, options.progress, options.spelling);
  BenchResult result{table_of(measurements), never_working(measurements, solvers)};
  std::vector<std::string>& notes = result.table.notes;
  if (baseline) {
    const BaselineComparison comparison =
        compare_with_baseline(measurements, *baseline, !options.only.empty());
    notes.insert(notes.end(), comparison.notes.begin(), comparison.notes.end());
    result.regressions.insert(result.regressions.end(), comparison.regressions.begin(),
                              comparison.regressions.end());
  }
  notes.insert(notes.end(), result.regressions.begin(), result.regressions.end());
  report::Files files{{"bench.json", to_json_text(measurements)}};
  add_files(files, "bench", result.table);
  add_files(files, "bench", figure_of(measurements, solvers));
  folder.publish(files);
  return result;
}

}  // namespace blasius::benchmarks
