#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "blasius/report/figure.hpp"
#include "blasius/report/table.hpp"

namespace blasius::report {

/// Contents by path within a folder.
using Files = std::map<std::string, std::string>;

/// Adds STEM.csv, STEM.md and STEM.tex. The last compiles alone and can be \input.
void add_files(Files& files, const std::string& stem, const Table& table);
/// Adds STEM.svg, STEM.pdf and STEM.gp.
void add_files(Files& files, const std::string& stem, const Figure& figure);

/// A folder of results. It lists the files that it wrote, and replaces those alone, unless the user
/// has edited them.
class OutputFolder {
 public:
  /// Throws InvalidInput if the folder cannot be written, or if one of the `planned` paths
  /// exists and is not as we wrote it.
  OutputFolder(std::filesystem::path path, const std::vector<std::string>& planned);

  /// Writes every file under a temporary name and only then renames them all, with interrupts
  /// held back, so that an earlier set of results is either whole or wholly replaced.
  void publish(const Files& files) const;

 private:
  void require_ours(const std::vector<std::string>& names) const;
  /// The fingerprint of each file by its name; empty in a list from release 0.1.
  [[nodiscard]] Files listed() const;

  std::filesystem::path path_;
};

/// The paths that add_files() makes of these stems.
std::vector<std::string> planned_paths(const std::vector<std::string>& table_stems,
                                       const std::vector<std::string>& figure_stems);

}  // namespace blasius::report
