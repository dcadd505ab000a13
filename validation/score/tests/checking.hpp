#pragma once

#include <fmt/format.h>

#include "blasius/flow/grid.hpp"
#include "blasius/validation/check.hpp"
#include "support.hpp"

namespace blasius::validation {

inline void PrintTo(const FileResult& file, std::ostream* out) {
  *out << render({{}, {file}}, report::Format::text);
}

inline const Truth& plate() {
  static const Truth truth = reference::solve({.prandtl = 0.72});
  return truth;
}

/// The header, and row(point) for each point of a grid.
template <class Row>
std::string lines(const std::string& header, const char* grid, Row row) {
  std::string text = header;
  for (const double point : Grid(grid).values()) text += row(point) + "\n";
  return text;
}

inline CheckResult check_text(const std::string& text, const CheckOptions& options = {},
                              const std::string& name = "file") {
  return Checker(options)(parse_results(text, name, options.reading()));
}

MATCHER_P2(Explains, kind, words, "") {
  return !arg.passed &&
         std::any_of(arg.findings.begin(), arg.findings.end(), [&](const Finding& finding) {
           return finding.kind == kind &&
                  testing_support::dashed(finding.message).find(words) != std::string::npos;
         });
}

inline std::vector<Cause> causes(const FileResult& file) {
  std::vector<Cause> kinds;
  for (const Finding& finding : file.findings) kinds.push_back(finding.kind);
  return kinds;
}

}  // namespace blasius::validation
