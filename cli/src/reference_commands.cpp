#include "blasius/validation/inlet.hpp"
#include "commands.hpp"

namespace blasius::cli {
namespace {

struct Arguments {
  validation::ReferenceRequest request;
  std::optional<double> velocity, viscosity, x;
  std::optional<Grid> eta, heights;
  validation::InletOptions inlet;
  std::optional<double> edge;
  Output output;

  [[nodiscard]] validation::ReferenceRequest completed() const {
    validation::ReferenceRequest result = request;
    result.options.progress = terminal_progress();
    if (velocity || viscosity || x)
      result.station = {velocity.value_or(0), viscosity.value_or(0), x.value_or(0)};
    return result;
  }
};

std::shared_ptr<Arguments> add_shared_options(CLI::App& command,
                                              const std::string& more_formats = "") {
  auto arguments = std::make_shared<Arguments>();
  add_count(command, "--digits", arguments->request.digits,
            "Correctly rounded significant digits (double precision)");
  add_parsed(command, "--method", arguments->request.options.method, reference::parse_method,
             "series (default), shooting or collocation")
      ->type_name("NAME");
  add_number(command, "--U", arguments->velocity, "Velocity, for physical units");
  add_number(command, "--nu", arguments->viscosity, "Kinematic viscosity");
  add_number(command, "--x", arguments->x, "Distance from the leading edge");
  add_number(command, "--rho", arguments->request.density, "The stream's density");
  arguments->output.add_options(command, more_formats);
  add_flow_options(command, arguments->request.flow);
  return arguments;
}

Status write_inlet(Arguments& arguments) {
  Output& output = arguments.output;
  const bool is_su2 = std::exchange(output.format_name, "csv") == "su2";
  if (!arguments.heights) throw InvalidInput("an inlet needs all of --U, --nu, --x and --y");
  arguments.inlet.edge = arguments.edge.value_or(0);
  if (is_su2) {
    std::ignore = output.format(arguments.request.flow);
    output.write(su2_inlet(arguments.completed(), *arguments.heights, arguments.inlet));
  } else {
    if (output.path.empty())
      throw InvalidInput("boundary-data is a folder: give -o constant/boundaryData/PATCH");
    const report::Files files =
        boundary_data(arguments.completed(), *arguments.heights, arguments.inlet);
    report::OutputFolder(output.path, {}).publish(files);
  }
  output.remark(arguments.request.flow.describe());
  return kSuccess;
}

Status run_reference(Arguments& arguments) {
  if (arguments.output.format_name == "su2" || arguments.output.format_name == "boundary-data")
    return write_inlet(arguments);
  const report::Format format = arguments.output.format(arguments.request.flow);
  const validation::ReferenceRequest request = arguments.completed();
  if (request.station.has_value() != arguments.heights.has_value()) {
    throw InvalidInput("a profile in physical units needs all of --U, --nu, --x and --y");
  }
  request.flow.validate();
  const Grid grid = arguments.heights ? *arguments.heights
                    : arguments.eta   ? *arguments.eta
                                      : validation::default_grid(request.flow);
  arguments.output.write(
      [&](std::ostream& out) { validation::write_profile(out, format, request, grid); });
  arguments.output.remark(request.flow.describe());
  return kSuccess;
}

Status run_constants(Arguments& arguments) {
  const report::Format format = arguments.output.format(arguments.request.flow);
  const report::Table table = validation::constants_table(arguments.completed());
  arguments.output.write(validation::render_constants(table, format));
  arguments.output.remark(table);
  return kSuccess;
}

}  // namespace

void add_reference_commands(CLI::App& app, Action& chosen) {
  const auto grid = [](const std::string& text) { return Grid(text); };
  CLI::App& reference = *app.add_subcommand("reference", "The true profile");
  const auto profile = add_shared_options(reference, ", or an inlet: su2, boundary-data");
  CLI::Option* eta =
      add_parsed(reference, "--eta", profile->eta, grid, "start:step:end or a,b,c (0:0.2:10)")
          ->type_name("GRID");
  add_parsed(reference, "--y", profile->heights, grid, "Heights, with --U, --nu and --x")
      ->type_name("GRID")
      ->excludes(eta);
  validation::InletOptions& inlet = profile->inlet;
  for (CLI::Option* const option :
       {add_number(reference, "--edge", profile->edge, "The leading edge's x in the mesh (0)"),
        reference.add_option("--marker", inlet.marker, "SU2's name for the boundary (inlet)")
            ->type_name("NAME"),
        add_number(reference, "--wall-temperature", inlet.wall_temperature, "With --prandtl"),
        add_number(reference, "--edge-temperature", inlet.edge_temperature, "The free stream's")})
    option->group("Inlets");
  reference.callback(
      [&chosen, profile] { chosen = [profile] { return run_reference(*profile); }; });

  CLI::App& constants =
      *app.add_subcommand("constants", "Wall shear, thicknesses and the edge of the layer");
  const auto numbers = add_shared_options(constants);
  constants.callback(
      [&chosen, numbers] { chosen = [numbers] { return run_constants(*numbers); }; });
}

}  // namespace blasius::cli
