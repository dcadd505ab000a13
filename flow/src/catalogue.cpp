#include "blasius/flow/catalogue.hpp"

#include <boost/algorithm/string.hpp>

#include "blasius/flow/embedded.hpp"
#include "blasius/flow/error.hpp"
#include "blasius/flow/system.hpp"

namespace blasius {

std::span<const EmbeddedFile> embedded_flows();

const std::vector<CatalogueEntry>& catalogue() {
  static const std::vector<CatalogueEntry> entries = [] {
    std::vector<CatalogueEntry> all;
    for (const EmbeddedFile& file : embedded_flows()) {
      const auto line_after = [&](std::string_view mark) {
        const std::size_t start = file.text.find(mark);
        return start == std::string_view::npos
                   ? ""
                   : std::string(file.text.substr(
                         start + mark.size(), file.text.find('\n', start) - start - mark.size()));
      };
      CatalogueEntry& entry = all.emplace_back(CatalogueEntry{
          std::string(file.name.substr(0, file.name.rfind('.'))), file.text, line_after("# "), {}});
      boost::split(entry.aliases, line_after("# Also: "), boost::is_any_of(", "));
      std::erase(entry.aliases, "");
    }
    return all;
  }();
  return entries;
}

const CatalogueEntry& catalogue_entry(std::string_view name) {
  std::string wanted = boost::to_lower_copy(std::string(name), std::locale::classic());
  std::replace_if(wanted.begin(), wanted.end(), boost::is_any_of("_ "), '-');
  std::vector<std::string> names;
  for (const CatalogueEntry& entry : catalogue()) {
    if (entry.name == wanted || std::count(entry.aliases.begin(), entry.aliases.end(), wanted) > 0)
      return entry;
    names.push_back(entry.name);
    names.insert(names.end(), entry.aliases.begin(), entry.aliases.end());
  }
  const std::optional<std::string> meant = nearest_name(wanted, names);
  std::string advice = meant ? "did you mean " + *meant + "?" : "it has";
  for (std::size_t i = 0; i < catalogue().size() && !meant; ++i)
    advice += (i == 0 ? " " : ", ") + catalogue()[i].name;
  throw InvalidInput(
      {"'", excerpt(name), "' is neither a file nor a flow of the catalogue: ", advice});
}

}  // namespace blasius
