// Shares a sheet's columns out into results. Two columns of one quantity are two results, and so
// are a profile and the wall values beside it.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "blasius/flow/error.hpp"
#include "names.hpp"
#include "roles.hpp"

namespace blasius::validation::detail {
namespace {

using enum Quantity;

constexpr std::size_t kPreviewRows = 48;
constexpr std::size_t kPreviewColumns = 24;

/// The columns of one result.
struct Group {
  std::string label;
  bool is_on_plate = false;
  std::vector<const Role*> roles{};
};

Quantity quantity_of(const Role* role) { return std::get<Quantity>(role->part); }

/// A mesher's zero can be 1e-20.
bool is_on_wall(double height) { return std::abs(height) <= 1e-12; }

class Divider {
 public:
  Divider(Sheet sheet, const ReadOptions& options)
      : sheet_(std::move(sheet)),
        found_(assign_roles(sheet_, options)),
        is_guess_(options.columns.empty()),
        thermal_(options.thermal),
        uses_(sheet_.columns.size()) {
    for (const Role& role : found_.roles) {
      if (!role.quantity()) continue;
      require_numbers(sheet_.columns[role.column]);
      (is_coordinate(*role.quantity()) ? coordinates_ : results_).push_back(&role);
    }
    const auto varies_across = [&](const Role* role) {
      return info(quantity_of(role)).part == Part::across &&
             !is_constant(sheet_.columns[role->column].values);
    };
    const auto is_of_plate = [](const Role* role) {
      return info(quantity_of(role)).part == Part::plate;
    };
    crosses_layer_ = std::any_of(coordinates_.begin(), coordinates_.end(), varies_across) ||
                     std::none_of(results_.begin(), results_.end(), is_of_plate);
    // A line that starts above the wall has no wall values.
    const auto meets_wall = [&](const Role* role) {
      const std::vector<double>& heights = sheet_.columns[role->column].values;
      return varies_across(role) && std::any_of(heights.begin(), heights.end(), is_on_wall);
    };
    if (is_guess_ && crosses_layer_ &&
        std::none_of(coordinates_.begin(), coordinates_.end(), meets_wall))
      std::erase_if(results_, is_of_plate);
  }

  std::vector<Samples> divide(const std::string& name) {
    std::vector<Group> groups = found_.doubt.empty() ? grouped() : std::vector<Group>{};
    require_few_sheets(groups.size());
    if (groups.empty()) groups.emplace_back();
    for (Group& group : groups) add_coordinates(group);
    std::size_t values = 0;
    for (const Group& group : groups) {
      for (const Role* role : group.roles) {
        ++uses_[role->column];
        used_.insert(role);
      }
      if ((values += group.roles.size() * sheet_.rows) > 2 * kMaxValues)
        throw InvalidInput("its results take more than 4 GiB");
    }
    const std::vector<SampleColumn> few = preview();
    std::vector<Samples> all;
    for (const Group& group : groups) {
      const bool is_last = &group == &groups.back();
      Samples& samples =
          all.emplace_back(groups.size() == 1 ? name : fmt::format("{} [{}]", name, group.label),
                           is_last ? std::move(sheet_.lines) : sheet_.lines);
      samples.preview = few;
      for (const Role& role : found_.roles) {
        if (used_.contains(&role) && (thermal_ || !is_thermal(*role.quantity())))
          samples.assigned.emplace_back(*role.quantity(),
                                        sheet_.columns[role.column].origin.position);
      }
      fill(samples, group);
    }
    return all;
  }

 private:
  void require_numbers(const SheetColumn& column) const {
    if (column.words.empty()) return;
    throw InvalidInput(fmt::format("{} has '{}' in column {}, which is not a number",
                                   sheet_.place(column.words[0].row), column.words[0].text,
                                   column.origin.position));
  }

  [[nodiscard]] bool has_coordinate(Quantity quantity) const {
    return std::any_of(coordinates_.begin(), coordinates_.end(),
                       [&](const Role* role) { return quantity_of(role) == quantity; });
  }

