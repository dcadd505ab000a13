#pragma once

// Lines of text as fields, and fields as numbers.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "blasius/validation/samples.hpp"

namespace blasius::validation::detail {

using Fields = std::vector<std::string_view>;

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);

/// Whether a word is in a list that has a space on either side of each.
bool is_listed(std::string_view list, std::string_view word);

/// A blank separator splits at any run of spaces, tabs, bars and, in `data`, parentheses.
/// Otherwise fields are trimmed, may be quoted, and may be empty.
void split(std::string_view line, char separator, Fields& fields, bool data = true);

/// The fields of a row, without a trailing comment.
void split_row(std::string_view line, char separator, Fields& fields);

/// The separator that a row of numbers uses.
char separator_of(std::string_view row);

/// Takes a leading plus, a decimal comma, Fortran's exponents, NaN and infinity.
std::optional<double> parse_number(std::string_view field);

/// Whether it is a number, or begins as one does.
bool starts_with_number(std::string_view text);
/// Whether at least two fields, and at least half of those with anything in them, are numbers.
bool is_numeric_row(const Fields& fields);

bool is_comment(std::string_view line);
/// A row that starts with #DIV/0!, #N/A or their like in another language, and so is no comment.
bool is_spreadsheet_error(std::string_view line);
/// A row of empty fields.
bool has_only_separators(std::string_view line);
/// Blank, only separators, or a ruled line.
bool is_filler(std::string_view line);

}  // namespace blasius::validation::detail
