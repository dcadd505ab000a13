#include "roles.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "blasius/flow/error.hpp"
#include "fields.hpp"
#include "names.hpp"

namespace blasius::validation::detail {
namespace {

using enum Quantity;

std::string listed_headings(const Sheet& sheet) {
  std::vector<std::string_view> headings;
  for (const SheetColumn& column : sheet.columns) headings.emplace_back(column.origin.heading);
  return excerpt(fmt::to_string(fmt::join(headings, ", ")), 200);
}

/// Text, a constant or a counter cannot be a profile.
bool is_plainly_unrelated(const SheetColumn& column) {
  const std::vector<double>& values = column.values;
  const auto is_whole = [](double value) { return value == std::round(value); };
  const auto is_empty = [](double value) { return std::isnan(value); };
  if (column.word_count == values.size() ||
      (column.origin.heading.empty() && std::all_of(values.begin(), values.end(), is_empty)))
    return true;
  if (!std::all_of(values.begin(), values.end(), [](double value) { return std::isfinite(value); }))
    return false;
  return values.size() > 2 &&
         (is_constant(values) || std::all_of(values.begin(), values.end(), is_whole));
}

Standing standing_of_unknown(const SheetColumn& column) {
  return is_plainly_unrelated(column) ? Standing::unrelated : Standing::unclear;
}

// ---- As the user lists them ----

std::size_t find_column(std::string_view wanted, const Sheet& sheet) {
  const Setting option{"columns"};
  std::size_t position = 0;
  const auto parsed = std::from_chars(wanted.data(), wanted.data() + wanted.size(), position);
  const bool is_position = !wanted.empty() && parsed.ptr == wanted.data() + wanted.size();
  for (const bool exactly : {true, false}) {
    const auto matches = [&](const SheetColumn& column) {
      const Origin& origin = column.origin;
      if (is_position) return origin.position == position;
      return exactly ? origin.heading == wanted : normalised(origin.heading) == normalised(wanted);
    };
    const auto first = std::find_if(sheet.columns.begin(), sheet.columns.end(), matches);
    if (first == sheet.columns.end()) continue;
    if (!is_position && std::any_of(first + 1, sheet.columns.end(), matches))
      throw InvalidInput(
          {"several columns are named '", excerpt(wanted), "': give ", option, " a position"});
    return static_cast<std::size_t>(first - sheet.columns.begin());
  }
  if (is_position) {
    throw InvalidInput({option, fmt::format(" asks for column {}, but they run from {} to {}",
                                            excerpt(wanted), sheet.columns.front().origin.position,
                                            sheet.columns.back().origin.position)});
  }
  throw InvalidInput(
      {option, " names '", excerpt(wanted), "', but ",
       sheet.has_header ? "the columns are " + listed_headings(sheet) : "there is no header"});
}

std::vector<Role> roles_as_listed(const ReadOptions& options, const Sheet& sheet) {
  std::vector<Role> roles;
  Fields entries;
  split(options.columns, ',', entries);
  for (const std::string_view entry : entries) {
    const std::size_t equals = entry.find('=');
    if (equals == std::string_view::npos)
      throw InvalidInput(
          {Setting{"columns"}, " takes pairs QUANTITY=COLUMN, not '", excerpt(entry), "'"});
    const std::string_view typed = trimmed(entry.substr(0, equals));
    const std::string name = lower_case(typed);
    const std::size_t column = find_column(trimmed(entry.substr(equals + 1)), sheet);
    if (const auto aside = aside_of(name); aside && !is_own_name(typed, options)) {
      roles.push_back({column, *aside});
      continue;
    }
    roles.push_back({column, is_own_name(typed, options)
                                 ? own_quantity(typed)
                                 : parse_quantity(name == "t" ? "temperature" : name)});
  }
  std::vector<bool> is_chosen(sheet.columns.size());
  for (const Role& role : roles) is_chosen[role.column] = true;
  for (std::size_t i = 0; i < sheet.columns.size(); ++i) {
    if (is_chosen[i]) continue;
    const bool is_mask =
        sheet.has_header && meaning_of(sheet.columns[i].origin.heading).kind == Kind::mask;
    roles.push_back(is_mask ? Role{i, Role::Mask{}} : Role{i, Standing::not_chosen});
  }
  return roles;
}

// ---- By position ----

/// Whether over a tenth of the values lie within 1% of their range of the greatest.
bool levels_off(const std::vector<double>& values) {
  const auto [least, most] = std::minmax_element(values.begin(), values.end());
  const double level = *most - 0.01 * (*most - *least);
  const auto at_top =
      std::count_if(values.begin(), values.end(), [&](double value) { return value > level; });
  return at_top > 2 && 10 * static_cast<std::size_t>(at_top) > values.size();
}

Roles roles_by_position(const Sheet& sheet, const ReadOptions& options) {
  const std::size_t count = sheet.columns.size();
  Roles found;
  std::vector<Quantity> order{eta, f, fp, fpp};
  if (options.thermal) order.insert(order.end(), {theta, thetap});
  if (count == 2) order = options.dimensional ? std::vector{y, u} : std::vector{eta, fp};
  if (!options.components.empty() && !options.dimensional) {
    order.resize(1);
    for (const std::string& name : options.components) order.push_back(own_quantity(name));
  }
  if (!options.components.empty() && !options.dimensional && count != order.size()) {
    found.doubt = fmt::format(
        "there is no header, and the {} columns are not eta and the flow's {} components", count,
        order.size() - 1);
  } else if (count < 2) {
    found.doubt = "there is only one column, and a profile needs at least two";
  } else if (count > 2 && options.dimensional) {
    found.doubt = fmt::format("there are {} columns and no header", count);
  } else if (levels_off(sheet.columns[0].values) && !levels_off(sheet.columns[1].values)) {
    found.doubt = fmt::format(
        "there is no header, and column 1 levels off like a velocity, so it cannot be {}",
        key(order[0]));
  }
  if (!found.doubt.empty()) order.clear();
  for (std::size_t i = 0; i < count; ++i)
    found.roles.push_back(i < order.size() ? Role{i, order[i]}
                                           : Role{i, standing_of_unknown(sheet.columns[i])});
  return found;
}

// ---- By name ----

class Header {
 public:
  Header(const Sheet& sheet, const ReadOptions& options) : sheet_(sheet), options_(options) {
    // With u' or y' beside it and no f, that letter is f in another notation.
    std::vector<std::string> headings;
    for (const SheetColumn& column : sheet.columns) headings.push_back(column.origin.heading);
    const auto is_there = [&](const std::string& name) {
      return std::any_of(headings.begin(), headings.end(),
                         [&](const std::string& one) { return normalised(one) == name; });
    };
    for (const std::string letter : {"u", "y"}) {
      if (!is_there(letter + "'") || is_there("f") || options.dimensional ||
          !options.components.empty())
        continue;
      for (std::string& heading : headings) {
        if (is_listed(fmt::format(" {0} {0}' {0}'' {0}''' ", letter), normalised(heading)))
          heading = "f" + normalised(heading).substr(1);
      }
    }
    for (const std::string& heading : headings) meanings_.push_back(meaning_of(heading, options));
  }

