#pragma once

#include <string_view>

namespace blasius::validation::detail {

/// The text of a file of data/, or of the report's template, which the build compiles in.
std::string_view embedded_file(std::string_view name);

}  // namespace blasius::validation::detail