  static bool has_units(const Role* role) {
    const Quantity quantity = quantity_of(role);
    return quantity >= v && quantity <= temperature;
  }

  /// With both y and eta, what has units goes with y.
  [[nodiscard]] bool has_two_frames() const {
    return has_coordinate(y) && has_coordinate(eta) &&
           std::any_of(results_.begin(), results_.end(), has_units) &&
           !std::all_of(results_.begin(), results_.end(), has_units);
  }

  [[nodiscard]] std::vector<Group> grouped() const {
    std::map<std::string, Group> frames;
    const bool two_frames = has_two_frames();
    for (const Role* role : results_) {
      const bool on_plate = !crosses_layer_ || info(quantity_of(role)).part == Part::plate;
      const std::string label = on_plate                        ? "wall"
                                : two_frames && has_units(role) ? "in y"
                                                                : "profile";
      frames.try_emplace(label, Group{label, on_plate}).first->second.roles.push_back(role);
    }
    std::vector<Group> groups;
    for (const auto& [label, frame] : frames) {
      const auto clash = [](const Role* one, const Role* other) {
        return one != other &&
               info(quantity_of(one)).scored_as == info(quantity_of(other)).scored_as;
      };
      const auto has_rival = [&](const std::vector<const Role*>& roles, const Role* role) {
        return std::any_of(roles.begin(), roles.end(),
                           [&](const Role* other) { return clash(role, other); });
      };
      const std::vector<const Role*>& roles = frame.roles;
      if (std::none_of(roles.begin(), roles.end(),
                       [&](const Role* role) { return has_rival(roles, role); })) {
        groups.push_back(frame);
        continue;
      }
      const std::size_t first = groups.size();
      for (const Role* role : roles) {
        const auto takes = [&](const Group& group) {
          return group.roles[0]->tag == role->tag && !has_rival(group.roles, role);
        };
        const auto home =
            std::find_if(groups.begin() + static_cast<std::ptrdiff_t>(first), groups.end(), takes);
        if (home != groups.end()) {
          home->roles.push_back(role);
          continue;
        }
        const Origin& origin = sheet_.columns[role->column].origin;
        const auto is_namesake = [&](const SheetColumn& other) {
          return other.origin.heading == origin.heading;
        };
        const bool is_unique =
            std::count_if(sheet_.columns.begin(), sheet_.columns.end(), is_namesake) == 1;
        groups.push_back(
            {is_unique ? excerpt(origin.heading) : origin.describe(), frame.is_on_plate, {role}});
      }
    }
    return groups;
  }

  /// Of several columns of one coordinate, the nearest on the left of the results serves them.
  void add_coordinates(Group& group) const {
    if (group.roles.empty()) return;
    const std::size_t first = group.roles[0]->column;
    std::map<Quantity, const Role*> chosen;
    for (const Role* role : coordinates_) {
      const Role*& best = chosen[quantity_of(role)];
      if (best == nullptr || (role->column < first && role->column > best->column)) best = role;
    }
    const bool prefers_y = has_two_frames() && has_units(group.roles[0]);
    const Role* across = nullptr;
    for (const auto& [quantity, role] : chosen) {
      if (info(quantity).part == Part::along) {
        group.roles.push_back(role);
      } else if (across == nullptr || (quantity == y && prefers_y) ||
                 (quantity_of(across) == y && !has_coordinate(eta) && is_guess_ &&
                  !has_units(group.roles[0]))) {
        across = role;
      }
    }
    if (across != nullptr) group.roles.push_back(across);
  }

  [[nodiscard]] std::vector<SampleColumn> preview() const {
    std::vector<SampleColumn> few;
    const std::vector<std::size_t> rows = spread_rows(sheet_.rows, kPreviewRows);
    for (const SheetColumn& column : sheet_.columns) {
      if (!column.is_kept || column.word_count > 0 || few.size() == kPreviewColumns) continue;
      few.push_back({{}, column.origin});
      for (const std::size_t row : rows) few.back().values.push_back(column.values[row]);
    }
    return few;
  }

