#pragma once

// Time against accuracy on any flow.

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "blasius/flow/error.hpp"
#include "blasius/flow/flow.hpp"
#include "blasius/flow/progress.hpp"
#include "blasius/report/table.hpp"
#include "blasius/validation/samples.hpp"

namespace blasius::benchmarks {

/// One solve.
struct Trial {
  std::vector<validation::Samples> results;
  double seconds = 0;
  std::optional<double> evaluations{};
  bool includes_startup = false;  ///< The time is that of a whole process.
};

/// A run that is not worth repeating.
class TimedOut : public NotConverged {
 public:
  using NotConverged::NotConverged;
};

struct Solver {
  std::string name;
  std::string knob;  ///< What the ladder's values are.
  std::vector<std::string> ladder;
  /// Gets a value and the number of the repeat. A blasius::Error makes the run a failed one.
  std::function<Trial(const std::string& value, int repeat)> run;
  bool is_users = false;
};

/// Of series, shooting, collocation, half-line, mutuk and ahmad-bilal, those that take the flow.
std::vector<Solver> built_in_solvers(const Flow& flow = {});

/// A shell command that prints a profile. The value replaces {} in it, within quotes too, or else
/// is appended. The lines "# seconds: T" and "# evaluations: N" report its own time and work.
Solver command_solver(std::string name, std::string command, double timeout, const Flow& flow = {});

/// What every run that did not fail gave.
struct Coverage {
  double first = 0, last = 0;  ///< Of eta.
  std::size_t rows = 0;
  std::map<std::string, double> errors{};  ///< The worst of each quantity.
};

struct Point {
  std::string solver, knob, value;
  int runs = 0;
  int failed = 0;
  std::string failure{};  ///< The cause of the first.
  // Over the runs that did not fail; NaN if all did.
  double error = 0;
  double seconds = 0, lower_quartile = 0, upper_quartile = 0;
  double evaluations = 0;
  bool includes_startup = false;
  // A baseline from release 0.1 has none of these.
  std::optional<double> worst_error{};
  std::optional<Coverage> coverage{};
  bool is_users = false;
};

struct Measurements {
  static constexpr int kFormatVersion = 1;
  std::vector<Point> points;
  std::string machine;  ///< As JSON text.
  std::string equation = Flow().describe();
};

/// Scores every run with the code of `blasius check`.
Measurements measure(const std::vector<Solver>& solvers, int repeats, const Flow& flow = {},
                     const Progress& progress = {}, Spelling spelling = spell_for_cpp);

std::string to_json_text(const Measurements& measurements);
/// Throws InvalidInput for a damaged or newer file.
Measurements load_baseline(const std::filesystem::path& path);

struct BaselineComparison {
  std::vector<std::string> regressions;
  std::vector<std::string> notes;
};
/// Times are compared only if both were measured on the same kind of machine. Unless `only_some`
/// solvers were chosen, it is a regression if one of the baseline was not measured.
BaselineComparison compare_with_baseline(const Measurements& now, const Measurements& baseline,
                                         bool only_some = false);

struct BenchOptions {
  Flow flow{};
  std::filesystem::path out = "bench";
  std::vector<std::string> commands{};  ///< NAME=COMMAND.
  std::vector<std::string> ladders{};   ///< NAME=V1,V2,...
  std::vector<std::string> only{};      ///< Names to run; all if empty.
  int repeats = 7;
  double timeout = 60;
  std::optional<std::filesystem::path> baseline{};
  Progress progress{};
  Spelling spelling = spell_for_cpp;
};

struct BenchResult {
  report::Table table;
  /// Why the run fails: each regression, and each solver of the user's that never worked.
  std::vector<std::string> regressions;
};

/// The paths within `out` that bench() writes.
std::vector<std::string> bench_files();

/// Measures, and writes bench.json, the table and the figure. Refuses bad options first.
BenchResult bench(const BenchOptions& options);

}  // namespace blasius::benchmarks
