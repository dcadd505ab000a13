#include "blasius/validation/samples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <boost/sort/spreadsort/float_sort.hpp>
#include <cmath>

#include "blasius/flow/error.hpp"

namespace blasius::validation {

/// Marks a row's own number where a line's would stand.
constexpr std::uint32_t kIsRow = 1U << 31U;

double PrintPrecision::unit(double value) const {
  const double leading = value == 0 ? -400 : std::floor(std::log10(std::abs(value)));
  return std::pow(10.0, std::max<double>(-decimals, leading + 1 - significant));
}

std::string Origin::describe() const {
  if (position == 0) return excerpt(heading);
  return fmt::format("column {}{}", position, heading.empty() ? "" : " (" + excerpt(heading) + ")");
}

std::string_view name(Omission omission) {
  constexpr std::array kNames{"masked",     "outside_window", "ahead_of_edge", "off_wall",
                              "not_finite", "near_ends",      "outside_layer"};
  return kNames.at(static_cast<std::size_t>(omission));
}

std::string_view name(Standing standing) {
  constexpr std::array kNames{"reference", "unrelated", "not_chosen", "needs_prandtl", "unclear"};
  return kNames.at(static_cast<std::size_t>(standing));
}

std::vector<Origin> Account::columns(Standing standing) const {
  std::vector<Origin> origins;
  for (const Unscored& column : columns_left_out) {
    if (column.standing == standing) origins.push_back(column.origin);
  }
  return origins;
}

bool Account::is_whole() const {
  return !rows_left_out.contains(Omission::not_finite) && columns(Standing::unclear).empty();
}

Samples::Samples(std::string result_name, std::vector<std::uint32_t> lines)
    : name(std::move(result_name)), lines_(std::move(lines)) {}

void Samples::add(Quantity quantity, SampleColumn column) {
  invariant(!has(quantity) && account_.rows_left_out.empty(), "a column is new, and comes whole");
  if (!columns_.empty() && column.values.size() != rows())
    throw InvalidInput("the columns differ in length");
  account_.rows_read = column.values.size();
  columns_.emplace(quantity, std::move(column));
}

void Samples::add_unscored(Origin origin, Standing standing) {
  account_.columns_left_out.push_back({std::move(origin), standing});
}

std::vector<Quantity> Samples::results() const {
  std::vector<Quantity> found;
  for (const auto& column : columns_) {
    if (!is_coordinate(column.first)) found.push_back(column.first);
  }
  return found;
}

std::size_t Samples::rows() const {
  return columns_.empty() ? 0 : columns_.begin()->second.values.size();
}

std::string Samples::place(std::size_t row) const {
  const std::size_t mark = lines_.empty() ? kIsRow + row + 1 : lines_[row];
  return mark >= kIsRow ? fmt::format("row {}", mark - kIsRow) : fmt::format("line {}", mark);
}

SampleColumn Samples::set_aside(Quantity quantity, Standing standing) {
  SampleColumn column = std::move(columns_.extract(quantity).mapped());
  add_unscored(column.origin, standing);
  return column;
}

void Samples::sort_by(Quantity coordinate) {
  const std::vector<double>& at = (*this)[coordinate];
  if (std::is_sorted(at.begin(), at.end())) return;
  using Entry = std::pair<double, std::uint32_t>;
  std::vector<Entry> entries(at.size());
  for (std::uint32_t row = 0; row < at.size(); ++row) entries[row] = {at[row] + 0.0, row};
  boost::sort::spreadsort::float_sort(entries.begin(), entries.end(),
                                      [](const Entry& entry, unsigned shift) {
                                        return std::bit_cast<std::int64_t>(entry.first) >> shift;
                                      });
  std::vector<std::uint32_t> order(at.size());
  std::transform(entries.begin(), entries.end(), order.begin(),
                 [](const Entry& entry) { return entry.second; });
  keep(order);
}

void Samples::keep(const std::vector<std::uint32_t>& rows) {
  const bool only_drops = std::is_sorted(rows.begin(), rows.end());
  const auto gather = [&](auto& values) {
    if (only_drops) {
      for (std::size_t i = 0; i < rows.size(); ++i) values[i] = values[rows[i]];
      return values.resize(rows.size());
    }
    std::remove_reference_t<decltype(values)> kept(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) kept[i] = values[rows[i]];
    values = std::move(kept);
  };
  for (auto& column : columns_) gather(column.second.values);
  for (auto& aside : asides) gather(aside.second.values);
  if (!lines_.empty()) return gather(lines_);
  lines_ = rows;
  for (std::uint32_t& line : lines_) line += kIsRow + 1;
}

void Samples::rename(Quantity from, Quantity to) {
  auto node = columns_.extract(from);
  invariant(!has(to), "no column is converted over another");
  node.key() = to;
  columns_.insert(std::move(node));
}

Samples sample(const Solution& solution, const std::vector<double>& eta, std::string name) {
  std::map<Quantity, SampleColumn> columns{{Quantity::eta, {eta}}};
  for (const double point : eta) {
    const State state = solution(point);
    for (const Quantity quantity : kProfileQuantities)
      columns[quantity].values.push_back(component(state, quantity));
  }
  Samples samples(std::move(name));
  for (auto& [quantity, column] : columns) samples.add(quantity, std::move(column));
  return samples;
}

std::vector<std::size_t> spread_rows(std::size_t rows, std::size_t count) {
  std::vector<std::size_t> chosen(std::min(rows, count));
  for (std::size_t i = 1; i < chosen.size(); ++i) chosen[i] = i * (rows - 1) / (chosen.size() - 1);
  return chosen;
}

}  // namespace blasius::validation
