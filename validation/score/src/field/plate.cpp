// Finds the stretch of y = 0 on which the fluid sticks, and so the leading edge.

#include <algorithm>

#include "blasius/flow/decimal.hpp"
#include "run.hpp"

namespace blasius::validation::detail {
namespace {

using enum Quantity;

/// Speeds are shares of the stream's. A point on the wall sticks below the first. A cell next to it
/// is held back below the second, and is well inside the layer below the third.
constexpr double kSticks = 0.1, kHeldBack = 0.8, kDeepInLayer = 0.25;
/// Behind a plate, the lowest cells speed up by more than this factor.
constexpr double kWake = 5;
/// And a wake begins slower than this. What is faster at once is a fault in the wall.
constexpr double kStartOfWake = 0.6;

/// A point on the wall, or the cell next to it between two of its nodes.
struct Contact {
  double from, to, speed;

  [[nodiscard]] double middle() const { return (from + to) / 2; }
};

struct Stretch {
  std::size_t first, last;
};

std::vector<Contact> points_on_wall(const Samples& samples, double stream) {
  std::vector<Contact> row;
  const std::vector<double>& height = samples[y];
  for (std::size_t i = 0; i < height.size(); ++i) {
    if (height[i] == 0)
      row.push_back({samples[x][i], samples[x][i], std::abs(samples[u][i]) / stream});
  }
  std::sort(row.begin(), row.end(),
            [](const Contact& a, const Contact& b) { return a.from < b.from; });
  return row;
}

std::vector<Contact> cells_on_wall(const Run& run, double stream) {
  std::vector<double> nodes = run.wall_nodes;
  const double slack = 1e-7 * (nodes.back() - nodes.front());
  nodes.erase(
      std::unique(nodes.begin(), nodes.end(), [&](double a, double b) { return b - a <= slack; }),
      nodes.end());
  const std::vector<double>& along = run.samples[x];
  const std::vector<double>& height = run.samples[y];
  std::vector<Contact> row(nodes.size() - 1);
  std::vector<double> lowest(row.size(), HUGE_VAL);
  std::size_t k = 0;
  for (std::size_t i = 0; i < along.size(); ++i) {
    if (!(along[i] > nodes.front() && along[i] < nodes.back() && height[i] > 0)) continue;
    // Neighbours in a file are usually neighbours in the mesh.
    if (k + 2 < nodes.size() && along[i] > nodes[k + 1]) ++k;
    if (along[i] < nodes[k] || along[i] > nodes[k + 1])
      k = static_cast<std::size_t>(std::upper_bound(nodes.begin(), nodes.end(), along[i]) -
                                   nodes.begin()) -
          1;
    if (height[i] >= lowest[k]) continue;
    lowest[k] = height[i];
    row[k] = {nodes[k], nodes[k + 1], std::abs(run.samples[u][i]) / stream};
  }
  std::erase_if(row, [](const Contact& contact) { return contact.from == contact.to; });
  return row;
}

std::optional<Stretch> longest_at_rest(const std::vector<Contact>& row) {
  std::optional<Stretch> longest;
  double length = 0;
  for (std::size_t first = 0, last = 0; last < row.size(); ++last) {
    if (row[last].speed > kSticks) {
      first = last + 1;
    } else if (row[last].to - row[first].from > length) {
      length = row[last].to - row[first].from;
      longest = {first, last};
    }
  }
  return longest;
}

/// The lowest cells slow down most steeply at the leading edge, and speed up most at the trailing
/// one.
std::optional<Stretch> between_jumps(const std::vector<Contact>& row) {
  if (std::none_of(row.begin(), row.end(),
                   [](const Contact& one) { return one.speed < kHeldBack; }))
    return std::nullopt;
  Stretch stretch{0, row.size() - 1};
  double steepest = 0;
  for (std::size_t i = 1;
       i < row.size() && row[0].speed > kHeldBack && row[i - 1].speed > kDeepInLayer; ++i) {
    const double fall = (row[i - 1].speed - row[i].speed) / (row[i].middle() - row[i - 1].middle());
    if (fall <= steepest) continue;
    steepest = fall;
    stretch.first = i == 1 ? 0 : i;
  }
  double sharpest = 1;
  for (std::size_t i = stretch.first + 1; i < row.size(); ++i) {
    const double rise = row[i].speed / row[i - 1].speed;
    if (rise <= sharpest || row.back().speed < std::max(kWake * row[i - 1].speed, kSticks) ||
        row[i - 1].speed > row[stretch.first].speed)
      continue;
    sharpest = rise;
    stretch.last = i - 1;
  }
  return stretch;
}

/// The significant digits that a coordinate has, in single precision.
int digits_of(double place) {
  constexpr int kAll = 7;
  int digits = 1;
  while (digits < kAll &&
         std::abs(std::stod(rounded_text(place, digits)) - place) > 2e-7 * std::abs(place))
    ++digits;
  return digits;
}

/// The node before the first that sticks may be the edge too: its own value may be the stream's, or
/// the layer too thin to slow its cell. Of the two, a user chose the rounder.
double leading_edge(const std::vector<Contact>& row, std::size_t first, double slack) {
  const double found = row[first].from;
  if (first == 0) return found < -slack ? found : 0;
  const double before = row[first - 1].from;
  if (before <= slack && row[first].middle() >= -slack) return 0;
  const bool has_cells = row[first].to > found;
  return digits_of(before) + (has_cells ? 1 : 0) < digits_of(found) ? before : found;
}

}  // namespace

bool find_plate(Run& run, const FieldOptions& options, bool is_wall_at_rest) {
  FieldResult& field = run.field;
  const bool has_cells = run.wall_nodes.size() > 1;
  const std::vector<double>& along = has_cells ? run.wall_nodes : run.samples[x];
  const auto ends = std::minmax_element(along.begin(), along.end());
  field.begin = *ends.first;
  field.end = *ends.second;
  field.edge = 0;
  run.slips_from.reset();
  if (is_wall_at_rest) {
    const double stream = typical_size(run.samples[u]);
    const std::vector<Contact> row =
        has_cells ? cells_on_wall(run, stream) : points_on_wall(run.samples, stream);
    const std::optional<Stretch> stretch = has_cells ? between_jumps(row) : longest_at_rest(row);
    if (!stretch || !(stream > 0)) return false;
    if (run.is_mesh) std::tie(field.begin, field.end) = std::pair(row.front().from, row.back().to);
    field.edge = leading_edge(row, stretch->first, 1e-7 * (field.end - field.begin));
    if (stretch->last + 1 < row.size() && !options.end) {
      const bool is_wake = run.is_mesh && row[stretch->last + 1].speed < kStartOfWake;
      (is_wake ? field.end : run.slips_from.emplace()) = row[stretch->last].to;
    }
  }
  field.end = std::min(field.end, options.end.value_or(HUGE_VAL));
  field.edge = options.edge.value_or(field.edge);
  field.begin = std::max(field.begin, field.edge);
  return true;
}

}  // namespace blasius::validation::detail
