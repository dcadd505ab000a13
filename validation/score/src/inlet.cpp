#include "blasius/validation/inlet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "blasius/flow/error.hpp"

namespace blasius::validation {
namespace {

constexpr std::size_t kMostHeights = 1'000'000;
/// SU2's own default, in kelvin.
constexpr double kAmbient = 288.15;

using Columns = std::map<std::string, std::vector<double>>;

/// With y, u, v, and T if the flow has a temperature.
Columns inlet_columns(const ReferenceRequest& request, const Grid& heights,
                      const InletOptions& options) {
  if (!request.station)
    throw InvalidInput({"an inlet needs ", Setting{"U"}, ", ", Setting{"nu"}, ", ", Setting{"x"},
                        " and ", Setting{"y"}});
  if (heights.size() < 2 || heights.size() > kMostHeights)
    throw InvalidInput("an inlet has from two to a million heights");
  const report::Table table = profile_table(request, heights);
  Columns columns;
  for (const report::Row& row : table.rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      columns[table.columns[i].key].push_back(row[i].number);
  }
  if (!columns.contains("u") || !columns.contains("v"))
    throw InvalidInput("an inlet needs the flow to define u and v");
  if (columns.contains("T") || !columns.contains("theta")) return columns;
  if (!options.wall_temperature || !options.edge_temperature)
    throw InvalidInput({"the inlet's temperature needs ", Setting{"wall_temperature"}, " and ",
                        Setting{"edge_temperature"}});
  for (const double theta : columns["theta"])
    columns["T"].push_back(std::lerp(*options.edge_temperature, *options.wall_temperature, theta));
  return columns;
}

}  // namespace

// OpenFOAM interpolates in the plane of the points, so the profile stands at two depths, far apart.
report::Files boundary_data(const ReferenceRequest& request, const Grid& heights,
                            const InletOptions& options) {
  Columns columns = inlet_columns(request, heights, options);
  const auto list = [&](auto entry) {
    std::string text = fmt::format("{}\n(\n", 2 * heights.size());
    for (const double side : {-1, 1}) {
      for (std::size_t i = 0; i < heights.size(); ++i) text.append(entry(i, side)).append("\n");
    }
    return text + ")\n";
  };
  const double x = options.edge + request.station.value().x;
  const double depth = heights[heights.index_of_largest()];
  report::Files files{{"points", list([&](std::size_t i, double side) {
                         return fmt::format("({} {} {})", x, heights[i], side * depth);
                       })},
                      {"0/U", list([&](std::size_t i, double) {
                         return fmt::format("({} {} 0)", columns["u"][i], columns["v"][i] + 0.0);
                       })}};
  if (columns.contains("T"))
    files["0/T"] = list([&](std::size_t i, double) { return fmt::format("{}", columns["T"][i]); });
  return files;
}

std::string su2_inlet(const ReferenceRequest& request, const Grid& heights,
                      const InletOptions& options) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.';
  };
  if (options.marker.empty() ||
      !std::all_of(options.marker.begin(), options.marker.end(), is_plain))
    throw InvalidInput(
        {Setting{"marker"}, " takes letters, digits, dots, hyphens and underscores"});
  Columns columns = inlet_columns(request, heights, options);
  const bool is_compressible = columns.contains("rho");
  if (is_compressible && !request.density)
    throw InvalidInput({"SU2's compressible inlet needs ", Setting{"rho"}});
  std::vector<double>& first = columns[is_compressible ? "rho" : "T"];
  first.resize(heights.size(), options.edge_temperature.value_or(kAmbient));
  std::string text = fmt::format(
      "NMARK= 1\nMARKER_TAG= {}\nNROW= {}\nNCOL= 6\n# COORD-X COORD-Y {} VELOCITY NORMAL-X "
      "NORMAL-Y\n",
      options.marker, heights.size(), is_compressible ? "DENSITY" : "TEMPERATURE");
  for (std::size_t i = 0; i < heights.size(); ++i) {
    const double speed = std::hypot(columns["u"][i], columns["v"][i]);
    text += fmt::format("{} {} {} {} {} {}\n", options.edge + request.station.value().x, heights[i],
                        first[i], speed, speed > 0 ? columns["u"][i] / speed : 1,
                        speed > 0 ? columns["v"][i] / speed : 0);
  }
  return text;
}

}  // namespace blasius::validation