  Roles roles() {
    const bool on_plate = is_plate();
    settle_aliases(on_plate);
    if (on_plate) {
      settle_plate();
    } else {
      settle_profile();
    }
    name_methods();

    Roles found;
    for (std::size_t i = 0; i < meanings_.size(); ++i) {
      found.roles.push_back({i, part_of(i), meanings_[i].tag});
      if (found.roles[i].quantity() &&
          is_listed(" y/delta y/d yoverdelta delta thickness ", normalised(heading(i))))
        found.notes.emplace_back(
            fmt::format("In '{}', δ is taken to be δ99.", excerpt(heading(i))));
    }
    add_asides(found.roles);
    found.doubt = doubt();
    return found;
  }

 private:
  [[nodiscard]] const std::string& heading(std::size_t i) const {
    return sheet_.columns[i].origin.heading;
  }

  template <class Predicate>
  [[nodiscard]] bool any(Predicate wanted) const {
    return std::any_of(meanings_.begin(), meanings_.end(), [&](const Meaning& one) {
      return one.kind == Kind::quantity && one.alias == Alias::none && wanted(*one.quantity);
    });
  }
  [[nodiscard]] bool has(Quantity quantity) const {
    return any([&](Quantity one) { return one == quantity; });
  }
  [[nodiscard]] bool has(Part part) const {
    return any([&](Quantity one) { return info(one).part == part; });
  }
  [[nodiscard]] bool has(Alias alias) const {
    return std::any_of(meanings_.begin(), meanings_.end(),
                       [&](const Meaning& one) { return one.alias == alias; });
  }
  [[nodiscard]] bool has_stream_function() const {
    return any([](Quantity one) { return (one >= f && one <= fppp) || one >= first_own; });
  }

  /// Gives each column for which wanted(index) holds a new sense.
  template <class Predicate>
  void change(Predicate wanted, Kind kind, std::optional<Quantity> quantity = {}) {
    for (std::size_t i = 0; i < meanings_.size(); ++i) {
      if (meanings_[i].kind == Kind::quantity && wanted(i))
        meanings_[i] = {kind, quantity, Alias::none, meanings_[i].tag};
    }
  }
  void settle(Alias alias, bool holds, Quantity quantity, Kind otherwise) {
    change([&](std::size_t i) { return meanings_[i].alias == alias; },
           holds ? Kind::quantity : otherwise, holds ? std::optional(quantity) : std::nullopt);
  }
  [[nodiscard]] auto is(Quantity quantity) const {
    return [this, quantity](std::size_t i) { return meanings_[i].quantity == quantity; };
  }

