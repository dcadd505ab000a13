// Delimited text, and Fluent's xy files. After the first row a line is a row, a comment, a repeated
// header or the start of a new block; any other is refused.

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "blasius/flow/error.hpp"
#include "column_filler.hpp"
#include "header.hpp"
#include "lines.hpp"

namespace blasius::validation::detail {
namespace {

constexpr auto kNone = std::string_view::npos;
constexpr std::size_t kMaxLinesAbove = 10'000;
constexpr std::size_t kMaxColumns = 1'000'001;
/// From this many rows, the size of the file gives the number to come.
constexpr std::size_t kRowsToForecast = 4096;

/// The lines that this program prints under its own tables.
bool is_own_remark(std::string_view line) {
  constexpr std::array kStarts{"Equation: ", "Estimated error: ", "Correctly rounded to ",
                               "Beyond η = "};
  return std::any_of(kStarts.begin(), kStarts.end(),
                     [&](const char* start) { return line.starts_with(start); });
}

bool is_text(const Line& line) { return !is_comment(line.text) && !has_only_separators(line.text); }

std::string without_numbers(std::string text) {
  std::erase_if(text, [](char c) { return std::string_view("0123456789.+- ").find(c) != kNone; });
  return text;
}

/// pandas heads unnamed columns 0,1,2, or ,0,1 with its index.
bool is_numbering(std::string_view line) {
  Fields fields;
  split(line.substr(line.starts_with(',') ? 1 : 0), ',', fields);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i] != std::to_string(i)) return false;
  }
  return fields.size() >= 2;
}

class DelimitedReader {
 public:
  DelimitedReader(Lines& lines, const ReadOptions& options) : lines_(lines), options_(options) {}

  std::vector<Sheet> read() {
    for (std::string_view line; lines_.next(line);) {
      if (!(is_open_ && between_.empty() && (add_plain_row(line) || add_respelled_row(line))))
        take({std::string(line), lines_.number()});
    }
    if (numbering_) add_row(*std::exchange(numbering_, std::nullopt));
    if (curve_) throw InvalidInput("the last curve has no closing bracket: the file is cut short");
    if (sheets_.empty()) throw InvalidInput("there are no rows of numbers in two or more columns");
    add_empty_rows(0, between_.size());
    for (const Line& line : between_) {
      if (is_text(line)) refuse_stray(line);
    }
    close_sheet();
    return std::move(sheets_);
  }

 private:
  struct Target {
    std::size_t index;
    ColumnFiller filler;
    double value = 0;
    std::string_view field{};
  };

  [[noreturn]] static void refuse_stray(const Line& line) {
    refuse(line, is_header(line.text)
                     ? "is a header with no rows below it"
                     : "is not a row of numbers, so the results may be incomplete; if it is a "
                       "remark, start it with #");
  }

  /// The quick way through the usual row, whose numbers need no respelling and so show where they
  /// end. It adds nothing, and returns false, for any other line.
  bool add_plain_row(std::string_view line) {
    const char separator = layout_.separator;
    const char* at = line.data();
    const char* const end = at + line.size();
    const auto is_padding = [&](char c) { return c == ' ' || (c == '\t' && separator != '\t'); };
    auto target = targets_.begin();
    for (std::size_t i = 0; i < layout_.count; ++i) {
      at = std::find_if_not(at, end, is_padding);
      double value = 0;
      const auto [stop, failure] = std::from_chars(at, end, value);
      if (failure != std::errc()) return false;
      if (target != targets_.end() && target->index == i) {
        target->value = value;
        (target++)->field = {at, stop};
      }
      at = std::find_if_not(stop, end, is_padding);
      if (i + 1 == layout_.count) break;
      if (separator == ' ' ? at == stop : at == end || *at++ != separator) return false;
    }
    if (at != end) return false;
    for (Target& one : targets_) one.filler.add(one.value, one.field);
    end_row(lines_.number());
    return true;
  }

