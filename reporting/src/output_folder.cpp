#include "blasius/report/output_folder.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <fstream>

#include "blasius/flow/error.hpp"
#include "blasius/flow/files.hpp"
#include "blasius/flow/interrupts.hpp"

namespace blasius::report {
namespace {

namespace fs = std::filesystem;

constexpr const char* kList = ".blasius-files";
constexpr std::size_t kLargestFile = std::size_t{2} << 30U;
constexpr std::array kTableEndings{".csv", ".md", ".tex"};
constexpr std::array kFigureEndings{".svg", ".pdf", ".gp"};

/// Within a document, \@nodocument is \relax.
std::string alone_or_input(const std::string& fragment) {
  return "% Compile this file alone, or \\input it.\n"
         "\\expandafter\\ifx\\csname @nodocument\\endcsname\\relax\\def\\blasiusend{}\\else\n"
         "\\documentclass{article}\\usepackage{booktabs}\\begin{document}"
         "\\def\\blasiusend{\\end{document}}\\fi\n" +
         fragment + "\\blasiusend\n";
}

void make_folder(const fs::path& path) {
  std::error_code code;
  fs::create_directories(path, code);
  if (code)
    throw InvalidInput(
        fmt::format("cannot write to the folder {}: {}", path.string(), code.message()));
}

}  // namespace

void add_files(Files& files, const std::string& stem, const Table& table) {
  files[stem + kTableEndings[0]] = render(table, Format::csv);
  files[stem + kTableEndings[1]] = render(table, Format::markdown);
  files[stem + kTableEndings[2]] = alone_or_input(render(table, Format::latex));
}

void add_files(Files& files, const std::string& stem, const Figure& figure) {
  files[stem + kFigureEndings[0]] = draw(figure, "svg");
  files[stem + kFigureEndings[1]] = draw(figure, "pdf");
  files[stem + kFigureEndings[2]] = gnuplot_script(figure);
}

std::vector<std::string> planned_paths(const std::vector<std::string>& table_stems,
                                       const std::vector<std::string>& figure_stems) {
  std::vector<std::string> paths;
  for (const std::string& stem : table_stems) {
    for (const char* ending : kTableEndings) paths.push_back(stem + ending);
  }
  for (const std::string& stem : figure_stems) {
    for (const char* ending : kFigureEndings) paths.push_back(stem + ending);
  }
  return paths;
}

OutputFolder::OutputFolder(fs::path path, const std::vector<std::string>& planned)
    : path_(std::move(path)) {
  make_folder(path_);
  require_writable(path_ / kList);
  require_ours(planned);
}

Files OutputFolder::listed() const {
  Files prints;
  std::ifstream list(path_ / kList);
  for (std::string line; std::getline(list, line);) {
    const std::size_t tab = line.find('\t');
    prints[line.substr(0, tab)] = tab == std::string::npos ? "" : line.substr(tab + 1);
  }
  return prints;
}

void OutputFolder::require_ours(const std::vector<std::string>& names) const {
  const Files ours = listed();
  for (const std::string& name : names) {
    const fs::path path = path_ / name;
    std::error_code ignored;
    if (fs::exists(path.parent_path(), ignored)) require_writable(path);
    if (!fs::exists(fs::symlink_status(path, ignored))) continue;
    const auto refuse = [&](const char* cause) {
      throw InvalidInput({path.string(), cause, ": move it, or choose another folder"});
    };
    if (!ours.contains(name)) refuse(" exists and blasius did not write it");
    // The list is written after its files.
    const bool edited = ours.at(name).empty()
                            ? fs::last_write_time(path) > fs::last_write_time(path_ / kList)
                            : fingerprint(read_file(path, kLargestFile)) != ours.at(name);
    if (edited) refuse(" has been edited since blasius wrote it");
  }
}

void OutputFolder::publish(const Files& files) const {
  std::vector<std::string> names;
  for (const auto& file : files) names.push_back(file.first);
  require_ours(names);
  Files prints = listed();
  for (const auto& [name, contents] : files) prints[name] = fingerprint(contents);
  std::string list;
  for (const auto& [name, print] : prints) list += fmt::format("{}\t{}\n", name, print);

  const DeferredInterrupts deferred;
  const fs::path staging = path_ / fmt::format(".blasius-staging-{}", getpid());
  std::error_code ignored;
  try {
    for (const auto& [name, contents] : files) {
      make_folder((staging / name).parent_path());
      make_folder((path_ / name).parent_path());
      write_file(staging / name, contents);
    }
    write_file(path_ / kList, list);
    for (const std::string& name : names) fs::rename(staging / name, path_ / name);
  } catch (...) {
    fs::remove_all(staging, ignored);
    throw;
  }
  fs::remove_all(staging, ignored);
}

}  // namespace blasius::report
