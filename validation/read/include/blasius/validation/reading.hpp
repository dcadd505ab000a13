#pragma once

// Users' files as results. Every line and column is scored, enters a result's account, or is
// refused.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "blasius/flow/progress.hpp"
#include "blasius/validation/samples.hpp"

namespace blasius::validation {

struct ReadOptions {
  std::string columns{};     ///< Such as "eta=1,fp=u/U": names or positions from 1. It is final.
  bool dimensional = false;  ///< Whether the user gave U, so that u is a velocity in its units.
  bool thermal = false;      ///< Whether the flow has a temperature.
  Progress progress{};
  /// A typed flow's components in order, and its abbreviations. These names come before any others.
  std::vector<std::string> components{}, abbreviations{};
};

inline constexpr std::size_t kMaxFileBytes = std::size_t{2} << 30U;
inline constexpr std::size_t kMaxResultsInFile = 10'000;

/// Reads delimited text, Tecplot, Fluent xy, or NumPy's .npy and .npz; "-" is standard input.
/// Each zone, curve, block, array or rival set of columns is one result, and there is at least one.
/// Throws InvalidInput with the line and the cause.
std::vector<Samples> read_results(const std::filesystem::path& path,
                                  const ReadOptions& options = {});
std::vector<Samples> parse_results(std::string_view bytes, const std::string& name,
                                   const ReadOptions& options = {});
/// Columns that are known by their origins' headings, as a file's are.
std::vector<Samples> interpret_columns(std::vector<SampleColumn> columns, const std::string& name,
                                       const ReadOptions& options = {});

}  // namespace blasius::validation
