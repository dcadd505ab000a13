#include "output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "blasius/flow/error.hpp"
#include "blasius/validation/similarity.hpp"

namespace blasius::validation {
namespace {

using namespace report;
using enum Quantity;
using Trend = GridConvergence::Trend;

template <class Number>
Json or_null(const std::optional<Number>& number) {
  return number ? Json(*number) : Json();
}

Json errors_json(const ByQuantity& errors) {
  Json json = Json::object();
  for (const auto& [quantity, error] : errors) json[std::string(key(quantity))] = error;
  return json;
}

void add_values(Json& json, const ByQuantity& values) {
  for (const Quantity always : {cf, displacement, momentum, shape_factor})
    json[std::string(station_key(always))] = nullptr;
  for (const auto& [quantity, value] : values) json[std::string(station_key(quantity))] = value;
}

/// The largest error of u/U, which comes first among a profile's quantities unless it is u itself.
double velocity_error(const ByQuantity& errors) { return errors.at(errors.contains(fp) ? fp : u); }

}  // namespace

std::string_view name(Against against) { return against == Against::flow ? "flow" : "own-edge"; }

Against parse_against(std::string_view text) {
  if (text == "flow") return Against::flow;
  if (text == "own-edge" || text == "own_edge") return Against::own_edge;
  throw InvalidInput({Setting{"against"}, " is flow or own-edge, not '", excerpt(text), "'"});
}

std::string_view station_key(Quantity quantity) {
  return quantity == cf ? "cf_sqrt_re" : quantity == nusselt ? "nu_over_sqrt_re" : key(quantity);
}

namespace detail {

std::vector<std::string> field_lines(const FileResult& file) {
  const FieldResult& field = file.field.value();
  std::vector<std::string> lines;
  if (!field.source.empty()) lines.push_back(fmt::format("Used: {}.", field.source));
  if (field.wall.empty()) return lines;
  lines.push_back(
      fmt::format("Found: the wall at {}, from x = {:g} to {:g}; the leading edge at x = {:g}.",
                  field.wall, field.begin, field.end, field.edge));
  if (!field.stations.empty())
    lines.push_back(fmt::format("Scored: the {} points from x = {:.4g} to {:.4g}, of {}.",
                                file.rows, field.scored_from, field.scored_to,
                                file.account.rows_read));
  return lines;
}

Table stations_table(const FileResult& file) {
  const FieldResult& field = file.field.value();
  const std::vector<FieldStation>& stations = field.stations;
  Table table{.title = "Stations of " + file.name, .rows = std::vector<Row>(stations.size() + 1)};
  // The last row is the flow's own.
  const auto add = [&](Column column, const Cell& last, auto make) {
    table.add_column(std::move(column),
                     [&](std::size_t i) { return i < stations.size() ? make(stations[i]) : last; });
  };
  const auto significant = [](double value) { return cell::digits(fmt::format("{:#.5g}", value)); };
  add({"x"}, cell::digits("flow"),
      [](const FieldStation& one) { return cell::digits(fmt::format("{:g}", one.x)); });
  add({"points", "points in layer"}, {},
      [](const FieldStation& one) { return cell::count(one.points_in_layer); });
  add({"edge_velocity", "U_e"}, {}, [&](const FieldStation& one) {
    return one.edge_velocity ? significant(*one.edge_velocity) : Cell{};
  });
  const bool has_own = std::any_of(stations.begin(), stations.end(), [](const FieldStation& one) {
    return one.own_edge.has_value();
  });
  for (const auto& entry : field.reference) {
    const Quantity quantity = entry.first;
    const int decimals = quantity == cf ? 5 : 4;
    add({std::string(station_key(quantity)), quantity == displacement ? "δ*"
                                             : quantity == momentum   ? "θ"
                                                                      : scaled_symbol(quantity)},
        cell::fixed(entry.second, decimals), [&](const FieldStation& one) {
          return one.values.contains(quantity) ? cell::fixed(one.values.at(quantity), decimals)
                                               : Cell{};
        });
    if (quantity != cf || !has_own) continue;
    add({"own_cf_sqrt_re", "under own U_e", true}, {}, [](const FieldStation& one) {
      return one.own_edge ? cell::fixed(one.own_edge->values.at(cf), 5) : Cell{};
    });
  }
  add({"u_error", "error of u"}, {},
      [](const FieldStation& one) { return cell::scientific(velocity_error(one.max_error)); });
  if (has_own)
    add({"own_u_error", "under own U_e", true}, {}, [](const FieldStation& one) {
      return one.own_edge ? cell::scientific(velocity_error(one.own_edge->max_error)) : Cell{};
    });
  table.notes = {
      "The thicknesses δ* and θ are under the local edge velocity U_e, and times √Re_x/x."};
  return table;
}

const GridStudy::Row& headline(const GridStudy& study) {
  const double middle = study.rows[(study.rows.size() - 1) / 2].x;
  return *std::find_if(study.rows.begin(), study.rows.end(),
                       [&](const GridStudy::Row& row) { return row.x == middle; });
}

Table grid_table(const GridStudy& study) {
  Table table{.title = "Grid study",
              .columns = {{"x"},
                          {"quantity"},
                          {"coarse"},
                          {"medium"},
                          {"fine"},
                          {"order"},
                          {"extrapolated"},
                          {"gci", "GCI (%)"},
                          {"trend"}},
              .notes = {fmt::format("From coarse to fine: {}, {} and {}, refined by {:.3g} and "
                                    "{:.3g}. The method is that of Celik et al. (2008).",
                                    study.files[2], study.files[1], study.files[0],
                                    study.spacings[2] / study.spacings[1],
                                    study.spacings[1] / study.spacings[0])}};
  for (const auto& [at, quantity, values, result] : study.rows) {
    if (at != headline(study).x && quantity != cf) continue;
    table.rows.push_back(
        {cell::digits(fmt::format("{:g}", at)), cell::words(scaled_symbol(quantity)),
         cell::fixed(values[2], 5), cell::fixed(values[1], 5), cell::fixed(values[0], 5),
         result.order ? cell::fixed(*result.order, 2) : Cell{},
         result.extrapolated ? cell::fixed(*result.extrapolated, 5) : Cell{},
         result.gci ? cell::fixed(100 * *result.gci, 3) : Cell{}, cell::words(name(result.trend))});
  }
  return table;
}

std::string grid_summary(const GridStudy& study) {
  if (!study.obstacle.empty()) return "There is no grid study: " + study.obstacle + ".";
  if (study.rows.empty()) return "";
  const auto& [at, quantity, values, result] = headline(study);
  const std::string subject = fmt::format("At x = {:g}, {}", at, scaled_symbol(quantity));
  if (result.trend == Trend::settled)
    return subject + " no longer changes with the grid, so it shows no order.";
  if (result.trend != Trend::converging)
    return fmt::format("{} is {} as the grid is refined, so no order can be claimed.", subject,
                       name(result.trend));
  return fmt::format(
      "{} converges at order {:.2f} to {:.5f}, with a GCI of {:.2g}% on the finest grid.", subject,
      result.order.value(), result.extrapolated.value(), 100 * result.gci.value_or(0));
}

void add_field(Json& json, const FieldResult& field) {
  const bool is_found = !field.wall.empty();
  json["source"] = field.source;
  json["cells"] = field.cells;
  json["wall"] = is_found ? Json(field.wall) : Json();
  json["edge"] = is_found ? Json(field.edge) : Json();
  json["scored"] =
      field.stations.empty() ? Json() : Json{{"from", field.scored_from}, {"to", field.scored_to}};
  json["separation"] = or_null(field.separation);
  json["blame"] =
      field.blame
          ? Json{{"larger", field.blame->domain > field.blame->solver ? "domain" : "solver"},
                 {"domain", field.blame->domain},
                 {"solver", field.blame->solver}}
          : Json();
  json["stations"] = Json::array();
  for (const FieldStation& station : field.stations) {
    Json one{{"x", station.x},
             {"edge_velocity", or_null(station.edge_velocity)},
             {"points_in_layer", station.points_in_layer}};
    add_values(one, station.values);
    one["max_error"] = errors_json(station.max_error);
    one["own_edge"] = nullptr;
    if (station.own_edge) {
      Json& own = one["own_edge"] = {{"edge_velocity", station.own_edge->edge_velocity}};
      add_values(own, station.own_edge->values);
      own["max_error"] = errors_json(station.own_edge->max_error);
      own["error_estimate"] = station.own_edge->error_estimate;
    }
    json["stations"].push_back(std::move(one));
  }
}

Json grid_json(const GridStudy& study) {
  Json json = Json::array();
  for (const auto& [at, quantity, values, result] : study.rows) {
    json.push_back({{"x", at},
                    {"quantity", station_key(quantity)},
                    {"order", or_null(result.order)},
                    {"extrapolated", or_null(result.extrapolated)},
                    {"gci", or_null(result.gci)},
                    {"trend", name(result.trend)},
                    {"files", study.files},
                    {"values", values}});
  }
  return json;
}

}  // namespace detail
}  // namespace blasius::validation