  /// Adds nothing unless every field that is wanted is a number.
  bool add_respelled_row(std::string_view line) {
    split(line, layout_.separator, fields_);
    if (fields_.size() != layout_.count || targets_.empty() || is_comment(line)) return false;
    for (Target& target : targets_) {
      const std::optional<double> value = parse_number(fields_[target.index]);
      if (!value) return false;
      target.value = *value;
    }
    for (Target& target : targets_) target.filler.add(target.value, fields_[target.index]);
    end_row(lines_.number());
    return true;
  }

  void end_row(std::uint32_t number) {
    Sheet& sheet = sheets_.back();
    sheet.lines.push_back(number);
    if (++sheet.rows != kRowsToForecast || sheets_.size() > 1 || lines_.fraction() == 0) return;
    const auto rows = static_cast<std::size_t>(1.1 * kRowsToForecast / lines_.fraction());
    sheet.lines.reserve(rows);
    for (const Target& target : targets_) sheet.columns[target.index].values.reserve(rows);
  }

  void take(Line line) {
    const std::string_view text = trimmed(line.text);
    if (take_fluent(line) || (is_open_ && is_own_remark(text))) return;
    if (is_spreadsheet_error(text))
      refuse(line, "holds a spreadsheet's error in place of a number");
    if (is_open_ && text.find('*') != kNone && text.find_first_not_of("* \t,;") == kNone)
      refuse(line, "is asterisks, as Fortran prints an overflow; if it is a rule, start it with #");
    if (!has_only_separators(line.text) &&
        (is_filler(text) || text.find_first_not_of('*') == kNone)) {
      if (is_open_) sheets_.back().gaps.push_back(sheets_.back().rows);
      // With no header, a line of asterisks may be a banner, or the overflow of the first row.
      if (text.starts_with('*')) stars_ = line;
    } else if (is_comment(text) || !is_row(line.text)) {
      stars_.reset();
      hold(std::move(line));
    } else if (sheets_.empty() && between_.empty() && !numbering_ && !is_numbered_ &&
               is_numbering(line.text)) {
      numbering_ = std::move(line);
    } else {
      settle_numbering(line);
      add_row(line);
    }
  }

  /// "0,1" and "0,1,2,3" could be rows, so they are headers only above another row that starts at
  /// 0.
  void settle_numbering(const Line& next) {
    if (!numbering_) return;
    const Line first = *std::exchange(numbering_, std::nullopt);
    const auto commas =
        static_cast<std::size_t>(std::count(first.text.begin(), first.text.end(), ','));
    const bool indexed = first.text.starts_with(',');
    const bool restarts = parse_number(next.text.substr(0, next.text.find(','))) == 0;
    if (!indexed && (commas >= kMaxLinesOfQuantities || (commas == 1 && !restarts)))
      return add_row(first);
    is_numbered_ = true;
    notes_.emplace_back(fmt::format("Line {} numbers the columns, and is not data.", first.number));
    if (!indexed) return;
    numbered_names_ = {"index"};
    for (std::size_t i = 0; i < commas; ++i) numbered_names_.push_back(fmt::format("column {}", i));
  }

  bool is_row(std::string_view line) {
    if (is_open_ && std::none_of(between_.begin(), between_.end(), is_text)) {
      split_row(line, layout_.separator, fields_);
      if (!fields_.empty() && starts_with_number(fields_[0])) return true;
      if (is_numeric_row(fields_)) return true;
    }
    split_row(line, separator_of(line.substr(0, line.find(" #"))), fields_);
    return is_numeric_row(fields_);
  }

