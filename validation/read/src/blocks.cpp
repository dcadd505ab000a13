// A field may come in pieces: the blocks of a mesh, or its grid lines.

#include <algorithm>

#include "names.hpp"
#include "roles.hpp"

namespace blasius::validation::detail {
namespace {

/// So few lines are stations that the user chose, and each is a result.
constexpr std::size_t kFewLines = 12;

struct Box {
  std::array<double, 2> least, most;

  [[nodiscard]] bool is_area() const { return most[0] > least[0] && most[1] > least[1]; }
  [[nodiscard]] bool overlaps(const Box& other) const {
    const auto along = [&](std::size_t axis) {
      const double shared = std::min(most.at(axis), other.most.at(axis)) -
                            std::max(least.at(axis), other.least.at(axis));
      return shared >= 0.1 * std::min(most.at(axis) - least.at(axis),
                                      other.most.at(axis) - other.least.at(axis));
    };
    return along(0) && along(1);
  }
};

std::optional<Box> box_of(const Sheet& sheet) {
  Box box{};
  for (const std::size_t axis : {0, 1}) {
    const auto found =
        std::find_if(sheet.columns.begin(), sheet.columns.end(), [&](const SheetColumn& column) {
          return meaning_of(column.origin.heading).quantity ==
                 (axis == 0 ? Quantity::x : Quantity::y);
        });
    if (found == sheet.columns.end() || found->values.empty()) return std::nullopt;
    const auto ends = std::minmax_element(found->values.begin(), found->values.end());
    box.least.at(axis) = *ends.first;
    box.most.at(axis) = *ends.second;
  }
  return box;
}

bool are_pieces(const std::vector<Sheet>& sheets) {
  const auto is_alike = [](const SheetColumn& a, const SheetColumn& b) {
    return a.origin.heading == b.origin.heading && a.word_count + b.word_count == 0;
  };
  std::vector<Box> boxes;
  for (const Sheet& sheet : sheets) {
    const std::optional<Box> box = box_of(sheet);
    if (!box || (!box->is_area() && sheets.size() <= kFewLines) ||
        !std::equal(sheet.columns.begin(), sheet.columns.end(), sheets[0].columns.begin(),
                    sheets[0].columns.end(), is_alike) ||
        std::any_of(boxes.begin(), boxes.end(),
                    [&](const Box& other) { return box->overlaps(other); }))
      return false;
    boxes.push_back(*box);
  }
  return true;
}

}  // namespace

void join_if_pieces(std::vector<Sheet>& sheets) {
  if (sheets.size() < 2 || !are_pieces(sheets)) return;
  Sheet& whole = sheets[0];
  const auto append = [](auto& to, const auto& more) {
    to.insert(to.end(), more.begin(), more.end());
  };
  for (const Sheet& piece : std::span(sheets).subspan(1)) {
    for (std::size_t i = 0; i < whole.columns.size(); ++i) {
      append(whole.columns[i].values, piece.columns[i].values);
      PrintPrecision& finest = whole.columns[i].precision;
      finest = {std::max(finest.decimals, piece.columns[i].precision.decimals),
                std::max(finest.significant, piece.columns[i].precision.significant)};
    }
    append(whole.lines, piece.lines);
    whole.rows += piece.rows;
  }
  if (whole.lines.size() != whole.rows) whole.lines.clear();
  whole.notes.emplace_back("Its " + std::to_string(sheets.size()) +
                           " pieces lie side by side, and are one field.");
  sheets.resize(1);
}

}  // namespace blasius::validation::detail
