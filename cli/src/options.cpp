#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <iostream>

#include "blasius/flow/options.hpp"
#include "blasius/report/escape.hpp"
#include "commands.hpp"

namespace blasius::cli {
namespace {

bool progress_shown = false;

Decimal decimal(const std::string& text) { return text; }

/// CLI11's own conversion would take 010 as octal, and wrap a negative seed around.
template <class Integer>
Integer whole_number(const std::string& text) {
  Integer value = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), value);
  if (parsed.ec == std::errc() && parsed.ptr == text.data() + text.size()) return value;
  throw InvalidInput(fmt::format("'{}' is not a whole number in range", excerpt(text)));
}

}  // namespace

std::string spell(std::span<const Setting> settings) {
  std::string text;
  for (const auto& [name, value] : settings) {
    std::string option = name == "sources" ? "with" : name;
    std::replace(option.begin(), option.end(), '_', '-');
    text += (text.empty() ? "--" : " --") + option +
            (value.empty() || value == "true" ? "" : " " + value);
  }
  return text;
}

void add_flow_options(CLI::App& command, Flow& flow) {
  const std::string group = "Flow (Blasius's by default)";
  command
      .add_option_function<std::string>(
          "--flow", [&](const std::string& source) { flow.flow = source; },
          "Any equations: a name from 'blasius flows', a file, or the text itself")
      ->type_name("NAME|FILE")
      ->group(group);
  const auto set_all = [&](const std::vector<std::string>& pairs) {
    for (const std::string& pair : pairs) {
      const std::size_t equals = pair.find('=');
      if (equals == std::string::npos)
        throw InvalidInput({Setting{"set"}, " takes NAME=VALUE, not '", excerpt(pair), "'"});
      flow.set[pair.substr(0, equals)] =
          concerning("--set " + excerpt(pair), [&] { return Decimal(pair.substr(equals + 1)); });
    }
  };
  command
      .add_option_function<std::vector<std::string>>("--set", set_all, "A parameter of that flow")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("NAME=VALUE")
      ->group(group);
  for (const FlowOption& option : flow_options()) {
    const std::string name = spell(std::array{Setting{std::string(option.name)}});
    const std::string help(option.help);
    const auto set = [&](const std::string& text) { option.set(flow, text); };
    CLI::Option* const added = option.is_flag()
                                   ? command.add_flag_callback(
                                         name, [set] { set("true"); }, help)
                                   : command.add_option_function<std::string>(name, set, help);
    if (!option.is_flag()) added->type_name(std::string(option.placeholder));
    added->group(group);
  }
}

CLI::Option* add_number(CLI::App& command, const std::string& name, std::optional<double>& target,
                        const std::string& help) {
  return add_parsed(
             command, name, target, [](const std::string& text) { return decimal(text).value(); },
             help)
      ->type_name("X");
}

CLI::Option* add_count(CLI::App& command, const std::string& name, std::optional<int>& target,
                       const std::string& help) {
  return add_parsed(command, name, target, whole_number<int>, help)->type_name("N");
}

void add_seed(CLI::App& command, std::uint64_t& seed) {
  add_parsed(command, "--seed", seed, whole_number<std::uint64_t>, "Seed of the random starts (1)")
      ->type_name("S");
}

void Output::add_options(CLI::App& command, const std::string& more_formats) {
  command
      .add_option("--format", format_name, "text, csv, json, markdown, latex, html" + more_formats)
      ->type_name("NAME");
  command.add_option("-o,--output", path, "Write here, not to standard output")->type_name("FILE");
}

void Output::plan_picture(const std::string& picture) {
  if (picture.empty()) return;
  report::require_drawable(picture);
  plan.writes(picture);
  plan.writes(report::script_path(picture));
}

void save_picture(const report::Figure& figure, const std::string& path) {
  if (const auto note = save(figure, path))
    std::cerr << "blasius: " << report::printable(*note) << '\n';
}

report::Format Output::format(const Flow& flow) {
  if (!flow.flow.path().empty()) plan.reads(flow.flow.path());
  const report::Format parsed = report::parse_format(format_name);
  if (path == "-") path.clear();
  if (path.empty()) plan.writes("-");
  also_writes(path);
  return parsed;
}

void Output::also_writes(const std::filesystem::path& other) {
  if (other.empty()) return;
  plan.writes(other == "-" ? "./-" : other);
  require_writable(other);
}

void Output::remark(const std::string& text) const {
  clear_progress();
  if (format_name == "csv") std::cerr << report::printable(text) << '\n';
}

void Output::remark(const report::Table& table) const {
  for (const std::string& text : remarks(table)) remark(text);
}

void Output::write(const std::function<void(std::ostream&)>& writer) const {
  clear_progress();
  if (!path.empty()) return write_file(path, writer);
  writer(std::cout);
  if (!std::cout.flush()) throw InvalidInput("cannot write the output");
}

void Output::write(const std::string& text) const {
  write([&](std::ostream& out) { out << text; });
}

Progress terminal_progress() {
  using Clock = std::chrono::steady_clock;
  if (isatty(STDERR_FILENO) == 0) return {};
  static Clock::time_point next = Clock::now() + std::chrono::milliseconds(300);
  return [](std::string_view stage, double fraction) {
    if (Clock::now() < next) return;
    next = Clock::now() + std::chrono::milliseconds(100);
    // The cursor returns to the margin, so that rows on the same terminal overwrite the line.
    std::cerr << fmt::format("\r\x1b[K{}: {:.0f}%\r", report::printable(excerpt(stage, 40)),
                             100 * fraction);
    progress_shown = true;
  };
}

void clear_progress() {
  if (std::exchange(progress_shown, false)) std::cerr << "\r\x1b[K";
}

}  // namespace blasius::cli
