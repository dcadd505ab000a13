#include <iostream>
#include <sstream>

#include "blasius/benchmarks/bench.hpp"
#include "blasius/validation/audit.hpp"
#include "blasius/validation/reproduce.hpp"
#include "commands.hpp"

namespace blasius::cli {
namespace {

std::filesystem::path as_path(const std::string& text) {
  if (text.empty()) throw InvalidInput("the path is empty");
  return text;
}

struct ReproduceArguments {
  validation::ReproduceOptions options;
  Output output;
};

Status run_reproduce(ReproduceArguments& arguments) {
  for (const std::string& name : validation::reproduced_files())
    arguments.output.plan.writes(arguments.options.out / name);
  const report::Format format = arguments.output.format();
  arguments.options.progress = terminal_progress();
  const validation::Reproduction result = reproduce(arguments.options);
  arguments.output.write(render(result.verdicts, format));
  std::cerr << "Report: " << (arguments.options.out / "index.html").string() << '\n';
  return result.passed ? kSuccess : kFailed;
}

struct BenchArguments {
  benchmarks::BenchOptions options;
  std::optional<int> repeats;
  std::optional<double> timeout;
  Output output;
};

Status run_bench(BenchArguments& arguments) {
  benchmarks::BenchOptions& options = arguments.options;
  // A word of a command that names a file, such as the solver's script, is an input.
  for (std::string command : options.commands) {
    std::replace_if(
        command.begin(), command.end(),
        [](char c) { return std::string_view("=<>|;&'\"").find(c) != std::string_view::npos; },
        ' ');
    std::istringstream words(command);
    std::error_code absent;
    for (std::string word; words >> word;) {
      if (std::filesystem::is_regular_file(word, absent)) arguments.output.plan.reads(word);
    }
  }
  if (options.baseline) arguments.output.plan.reads(*options.baseline);
  for (const std::string& name : benchmarks::bench_files())
    arguments.output.plan.writes(options.out / name);
  const report::Format format = arguments.output.format(options.flow);
  options.spelling = spell;
  options.repeats = arguments.repeats.value_or(options.repeats);
  options.timeout = arguments.timeout.value_or(options.timeout);
  options.progress = terminal_progress();
  const benchmarks::BenchResult result = bench(options);
  arguments.output.write(render(result.table, format));
  arguments.output.remark(result.table);
  std::cerr << "Table, figure and JSON: " << (options.out / "bench.*").string() << '\n';
  return result.regressions.empty() ? kSuccess : kFailed;
}

}  // namespace

void add_report_commands(CLI::App& app, Action& chosen) {
  CLI::App& reproduce =
      *app.add_subcommand("reproduce", "Every table and figure of both papers, and a report");
  const auto reproducing = std::make_shared<ReproduceArguments>();
  add_parsed(reproduce, "--out", reproducing->options.out, as_path, "Folder to write to (report)")
      ->type_name("DIR");
  add_count(reproduce, "--runs", reproducing->options.runs,
            "Runs of each training (the papers' 100 and 300)");
  add_seed(reproduce, reproducing->options.seed);
  add_count(reproduce, "--threads", reproducing->options.threads, "Threads (all cores)");
  reproducing->output.add_options(reproduce);
  reproduce.callback(
      [&chosen, reproducing] { chosen = [reproducing] { return run_reproduce(*reproducing); }; });

  CLI::App& audit = *app.add_subcommand(
      "audit", "The digits that hold in the published tables, and their misprints");
  const auto output = std::make_shared<Output>();
  output->add_options(audit);
  audit.callback([&chosen, output] {
    chosen = [output] {
      output->write(render(validation::audit(), output->format()));
      return kSuccess;
    };
  });

  CLI::App& bench =
      *app.add_subcommand("bench", "Time against accuracy for every solver, yours included");
  const auto timing = std::make_shared<BenchArguments>();
  benchmarks::BenchOptions& options = timing->options;
  add_parsed(bench, "--out", options.out, as_path, "Folder to write to (bench)")->type_name("DIR");
  bench
      .add_option("--solver", options.commands,
                  "A shell command that prints a profile, and may print '# seconds: T'. The "
                  "ladder's value replaces {} or is appended")
      ->type_name("NAME=COMMAND");
  bench
      .add_option("--ladder", options.ladders, "A solver's values (tolerances from 1e-2 to 1e-12)")
      ->type_name("NAME=V1,V2");
  bench.add_option("--only", options.only, "Run only these solvers")
      ->delimiter(',')
      ->type_name("NAME,...");
  add_count(bench, "--repeats", timing->repeats, "Runs at each value (7)");
  add_number(bench, "--timeout", timing->timeout, "Seconds allowed for one run of a command (60)");
  add_parsed(bench, "--baseline", options.baseline, as_path,
             "Exit 1 on a regression from this bench.json")
      ->type_name("FILE");
  timing->output.add_options(bench);
  add_flow_options(bench, options.flow);
  bench.callback([&chosen, timing] { chosen = [timing] { return run_bench(*timing); }; });
}

}  // namespace blasius::cli
