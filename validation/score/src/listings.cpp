#include "blasius/validation/listings.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "blasius/flow/error.hpp"
#include "blasius/reference/precise.hpp"
#include "blasius/reference/profile.hpp"
#include "blasius/report/environment.hpp"

namespace blasius::validation {
namespace {

using namespace report;

constexpr std::size_t kMaxPreciseRows = 1'000'001;

Table frame(std::string title, const Flow& flow, bool physical) {
  Table table{.title = std::move(title), .equation = flow.describe()};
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

std::string digits_note(int digits) {
  return fmt::format("Correctly rounded to {} significant digits: cross-checked, not certified.",
                     digits);
}

Listing precise_listing(const ReferenceRequest& request, int digits, const Grid& grid) {
  if (grid.size() > kMaxPreciseRows) {
    throw InvalidInput({"with ", Setting{"digits"}, ", a grid has at most a million steps"});
  }
  const auto profile =
      std::make_shared<reference::PreciseProfile>(request.flow, digits, request.options);
  profile->at(grid.exact(grid.index_of_largest()));
  Table table = frame("Reference profile", request.flow, false);
  table.notes = {digits_note(digits)};
  return {table, [profile, &grid](std::size_t i, Row& row) {
            const Decimal eta = grid.exact(i);
            row.push_back(cell::digits(eta.text()));
            for (reference::Digits& number : profile->at(eta))
              row.push_back(cell::digits(std::move(number.value)));
          }};
}

/// Evaluates the furthest point first, so that a refusal comes before any output.
Listing profile_listing(const ReferenceRequest& request, const Grid& grid) {
  const std::optional<Units> units = units_of(request);
  if (request.digits) return precise_listing(request, *request.digits, grid);
  const reference::Profile profile = reference::solve(request.flow, request.options);
  const auto eta_of = [units](double point) { return units ? units->eta(point) : point; };
  profile(eta_of(grid[grid.index_of_largest()]));

  Table table = frame("Reference profile", request.flow, units.has_value());
  table.error_estimate = profile.error_estimate();
  return {table, [profile, units, eta_of, &grid](std::size_t i, Row& row) {
            const double eta = eta_of(grid[i]);
            const State state = profile(eta);
            if (units) append(row, {grid[i], units->u(state), units->v(eta, state)});
            append(row, {eta, state.f, state.fp, state.fpp});
            if (!profile.flow().prandtl) return;
            const reference::Temperature temperature = profile.temperature(eta);
            append(row, {temperature.theta, temperature.thetap});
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

void write_network_profile(std::ostream& out, Format format, Flow flow, const Solution& network,
                           const Grid& grid) {
  const double furthest = grid[grid.index_of_largest()];
  network(furthest);
  flow.prandtl.reset();
  Table table = frame("Network profile", flow, false);
  if (flow.length && furthest > flow.length->value()) {
    table.notes = {"Beyond η = " + flow.length->text() + " the profile follows its asymptote."};
  }
  const auto fill = [&](std::size_t i, Row& row) {
    const State state = network(grid[i]);
    append(row, {grid[i], state.f, state.fp, state.fpp});
  };
  stream(out, format, {table, fill}, grid, {});
}

Table constants_table(const ReferenceRequest& request) {
  const std::optional<Units> units = units_of(request);
  Table table{.title = "Constants",
              .columns = {{"name"}, {"value"}, {"error_estimate", "error estimate"}},
              .equation = request.flow.describe()};
  const auto add = [&](std::string_view name, const std::optional<reference::Digits>& number) {
    if (name == "thetap0" && !request.flow.prandtl) return;
    table.rows.push_back({cell::words(name), number ? cell::digits(number->value) : Cell{},
                          number ? cell::digits(number->error) : Cell{}});
  };
  if (request.digits) {
    const auto constants =
        reference::precise_constants(request.flow, *request.digits, request.options);
    for (const auto& [name, number] : constants.named()) add(name, number);
    table.notes = {digits_note(*request.digits) + " The estimate is of the error before rounding."};
    return table;
  }

  const auto add_scaled = [&](std::string_view name,
                              const std::optional<reference::Estimate>& number, double factor) {
    if (!number) return add(name, std::nullopt);
    // A conversion rounds a few more times, and the estimate's own print must not round it down.
    const double error =
        1.05 * factor * (number->error + (factor == 1 ? 0 : 1e-15 * std::abs(number->value)));
    add(name, {{shortest_text(factor * number->value), fmt::format("{:.1e}", error)}});
  };
  const reference::Constants constants =
      reference::solve(request.flow, request.options).constants();
  for (const auto& [name, number] : constants.named()) add_scaled(name, number, 1);
  if (!units) return table;
  add_scaled("re_x", {{1, 0}}, units->reynolds());
  add_scaled("cf", constants.fpp0, units->skin_friction(1));
  add_scaled("wall_shear_over_rho", constants.fpp0, units->kinematic_wall_shear(1));
  if (request.density)
    add_scaled("wall_shear", constants.fpp0, *request.density * units->kinematic_wall_shear(1));
  add_scaled("displacement_thickness", constants.displacement, units->y(1));
  add_scaled("momentum_thickness", constants.momentum, units->y(1));
  add_scaled("delta99", constants.eta99, units->y(1));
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
  return to_text(json);
}

}  // namespace blasius::validation
