#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>

#include "blasius/flow/error.hpp"
#include "blasius/flow/files.hpp"
#include "blasius/flow/flow.hpp"
#include "blasius/flow/progress.hpp"
#include "blasius/report/figure.hpp"
#include "blasius/report/table.hpp"

namespace blasius::cli {

enum Status { kSuccess = 0, kFailed = 1, kBadUsage = 2 };

/// The work of the subcommand that was chosen.
using Action = std::function<Status()>;

/// Each adds subcommands, which set `chosen` when they are parsed.
void add_reference_commands(CLI::App& app, Action& chosen);
void add_flow_commands(CLI::App& app, Action& chosen);
void add_network_commands(CLI::App& app, Action& chosen);
void add_check_commands(CLI::App& app, Action& chosen);
void add_report_commands(CLI::App& app, Action& chosen);

/// As options: --wall-velocity 2 --sakiadis.
std::string spell(std::span<const Setting> settings);

void add_flow_options(CLI::App& command, Flow& flow);

/// An option whose text is converted by parse(text), which may throw InvalidInput.
template <class Target, class Parse>
CLI::Option* add_parsed(CLI::App& command, const std::string& name, Target& target, Parse parse,
                        const std::string& help) {
  return command.add_option_function<std::string>(
      name,
      [&target, parse, name](const std::string& text) {
        try {
          target = parse(text);
        } catch (const InvalidInput& error) {
          const std::string cause = error.message().text(spell);
          throw InvalidInput(cause.starts_with(name) ? cause : name + ": " + cause);
        }
      },
      help);
}

CLI::Option* add_number(CLI::App& command, const std::string& name, std::optional<double>& target,
                        const std::string& help);
CLI::Option* add_count(CLI::App& command, const std::string& name, std::optional<int>& target,
                       const std::string& help);
void add_seed(CLI::App& command, std::uint64_t& seed);

/// --format and --output.
struct Output {
  std::string format_name = "text";
  std::string path;
  FilePlan plan;  ///< The run's other files go in here before format() is called.

  void add_options(CLI::App& command, const std::string& more_formats = "");
  /// Also checks that the file can be written, and over no other of the run: call it before long
  /// work.
  [[nodiscard]] report::Format format(const Flow& flow = {});
  /// Plans a picture and its script, unless its path is empty.
  void plan_picture(const std::string& picture);
  /// Plans another output, unless its path is empty.
  void also_writes(const std::filesystem::path& other);
  /// CSV has no place for a remark such as the equation, which then goes to standard error.
  void remark(const std::string& text) const;
  void remark(const report::Table& table) const;
  void write(const std::function<void(std::ostream&)>& writer) const;
  void write(const std::string& text) const;
};

void save_picture(const report::Figure& figure, const std::string& path);

/// A progress line on standard error, if that is a terminal and once the work has taken a while.
Progress terminal_progress();
void clear_progress();

}  // namespace blasius::cli
