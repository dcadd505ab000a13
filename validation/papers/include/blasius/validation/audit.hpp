#pragma once

// What holds of the published tables.

#include <string>

#include "blasius/report/json.hpp"
#include "blasius/report/table.hpp"

namespace blasius::validation {

struct Audit {
  report::Table columns;  ///< For each column of values: the decimals that hold and the worst row.
  report::Table misprints;  ///< Relative errors that do not follow from the columns beside them.
};

Audit audit();
Json to_json(const Audit& audit);
/// CSV merges the two tables under one header.
std::string render(const Audit& audit, report::Format format);

}  // namespace blasius::validation
