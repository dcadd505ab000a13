#include "sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "blasius/flow/error.hpp"
#include "roles.hpp"

namespace blasius::validation::detail {
namespace {

/// Fewer points than this could rise by chance.
constexpr std::size_t kShortestLine = 5;
constexpr std::size_t kShortestBlock = 3;

/// 1 if value(i) rises at every step from `first` to `last`, -1 if it falls, and otherwise 0.
template <class Value>
int direction(std::size_t first, std::size_t last, Value value) {
  const int sign = value(last) > value(first) ? 1 : -1;
  for (std::size_t i = first; i < last; ++i) {
    if (!(sign * (value(i + 1) - value(i)) > 0)) return 0;
  }
  return sign;
}

/// The first row of each run of this column, if it runs one way throughout but for restarts at
/// gaps.
std::vector<std::size_t> restarts(const std::vector<double>& values,
                                  const std::vector<std::size_t>& gaps) {
  if (values.size() < 2 * kShortestBlock) return {};
  const int sign = values[1] > values[0] ? 1 : -1;
  std::vector<std::size_t> starts{0};
  for (std::size_t row = 1; row < values.size(); ++row) {
    if (sign * (values[row] - values[row - 1]) > 0) continue;
    if (row - starts.back() < kShortestBlock || values.size() - row < kShortestBlock ||
        !std::binary_search(gaps.begin(), gaps.end(), row))
      return {};
    starts.push_back(row);
  }
  return starts;
}

Sheet piece_of(const Sheet& sheet, std::size_t first, std::size_t end) {
  const auto slice = [&](const auto& all) {
    using Values = std::remove_cvref_t<decltype(all)>;
    return all.empty() ? Values()
                       : Values(all.begin() + static_cast<std::ptrdiff_t>(first),
                                all.begin() + static_cast<std::ptrdiff_t>(end));
  };
  Sheet piece{sheet.label, sheet.has_header, {}, end - first, slice(sheet.lines), {}, sheet.notes};
  for (const SheetColumn& column : sheet.columns) {
    SheetColumn& part = piece.columns.emplace_back(
        SheetColumn{{slice(column.values), column.origin, column.precision}, column.is_kept});
    part.word_count = column.word_count == sheet.rows ? piece.rows : 0;
    for (const SheetColumn::Word& word : column.words) {
      if (word.row >= first && word.row < end) part.words.push_back({word.row - first, word.text});
    }
  }
  return piece;
}

}  // namespace

std::string Sheet::place(std::size_t row) const {
  return lines.empty() ? fmt::format("row {}", row + 1) : fmt::format("line {}", lines[row]);
}

Sheet empty_sheet(const std::vector<std::string>& names, std::size_t count,
                  const ReadOptions& options) {
  Sheet sheet{.has_header = !names.empty(), .columns = std::vector<SheetColumn>(count)};
  for (std::size_t i = 0; i < count; ++i)
    sheet.columns[i].origin = {i + 1, names.empty() ? "" : names[i]};
  if (sheet.has_header) choose_columns_to_keep(sheet, options);
  return sheet;
}

void turn_if_sideways(Sheet& sheet) {
  if (sheet.has_header || sheet.rows < 2 || sheet.rows > kMaxLinesOfQuantities) return;
  const std::vector<SheetColumn>& across = sheet.columns;
  const std::size_t first = across[0].word_count == sheet.rows ? 1 : 0;
  const std::size_t points = across.size() - first;
  const auto is_coordinate = [&](std::size_t row) {
    return direction(first, across.size() - 1,
                     [&](std::size_t i) { return across[i].values[row]; });
  };
  bool has_coordinate = false;
  for (std::size_t row = 0; row < sheet.rows; ++row) has_coordinate |= is_coordinate(row) != 0;
  const bool is_too_wide = points > kMaxLinesOfQuantities * 2;
  if (!is_too_wide && (points < kShortestLine || points <= sheet.rows || !has_coordinate)) return;

  Sheet turned{sheet.label, first == 1, std::vector<SheetColumn>(sheet.rows), points};
  turned.notes = sheet.notes;
  turned.notes.emplace_back("Each line is one quantity, and counts as a column.");
  for (std::size_t row = 0; row < sheet.rows; ++row) {
    SheetColumn& column = turned.columns[row];
    column.origin = {row + 1, first == 1 ? across[0].words[row].text : ""};
    for (std::size_t i = first; i < across.size(); ++i)
      column.values.push_back(across[i].values[row]);
  }
  // A point's precision is the finest of its quantities', which errs on the side of more digits.
  PrintPrecision finest{0, 0};
  for (std::size_t i = first; i < across.size(); ++i) {
    if (!across[i].words.empty()) {
      throw InvalidInput(fmt::format("{} has '{}', which is not a number",
                                     sheet.place(across[i].words[0].row), across[i].words[0].text));
    }
    finest = {std::max(finest.decimals, across[i].precision.decimals),
              std::max(finest.significant, across[i].precision.significant)};
  }
  for (SheetColumn& column : turned.columns) column.precision = finest;
  sheet = std::move(turned);
}

std::vector<Sheet> split_at_restarts(Sheet sheet) {
  std::vector<Sheet> pieces;
  for (std::size_t i = 0; i < sheet.columns.size() && !sheet.gaps.empty() && pieces.empty(); ++i) {
    std::vector<std::size_t> starts = restarts(sheet.columns[i].values, sheet.gaps);
    if (starts.size() < 2 || starts.size() > kMaxResultsInFile) continue;
    starts.push_back(sheet.rows);
    for (std::size_t k = 1; k < starts.size(); ++k)
      pieces.push_back(piece_of(sheet, starts[k - 1], starts[k]));
  }
  if (pieces.empty()) pieces.push_back(std::move(sheet));
  return pieces;
}

void require_few_sheets(std::size_t count) {
  if (count > kMaxResultsInFile) throw InvalidInput("there are more than 10,000 results in it");
}

}  // namespace blasius::validation::detail
