#include <fmt/format.h>

#include <charconv>
#include <chrono>
#include <cmath>

#include "blasius/benchmarks/bench.hpp"
#include "blasius/flow/error.hpp"
#include "blasius/flow/grid.hpp"
#include "blasius/neural/training.hpp"
#include "blasius/reference/profile.hpp"
#include "blasius/report/process.hpp"
#include "blasius/validation/check.hpp"

namespace blasius::benchmarks {
namespace {

/// Built-in solvers are scored here, which is off their own nodes.
std::vector<double> scoring_points(const Flow& flow) {
  return flow == Flow() ? Grid("0:0.01:10").values()
                        : validation::probe_points(reference::solve(flow));
}

Solver classical(reference::Method method, const Flow& flow, const std::vector<double>& points) {
  return {std::string(name(method)),
          "tolerance",
          {"1e-3", "1e-5", "1e-7", "1e-9", "1e-12", "0"},
          [=](const std::string& value, int) {
            const reference::Options options{method, Decimal(value).value()};
            reference::solve(flow, options);  // Warms the processor's caches; nothing else is kept.
            const auto began = std::chrono::steady_clock::now();
            const reference::Profile profile = reference::solve(flow, options);
            const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - began;
            return Trial{{validation::sample_components(profile, points)},
                         elapsed.count(),
                         static_cast<double>(profile.evaluations())};
          }};
}

Solver network(const std::string& solver, std::vector<std::string> ladder, const Flow& flow,
               const std::vector<double>& points) {
  return {solver, "neurons", std::move(ladder), [=](const std::string& value, int repeat) {
            const double count = Decimal(value).value();
            if (count != std::floor(count) || std::abs(count) > 1e6)
              throw InvalidInput("the number of neurons must be whole");
            const auto neurons = static_cast<int>(count);
            neural::TrainOptions options{.solver = solver,
                                         .flow = flow,
                                         .optimizer = "lm",
                                         .neurons = neurons,
                                         .runs = 1,
                                         .seed = static_cast<std::uint64_t>(repeat) + 1};
            if (solver != "half-line") {
              options.flow = {.scaling = Scaling::blasius, .length = 10};
              options.points = std::max(20, 8 * neurons);
            }
            const neural::Run run = neural::train(options).runs.front();
            if (!run.assessment.converged())
              throw NotConverged(std::string(name(run.assessment.verdict)));
            return Trial{{validation::sample(run.model, points)},
                         run.seconds,
                         static_cast<double>(run.effort.evaluations)};
          }};
}

/// The number on a line such as "# seconds: 0.5", on either stream.
std::optional<double> reported(const report::ProcessResult& result, const std::string& label) {
  for (const std::string& text : {std::cref(result.output), std::cref(result.errors)}) {
    const std::size_t at = text.find("# " + label);
    if (at == std::string::npos) continue;
    const std::size_t start = text.find_first_not_of(" :=", at + 2 + label.size());
    // It is read whole, so that 0.25D+02 is not 0.25.
    std::string field = start == std::string::npos
                            ? ""
                            : text.substr(start, text.find_first_of(" \t\r\n", start) - start);
    if (field.ends_with('s')) field.pop_back();
    for (char& c : field) c = c == ',' ? '.' : c == 'D' || c == 'd' ? 'e' : c;
    double number = -1;
    const bool is_whole = std::from_chars(field.data(), field.data() + field.size(), number).ptr ==
                          field.data() + field.size();
    if (!(is_whole && number >= 0 && std::isfinite(number)))
      throw InvalidInput(fmt::format("its '# {}' line has no valid number", label));
    return number;
  }
  return std::nullopt;
}

std::string last_line(std::string text) {
  text.erase(text.find_last_not_of("\r\n ") + 1);
  return excerpt(text.substr(text.rfind('\n') + 1), 120);
}

/// The script with each {} as a variable that holds the value, quoted to suit the quotes around it.
/// So the value reaches the shell as an argument, never as script.
std::string with_placeholders(const std::string& command) {
  std::string script = "BLASIUS_VALUE=$1; ";
  std::string open;  // The quotes and brackets that are open, innermost last.
  for (std::size_t i = 0; i < command.size(); ++i) {
    const char c = command[i];
    const char within = open.empty() ? '(' : open.back();
    if (command.substr(i, 2) == "{}") {
      script += within == '\''  ? R"('"$BLASIUS_VALUE"')"
                : within == '"' ? "${BLASIUS_VALUE}"
                                : R"("$BLASIUS_VALUE")";
      ++i;
      continue;
    }
    script += c;
    if (c == '\\' && within != '\'' && i + 1 < command.size()) {
      script += command[++i];
    } else if (!open.empty() && c == (within == '(' ? ')' : within)) {
      open.pop_back();
    } else if (within == '(' ? c == '\'' || c == '"' || c == '('
                             : within == '"' && script.ends_with("$(")) {
      open += c;
    }
  }
  return script;
}

}  // namespace

std::vector<Solver> built_in_solvers(const Flow& flow) {
  const std::vector<double> points = scoring_points(flow);
  if (flow.flow) return {classical(reference::Method::collocation, flow, points)};
  std::vector<Solver> solvers;
  for (const auto method :
       {reference::Method::series, reference::Method::shooting, reference::Method::collocation})
    solvers.push_back(classical(method, flow, points));
  if (!flow.prandtl)
    solvers.push_back(network("half-line", {"12", "16", "24", "32", "48", "64"}, flow, points));
  if (flow != Flow()) return solvers;
  solvers.push_back(network("mutuk", {"3", "4", "5", "7", "10"}, flow, points));
  solvers.push_back(network("ahmad-bilal", {"5", "7", "10", "14"}, flow, points));
  return solvers;
}

Solver command_solver(std::string name, std::string command, double timeout, const Flow& flow) {
  if (command.find("{}") == std::string::npos) command += " {}";
  command = with_placeholders(command);
  return {
      std::move(name),
      "value",
      {"1e-2", "1e-4", "1e-6", "1e-8", "1e-10", "1e-12"},
      [command, timeout, reading = validation::CheckOptions{flow}.reading()](
          const std::string& value, int) {
        const auto result = report::run_process({"sh", "-c", command, "sh", value}, "", timeout);
        if (result.timed_out) throw TimedOut(result.failure);
        if (!result.failure.empty()) {
          throw NotConverged(result.failure +
                             (result.errors.empty() ? "" : ": " + last_line(result.errors)));
        }
        const std::optional<double> seconds = reported(result, "seconds");
        return Trial{validation::parse_results(result.output, "output", reading),
                     seconds.value_or(result.seconds), reported(result, "evaluations"), !seconds};
      },
      true};
}

}  // namespace blasius::benchmarks
