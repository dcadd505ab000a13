#include <iostream>

#include "blasius/report/environment.hpp"
#include "blasius/report/escape.hpp"
#include "commands.hpp"

namespace {

using namespace blasius;

cli::Status fail(std::string_view message, cli::Status status) {
  cli::clear_progress();
  std::cerr << "blasius: " << report::printable(message) << '\n';
  return status;
}

int run(int argc, char** argv) {
  CLI::App app("Reference values, validation and benchmarks for the Blasius equation", "blasius");
  app.set_version_flag("--version", "blasius " + std::string(report::version()));
  app.require_subcommand(0, 1);
  cli::Action chosen;
  cli::add_reference_commands(app, chosen);
  cli::add_flow_commands(app, chosen);
  cli::add_check_commands(app, chosen);
  cli::add_network_commands(app, chosen);
  cli::add_report_commands(app, chosen);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  }
  return chosen ? chosen() : fail("give a command; 'blasius --help' lists them", cli::kBadUsage);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(argc, argv);
  } catch (const NotConverged& error) {
    return fail(error.message().text(cli::spell), cli::kFailed);
  } catch (const Error& error) {
    return fail(error.message().text(cli::spell), cli::kBadUsage);
  } catch (const std::exception& error) {
    return fail(error.what(), cli::kBadUsage);
  }
}