  void hold(Line line) {
    if (curve_ && is_text(line)) refuse_stray(line);
    if (between_.size() == kMaxLinesAbove) {
      if (is_open_) {
        const auto text = std::find_if(between_.begin(), between_.end(), is_text);
        if (text != between_.end()) refuse_stray(*text);
        add_empty_rows(0, between_.size());
      } else if (!std::all_of(between_.begin(), between_.end(),
                              [](const Line& one) { return is_comment(one.text); })) {
        throw InvalidInput("there are no rows of numbers in the first 10,000 lines");
      }
      std::erase_if(between_,
                    [](const Line& one) { return !is_comment(one.text) || !is_header(one.text); });
      if (between_.size() > 1) between_.erase(between_.begin(), between_.end() - 1);
    }
    between_.push_back(std::move(line));
  }

  void add_row(const Line& line) {
    const auto opens = [](const Line& one) {
      return is_text(one) || (is_comment(one.text) && is_header(one.text));
    };
    const auto first_above = std::find_if(between_.begin(), between_.end(), opens);
    if (is_open_) add_empty_rows(0, static_cast<std::size_t>(first_above - between_.begin()));
    if (!is_open_ || first_above != between_.end()) begin_block(line);
    Sheet& sheet = sheets_.back();
    if (!between_.empty()) sheet.gaps.push_back(sheet.rows);
    between_.clear();

    split_row(line.text, layout_.separator, fields_);
    while (fields_.size() > layout_.count && fields_.back().empty()) fields_.pop_back();
    if (fields_.size() != layout_.count) {
      throw InvalidInput(fmt::format("line {} does not have the first row's {} columns, but {}",
                                     line.number, layout_.count, fields_.size()));
    }
    for (Target& target : targets_) target.filler.add(fields_[target.index]);
    end_row(line.number);
  }

