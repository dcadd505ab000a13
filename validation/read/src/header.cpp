#include "header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "blasius/flow/error.hpp"
#include "names.hpp"

namespace blasius::validation::detail {
namespace {

using Names = std::vector<std::string>;
constexpr auto kNone = std::string_view::npos;
/// A longer line is not searched for names.
constexpr std::size_t kLongestHeader = 1U << 16U;

template <class Items, class Predicate>
std::size_t how_many(const Items& items, Predicate predicate) {
  return static_cast<std::size_t>(std::count_if(items.begin(), items.end(), predicate));
}

bool is_number(std::string_view field) { return parse_number(field).has_value(); }
bool is_filled(std::string_view field) { return !field.empty(); }
bool is_quantity(const std::string& name) { return meaning_of(name).names_quantity(); }

/// Units in brackets, and COMSOL's "x component" and "@ t=1", stay with the name before them.
Names joined(const Fields& fields, char separator) {
  Names names;
  bool in_suffix = false;
  for (const std::string_view field : fields) {
    const bool attached =
        separator == ' '
            ? field.starts_with('(') || field.starts_with('[') || field == "@" || in_suffix
            : field.size() > 2 && field.substr(2).starts_with("component");
    in_suffix = field == "@";
    if (attached && !names.empty()) {
      names.back().append(" ").append(field);
    } else {
      names.emplace_back(field);
    }
  }
  return names;
}

/// A header need not use the rows' separator. If none gives `count` names, the likeliest serves.
Names names_in(std::string_view line, char separator, std::size_t count) {
  if (line.size() > kLongestHeader) return {};
  line = line.substr(std::min(line.find_first_not_of(" #%!/"), line.size()));
  // Names of several words may stand two or more spaces apart.
  std::string wide(trimmed(line));
  while (wide.find("   ") != kNone) boost::replace_all(wide, "   ", "  ");
  boost::replace_all(wide, "  ", "\t");
  const std::array<std::pair<std::string_view, char>, 6> ways{
      {{line, separator}, {line, ','}, {line, ';'}, {line, '\t'}, {wide, '\t'}, {line, ' '}}};
  Names best;
  for (const auto& [text, mark] : ways) {
    Fields fields;
    split(text, mark, fields, false);
    Names names = joined(fields, mark);
    if (names.size() == count + 1 && names.front().ends_with(':')) names.erase(names.begin());
    while (names.size() > std::max<std::size_t>(count, 1) && names.back().empty()) names.pop_back();
    if (names.size() == count) return names;
    if (how_many(names, is_quantity) > how_many(best, is_quantity)) best = std::move(names);
  }
  return best;
}

bool is_short_word(const std::string& name) {
  return !name.empty() && name.size() <= 8 && name.find_first_of("=:<> ") == kNone &&
         !is_number(name) && !is_listed(" is in of from and to ", name);
}

/// Prose can hold the name of a quantity, but seldom a coordinate's and little else.
bool reads_as_header(const Names& names) {
  const auto is_axis = [](const std::string& name) { return meaning_of(name).names_coordinate(); };
  const auto is_known = [](const std::string& name) {
    return meaning_of(name).kind != Kind::unknown;
  };
  const std::size_t known = how_many(names, is_known);
  // A typed flow has names of its own, so eta first is enough.
  if (names.size() >= 2 && normalised(names[0]) == "eta" &&
      std::all_of(names.begin(), names.end(), is_short_word))
    return true;
  return known >= 2 &&
         (how_many(names, is_axis) > 0 || how_many(names, is_quantity) == names.size()) &&
         2 * known >= names.size();
}

bool is_unit(std::string_view field) {
  if (field.starts_with('[') || field.starts_with('(')) return true;
  return field.empty() || is_listed(
                              " - m mm cm um µm in ft m/s mm/s cm/s ft/s k c °c degc pa kpa s "
                              "kg/m3 kg/m^3 m2/s m^2/s 1/s w/m2 w/m^2 dimensionless ",
                              lower_case(field));
}

/// What programs print in place of a number.
bool is_missing_value(std::string_view field) {
  const std::string text = lower_case(field);
  return is_listed(" na n/a null none missing undefined indeterminate ? ", text) ||
         text.starts_with("**") || text.starts_with("err:") || text.find("nan(") != kNone ||
         text.find(".#") != kNone;
}

/// The fields of the first row, less separators at its end that no header accounts for.
std::size_t count_columns(const std::vector<Line>& above, const Fields& row, char separator) {
  std::size_t filled = row.size();
  while (row[filled - 1].empty()) --filled;
  for (std::size_t count = filled; count <= row.size() && filled < row.size(); ++count) {
    const auto fits = [&](const Line& line) {
      const Names names = names_in(line.text, separator, count);
      return names.size() == count && how_many(names, is_quantity) > 0;
    };
    if (std::any_of(above.begin(), above.end(), fits)) return count;
  }
  return filled;
}

/// The line that fits the rows and names the most quantities or, if none names one, the last to
/// fit.
void find_header(const std::vector<Line>& above, Layout& layout, bool positions_given) {
  std::size_t most_known = 0;
  for (std::size_t i = 0; i < above.size(); ++i) {
    Names names = names_in(above[i].text, layout.separator, layout.count);
    if (names.size() != layout.count || names == layout.names) continue;
    const std::size_t known = how_many(names, is_quantity);
    if (known < most_known ||
        (is_comment(above[i].text) && !reads_as_header(names) && !positions_given))
      continue;
    // A title in a spreadsheet's first cell has the rows' separators, but nothing between them.
    const bool could_be_names =
        how_many(names, is_filled) >= 2 && how_many(names, is_number) == 0 &&
        how_many(names, is_missing_value) == 0 && !is_alarming(above[i].text) &&
        (layout.names.empty() || how_many(names, is_unit) < names.size());
    if (known == 0 && !could_be_names) continue;
    most_known = known;
    layout.names = std::move(names);
    layout.below_header = i + 1;
  }
}

/// A line between the header, or the top, and the first row.
void account_for(const Line& line, Layout& layout, bool positions_given) {
  const Names names = names_in(line.text, layout.separator, layout.count);
  const bool fits = names.size() == layout.count;
  if (!fits && !positions_given && reads_as_header(names) &&
      2 * how_many(names, is_quantity) > names.size() && how_many(layout.names, is_quantity) == 0) {
    refuse(line, {fmt::format("names {} columns, but the rows have {}: give their positions with ",
                              names.size(), layout.count),
                  Setting{"columns"}});
  }
  if (is_comment(line.text) || has_only_separators(line.text) || (fits && names == layout.names))
    return;
  Fields fields;
  split_row(line.text, layout.separator, fields);
  const std::size_t filled = how_many(fields, is_filled);
  const std::size_t numbers = how_many(fields, is_number);
  if (!layout.names.empty() && how_many(fields, is_unit) == fields.size()) return;
  if (!layout.names.empty() && fits && how_many(names, is_unit) == names.size()) return;
  const auto first = std::find_if(fields.begin(), fields.end(), is_filled);
  if (filled == 1 && first->find_first_not_of("0123456789") == kNone && !layout.row_count) {
    layout.row_count = line;
    return;
  }
  const bool starts_like_number = filled > 0 && starts_with_number(*first);
  const bool like_row =
      fields.size() == layout.count && filled > 1 && (numbers > 0 || !layout.names.empty());
  const bool is_sentence = layout.names.empty() && filled > layout.count && 2 * numbers < filled;
  if (like_row || (starts_like_number && !is_sentence) || how_many(fields, is_missing_value) > 0 ||
      is_alarming(line.text)) {
    refuse(line, "is neither a row of numbers nor a header; if it is a remark, start it with #");
  }
  layout.titles.push_back(line);
}

}  // namespace

void refuse(const Line& line, const Message& cause) {
  throw InvalidInput(
      {fmt::format("line {}: '{}' ", line.number, excerpt(trimmed(line.text))), cause});
}

bool is_header(std::string_view line) { return reads_as_header(names_in(line, ' ', 0)); }

bool is_alarming(std::string_view line) {
  const std::string text = lower_case(line);
  constexpr std::array kSigns{"error:",  "error!",    "fatal",      "diverge",
                              "failed",  "failure",   "not conver", "no conver",
                              "aborted", "exception", "overflow",   "traceback"};
  return trimmed(text).starts_with("error") ||
         std::any_of(kSigns.begin(), kSigns.end(),
                     [&](const char* sign) { return text.find(sign) != kNone; });
}

Layout read_layout(const std::vector<Line>& above, std::string_view first_row,
                   bool positions_given) {
  Layout layout{separator_of(first_row.substr(0, first_row.find(" #")))};
  Fields row;
  split_row(first_row, layout.separator, row);
  layout.count = count_columns(above, row, layout.separator);
  find_header(above, layout, positions_given);
  for (std::size_t i = 0; i < above.size(); ++i) {
    const Line& line = above[i];
    for (const std::string_view mark : {"POINT_DATA", "FACE_DATA", "% Nodes"}) {
      const std::size_t at = is_comment(line.text) ? line.text.find(mark) : kNone;
      const std::size_t digits =
          at == kNone ? kNone : line.text.find_first_not_of(" \t:,", at + mark.size());
      if (digits != kNone)
        layout.stated_rows = {std::string(trimmed(std::string_view(line.text).substr(digits))),
                              line.number};
    }
    if (i >= layout.below_header) {
      account_for(line, layout, positions_given);
    } else if (i + 1 < layout.below_header && !is_comment(line.text) &&
               !has_only_separators(line.text)) {
      layout.titles.push_back(line);
    }
  }
  return layout;
}

}  // namespace blasius::validation::detail
