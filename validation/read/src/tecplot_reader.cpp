// Tecplot's ASCII format, after its Data Format Guide: records of KEY=VALUE pairs, and after each
// ZONE record its values, in POINT or BLOCK order and wrapped anywhere, and then its connectivity.

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include "blasius/flow/error.hpp"
#include "column_filler.hpp"
#include "header.hpp"
#include "lines.hpp"
#include "tecplot_cells.hpp"

namespace blasius::validation::detail {
namespace {

constexpr auto kNone = std::string_view::npos;
constexpr std::size_t kLongestRecord = 1U << 16U;

constexpr std::size_t kMostCorners = 8;

enum class Record { none, variables, zone, drawing, other };

Record record_opened_by(std::string_view line) {
  line = trimmed(line);
  const std::string word =
      lower_case(line.substr(0, std::min<std::size_t>(line.find_first_of(" \t=,"), 20)));
  if (word == "variables") return line.find('=') == kNone ? Record::none : Record::variables;
  if (word == "zone") return Record::zone;
  if (word == "geometry") return Record::drawing;
  return is_listed(" title filetype text auxdata datasetauxdata varauxdata customlabels ", word)
             ? Record::other
             : Record::none;
}

/// Keys are in lower case. A value is a word, or what stands in quotes or round brackets.
std::map<std::string, std::string> settings_in(std::string_view record) {
  std::map<std::string, std::string> settings;
  for (std::size_t equals = 0; (equals = record.find('=')) != kNone;) {
    const std::string_view before = trimmed(record.substr(0, equals));
    const std::string key = lower_case(before.substr(before.find_last_of(" \t,") + 1));
    record = trimmed(record.substr(equals + 1));
    const bool enclosed = record.starts_with('"') || record.starts_with('(');
    const std::size_t end = std::min(
        enclosed ? record.find(record[0] == '"' ? '"' : ')', 1) : record.find_first_of(" \t,"),
        record.size());
    settings[key] = record.substr(enclosed ? 1 : 0, end - (enclosed ? 1 : 0));
    record.remove_prefix(end);
  }
  return settings;
}

std::size_t whole_number(std::string_view text) {
  std::size_t number = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
  if (parsed.ec != std::errc() || parsed.ptr != text.data() + text.size() || number > kMaxValues)
    throw InvalidInput(
        fmt::format("'{}' is not a count that a Tecplot zone can have", excerpt(text)));
  return number;
}

class TecplotReader {
 public:
  TecplotReader(Lines& lines, const ReadOptions& options) : lines_(lines), options_(options) {}

  std::vector<Sheet> read() {
    for (std::string_view line; lines_.next(line);) {
      if (is_spreadsheet_error(line)) refuse_line(line, "holds a spreadsheet's error");
      if (!is_filler(line) && !is_comment(line)) take(line);
    }
    end_record();
    end_zone("ends the file");
    if (sheets_.empty()) throw InvalidInput("there are no rows");
    return std::move(sheets_);
  }

 private:
  [[noreturn]] void refuse_line(std::string_view line, const char* cause) const {
    refuse({std::string(line), lines_.number()}, cause);
  }

  void take(std::string_view line) {
    // Fortran wraps a long line anywhere, even inside a name.
    const bool inside_quotes = std::count(text_.begin(), text_.end(), '"') % 2 == 1;
    const Record opened = inside_quotes ? Record::none : record_opened_by(line);
    const bool is_numbers = !inside_quotes && starts_with_number(trimmed(line));
    if (opened != Record::none) {
      end_record();
      record_ = opened;
      text_ = line;
    } else if (record_ != Record::none && !is_numbers) {
      const bool continues = inside_quotes || line.find_first_of("=\"") != kNone ||
                             (record_ == Record::variables && !is_alarming(line));
      if (!continues && names_.empty() && record_ == Record::other) return;
      if (!continues) refuse_line(line, "is neither numbers nor part of a Tecplot record");
      text_ = fmt::format("{}{}{}", trimmed(text_), inside_quotes ? "" : " ", trimmed(line));
      if (text_.size() > kLongestRecord) refuse_line(line, "makes a record longer than 64 KiB");
    } else if (record_ != Record::drawing) {
      end_record();
      if (!names_.empty()) take_values(line);  // Above VARIABLES, it is a title.
    }
  }

  void end_record() {
    if (record_ == Record::variables) {
      end_zone("renames the variables");
      std::string list = text_.substr(text_.find('=') + 1);
      for (std::size_t i = 0, quotes = 0; i < list.size(); quotes += list[i++] == '"' ? 1 : 0) {
        if (list[i] == ',' && quotes % 2 == 0) list[i] = ' ';
      }
      split(list, ' ', fields_, false);
      names_.assign(fields_.begin(), fields_.end());
      if (names_.empty()) throw InvalidInput("the Tecplot VARIABLES line names no columns");
    } else if (record_ == Record::zone) {
      end_zone("starts a zone");
      begin_zone(settings_in(text_));
    }
    record_ = Record::none;
    text_.clear();
  }

