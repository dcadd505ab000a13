#include <fmt/format.h>

#include <cmath>

#include "blasius/validation/similarity.hpp"
#include "output.hpp"

namespace blasius::validation::detail {
namespace {

using namespace report;
using enum Quantity;
using Style = Series::Style;

constexpr int kBlack = 6;
constexpr std::size_t kMostProfiles = 5;
constexpr const char* kHeight = "y √Re_x/x";
/// The first stretch of the plate is far from similar, and would set the scale.
constexpr double kLeftOut = 0.04;

Panel collapsed(const FieldResult& field) {
  Panel panel{{"u/U"}, {kHeight}};
  for (const std::size_t i : spread_rows(field.profiles.size(), kMostProfiles)) {
    if (field.profiles[i].empty()) continue;
    Series& series = panel.series.emplace_back(
        Series{fmt::format("x = {:.3g}", field.profiles[i][0].x), Style::points});
    for (const FieldResult::Spot& spot : field.profiles[i]) series.add(spot.value, spot.height);
  }
  Series& flow = panel.series.emplace_back(Series{.label = "the flow", .colour = kBlack});
  for (const FieldResult::Spot& spot : field.reference_profile) flow.add(spot.value, spot.height);
  return panel;
}

Panel error_map(const FieldResult& field) {
  Series map{"", Style::map};
  for (const FieldResult::Spot& spot : field.error_map) {
    map.add(spot.x, spot.height);
    map.z.push_back(spot.value);
  }
  // The colours span the stretch that was scored.
  double worst = 0;
  for (const FieldResult::Spot& spot : field.error_map)
    worst = spot.x >= field.scored_from && spot.x <= field.scored_to ? std::max(worst, spot.value)
                                                                     : worst;
  for (double& error : map.z) error = std::min(error, worst);
  return {{"x"}, {kHeight}, {map}, {"error of u/U"}};
}

Figure along_plate(const std::vector<const FileResult*>& files, const CheckOptions& options) {
  Panel friction{{"x"}, {scaled_symbol(cf)}};
  Panel stream{{"x"}, {"edge velocity"}};
  for (std::size_t i = 0; i < std::min<std::size_t>(files.size(), kBlack); ++i) {
    const FieldResult& field = files[i]->field.value();
    Series shear{.label = files[i]->name, .colour = static_cast<int>(i)};
    Series speed = shear;
    Series own{
        .label = i == 0 ? "marched" : "", .style = Style::points, .colour = static_cast<int>(i)};
    Series fitted = own;
    fitted.label = i == 0 ? "fitted" : "";
    for (const FieldStation& station : field.along) {
      if (station.x < std::min(field.scored_from, field.edge + kLeftOut * (field.end - field.edge)))
        continue;
      if (station.values.contains(cf)) shear.add(station.x, station.values.at(cf));
      if (station.edge_velocity) speed.add(station.x, *station.edge_velocity);
    }
    for (const FieldStation& station : field.stations) {
      if (!station.own_edge) continue;
      own.add(station.x, station.own_edge->values.at(cf));
      fitted.add(station.x, station.own_edge->edge_velocity);
    }
    friction.series.insert(friction.series.end(), {shear, own});
    stream.series.insert(stream.series.end(), {speed, fitted});
  }
  const FieldResult& first = files[0]->field.value();
  const auto add_level = [&](Panel& panel, double level) {
    panel.series.push_back({.label = "the flow",
                            .style = Style::dashed,
                            .x = {first.begin, first.end},
                            .y = {level, level},
                            .colour = kBlack});
  };
  if (first.reference.contains(cf)) add_level(friction, first.reference.at(cf));
  if (options.x.empty() && !options.flow.sakiadis) add_level(stream, options.velocity.value());
  return {"along",
          "Skin friction and the velocity just outside the layer. Points are the boundary-layer "
          "equations, marched under each run's own edge velocity.",
          {friction, stream},
          2};
}

Figure convergence(const GridStudy& study) {
  Figure figure{"convergence", "", {}, 2};
  const double at = headline(study).x;
  figure.caption = fmt::format(
      "The grid study at x = {:g}. A line is the observed order, run back to no spacing at all.",
      at);
  for (const GridStudy::Row& row : study.rows) {
    if (row.x != at || figure.panels.size() == 2 || row.quantity == displacement) continue;
    Series grids{"the grids", Style::points};
    for (std::size_t i = 0; i < 3; ++i)
      grids.add(study.spacings.at(i) / study.spacings[0], row.values.at(i));
    Panel& panel = figure.panels.emplace_back(
        Panel{{"spacing over the finest"}, {scaled_symbol(row.quantity)}, {grids}});
    if (!row.convergence.order) continue;
    const double limit = row.convergence.extrapolated.value();
    Series trend{fmt::format("order {:.2f}", *row.convergence.order)};
    for (int i = 0; i <= 42; ++i) {
      const double spacing = grids.x[2] * i / 40;
      trend.add(spacing,
                limit + (row.values[0] - limit) * std::pow(spacing, *row.convergence.order));
    }
    panel.series.push_back(trend);
  }
  return figure;
}

}  // namespace

std::vector<Figure> field_figures(const CheckResult& result) {
  std::vector<const FileResult*> files;
  for (const FileResult& file : result.files) {
    if (file.field && !file.field->stations.empty()) files.push_back(&file);
  }
  if (files.empty()) return {};
  const FileResult& finest =
      **std::max_element(files.begin(), files.end(), [](const FileResult* a, const FileResult* b) {
        return a->field.value().cells < b->field.value().cells;
      });
  std::vector<Figure> figures{
      {"profiles",
       fmt::format("{}: the profiles in similarity variables, and the error against {}. Its "
                   "colours span the stretch that was scored.",
                   finest.name,
                   result.options.field.against == Against::flow
                       ? "the flow"
                       : "the layer under its own edge velocity"),
       {collapsed(finest.field.value()), error_map(finest.field.value())},
       2},
      along_plate(files, result.options)};
  if (const GridStudy study = result.grid_study(); !study.rows.empty())
    figures.push_back(convergence(study));
  return figures;
}

}  // namespace blasius::validation::detail
