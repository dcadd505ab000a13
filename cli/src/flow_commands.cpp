#include <iostream>

#include "blasius/flow/catalogue.hpp"
#include "blasius/validation/sweep_output.hpp"
#include "commands.hpp"

namespace blasius::cli {
namespace {

struct SweepArguments {
  reference::SweepOptions options;
  std::vector<std::string> over;
  std::optional<double> tolerance;
  std::string picture;
  Output output;
};

Status run_sweep(SweepArguments& arguments) {
  reference::SweepOptions& options = arguments.options;
  arguments.output.plan_picture(arguments.picture);
  const report::Format format = arguments.output.format(options.flow);
  for (const std::string& axis : arguments.over)
    options.over.push_back(reference::parse_axis(axis));
  options.tolerance = arguments.tolerance.value_or(0);
  options.progress = terminal_progress();
  const reference::Sweep result = sweep(options);
  arguments.output.write(validation::render(options, result, format));
  if (format == report::Format::csv)
    arguments.output.remark(validation::sweep_table(options, result, format));
  if (!arguments.picture.empty())
    save_picture(validation::plot(options, result), arguments.picture);
  const auto failed = std::count_if(result.rows.begin(), result.rows.end(), [](const auto& row) {
    return row.status == reference::Status::not_converged;
  });
  if (failed > 0)
    std::cerr << "blasius: gave up at " << failed << " of " << result.rows.size() << " points\n";
  return failed > 0 ? kFailed : kSuccess;
}

struct FlowsArguments {
  std::string name;
  Output output;
};

Status run_flows(FlowsArguments& arguments) {
  const report::Format format = arguments.output.format();
  arguments.output.write(arguments.name.empty()
                             ? render(validation::catalogue_table(), format)
                             : std::string(catalogue_entry(arguments.name).text));
  return kSuccess;
}

}  // namespace

void add_flow_commands(CLI::App& app, Action& chosen) {
  CLI::App& sweep = *app.add_subcommand("sweep", "Constants against parameters, round folds");
  const auto sweeping = std::make_shared<SweepArguments>();
  reference::SweepOptions& options = sweeping->options;
  sweep
      .add_option("--over", sweeping->over,
                  "A parameter and its values; several give every combination")
      ->type_name("NAME=GRID")
      ->required();
  add_parsed(
      sweep, "--branches", options.all_branches,
      [](const std::string& text) {
        if (text != "all")
          throw InvalidInput(
              {Setting{"branches"}, " takes only 'all'; ", Setting{"branch"}, " picks one"});
        return true;
      },
      "Follow each branch round its folds")
      ->type_name("all");
  add_number(sweep, "--tol", sweeping->tolerance,
             "From 1e-12 to 1e-3, which is quicker (the last bit)");
  add_count(sweep, "--digits", options.digits, "Correctly rounded significant digits");
  add_count(sweep, "--threads", options.threads, "Threads (all cores)");
  sweep.add_option("--plot", sweeping->picture, "Draw to an .svg, .pdf or .png file")
      ->type_name("FILE");
  sweeping->output.add_options(sweep);
  add_flow_options(sweep, options.flow);
  sweep.callback([&chosen, sweeping] { chosen = [sweeping] { return run_sweep(*sweeping); }; });

  CLI::App& flows =
      *app.add_subcommand("flows", "The catalogue, or one flow's file to copy and change");
  const auto listing = std::make_shared<FlowsArguments>();
  flows.add_option("name", listing->name, "An entry of the catalogue");
  listing->output.add_options(flows);
  flows.callback([&chosen, listing] { chosen = [listing] { return run_flows(*listing); }; });
}

}  // namespace blasius::cli
