#pragma once

// The parts of a check's output that only fields have.

#include "blasius/validation/check.hpp"

namespace blasius::validation::detail {

/// What was read, found and scored, a sentence each.
std::vector<std::string> field_lines(const FileResult& file);
report::Table stations_table(const FileResult& file);
report::Table grid_table(const GridStudy& study);
/// In words, what the study shows or why there is none; empty if none was to be expected.
std::string grid_summary(const GridStudy& study);
/// The row of C_f at the middle station, or else the first.
const GridStudy::Row& headline(const GridStudy& study);

void add_field(Json& json, const FieldResult& field);
Json grid_json(const GridStudy& study);

/// Nothing if no result is a field with stations.
std::vector<report::Figure> field_figures(const CheckResult& result);

}  // namespace blasius::validation::detail