  void begin_zone(std::map<std::string, std::string> settings) {
    if (names_.empty()) throw InvalidInput("a Tecplot zone comes before the VARIABLES line");
    if (!settings["passivevarlist"].empty())
      throw InvalidInput("the Tecplot zone has passive variables: save all its values");
    const auto count = [&](const char* key, std::size_t otherwise) {
      return settings[key].empty() ? otherwise : whole_number(settings[key]);
    };
    require_few_sheets(sheets_.size() + 1);
    Sheet& sheet = sheets_.emplace_back(empty_sheet(names_, names_.size(), options_));
    sheet.label = settings["t"];
    const std::size_t nodes = count("n", count("nodes", 0));
    has_elements_ = nodes > 0;
    const double points = has_elements_ ? static_cast<double>(nodes)
                          : count("i", 0) + count("j", 0) + count("k", 0) == 0
                              ? 0
                              : static_cast<double>(count("i", 1) * count("j", 1)) *
                                    static_cast<double>(count("k", 1));
    values_promised_ += points * static_cast<double>(names_.size());
    if (values_promised_ > kMaxValues)
      throw InvalidInput("the Tecplot zones declare more than 2 GiB of values");
    points_ = static_cast<std::size_t>(points);
    is_block_ = lower_case(settings["datapacking"] + settings["f"]).find("block") != kNone;
    if (is_block_ && points_ == 0)
      throw InvalidInput("a Tecplot zone in BLOCK order must give its size");

    const std::vector<bool> shared = share_variables(settings["varsharelist"]);
    const std::vector<bool> centred = centred_variables(lower_case(settings["varlocation"]));
    cells_ = 0;
    corners_.clear();
    if (std::count(centred.begin(), centred.end(), true) > 0) {
      sizes_ = {count("i", 1), count("j", 1), count("k", 1)};
      cells_ = 1;
      for (const std::size_t size : sizes_) cells_ *= std::max<std::size_t>(size, 2) - 1;
      if (has_elements_) cells_ = count("e", count("elements", 0));
      if (cells_ == 0 || points_ == 0 || !settings["varsharelist"].empty() ||
          !settings["faces"].empty() ||
          lower_case(settings["datapacking"] + settings["f"]).find("point") != kNone)
        throw InvalidInput(
            "a cell-centred Tecplot zone must be in BLOCK order, with its own variables and plain "
            "cells");
      if ((values_promised_ += static_cast<double>(cells_ * names_.size())) > kMaxValues)
        throw InvalidInput("the Tecplot zones declare more than 2 GiB of values");
      is_block_ = true;
    }
    is_nodal_ = centred;
    is_nodal_.flip();
    ends_.clear();
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (!shared[i])
        ends_.push_back((ends_.empty() ? 0 : ends_.back()) + (centred[i] ? cells_ : points_));
    }
    fillers_.clear();
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (!shared[i])
        fillers_.emplace_back(sheet.columns[i].is_kept
                                  ? std::optional(ColumnFiller(sheet.columns[i]))
                                  : std::nullopt);
    }
    if (fillers_.empty()) throw InvalidInput("a Tecplot zone has no values of its own");
    taken_ = 0;
    is_open_ = true;
  }

  /// From a list such as "[3-5]=cellcentered", or one with a word for each variable.
  [[nodiscard]] std::vector<bool> centred_variables(std::string_view list) const {
    std::vector<bool> centred(names_.size());
    Fields parts;
    if (list.find('[') == kNone && !list.empty()) split(list, ',', parts);
    for (std::size_t i = 0; i < std::min(parts.size(), centred.size()); ++i)
      centred[i] = trimmed(parts[i]).starts_with("cell");
    for_each_listed(list, [&](std::size_t variable, std::string_view value) {
      centred[variable] = value.starts_with("cell");
    });
    return centred;
  }

  /// Calls visit(index, value) for each variable of a list such as "[1-2,4]=VALUE, [3]".
  template <class Visit>
  void for_each_listed(std::string_view list, Visit visit) const {
    for (std::size_t open = 0; (open = list.find('[')) != kNone;) {
      const std::size_t close = std::min(list.find(']', open), list.size() - 1);
      Fields ranges;
      split(list.substr(open + 1, close - open - 1), ',', ranges);
      list = trimmed(list.substr(close + 1));
      const std::string_view value =
          list.starts_with('=') ? trimmed(list.substr(1, list.find(',') - 1)) : "";
      for (const std::string_view range : ranges) {
        const std::size_t last = whole_number(range.substr(range.find('-') + 1));
        for (std::size_t i = whole_number(range.substr(0, range.find('-'))); i <= last; ++i) {
          if (i == 0 || i > names_.size())
            throw InvalidInput("a Tecplot zone lists a variable that the file does not have");
          visit(i - 1, value);
        }
      }
    }
  }