  /// Results along the wall, where no coordinate runs across the layer.
  [[nodiscard]] bool is_plate() const {
    for (std::size_t i = 0; i < meanings_.size(); ++i) {
      const Meaning& one = meanings_[i];
      if (one.names_coordinate() && info(*one.quantity).part == Part::across &&
          one.alias == Alias::none && !is_constant(sheet_.columns[i].values))
        return false;
    }
    if (has(Part::plate) || (has(Alias::nu) && options_.thermal && !has(Part::profile)))
      return true;
    return has(theta) && !has_stream_function() && !has(Part::across) &&
           (has(re_x) || (has(x) && options_.dimensional));
  }

  void settle_aliases(bool on_plate) {
    const auto is_steady = [&](Alias alias) {
      return [&, alias](std::size_t i) {
        return meanings_[i].alias == alias && is_constant(sheet_.columns[i].values);
      };
    };
    // A time or a viscosity.
    change([&](std::size_t i) { return is_steady(Alias::t)(i) && !heading(i).starts_with('T'); },
           Kind::unrelated);
    change(is_steady(Alias::nu), Kind::unrelated);
    settle(Alias::t, true, temperature, {});
    settle(Alias::nu, on_plate, nusselt, Kind::unrelated);
    settle(Alias::velocity, true, has(u) ? speed : u, {});
    settle(Alias::reynolds, on_plate && !has(re_x) && !has(x), re_x, Kind::unrelated);
    settle(Alias::f0, has(Alias::f1) && !has(f), f, Kind::unknown);
    const bool has_first = has(f) && !has(fp) && has(Alias::f1);
    settle(Alias::f1, has_first, fp, Kind::unknown);
    settle(Alias::f2, on_plate || (has_first && !has(fpp)), on_plate ? shape_factor : fpp,
           Kind::unknown);
  }

  void settle_plate() {
    settle(Alias::distance, !has(Part::along), x, Kind::unrelated);
    settle(Alias::counter, false, {}, Kind::unrelated);
    change(is(theta), Kind::quantity, momentum);
    // With no y to put it on the wall, a velocity is the stream's.
    if (!has(y))
      change([&](std::size_t i) { return is(u)(i) || is(speed)(i) || is(v)(i); }, Kind::unrelated);
  }

  void settle_profile() {
    // Solvers often call the similarity variable x.
    const bool is_similar = !options_.dimensional && (has_stream_function() || has(theta));
    if (!has(Part::across) && is_similar) change(is(x), Kind::quantity, eta);
    if (!has(Part::across) && is_similar && has(Alias::counter)) {
      const auto is_counter = [&](std::size_t i) { return meanings_[i].alias == Alias::counter; };
      const auto aliases =
          std::count_if(meanings_.begin(), meanings_.end(),
                        [](const Meaning& one) { return one.alias == Alias::counter; });
      if (aliases > 1)
        change(
            [&](std::size_t i) { return is_counter(i) && is_plainly_unrelated(sheet_.columns[i]); },
            Kind::unrelated);
      settle(Alias::counter, true, eta, {});
    }
    settle(Alias::counter, false, {}, Kind::unrelated);
    settle(Alias::distance, !has(Part::across), y, Kind::unrelated);
    // U beside u is the stream's.
    const auto is_headed = [&](std::size_t i, char letter) {
      return is(u)(i) && heading(i).starts_with(letter) && normalised(heading(i)) == "u";
    };
    for (std::size_t k = 0; k < meanings_.size(); ++k) {
      if (is_headed(k, 'u'))
        change(
            [&](std::size_t i) {
              return is_headed(i, 'U') && is_constant(sheet_.columns[i].values);
            },
            Kind::unrelated);
    }
    if (!has(Part::along))
      change([&](std::size_t i) { return info(*meanings_[i].quantity).part == Part::plate; },
             Kind::unknown);
    if (options_.dimensional ||
        !any([](Quantity one) { return info(one).part == Part::across && one != y; }))
      return;
    if (has(y) && has(Part::profile) && has_stream_function()) {
      // Beside y these have units, which nothing gives.
      change([&](std::size_t i) { return is(u)(i) || is(v)(i) || is(speed)(i); }, Kind::unknown);
    }
    const auto has_units = [&](std::size_t i) {
      return is(u)(i) && heading(i).find("/s") != std::string::npos;
    };
    if (has(fp)) change(has_units, Kind::unknown);
    change(is(u), Kind::quantity, fp);
  }

