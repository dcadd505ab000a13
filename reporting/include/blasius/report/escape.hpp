#pragma once

// Makes any bytes safe as text in an output format.

#include <string>
#include <string_view>

namespace blasius::report {

/// Valid UTF-8 on one line: control characters become spaces and invalid bytes are dropped.
std::string printable(std::string_view text);
/// The number of characters.
std::size_t display_width(std::string_view text);

std::string escape_xml(std::string_view text);
std::string escape_markdown(std::string_view text);
/// For pdflatex with no packages. A character that it cannot set appears as [U+XXXX].
std::string escape_latex(std::string_view text);
/// Quoted where needed. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csv_field(std::string_view text);
/// With the surrounding quotes.
std::string json_string(std::string_view text);
std::string gnuplot_string(std::string_view text);

}  // namespace blasius::report