  /// A row of empty fields is NaN throughout, as pandas writes it.
  void add_empty_rows(std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      const std::string& text = between_[i].text;
      if (!has_only_separators(text) || layout_.separator == ' ' ||
          static_cast<std::size_t>(std::count(text.begin(), text.end(), layout_.separator)) + 1 <
              layout_.count)
        continue;
      for (Target& target : targets_) target.filler.add("");
      end_row(between_[i].number);
    }
  }

  /// Text between two blocks is a title only if it differs from the first block's in its numbers
  /// alone.
  void require_titles(const Layout& next) const {
    for (const Line& title : next.titles) {
      const auto is_alike = [&](const Line& earlier) {
        return without_numbers(earlier.text) == without_numbers(title.text);
      };
      if (std::none_of(first_titles_.begin(), first_titles_.end(), is_alike)) refuse_stray(title);
    }
  }

  void begin_block(const Line& row) {
    split_row(row.text, separator_of(row.text.substr(0, row.text.find(" #"))), fields_);
    if (!is_numeric_row(fields_)) refuse(row, "is not a row of numbers");
    if (fields_.size() > kMaxColumns) refuse(row, "has more than a million numbers");
    Layout next = read_layout(between_, row.text, !options_.columns.empty());
    if (stars_ && !next.names.empty() &&
        stars_->text.find_first_of(" ,;\t", stars_->text.find('*')) != kNone)
      refuse(*stars_,
             "is asterisks, as Fortran prints an overflow; if it is a rule, start it with #");
    if (numbered_names_.size() == next.count) next.names = numbered_names_;
    if (curve_ && fluent_names_.size() == next.count) next.names = fluent_names_;
    if (sheets_.empty()) first_titles_ = next.titles;
    if (is_open_) {
      // Words that name no quantity do not head a new block.
      if (!next.names.empty() && next.names != layout_.names &&
          !is_header(between_[next.below_header - 1].text))
        refuse_stray(between_[next.below_header - 1]);
      require_titles(next);
      if (next.names.empty() && next.count == layout_.count) next.names = layout_.names;
    }
    const bool continues = is_open_ && next.names == layout_.names && next.count == layout_.count &&
                           next.separator == layout_.separator && next.titles.empty() &&
                           !next.row_count;
    if (!continues) {
      close_sheet();
      layout_ = next;
      open_sheet();
    }
    // With no header, empty rows above a title are only the top of a spreadsheet.
    std::size_t first = next.below_header;
    for (std::size_t i = first; i < between_.size() && next.names.empty(); ++i) {
      if (is_text(between_[i])) first = between_.size();
    }
    add_empty_rows(first, between_.size());
  }

  void open_sheet() {
    require_few_sheets(sheets_.size() + 1);
    Sheet& sheet = sheets_.emplace_back(empty_sheet(layout_.names, layout_.count, options_));
    sheet.notes = std::exchange(notes_, {});
    sheet.label = curve_                   ? *curve_
                  : layout_.titles.empty() ? ""
                                           : trimmed(layout_.titles.back().text);
    targets_.clear();
    for (std::size_t i = 0; i < layout_.count; ++i) {
      if (sheet.columns[i].is_kept) targets_.push_back({i, ColumnFiller(sheet.columns[i])});
    }
    is_open_ = true;
  }

  void close_sheet() {
    if (!std::exchange(is_open_, false)) return;
    const std::optional<double> declared =
        layout_.stated_rows ? parse_number(layout_.stated_rows->text) : std::nullopt;
    if (declared > static_cast<double>(sheets_.back().rows))
      refuse(*layout_.stated_rows,
             fmt::format("rows are declared, but there are {}: the file is cut short",
                         sheets_.back().rows));
    if (!layout_.row_count) return;
    // Programs state the number of points, or of steps between them.
    const double stated = parse_number(trimmed(layout_.row_count->text.substr(
                                           0, layout_.row_count->text.find_first_of(",;"))))
                              .value_or(-1);
    const auto rows = static_cast<double>(sheets_.back().rows);
    if (stated != rows && stated != rows - 1)
      refuse(*layout_.row_count,
             "is neither a whole row nor the number of rows; if it is a remark, start it with #");
    sheets_.back().notes.emplace_back(
        fmt::format("Line {} counts the rows.", layout_.row_count->number));
  }

  /// The lines in brackets that name Fluent's columns, and open and close its curves.
  bool take_fluent(const Line& line) {
    const std::string start = lower_case(trimmed(line.text).substr(0, 16));
    std::vector<std::string> quoted;
    const bool opens = start.starts_with("((xy/key");
    if (!opens && !start.starts_with("(title") && !start.starts_with("(labels") &&
        !(curve_ && start == ")"))
      return false;
    split(std::string_view(line.text).substr(std::min(line.text.find('"'), line.text.size())), ' ',
          fields_);
    if (start.starts_with("(labels")) fluent_names_.assign(fields_.begin(), fields_.end());
    if (opens && curve_) refuse(line, "starts a curve before the last is closed");
    if (opens || start == ")") {
      const auto stray = std::find_if(between_.begin(), between_.end(), is_text);
      if (stray != between_.end() && !sheets_.empty()) refuse_stray(*stray);
      if (!opens && !is_open_) refuse(line, "closes a curve that has no rows");
      between_.clear();
      close_sheet();
      curve_ = opens ? std::optional(std::string(fields_.empty() ? "" : fields_[0])) : std::nullopt;
    }
    return true;
  }

  Lines& lines_;
  const ReadOptions& options_;
  std::vector<Sheet> sheets_;
  bool is_open_ = false;  ///< Whether rows go to the last sheet.
  Layout layout_;
  std::vector<Target> targets_;
  std::vector<Line> between_;  ///< The lines since the last row.
  std::vector<Line> first_titles_;
  std::vector<Message> notes_;
  Fields fields_;
  std::optional<Line> stars_, numbering_;
  bool is_numbered_ = false;
  std::vector<std::string> numbered_names_, fluent_names_;
  std::optional<std::string> curve_;  ///< The label of the Fluent curve that is open.
};

}  // namespace

std::vector<Sheet> read_delimited(Lines& lines, const ReadOptions& options) {
  return DelimitedReader(lines, options).read();
}

}  // namespace blasius::validation::detail
