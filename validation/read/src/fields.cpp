#include "fields.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <cstring>
#include <limits>

namespace blasius::validation {
namespace detail {
namespace {

constexpr auto kNone = std::string_view::npos;

bool is_space(char c) { return c == ' ' || c == '\t' || c == '\r'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// The field in from_chars's spelling.
std::string respelled(std::string_view field) {
  std::string text(field.starts_with('+') && !field.starts_with("+-") ? field.substr(1) : field);
  boost::replace_all(text, "−", "-");
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == ',') text[i] = '.';
    if (text[i] == 'D' || text[i] == 'd') text[i] = 'e';
    // Fortran drops the letter from an exponent of three digits.
    if ((text[i] == '-' || text[i] == '+') && i > 0 && is_digit(text[i - 1]) &&
        i + 4 == text.size() && text.find('.') < i) {
      text.insert(i, 1, 'e');
    }
  }
  return text;
}

int exponent_of(std::string_view text) {
  constexpr int kFar = 99'999'999;  // Beyond what the digits of any line could make up for.
  std::size_t start = std::min(text.find_first_of("eE"), text.size() - 1) + 1;
  if (text.substr(start).starts_with('+')) ++start;
  int exponent = text.substr(start).starts_with('-') ? -kFar : start < text.size() ? kFar : 0;
  std::from_chars(text.data() + start, text.data() + text.size(), exponent);
  return std::clamp(exponent, -kFar, kFar);
}

void split_at_blanks(std::string_view line, Fields& fields, bool data) {
  const auto is_blank = [data](char c) {
    return c <= ')' ? is_space(c) || (data && c >= '(') : c == '|';
  };
  const char* const end = line.data() + line.size();
  for (const char* at = line.data(); (at = std::find_if_not(at, end, is_blank)) != end;) {
    const bool quoted = *at == '"';
    const char* const stop = quoted ? std::find(++at, end, '"') : std::find_if(at, end, is_blank);
    fields.emplace_back(at, static_cast<std::size_t>(stop - at));
    at = quoted && stop != end ? stop + 1 : stop;
  }
}

/// # and then capitals of any script, such as #N/A or #ZAHL!, or only #.
bool is_marked_cell(std::string_view field) {
  const auto is_lower = [](char c) { return (c >= 'a' && c <= 'z') || c == ' '; };
  return field.size() > 1 && field[0] == '#' &&
         std::none_of(field.begin(), field.end(), is_lower) && !parse_number(field.substr(1));
}

bool is_error_cell(std::string_view field) {
  return is_marked_cell(field) && field.size() > 2 &&
         (field.ends_with('!') || field.ends_with('?') || field.find('/') != kNone);
}

/// The power of ten of the first digit that is not zero.
long magnitude_of(std::string_view text) {
  const std::string_view mantissa = text.substr(0, text.find_first_of("eE"));
  const std::size_t point = std::min(mantissa.find('.'), mantissa.size());
  return static_cast<long>(point) - static_cast<long>(mantissa.find_first_of("123456789")) +
         exponent_of(text);
}

std::size_t count_numbers(std::string_view line, char separator) {
  Fields fields;
  split(line, separator, fields);
  return static_cast<std::size_t>(
      std::count_if(fields.begin(), fields.end(),
                    [](std::string_view field) { return parse_number(field).has_value(); }));
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  return boost::to_lower_copy(std::string(text), std::locale::classic());
}

bool is_listed(std::string_view list, std::string_view word) {
  for (std::size_t at = 0; !word.empty() && (at = list.find(word, at + 1)) != kNone;) {
    if (list[at - 1] == ' ' && list.substr(at + word.size()).starts_with(' ')) return true;
  }
  return false;
}

void split(std::string_view line, char separator, Fields& fields, bool data) {
  fields.clear();
  if (separator == ' ') return split_at_blanks(line, fields, data);
  for (std::size_t start = 0; start <= line.size();) {
    std::size_t end = std::min(line.find(separator, start), line.size());
    std::string_view field = trimmed(line.substr(start, end - start));
    if (field.starts_with('"')) {
      // A doubled quote stands for one, and is left doubled.
      const auto open = static_cast<std::size_t>(field.data() - line.data());
      std::size_t close = line.find('"', open + 1);
      while (close != kNone && line.substr(close, 2) == "\"\"") close = line.find('"', close + 2);
      if (close != kNone) {
        end = std::min(line.find(separator, close), line.size());
        const bool ends_field = trimmed(line.substr(close + 1, end - close - 1)).empty();
        field = ends_field ? trimmed(line.substr(open + 1, close - open - 1))
                           : line.substr(open, end - open);
      }
    }
    fields.push_back(field);
    start = end + 1;
  }
}

void split_row(std::string_view line, char separator, Fields& fields) {
  // A spreadsheet's error in a later column is a field, not a comment.
  for (std::size_t at = 0; (at = line.find('#', at + 1)) != kNone;) {
    if (is_space(line[at - 1]) &&
        !is_error_cell(line.substr(at, line.find_first_of(" \t,;", at) - at)))
      line = line.substr(0, at - 1);
  }
  split(line, separator, fields);
}

// The separator that yields the most numbers wins. A comma between digits is a decimal comma
// wherever another separator also splits the row into numbers.
char separator_of(std::string_view row) {
  for (const char separator : {';', '\t'}) {
    const std::size_t numbers = count_numbers(row, separator);
    Fields fields;
    split(trimmed(row), separator, fields);
    const bool aligned = separator == '\t' && std::count(fields.begin(), fields.end(), "") > 0;
    split(row, ' ', fields);
    const bool finer_by_blanks =
        fields.size() > numbers && count_numbers(row, ' ') == fields.size();
    if (numbers >= 2 && !aligned && !finer_by_blanks) return separator;
  }
  Fields fields;
  split(row, ' ', fields);
  const bool lists = std::any_of(fields.begin(), fields.end(), [](std::string_view field) {
    return field.ends_with(',') || field.starts_with(',');
  });
  if (!lists && count_numbers(row, ' ') >= 2) return ' ';
  return row.find(';') != kNone && count_numbers(row, ',') < 2 ? ';'
         : row.find(',') != kNone                              ? ','
                                                               : ' ';
}

std::optional<double> parse_number(std::string_view field) {
  double value = 0;
  const auto plain = std::from_chars(field.data(), field.data() + field.size(), value);
  if (plain.ec == std::errc() && plain.ptr == field.data() + field.size()) return value;

  const std::string text = respelled(field);
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), value);
  if (parsed.ec == std::errc::invalid_argument || parsed.ptr != text.data() + text.size())
    return std::nullopt;
  if (parsed.ec == std::errc()) return value;
  // from_chars reports overflow and underflow alike.
  if (magnitude_of(text) < 0) return 0;
  return (text.starts_with('-') ? -1 : 1) * std::numeric_limits<double>::infinity();
}

