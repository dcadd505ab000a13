#include "blasius/flow/grid.hpp"
#include "blasius/validation/compare.hpp"
#include "blasius/validation/published.hpp"
#include "commands.hpp"

namespace blasius::cli {
namespace {

struct Arguments {
  std::vector<std::string> files;
  validation::CompareOptions options;
  std::optional<double> tolerance;
  std::optional<int> decimals;
  Output output;
  std::string beside;  ///< The plot or the BibTeX file.
  std::string report;

  report::Format plan_files() {
    for (const std::string& file : files) output.plan.reads(file);
    return output.format(options.check.flow);
  }
};

std::shared_ptr<Arguments> add_shared_options(CLI::App& command, const std::string& more_formats) {
  auto arguments = std::make_shared<Arguments>();
  validation::CheckOptions& options = arguments->options.check;
  options.progress = terminal_progress();
  command
      .add_option(
          "files", arguments->files,
          "Text, .npy or .npz, and for check VTK files or OpenFOAM cases; - is standard input")
      ->required();
  command
      .add_option("--columns", options.columns,
                  "Such as eta=1,fp=u/U: the name or position of each quantity, listed below")
      ->type_name("LIST");
  add_number(command, "--U", options.velocity, "Velocity, for results in physical units");
  add_number(command, "--nu", options.viscosity, "Kinematic viscosity");
  add_number(command, "--rho", options.density, "Density, for a wall shear stress");
  add_parsed(
      command, "--x", options.x, [](const std::string& text) { return Grid(text).values(); },
      "Distance from the leading edge, or a list with one for each result")
      ->type_name("X");
  add_number(command, "--wall-temperature", options.wall_temperature,
             "In the file's units, with --prandtl");
  add_number(command, "--edge-temperature", options.edge_temperature, "The free stream's");
  add_parsed(command, "--window", options.window, validation::parse_window,
             "Use only these rows, by the file's eta, y, x or Re_x")
      ->type_name("FROM:TO");
  arguments->output.add_options(command, more_formats);
  add_flow_options(command, options.flow);
  return arguments;
}

void add_field_options(CLI::App& command, validation::FieldOptions& field) {
  for (CLI::Option* const option :
       {add_number(command, "--edge", field.edge,
                   "The x of the leading edge (where the wall begins)"),
        add_number(command, "--end", field.end, "The x of the trailing edge, if a wake follows"),
        add_number(command, "--wall", field.wall, "The y of the wall (found)"),
        add_parsed(
            command, "--stations", field.stations,
            [](const std::string& text) { return Grid::signed_values(text).values(); },
            "In the file's x (clear of the edge and the outlet)")
            ->type_name("GRID"),
        add_parsed(command, "--against", field.against, validation::parse_against,
                   "flow, or own-edge: the layer under the run's own edge velocity")
            ->type_name("NAME"),
        command.add_option("--plane", field.plane, "Of a three-dimensional field, such as z=0.5")
            ->type_name("AXIS=X"),
        add_number(command, "--time", field.time, "Of an OpenFOAM case (the latest)")})
    option->group("Fields");
}

std::string quantity_list() {
  std::string list = "Quantities:";
  for (const validation::QuantityInfo& one : validation::quantities())
    list.append(" ").append(one.key);
  return list;
}

Status run_check(Arguments& arguments) {
  Output& output = arguments.output;
  const bool junit = output.format_name == "junit";
  if (junit) output.format_name = "text";
  const std::string& picture = arguments.beside;
  output.plan_picture(picture);
  output.also_writes(arguments.report);
  if (!arguments.report.empty()) report::require_gnuplot();
  if (!arguments.options.check.baseline.empty())
    output.plan.reads(arguments.options.check.baseline);
  const report::Format format = arguments.plan_files();
  validation::CheckOptions& options = arguments.options.check;
  options.tolerance = arguments.tolerance.value_or(options.tolerance);

  const validation::CheckResult result = validation::Checker(options)(
      std::vector<std::filesystem::path>(arguments.files.begin(), arguments.files.end()));
  output.write(junit ? render_junit(result, spell) : render(result, format, spell));
  output.remark(scores_table(result, spell));
  if (!arguments.report.empty()) write_file(arguments.report, render_report(result, spell));
  if (!picture.empty()) save_picture(plot(result), picture);
  return result.passed() ? kSuccess : kFailed;
}

Status run_compare(Arguments& arguments) {
  arguments.output.also_writes(arguments.beside);
  const report::Format format = arguments.plan_files();
  validation::CompareOptions& options = arguments.options;
  options.decimals = arguments.decimals.value_or(options.decimals);
  std::vector<validation::Samples> results;
  results.reserve(arguments.files.size());
  for (const std::string& file : arguments.files) {
    for (validation::Samples& samples : validation::read_results(file, options.check.reading()))
      results.push_back(std::move(samples));
  }
  const validation::ComparisonTable comparison = compare(std::move(results), options);
  arguments.output.write(render(comparison, format));
  arguments.output.remark(comparison.table);
  if (!arguments.beside.empty()) validation::merge_bibtex(arguments.beside, comparison.entries);
  return kSuccess;
}

}  // namespace

void add_check_commands(CLI::App& app, Action& chosen) {
  CLI::App& check =
      *app.add_subcommand("check", "Score your results, explain their error, and pass or fail");
  const auto checking = add_shared_options(check, ", junit");
  add_number(check, "--tol", checking->tolerance,
             "Absolute in similarity variables, relative along the plate (1e-3)");
  check.add_option("--plot", checking->beside, "Draw to an .svg, .pdf or .png file")
      ->type_name("FILE");
  check.add_option("--report", checking->report, "Write a page that stands alone")
      ->type_name("FILE.html");
  add_parsed(
      check, "--baseline", checking->options.check.baseline,
      [](const std::string& text) { return text; },
      "Fail if worse than this JSON of an earlier check")
      ->type_name("OLD.json");
  add_field_options(check, checking->options.check.field);
  check.footer(quantity_list);
  check.callback([&chosen, checking] { chosen = [checking] { return run_check(*checking); }; });

  CLI::App& compare = *app.add_subcommand("compare", "Your comparison table for a paper");
  const auto comparing = add_shared_options(compare, "");
  validation::CompareOptions& options = comparing->options;
  compare.add_option("--with", options.sources, "Published columns, listed below")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("SOURCE,...");
  add_parsed(
      compare, "--quantity", options.quantity, [](const std::string& text) { return text; },
      "A component, such as f, fp or theta")
      ->type_name("NAME");
  add_parsed(
      compare, "--eta", options.eta, [](const std::string& text) { return text; },
      "A grid, or 'published'; may interpolate (your own points)")
      ->type_name("GRID");
  add_count(compare, "--decimals", comparing->decimals, "Decimal places shown (7)");
  compare
      .add_option("--bibtex", comparing->beside, "Add the sources' entries to this bibliography")
      ->type_name("FILE");
  compare.footer([] {
    std::string list = quantity_list() + "\nSources:";
    for (const validation::Source& source : validation::published_sources())
      list += " " + source.key;
    return list;
  });
  compare.callback(
      [&chosen, comparing] { chosen = [comparing] { return run_compare(*comparing); }; });
}

}  // namespace blasius::cli
