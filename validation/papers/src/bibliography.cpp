#include <boost/algorithm/string.hpp>
#include <set>

#include "blasius/flow/files.hpp"
#include "blasius/validation/compare.hpp"

namespace blasius::validation {
namespace {

constexpr std::size_t kLargestBibliography = 256U << 20U;

/// The KEY of each @type{KEY, or @type(KEY, that opens a line or follows an entry. BibTeX ignores
/// case.
std::set<std::string> keys_in(std::string_view text) {
  std::set<std::string> keys;
  for (std::size_t at = 0; (at = text.find('@', at)) != std::string_view::npos; ++at) {
    const std::size_t before =
        at == 0 ? std::string_view::npos : text.find_last_not_of(" \t", at - 1);
    const bool opens = before == std::string_view::npos ||
                       std::string_view("\r\n})\xBF").find(text[before]) != std::string_view::npos;
    constexpr std::size_t kLongestOpening = 256;
    std::vector<std::string> parts;
    boost::split(parts, text.substr(at + 1, kLongestOpening), boost::is_any_of("{(,"));
    if (opens && parts.size() > 2 && !boost::istarts_with(parts[0], "comment"))
      keys.insert(boost::to_lower_copy(boost::trim_copy(parts[1])));
  }
  return keys;
}

}  // namespace

void merge_bibtex(const std::filesystem::path& path, const std::vector<std::string>& entries) {
  const bool is_there = is_regular_file(path) && !path.string().starts_with("/dev/");
  const std::string before = is_there ? read_file(path, kLargestBibliography) : "";
  const std::set<std::string> present = keys_in(before);
  std::string text = before;
  for (const std::string& entry : entries) {
    if (present.contains(*keys_in(entry).begin())) continue;
    text += (text.empty() ? "" : text.ends_with('\n') ? "\n" : "\n\n") + entry;
  }
  if (!is_there || text != before) write_file(path, text);
}

}  // namespace blasius::validation