bool starts_with_number(std::string_view text) {
  const std::size_t first = text.find_first_not_of("+-.");
  return (first < 3 && is_digit(text[first])) ||
         parse_number(text.substr(0, text.find_first_of(" \t,;"))).has_value();
}

bool is_numeric_row(const Fields& fields) {
  const auto is_number = [](std::string_view field) { return parse_number(field).has_value(); };
  const auto numbers = std::count_if(fields.begin(), fields.end(), is_number);
  const auto filled = std::ssize(fields) - std::count(fields.begin(), fields.end(), "");
  return numbers >= 2 && (2 * numbers > filled || (2 * numbers == filled && is_number(fields[0])));
}

bool is_comment(std::string_view line) {
  line = trimmed(line);
  if (line.starts_with("\"#")) line.remove_prefix(1);
  return line.starts_with('#') || line.starts_with('%') || line.starts_with('!') ||
         line.starts_with("//");
}

bool is_spreadsheet_error(std::string_view line) {
  line = trimmed(line);
  if (!line.starts_with('#') && !line.starts_with("\"#")) return false;
  for (const char separator : {';', '\t', ',', ' '}) {
    Fields fields;
    split(line, separator, fields);
    if (fields.empty() || !is_marked_cell(fields[0])) continue;
    const auto is_cell = [](std::string_view field) {
      return field.empty() || is_marked_cell(field) || parse_number(field);
    };
    if (!std::all_of(fields.begin(), fields.end(), is_cell)) continue;
    const auto filled = std::ssize(fields) - std::count(fields.begin(), fields.end(), "");
    // "#N 100" is a remark, and "#####" a rule.
    if (is_error_cell(fields[0]) || (filled > 1 && (separator != ' ' || is_marked_cell(fields[1]))))
      return true;
  }
  return false;
}

bool has_only_separators(std::string_view line) {
  return line.find_first_not_of(" \t,;\"") == kNone && line.find_first_of("\t,;") != kNone;
}

bool is_filler(std::string_view line) {
  const auto made_of = [&](std::string_view marks) {
    return line.find_first_not_of(marks) == kNone;
  };
  // Single dashes may be missing values.
  return line.starts_with("```") || made_of(" \t\r,;\"\x1a") ||
         (made_of(" \t\r,;-=_+|:~") && (line.find("--") != kNone || line.find('-') == kNone));
}

}  // namespace detail

PrintPrecision precision_of(std::string_view number) {
  const std::string text = detail::respelled(number);
  const std::string_view mantissa = std::string_view(text).substr(0, text.find_first_of("eE"));
  const auto digits_from = [&](std::size_t start) {
    const std::string_view rest = mantissa.substr(std::min(start, mantissa.size()));
    return static_cast<int>(std::count_if(rest.begin(), rest.end(), detail::is_digit));
  };
  return {digits_from(mantissa.find('.')) - detail::exponent_of(text),
          digits_from(mantissa.find_first_of("123456789"))};
}

}  // namespace blasius::validation
