#pragma once

// What the lines above a block of rows say about it.

#include <optional>
#include <string>
#include <vector>

#include "fields.hpp"

namespace blasius::validation::detail {

struct Line {
  std::string text;
  std::uint32_t number;
};

struct Layout {
  char separator = ' ';
  std::size_t count = 0;             ///< Fields in a row.
  std::vector<std::string> names{};  ///< Empty, or one for each field.
  /// The lines above from this one on lie below the header.
  std::size_t below_header = 0;
  std::vector<Line> titles{};       ///< Text above that is neither a comment, the header nor units.
  std::optional<Line> row_count{};  ///< A lone whole number above the rows.
  std::optional<Line>
      stated_rows{};  ///< The number in a comment by OpenFOAM or COMSOL that gives it.
};

/// Throws InvalidInput for a line that could be a damaged row and, unless `positions_given`, for a
/// header that does not fit the rows.
Layout read_layout(const std::vector<Line>& above, std::string_view first_row,
                   bool positions_given);

/// Whether a line, a comment perhaps, names at least two quantities, one of them a coordinate.
bool is_header(std::string_view line);
/// Whether it reads as a solver's report of failure.
bool is_alarming(std::string_view line);

[[noreturn]] void refuse(const Line& line, const Message& cause);

}  // namespace blasius::validation::detail