  /// Copies the variables of a list such as "[1-2,4]=1, [3]"; with no zone given, from the last.
  std::vector<bool> share_variables(std::string_view list) {
    std::vector<bool> shared(names_.size());
    for_each_listed(list, [&](std::size_t variable, std::string_view value) {
      const std::size_t zone = value.empty() ? sheets_.size() - 1 : whole_number(value);
      if (zone == 0 || zone >= sheets_.size() || sheets_[zone - 1].rows != points_ ||
          sheets_[zone - 1].columns.size() != names_.size())
        throw InvalidInput("a Tecplot zone shares a variable that no earlier zone of its size has");
      sheets_.back().columns[variable] = sheets_[zone - 1].columns[variable];
      shared[variable] = true;
    });
    return shared;
  }

  void take_values(std::string_view line) {
    if (!is_open_) begin_zone({});
    blanked_ = line.substr(0, line.find(" #"));
    std::replace(blanked_.begin(), blanked_.end(), ',', ' ');
    split(blanked_, ' ', fields_);
    for (std::string_view field : fields_) {
      std::size_t repeats = 1;
      if (const std::size_t star = field.find('*'); star != kNone && star > 0 && points_ > 0) {
        repeats = whole_number(field.substr(0, star));
        field.remove_prefix(star + 1);
      }
      const std::optional<double> value = parse_number(field);
      if (!value)
        refuse_line(line,
                    "is neither numbers nor a Tecplot record; if it is a remark, start it with #");
      for (; repeats > 0; --repeats) {
        if (points_ == 0 || taken_ < ends_.back()) {
          store(*value, field);
        } else if (!has_elements_ || field.find_first_not_of("0123456789") != kNone) {
          refuse_line(line, "is past the last point that its zone declares");
        } else if (cells_ > 0 && corners_.size() < kMostCorners * cells_) {
          corners_.push_back(whole_number(field));
        } else {
          break;  // Connectivity.
        }
      }
    }
  }

  void store(double value, std::string_view field) {
    const std::size_t variable =
        is_block_ ? static_cast<std::size_t>(std::upper_bound(ends_.begin(), ends_.end(), taken_) -
                                             ends_.begin())
                  : taken_ % fillers_.size();
    if (auto& filler = fillers_[variable]) filler->add(value, field);
    if (variable == 0 && !is_block_) sheets_.back().lines.push_back(lines_.number());
    ++taken_;
  }

  void end_zone(const char* event) {
    if (!std::exchange(is_open_, false)) return;
    const auto refuse_early = [&](const char* when) {
      throw InvalidInput(fmt::format("line {} {} {}", lines_.number(), event, when));
    };
    if (taken_ < ends_.back()) refuse_early("before the last point that its zone declares");
    if (cells_ > 0) return move_to_centres();
    if (taken_ % fillers_.size() != 0) refuse_early("in the middle of a row");
    if (taken_ == 0) refuse_early("after a zone that has no rows");
    sheets_.back().rows = taken_ / fillers_.size();
  }

  void move_to_centres() {
    Sheet& sheet = sheets_.back();
    if (!has_elements_) corners_ = ordered_corners(sizes_);
    for (std::size_t i = 0; i < names_.size(); ++i) {
      std::vector<double>& values = sheet.columns[i].values;
      if (is_nodal_[i] && sheet.columns[i].is_kept) values = at_centres(values, corners_, cells_);
    }
    sheet.rows = cells_;
  }

  Lines& lines_;
  const ReadOptions& options_;
  std::vector<Sheet> sheets_;
  std::vector<std::string> names_;
  Record record_ = Record::none;
  std::string text_;  ///< Of the record so far.
  bool is_open_ = false, is_block_ = false, has_elements_ = false;
  std::size_t points_ = 0;  ///< As the zone declares; 0 if it does not.
  std::size_t cells_ = 0;   ///< 0 unless some variable is at their centres.
  std::array<std::size_t, 3> sizes_{};
  std::vector<bool> is_nodal_;
  std::vector<std::size_t> corners_;
  std::vector<std::size_t> ends_;  ///< The values taken by the end of each variable's block.
  std::size_t taken_ = 0;
  double values_promised_ = 0;
  std::vector<std::optional<ColumnFiller>> fillers_;  ///< For each variable that the zone lists.
  Fields fields_;
  std::string blanked_;
};

}  // namespace

bool is_tecplot(std::string_view start) {
  Lines lines(start, nullptr, {});
  for (std::string_view line; lines.next(line) && !starts_with_number(trimmed(line));) {
    if (record_opened_by(line) == Record::variables) return true;
  }
  return false;
}

std::vector<Sheet> read_tecplot(Lines& lines, const ReadOptions& options) {
  return TecplotReader(lines, options).read();
}

}  // namespace blasius::validation::detail
