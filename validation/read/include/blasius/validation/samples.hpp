#pragma once

// One result of a user's, with an account of everything that came with it.

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "blasius/flow/message.hpp"
#include "blasius/validation/quantity.hpp"

namespace blasius::validation {

/// How finely a column was printed. The default is a full double.
struct PrintPrecision {
  int decimals = 400;
  int significant = 17;

  /// One unit in the last printed place of a value.
  [[nodiscard]] double unit(double value) const;
};
/// The decimal places and significant digits that a number shows.
PrintPrecision precision_of(std::string_view number);

/// Where a column came from.
struct Origin {
  std::size_t position = 0;  ///< From 1; 0 for an array.
  std::string heading{};
  bool is_guess = false;  ///< Its quantity was inferred, not stated by the user.

  /// Such as "column 2 (u/U)"; empty for an array.
  [[nodiscard]] std::string describe() const;
};

struct SampleColumn {
  std::vector<double> values;
  Origin origin{};
  PrintPrecision precision{};
};

/// What is never scored, but tells the state of a field's stream.
enum class Aside { pressure, density };

/// Why rows are not scored.
enum class Omission {
  masked,
  outside_window,
  ahead_of_edge,
  off_wall,
  not_finite,
  near_ends,
  outside_layer
};
/// Why a column is not scored.
enum class Standing { reference, unrelated, not_chosen, needs_prandtl, unclear };
std::string_view name(Omission omission);
std::string_view name(Standing standing);

struct Account {
  struct Unscored {
    Origin origin;
    Standing standing;
  };

  std::size_t rows_read = 0;
  std::map<Omission, std::size_t> rows_left_out{};
  std::vector<Unscored> columns_left_out{};

  [[nodiscard]] std::vector<Origin> columns(Standing standing) const;
  /// Whether nothing that could be part of the result was left out.
  [[nodiscard]] bool is_whole() const;
};

/// Columns of one length. A row or a result can leave only for a reason that enters the account.
class Samples {
 public:
  /// `lines` has each row's line in its file, or is empty where rows count from 1.
  explicit Samples(std::string result_name = "results", std::vector<std::uint32_t> lines = {});

  /// Throws InvalidInput if its length is not that of the others.
  void add(Quantity quantity, SampleColumn column);
  void add_unscored(Origin origin, Standing standing);

  [[nodiscard]] bool has(Quantity quantity) const { return columns_.contains(quantity); }
  [[nodiscard]] const std::vector<double>& operator[](Quantity quantity) const {
    return columns_.at(quantity).values;
  }
  [[nodiscard]] const std::map<Quantity, SampleColumn>& columns() const { return columns_; }
  /// The quantities that are not coordinates.
  [[nodiscard]] std::vector<Quantity> results() const;
  [[nodiscard]] std::size_t rows() const;
  /// Such as "line 12".
  [[nodiscard]] std::string place(std::size_t row) const;
  [[nodiscard]] const Account& account() const { return account_; }

  /// Leaves out each row for which unwanted(row) holds.
  template <class Predicate>
  void leave_out(Omission reason, Predicate unwanted) {
    const std::size_t all = rows();
    std::size_t first = 0;
    while (first < all && !unwanted(first)) ++first;
    if (first == all) return;
    std::vector<std::uint32_t> kept;
    kept.reserve(all);
    for (std::uint32_t row = 0; row < all; ++row) {
      if (!unwanted(row)) kept.push_back(row);
    }
    account_.rows_left_out[reason] += all - kept.size();
    keep(kept);
  }
  SampleColumn set_aside(Quantity quantity, Standing standing);
  /// Makes a column another quantity, whose value in each row is change(row, value).
  template <class Change>
  void convert(Quantity from, Quantity to, Change change) {
    std::vector<double>& values = columns_.at(from).values;
    for (std::size_t row = 0; row < values.size(); ++row) values[row] = change(row, values[row]);
    rename(from, to);
  }
  /// In linear time.
  void sort_by(Quantity coordinate);

  std::string name;
  std::vector<Message> notes;
  std::map<Aside, SampleColumn> asides;  ///< Row by row with the columns.
  /// Why the reader could not tell what the columns hold, if it found nothing to score.
  Message doubt;
  /// What each column of the file was taken for, by its position.
  std::vector<std::pair<Quantity, std::size_t>> assigned;
  /// A few rows of each numeric column in the file, from which to word a remedy.
  std::vector<SampleColumn> preview;

 private:
  void keep(const std::vector<std::uint32_t>& rows);
  void rename(Quantity from, Quantity to);

  std::map<Quantity, SampleColumn> columns_;
  std::vector<std::uint32_t> lines_;
  Account account_;
};

/// A solution's f, f' and f'' at the given points.
Samples sample(const Solution& solution, const std::vector<double>& eta,
               std::string name = "solution");

/// At most `count` of the rows, evenly spread, with the first and the last.
std::vector<std::size_t> spread_rows(std::size_t rows, std::size_t count);

}  // namespace blasius::validation
