#pragma once

// The table and the figure of a sweep, and the list of the catalogue.

#include "blasius/reference/sweep.hpp"
#include "blasius/report/figure.hpp"
#include "blasius/report/table.hpp"

namespace blasius::validation {

/// For people, it leaves out the constants that are the same in every row because a condition sets
/// them.
report::Table sweep_table(const reference::SweepOptions& options, const reference::Sweep& sweep,
                          report::Format format);
/// JSON adds `seconds` and `folds`.
std::string render(const reference::SweepOptions& options, const reference::Sweep& sweep,
                   report::Format format);
/// A panel for each output, or each free wall value: later branches are dashed, and folds are
/// marked.
report::Figure plot(const reference::SweepOptions& options, const reference::Sweep& sweep);

report::Table catalogue_table();

}  // namespace blasius::validation
