#pragma once

// The reference and other solutions as tables.

#include <iosfwd>
#include <optional>

#include "blasius/flow/grid.hpp"
#include "blasius/flow/units.hpp"
#include "blasius/reference/options.hpp"
#include "blasius/report/table.hpp"

namespace blasius::validation {

struct ReferenceRequest {
  Flow flow{};
  reference::Options options{};
  std::optional<int> digits{};       ///< Double precision if absent.
  std::optional<Station> station{};  ///< Adds physical units, and makes a grid one of heights.
  std::optional<double> density{};   ///< Adds the wall shear stress to the physical constants.
};

/// 0:0.2:10, or the flow's length in 20 steps.
Grid default_grid(const Flow& flow);

/// These refuse bad input before they write, and then stream in constant memory.
void write_profile(std::ostream& out, report::Format format, const ReferenceRequest& request,
                   const Grid& grid);
void write_network_profile(std::ostream& out, report::Format format, const Flow& flow,
                           const std::function<std::vector<double>(double eta)>& network,
                           const Grid& grid);

/// What write_profile() writes, in memory.
report::Table profile_table(const ReferenceRequest& request, const Grid& grid);

/// Columns name, value and error_estimate. An undefined constant has empty cells.
report::Table constants_table(const ReferenceRequest& request);
/// As render(), but JSON has each constant under its name, as a decimal string.
std::string render_constants(const report::Table& constants, report::Format format);

}  // namespace blasius::validation