  void divide_by_density(SampleColumn& momentum) const {
    const auto is_density = [&](const SheetColumn& column) {
      return aside_of(column.origin.heading) == Aside::density;
    };
    const SheetColumn& density =
        *std::find_if(sheet_.columns.begin(), sheet_.columns.end(), is_density);
    require_numbers(density);
    for (std::size_t row = 0; row < sheet_.rows; ++row) momentum.values[row] /= density.values[row];
    momentum.origin.heading += " / " + density.origin.heading;
  }

  void fill(Samples& samples, const Group& group) {
    samples.doubt = found_.doubt;
    samples.notes = sheet_.notes;
    samples.notes.insert(samples.notes.end(), found_.notes.begin(), found_.notes.end());
    for (const Role* role : group.roles) {
      SheetColumn& source = sheet_.columns[role->column];
      SampleColumn column{--uses_[role->column] == 0 ? std::move(source.values) : source.values,
                          source.origin, source.precision};
      column.origin.is_guess = is_guess_;
      if ((quantity_of(role) == wall_shear || quantity_of(role) == wall_shear_over_rho) &&
          is_openfoam_shear(source.origin.heading) &&
          !normalised(source.origin.heading).ends_with("magnitude")) {
        for (double& value : column.values) value = -value;
        samples.notes.emplace_back(
            "OpenFOAM's wallShearStress acts on the fluid, so its sign is reversed.");
      }
      if (role->is_times_density) divide_by_density(column);
      samples.add(quantity_of(role), std::move(column));
    }
    const std::vector<double>* mask = nullptr;
    for (const Role& role : found_.roles) {
      const SheetColumn& column = sheet_.columns[role.column];
      if (const auto* const standing = std::get_if<Standing>(&role.part)) {
        samples.add_unscored(column.origin, *standing);
      } else if (const auto* const aside = std::get_if<Aside>(&role.part)) {
        samples.asides.try_emplace(*aside, column);
      } else if (!role.quantity()) {
        mask = &column.values;
      } else if (!used_.contains(&role)) {
        const bool is_blank = std::all_of(column.values.begin(), column.values.end(),
                                          [](double value) { return value == 0; });
        samples.add_unscored(column.origin, (is_coordinate(*role.quantity()) &&
                                             (role.tag.empty() || *role.quantity() == eta)) ||
                                                    (is_blank && found_.doubt.empty())
                                                ? Standing::unrelated
                                                : Standing::unclear);
      }
    }
    if (mask != nullptr)
      samples.leave_out(Omission::masked, [&](std::size_t row) { return (*mask)[row] == 0; });
    for (const auto& entry : samples.columns()) {
      if (!group.is_on_plate || !crosses_layer_ || info(entry.first).part != Part::across) continue;
      const std::vector<double>& height = entry.second.values;
      samples.leave_out(Omission::off_wall, [&](std::size_t row) {
        return !is_on_wall(height[row]) && !std::isnan(height[row]);
      });
    }
  }

  Sheet sheet_;
  Roles found_;
  bool is_guess_, thermal_;
  bool crosses_layer_ = true;
  std::vector<const Role*> coordinates_, results_;
  std::vector<std::size_t> uses_;  ///< Of each column, by the results still to be filled.
  std::set<const Role*> used_;
};

}  // namespace

std::vector<Samples> results_of(Sheet sheet, const std::string& name, const ReadOptions& options) {
  if (sheet.rows == 0) throw InvalidInput("there are no rows");
  for (const SheetColumn& column : sheet.columns)
    invariant(!column.is_kept || column.values.size() == sheet.rows, "each column has every row");
  return Divider(std::move(sheet), options).divide(name);
}

}  // namespace blasius::validation::detail
