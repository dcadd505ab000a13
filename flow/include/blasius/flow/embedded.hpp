#pragma once

#include <span>
#include <string_view>

namespace blasius {

/// A file of data/ that cmake/embed.cmake has compiled in.
struct EmbeddedFile {
  std::string_view name, text;
};

}  // namespace blasius
