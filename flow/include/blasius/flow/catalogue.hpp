#pragma once

// The flows of data/flows, which are compiled into the library.

#include <string>
#include <string_view>
#include <vector>

namespace blasius {

struct CatalogueEntry {
  std::string name;
  std::string_view text;
  std::string title;                 ///< Its first comment.
  std::vector<std::string> aliases;  ///< From a comment "# Also: a, b".
};

const std::vector<CatalogueEntry>& catalogue();
/// By its name or an alias, in any case. Throws InvalidInput, with the nearest name, if there is
/// none.
const CatalogueEntry& catalogue_entry(std::string_view name);

}  // namespace blasius
