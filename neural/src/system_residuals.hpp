#pragma once

// A flow's equations at some points, and its conditions at the first and last, as least squares.

#include <optional>

#include "blasius/flow/derived_system.hpp"
#include "blasius/flow/flow.hpp"
#include "blasius/neural/formulation.hpp"

namespace blasius::neural::detail {

/// A flow's system at its parameters' values.
struct Problem {
  explicit Problem(const Flow& flow);

  /// Of the polynomial that an unknown ends on.
  [[nodiscard]] int degree(std::size_t unknown) const { return degrees[unknown]; }
  [[nodiscard]] Formulation::Conditions conditions() const {
    return {static_cast<int>(system.states()), static_cast<int>(system.wall.rows)};
  }

  calculus::DerivedSystem system;
  std::vector<double> parameters;
  std::optional<double> length;
  std::vector<int> degrees;
  /// For each unknown, the leading coefficient of that polynomial, if a far condition gives it.
  std::vector<std::optional<double>> leading;
};

/// The rows are each equation at every point, then the wall's conditions, then the far ones.
/// `slots` has a row for each point and a column for each of the system's slots.
class SystemResiduals {
 public:
  /// The problem must outlive it.
  SystemResiduals(const Problem& problem, Eigen::ArrayXd points);

  void evaluate(const Matrix& slots, Vector& residuals);
  /// Calls visit(first row, first point, slot, partials) for each run of rows that depends on a
  /// slot. The partials have the rows' weights in them.
  template <class Visit>
  void linearise(const Matrix& slots, Visit visit) {
    for (Rows& rows : rows_) {
      const Matrix partials = run(rows, true, slots);
      for (Eigen::Index i = 0; i < partials.cols(); ++i) {
        const auto [row, slot] = rows.block.entries[static_cast<std::size_t>(i)];
        const Eigen::Index top = rows.first_row + static_cast<Eigen::Index>(row) * rows.points;
        visit(top, rows.first_point, slot,
              Vector(partials.col(i).cwiseProduct(weights.segment(top, rows.points))));
      }
    }
  }

  Eigen::ArrayXd eta;
  Vector weights;  ///< Of the rows; 1 at first.

 private:
  struct Rows {
    const calculus::DerivedSystem::Block& block;
    Eigen::Index first_row, first_point, points;
    calculus::Program<> values, partials;
  };
  /// A column for each root.
  [[nodiscard]] Matrix run(Rows& rows, bool partials, const Matrix& slots) const;

  const calculus::DerivedSystem& system_;
  std::vector<Rows> rows_;
};

}  // namespace blasius::neural::detail