  /// A field's pressure and density; and with no velocity, its momentum.
  void add_asides(std::vector<Role>& roles) {
    const auto is_density = [&](const Role& role) {
      return aside_of(heading(role.column)) == Aside::density;
    };
    const bool needs_momentum =
        !has(u) && has(y) && std::any_of(roles.begin(), roles.end(), is_density);
    const bool is_field = has(x) && has(y);
    for (Role& role : roles) {
      if (!options_.dimensional || role.quantity() || !sheet_.columns[role.column].is_kept ||
          !sheet_.columns[role.column].words.empty())
        continue;
      const std::optional<Quantity> velocity = momentum_of(heading(role.column));
      if (const auto aside = aside_of(heading(role.column)); aside && (is_field || needs_momentum))
        role.part = *aside;
      if (!velocity || !needs_momentum) continue;
      role = {role.column, *velocity, "", true};
      meanings_[role.column] = {Kind::quantity, velocity};
    }
  }

  /// Beside "f' (exact)", a column "PINN" is f' too.
  void name_methods() {
    std::vector<Quantity> named;
    for (const Meaning& one : meanings_) {
      if (one.names_quantity() && !one.names_coordinate() &&
          std::count(named.begin(), named.end(), *one.quantity) == 0)
        named.push_back(*one.quantity);
    }
    if (named.size() != 1) return;
    for (Meaning& one : meanings_) {
      if (one.kind == Kind::method)
        one = {Kind::quantity, named[0] == u && !options_.dimensional && !has(y) ? fp : named[0],
               Alias::none, one.tag};
    }
  }

  [[nodiscard]] decltype(Role::part) part_of(std::size_t i) const {
    const Meaning& meaning = meanings_[i];
    switch (meaning.kind) {
      case Kind::quantity:
        return *meaning.quantity;
      case Kind::mask:
        return Role::Mask{};
      case Kind::reference:
        return Standing::reference;
      case Kind::unrelated:
        return Standing::unrelated;
      case Kind::heat_flux:
        return options_.thermal ? Standing::unclear : Standing::unrelated;
      case Kind::method:
        return Standing::unclear;
      case Kind::unknown:
        break;
    }
    return meaning.tag.empty() ? standing_of_unknown(sheet_.columns[i]) : Standing::unclear;
  }

  [[nodiscard]] Message doubt() const {
    const bool has_result = has(Part::profile) || has(Part::plate);
    const bool placed = is_plate() ? has(Part::along) : has(Part::across);
    if (has_result && placed) return {};
    const std::string columns = listed_headings(sheet_);
    if (has_result)
      return fmt::format("{} is missing from the columns ({})",
                         is_plate()             ? "x or Re_x"
                         : options_.dimensional ? "y"
                                                : "η",
                         columns);
    const auto is_reference = [](const Meaning& one) { return one.kind == Kind::reference; };
    return std::any_of(meanings_.begin(), meanings_.end(), is_reference)
               ? fmt::format(
                     "the columns ({}) hold a reference, but no result that is known by its name",
                     columns)
               : fmt::format("cannot tell what the columns ({}) hold", columns);
  }

  const Sheet& sheet_;
  const ReadOptions& options_;
  std::vector<Meaning> meanings_;
};

}  // namespace

bool is_constant(const std::vector<double>& values) {
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    least = std::min(least, value);
    most = std::max(most, value);
    // A mesher's zero can be 1e-20.
    if (most - least > 1e-6 * std::max(std::abs(least), std::abs(most)) + 1e-15) return false;
  }
  return true;
}

void choose_columns_to_keep(Sheet& sheet, const ReadOptions& options) {
  if (!options.columns.empty()) {
    for (const Role& role : roles_as_listed(options, sheet))
      sheet.columns[role.column].is_kept = !std::holds_alternative<Standing>(role.part);
    return;
  }
  for (SheetColumn& column : sheet.columns) {
    const Kind kind = meaning_of(column.origin.heading, options).kind;
    column.is_kept = (kind != Kind::unrelated && kind != Kind::reference) ||
                     (options.dimensional &&
                      (aside_of(column.origin.heading) || momentum_of(column.origin.heading)));
  }
}

bool is_chosen(const Sheet& sheet, const ReadOptions& options) {
  Fields entries;
  split(options.columns, ',', entries);
  return std::any_of(entries.begin(), entries.end(), [&](std::string_view entry) {
    const std::string_view wanted = trimmed(entry.substr(entry.find('=') + 1));
    return std::any_of(sheet.columns.begin(), sheet.columns.end(), [&](const SheetColumn& column) {
      return wanted == std::to_string(column.origin.position) ||
             normalised(wanted) == normalised(column.origin.heading);
    });
  });
}

Roles assign_roles(const Sheet& sheet, const ReadOptions& options) {
  if (!options.columns.empty()) return {roles_as_listed(options, sheet)};
  return sheet.has_header ? Header(sheet, options).roles() : roles_by_position(sheet, options);
}

}  // namespace blasius::validation::detail
