#include "blasius/validation/grid_study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/math/tools/toms748_solve.hpp>

#include "blasius/flow/error.hpp"
#include "blasius/validation/check.hpp"

namespace blasius::validation {
namespace {

using Trend = GridConvergence::Trend;

/// Roache's factor for three grids.
constexpr double kSafetyFactor = 1.25;
constexpr double kLeastOrder = 1e-3, kMostOrder = 30;
/// Celik et al. advise 1.3; Roache allows 1.1.
constexpr double kLeastRefinement = 1.1;
/// What single precision leaves of a station's values.
constexpr double kFieldNoise = 2e-6;

/// The outermost values of a coarse grid may lie well inside its boundary.
bool is_same_domain(const FieldResult& one, const FieldResult& other) {
  const double length = other.end - other.edge;
  return std::abs(one.edge - other.edge) < 0.01 * length &&
         std::abs(one.end - other.end) < 0.15 * length &&
         std::abs(std::log(one.height / other.height)) < 0.4;
}

}  // namespace

std::string_view name(Trend trend) {
  constexpr std::array kNames{"converging", "oscillating", "diverging", "settled"};
  return kNames.at(static_cast<std::size_t>(trend));
}

// With value = limit + C h^p, the coarse difference over the fine one is
// r21^p (r32^p - 1) / (r21^p - 1). Celik's fixed-point iteration solves the same equation.
GridConvergence grid_convergence(std::array<double, 3> spacings, std::array<double, 3> values,
                                 double noise) {
  std::array<std::pair<double, double>, 3> grids;
  for (std::size_t i = 0; i < 3; ++i) {
    if (!(spacings.at(i) > 0 && std::isfinite(spacings.at(i)) && std::isfinite(values.at(i))) ||
        spacings.at(i) == spacings.at((i + 1) % 3))
      throw InvalidInput("a grid study needs finite values, and three different positive spacings");
    grids.at(i) = {spacings.at(i), values.at(i)};
  }
  std::sort(grids.begin(), grids.end());
  const double finest = grids[0].second;
  const double fine_change = grids[1].second - finest;
  const double coarse_change = grids[2].second - grids[1].second;
  if (std::abs(fine_change) <= noise * std::abs(finest)) return {Trend::settled};
  if (coarse_change / fine_change < 0) return {Trend::oscillating};
  const double fine_ratio = grids[1].first / grids[0].first;
  const double coarse_ratio = grids[2].first / grids[1].first;
  const auto miss = [&](double order) {
    return (std::pow(coarse_ratio, order) - 1) / (1 - std::pow(fine_ratio, -order)) -
           coarse_change / fine_change;
  };
  if (miss(kLeastOrder) >= 0) return {Trend::diverging};
  if (miss(kMostOrder) <= 0) return {Trend::settled};
  std::uintmax_t iterations = 200;
  const double order =
      boost::math::tools::toms748_solve(miss, kLeastOrder, kMostOrder,
                                        boost::math::tools::eps_tolerance<double>(), iterations)
          .first;
  const double error = fine_change / (std::pow(fine_ratio, order) - 1);
  return {Trend::converging, order, finest - error,
          finest == 0 ? std::nullopt : std::optional(kSafetyFactor * std::abs(error / finest))};
}

GridStudy CheckResult::grid_study() const {
  std::vector<const FileResult*> grids;
  for (const FileResult& file : files) {
    if (file.field) grids.push_back(&file);
  }
  if (grids.size() < 3) return {};
  const auto field = [&](std::size_t i) -> const FieldResult& { return grids[i]->field.value(); };
  std::stable_sort(grids.begin(), grids.end(), [](const FileResult* a, const FileResult* b) {
    return a->field.value().cells > b->field.value().cells;
  });
  // The spacing is that of the one direction that was refined, or else the mean of both.
  const auto is_fixed = [&](auto count) {
    return field(0).columns > 0 && field(2).columns > 0 &&
           std::abs(count(field(0)) / count(field(2)) - 1) < kLeastRefinement - 1;
  };
  const bool is_one_way =
      is_fixed([](const FieldResult& one) { return static_cast<double>(one.columns); }) ||
      is_fixed([](const FieldResult& one) {
        return static_cast<double>(one.cells) / static_cast<double>(one.columns);
      });
  const auto spacing = [&](std::size_t i) {
    return std::pow(static_cast<double>(field(i).cells), is_one_way ? -1 : -0.5);
  };
  for (std::size_t i = 0; i < std::min<std::size_t>(grids.size(), 4); ++i) {
    if (i < 3 && field(i).stations.empty())
      return {.obstacle = fmt::format("{} has no stations", grids[i]->name)};
    if (i < 3 && !is_same_domain(field(i), field(0)))
      return {.obstacle = fmt::format("{} and {} are of different domains", grids[0]->name,
                                      grids[i]->name)};
    if (i > 0 && spacing(i) < kLeastRefinement * spacing(i - 1))
      return {.obstacle =
                  fmt::format("{} and {} have about as many cells, so they are not a refinement",
                              grids[i - 1]->name, grids[i]->name)};
  }

  GridStudy study{.files = {grids[0]->name, grids[1]->name, grids[2]->name},
                  .spacings = {spacing(0), spacing(1), spacing(2)}};
  for (const FieldStation& station : field(0).stations) {
    for (const auto& entry : station.values) {
      GridStudy::Row row{station.x, entry.first};
      std::size_t found = 0;
      for (std::size_t i = 0; i < 3; ++i) {
        for (const FieldStation& other : field(i).stations) {
          if (std::abs(other.x - station.x) <= 1e-9 * std::abs(station.x) &&
              other.values.contains(row.quantity) && found == i)
            row.values.at(found++) = other.values.at(row.quantity);
        }
      }
      if (found < 3) continue;
      row.convergence = grid_convergence(study.spacings, row.values, kFieldNoise);
      study.rows.push_back(row);
    }
  }
  if (study.rows.empty()) return {.obstacle = "the grids share no station"};
  return study;
}

}  // namespace blasius::validation
