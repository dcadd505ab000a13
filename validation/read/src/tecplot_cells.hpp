#pragma once

// A Tecplot zone with values at the centres of its cells.

#include <algorithm>
#include <array>
#include <numeric>

#include "blasius/flow/error.hpp"
#include "sheet.hpp"

namespace blasius::validation::detail {

/// The corners of each cell of an ordered zone, numbered from 1 as a zone's own connectivity is.
inline std::vector<std::size_t> ordered_corners(std::array<std::size_t, 3> sizes) {
  std::vector<std::size_t> firsts{1};
  std::vector<std::size_t> offsets{0};
  std::size_t stride = 1;
  for (const std::size_t size : sizes) {
    const auto repeat = [&](std::vector<std::size_t>& list, std::size_t times) {
      for (std::size_t i = 0, once = list.size(); i < once * times; ++i)
        list.push_back(list[i] + stride);
    };
    if (size > 1) {
      repeat(firsts, size - 2);
      repeat(offsets, 1);
    }
    stride *= size;
  }
  std::vector<std::size_t> corners;
  corners.reserve(firsts.size() * offsets.size());
  for (const std::size_t first : firsts) {
    for (const std::size_t offset : offsets) corners.push_back(first + offset);
  }
  return corners;
}

/// The mean over each cell's corners. A triangle among quadrilaterals repeats one.
inline std::vector<double> at_centres(const std::vector<double>& at_nodes,
                                      std::vector<std::size_t> corners, std::size_t cells) {
  if (corners.empty() || corners.size() % cells != 0 ||
      std::any_of(corners.begin(), corners.end(),
                  [&](std::size_t node) { return node == 0 || node > at_nodes.size(); }))
    throw InvalidInput("a Tecplot zone's connectivity is truncated or damaged");
  const auto each = static_cast<std::ptrdiff_t>(corners.size() / cells);
  std::vector<double> means;
  for (auto first = corners.begin(); first != corners.end(); first += each) {
    std::sort(first, first + each);
    const auto last = std::unique(first, first + each);
    means.push_back(
        std::accumulate(first, last, 0.0,
                        [&](double sum, std::size_t node) { return sum + at_nodes[node - 1]; }) /
        static_cast<double>(last - first));
  }
  return means;
}

}  // namespace blasius::validation::detail
