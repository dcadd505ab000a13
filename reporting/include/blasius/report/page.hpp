#pragma once

// A page of HTML that stands alone. A body is HTML; every other string is text, and is escaped.

#include <string>
#include <string_view>

namespace blasius::report {

/// The title is its heading too.
std::string html_page(std::string_view title, std::string_view body);
std::string html_verdict(bool passed, std::string_view text);
std::string html_figure(std::string_view name, std::string_view svg, std::string_view caption);

}  // namespace blasius::report
