#pragma once

// What a column's name says that it holds.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "blasius/validation/reading.hpp"

namespace blasius::validation::detail {

enum class Kind {
  quantity,   ///< The user's own value of a quantity.
  reference,  ///< Labelled exact, true or the like.
  method,     ///< Names a solver, such as "PINN", but no quantity.
  mask,       ///< ParaView's mark of the points inside the mesh.
  heat_flux,  ///< Unrelated unless the flow has a temperature.
  unrelated,
  unknown
};

/// Names whose sense depends on the columns beside them.
enum class Alias { none, counter, f0, f1, f2, distance, velocity, reynolds, nu, t };

struct Meaning {
  Kind kind = Kind::unknown;
  std::optional<Quantity> quantity{};  ///< For an alias, the likeliest.
  Alias alias = Alias::none;
  std::string tag{};  ///< What tells it from another column of the quantity, such as "pinn".

  [[nodiscard]] bool names_quantity() const { return quantity.has_value(); }
  [[nodiscard]] bool names_coordinate() const { return quantity && is_coordinate(*quantity); }
};

Meaning meaning_of(std::string_view name);
/// With a typed flow's own names first, and without the family's that it lacks.
Meaning meaning_of(std::string_view name, const ReadOptions& options);
/// Whether a typed flow has this very name.
bool is_own_name(std::string_view name, const ReadOptions& options);

std::optional<Aside> aside_of(std::string_view name);
/// The velocity, u or v, that a column is the density times.
std::optional<Quantity> momentum_of(std::string_view name);

/// Without case, spaces, units or LaTeX's marks.
std::string normalised(std::string_view name);

/// OpenFOAM's wallShearStress is kinematic, and is the stress on the fluid: minus that on the wall.
bool is_openfoam_shear(std::string_view name);

/// The columns of an OpenFOAM sample with no header, from its name SET_FIELD_FIELD.xy; empty if
/// those fields do not fill `count` columns.
std::vector<std::string> openfoam_names(std::string_view file_stem, std::size_t count);

}  // namespace blasius::validation::detail
