#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "blasius/flow/progress.hpp"
#include "blasius/report/table.hpp"

namespace blasius::validation {

struct ReproduceOptions {
  std::filesystem::path out = "report";
  std::optional<int> runs{};  ///< By default each paper's own: 100 and 300.
  std::uint64_t seed = 1;
  std::optional<int> threads{};
  Progress progress{};
};

struct Reproduction {
  report::Table verdicts;  ///< A row for each table of the papers.
  bool passed = false;
};

/// The paths within `out` that reproduce() writes.
std::vector<std::string> reproduced_files();

/// Trains every solver and writes the tables, figures, index.html and results.json.
/// Throws InvalidInput for bad options before any long work.
Reproduction reproduce(const ReproduceOptions& options);

}  // namespace blasius::validation
