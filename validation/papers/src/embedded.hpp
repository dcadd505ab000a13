#pragma once

#include <algorithm>

#include "blasius/flow/embedded.hpp"
#include "blasius/flow/error.hpp"

namespace blasius {

std::span<const EmbeddedFile> embedded_papers();

namespace validation::detail {

/// A published table, their index, or the report's page.
inline std::string_view embedded_file(std::string_view name) {
  const auto files = embedded_papers();
  const auto found = std::find_if(files.begin(), files.end(),
                                  [&](const EmbeddedFile& file) { return file.name == name; });
  invariant(found != files.end(), "each file that the index names is compiled in");
  return found->text;
}

}  // namespace validation::detail
}  // namespace blasius
