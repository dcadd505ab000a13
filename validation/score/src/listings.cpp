#include "blasius/validation/listings.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "blasius/flow/error.hpp"
#include "blasius/flow/system.hpp"
#include "blasius/reference/precise.hpp"
#include "blasius/reference/profile.hpp"
#include "blasius/report/environment.hpp"
#include "blasius/validation/truth.hpp"

namespace blasius::validation {
namespace {

using namespace report;

constexpr std::size_t kMaxPreciseRows = 1'000'001;

Table frame(std::string title, const Flow& flow, bool physical) {
  Table table{.title = std::move(title), .equation = flow.describe()};
  if (flow.flow) {
    table.columns = {{"eta", "η"}};
    for (const std::string& name : flow.flow.system()->components())
      table.columns.push_back({name});
    return table;
  }
  if (physical) table.columns = {{"y"}, {"u"}, {"v"}};
  table.columns.insert(table.columns.end(), {{"eta", "η"}, {"f"}, {"fp", "f'"}, {"fpp", "f''"}});
  if (flow.prandtl) table.columns.insert(table.columns.end(), {{"theta", "θ"}, {"thetap", "θ'"}});
  return table;
}

/// A table whose rows are made on demand: fill(i, row) appends to an empty row.
struct Listing {
  Table frame;
  std::function<void(std::size_t, Row&)> fill;
};

template <class Take>
void for_each_row(const Listing& listing, const Grid& grid, const Progress& progress, Take take) {
  Row row;
  for (std::size_t i = 0; i < grid.size(); ++i) {
    row.clear();
    listing.fill(i, row);
    take(row);
    if (i % 16 == 15)
      report_progress(progress, "rows", static_cast<double>(i) / static_cast<double>(grid.size()));
  }
}

void stream(std::ostream& out, Format format, const Listing& listing, const Grid& grid,
            const Progress& progress) {
  TableWriter writer(out, format, listing.frame);
  for_each_row(listing, grid, progress, [&](const Row& row) { writer.add(row); });
  writer.finish();
}

void append(Row& row, std::initializer_list<double> numbers) {
  for (const double number : numbers) row.push_back(cell::exact(number));
}

std::optional<Units> units_of(const ReferenceRequest& request) {
  request.flow.validate();
  if (request.density &&
      !(request.station && *request.density > 0 && std::isfinite(*request.density))) {
    throw InvalidInput({Setting{"rho"}, " must be positive, and goes with ", Setting{"U"}, ", ",
                        Setting{"nu"}, " and ", Setting{"x"}});
  }
  if (!request.station) return std::nullopt;
  if (request.digits)
    throw InvalidInput({"physical units are in double precision: leave out ", Setting{"digits"}});
  return Units(request.flow, *request.station);
}

std::vector<std::string> digits_notes(const ReferenceRequest& request, std::string_view more = "") {
  std::vector<std::string> notes;
  if (request.flow.flow) notes = reference::solve(request.flow, request.options).remarks();
  notes.push_back(
      fmt::format("Correctly rounded to {} significant digits: cross-checked, not certified.{}",
                  request.digits.value(), more));
  return notes;
}

Listing precise_listing(const ReferenceRequest& request, int digits, const Grid& grid) {
  if (grid.size() > kMaxPreciseRows) {
    throw InvalidInput({"with ", Setting{"digits"}, ", a grid has at most a million steps"});
  }
  const auto profile =
      std::make_shared<reference::PreciseProfile>(request.flow, digits, request.options);
  profile->at(grid.exact(grid.index_of_largest()));
  Table table = frame("Reference profile", request.flow, false);
  table.notes = digits_notes(request);
  return {table, [profile, &grid](std::size_t i, Row& row) {
            const Decimal eta = grid.exact(i);
            row.push_back(cell::digits(eta.text()));
            for (reference::Digits& number : profile->at(eta))
              row.push_back(cell::digits(std::move(number.value)));
          }};
}

/// A typed flow gives its own scales: y sqrt(Re_x)/x, u/U, v sqrt(Re_x)/U, T/Te and rho/rho_e.
Listing physical_listing(const ReferenceRequest& request, const Units& units, const Grid& grid) {
  const Truth truth = reference::solve(request.flow, request.options);
  const auto eta_of = [truth, units](double height) {
    return truth.eta_at_height(units.eta(height));
  };
  eta_of(grid[grid.index_of_largest()]);
  const double speed = request.station.value().velocity;
  Table table{.title = "Reference profile",
              .columns = {{"y"}},
              .equation = request.flow.describe(),
              .error_estimate = truth.profile().error_estimate()};
  std::vector<std::pair<std::function<double(double)>, double>> columns;
  const auto add = [&](const char* name, Quantity quantity, double unit) {
    if (!truth.has(quantity)) return;
    table.columns.push_back({name});
    columns.emplace_back(truth.profile()[name], unit);
  };
  add("u", Quantity::u, speed);
  add("v", Quantity::v, speed / std::sqrt(units.reynolds()));
  add("T", own_quantity("T"), truth.parameter("Te").value_or(1));
  add("rho", own_quantity("rho"), request.density.value_or(1));
  add("theta", Quantity::theta, 1);
  if (!request.density && truth.has(own_quantity("rho")))
    table.notes = {"The stream's density is not given, so rho is over it."};
  return {table, [columns, eta_of, &grid](std::size_t i, Row& row) {
            const double eta = eta_of(grid[i]);
            row.push_back(cell::exact(grid[i]));
            for (const auto& [function, unit] : columns)
              row.push_back(cell::exact(unit * function(eta)));
          }};
}

/// Evaluates the furthest point first, so that a refusal comes before any output.
Listing profile_listing(const ReferenceRequest& request, const Grid& grid) {
  const std::optional<Units> units = units_of(request);
  if (request.digits) return precise_listing(request, *request.digits, grid);
  if (units && request.flow.flow) return physical_listing(request, *units, grid);
  const reference::Profile profile = reference::solve(request.flow, request.options);
  const auto eta_of = [units](double point) { return units ? units->eta(point) : point; };
  std::vector<std::function<double(double)>> components;
  for (const std::string& name : profile.components())
    components.emplace_back(profile[name])(eta_of(grid[grid.index_of_largest()]));

  Table table = frame("Reference profile", request.flow, units.has_value());
  table.error_estimate = profile.error_estimate();
  table.notes = profile.remarks();
  return {table, [profile, components, units, eta_of, &grid](std::size_t i, Row& row) {
            const double eta = eta_of(grid[i]);
            if (units) append(row, {grid[i], units->u(profile(eta)), units->v(eta, profile(eta))});
            row.push_back(cell::exact(eta));
            for (const auto& component_at : components)
              row.push_back(cell::exact(component_at(eta)));
          }};
}

}  // namespace

Grid default_grid(const Flow& flow) {
  if (!flow.length) return Grid("0:0.2:10");
  const std::string& digits = flow.length->significand();
  if (digits.size() > 15) return Grid("0," + flow.length->text());
  return Grid(fmt::format("0:{}e{}/{}:{}", 5 * std::stoll(digits), flow.length->exponent() - 2,
                          flow.length->denominator(), flow.length->text()));
}

void write_profile(std::ostream& out, Format format, const ReferenceRequest& request,
                   const Grid& grid) {
  stream(out, format, profile_listing(request, grid), grid, request.options.progress);
}

Table profile_table(const ReferenceRequest& request, const Grid& grid) {
  const Listing listing = profile_listing(request, grid);
  Table table = listing.frame;
  for_each_row(listing, grid, request.options.progress,
               [&](const Row& row) { table.rows.push_back(row); });
  return table;
}

void write_network_profile(std::ostream& out, Format format, const Flow& flow,
                           const std::function<std::vector<double>(double)>& network,
                           const Grid& grid) {
  const double furthest = grid[grid.index_of_largest()];
  network(furthest);
  Table table = frame("Network profile", flow, false);
  if (flow.length && furthest > flow.length->value()) {
    table.notes = {"Beyond η = " + flow.length->text() + " the profile follows its asymptote."};
  }
  const auto fill = [&](std::size_t i, Row& row) {
    row.push_back(cell::exact(grid[i]));
    for (const double value : network(grid[i])) row.push_back(cell::exact(value));
  };
  stream(out, format, {table, fill}, grid, {});
}

Table constants_table(const ReferenceRequest& request) {
  const std::optional<Units> units = units_of(request);
  Table table{.title = "Constants",
              .columns = {{"name"}, {"value"}, {"error_estimate", "error estimate"}},
              .equation = request.flow.describe()};
  const auto add = [&](std::string_view name, const std::optional<reference::Digits>& number) {
    table.rows.push_back({cell::words(name), number ? cell::digits(number->value) : Cell{},
                          number ? cell::digits(number->error) : Cell{}});
  };
  if (request.digits) {
    for (const auto& [name, number] :
         reference::precise_named_constants(request.flow, *request.digits, request.options))
      add(name, number);
    table.notes = digits_notes(request, " The estimate is of the error before rounding.");
    return table;
  }

  const auto add_scaled = [&](std::string_view name,
                              const std::optional<reference::Estimate>& number, double factor) {
    if (!number) return add(name, std::nullopt);
    // A conversion rounds a few more times, and the estimate's own print must not round it down.
    const double error =
        1.05 * factor * (number->error + (factor == 1 ? 0 : 1e-15 * std::abs(number->value)));
    add(name, {{reference::Estimate{factor * number->value, request.flow.flow ? error : 0}.text(),
                fmt::format("{:.1e}", error)}});
  };
  const reference::Profile profile = reference::solve(request.flow, request.options);
  const reference::Named<reference::Estimate> constants = profile.named_constants();
  table.notes = profile.remarks();
  for (const auto& [name, number] : constants) {
    // Under strong blowing the family's heat flux is never zero, but can be too small for a double.
    constexpr int kDigitsOfDouble = 15;
    if (name == "thetap0" && !request.flow.flow && !std::isnormal(number.value().value)) {
      add(name,
          reference::precise_constants(request.flow, kDigitsOfDouble, request.options).thetap0);
    } else {
      add_scaled(name, number, 1);
    }
  }
  if (!units) return table;
  const bool is_typed = static_cast<bool>(request.flow.flow);
  if (is_typed && request.flow.flow.system()->find_field("y") == nullptr)
    throw InvalidInput(
        "physical units need the flow to define y, as y sqrt(Re_x)/x, and u, as u/U");
  const auto add_from = [&](std::string_view name, std::string_view source, double factor) {
    for (const auto& constant : constants) {
      if (constant.first == source) add_scaled(name, constant.second, factor);
    }
  };
  const char* const shear = is_typed ? "cf_sqrt_re" : "fpp0";
  const double to_shear = is_typed ? 0.5 : 1;
  add_scaled("re_x", {{1, 0}}, units->reynolds());
  add_from("cf", shear, units->skin_friction(to_shear));
  add_from("wall_shear_over_rho", shear, units->kinematic_wall_shear(to_shear));
  if (request.density)
    add_from("wall_shear", shear, *request.density * units->kinematic_wall_shear(to_shear));
  add_from("displacement_thickness", "displacement", units->y(1));
  add_from("momentum_thickness", "momentum", units->y(1));
  add_from("delta99", "eta99", units->y(1));
  return table;
}

std::string render_constants(const Table& constants, Format format) {
  if (format != Format::json) return render(constants, format);
  const auto text = [](const Cell& cell) {
    return cell.kind == Cell::Kind::empty ? Json() : Json(cell.text);
  };
  Json json{{"equation", constants.equation}};
  for (const Row& row : constants.rows) json[row[0].text] = text(row[1]);
  for (const Row& row : constants.rows) json["error_estimate"][row[0].text] = text(row[2]);
  if (!constants.notes.empty()) json["notes"] = constants.notes;
  return to_text(json);
}

}  // namespace blasius::validation
