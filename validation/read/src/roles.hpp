#pragma once

// Decides which column holds what, from names and positions and never by the best match.

#include <variant>

#include "sheet.hpp"

namespace blasius::validation::detail {

/// A column's part: a quantity, a reason to leave it out, an aside, or the mask of the rows.
struct Role {
  struct Mask {};

  std::size_t column;
  std::variant<Quantity, Standing, Mask, Aside> part;
  std::string tag{};  ///< See Meaning.
  bool is_times_density = false;

  [[nodiscard]] std::optional<Quantity> quantity() const {
    return std::holds_alternative<Quantity>(part) ? std::optional(std::get<Quantity>(part))
                                                  : std::nullopt;
  }
};

struct Roles {
  std::vector<Role> roles;  ///< At least one for each column.
  Message doubt{};          ///< Why there is nothing to score, if so.
  std::vector<Message> notes{};
};

/// Marks the columns whose values will not be needed.
void choose_columns_to_keep(Sheet& sheet, const ReadOptions& options);

/// Whether the user's list names any column of the sheet.
bool is_chosen(const Sheet& sheet, const ReadOptions& options);

/// Throws InvalidInput only for a list of columns that does not fit the sheet.
Roles assign_roles(const Sheet& sheet, const ReadOptions& options);

/// Whether all the finite values are the same, to a millionth.
bool is_constant(const std::vector<double>& values);

/// The sheet as results, between which every column is shared out or accounted for.
std::vector<Samples> results_of(Sheet sheet, const std::string& name, const ReadOptions& options);

}  // namespace blasius::validation::detail
