#pragma once

// A comparison table for a paper.

#include <optional>
#include <string>
#include <vector>

#include "blasius/validation/check.hpp"

namespace blasius::validation {

struct CompareOptions {
  CheckOptions check{};                   ///< The flow, the physical units and the window.
  std::vector<std::string> sources{};     ///< Keys of published_sources().
  std::optional<std::string> quantity{};  ///< Its key; by default the first that all results have.
  /// A grid, or "published" for the sources' points. By default the results' own points, in which
  /// case nothing is interpolated.
  std::optional<std::string> eta{};
  int decimals = 7;
};

struct ComparisonTable {
  report::Table table;
  std::vector<std::string> entries;  ///< BibTeX, for the published columns.

  [[nodiscard]] std::string bibtex() const;
};

/// Adds to a bibliography, new or not, the entries whose keys it lacks. The rest stays as it is.
void merge_bibtex(const std::filesystem::path& path, const std::vector<std::string>& entries);

ComparisonTable compare(std::vector<Samples> results, const CompareOptions& options = {});
/// LaTeX ends with the BibTeX entries as comments, and JSON has them under "bibtex".
std::string render(const ComparisonTable& comparison, report::Format format);

}  // namespace blasius::validation
