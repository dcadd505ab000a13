#pragma once

// A flow's constants against its parameters, by continuation.

#include <string>
#include <vector>

#include "blasius/flow/flow.hpp"
#include "blasius/flow/grid.hpp"
#include "blasius/flow/progress.hpp"
#include "blasius/reference/constants.hpp"

namespace blasius::reference {

struct Axis {
  std::string parameter;  ///< The flow's own, `length`, or a numeric option of the family.
  Grid values;
};
/// Reads NAME=GRID.
Axis parse_axis(std::string_view text);

struct SweepOptions {
  static constexpr std::size_t kMaxPoints = 200'000;

  Flow flow{};
  std::vector<Axis> over{};   ///< Every combination is solved.
  bool all_branches = false;  ///< Otherwise the flow's own.
  double tolerance = 0;       ///< From 1e-12 to 1e-3, or 0 for the last bit.
  std::optional<int> digits{};
  std::optional<int> threads{};  ///< All cores by default. It never changes a number.
  Progress progress{};
};

enum class Status {
  solved,
  no_solution,   ///< The point lies beyond a fold or a blow-off.
  not_converged  ///< The search gave up.
};
std::string_view name(Status status);

struct SweepRow {
  std::vector<Decimal> at;  ///< A value for each axis.
  int branch = 1;
  Status status = Status::not_converged;
  Named<Estimate> constants{};
  Named<Digits> digits{};  ///< Instead, if they were asked for.
};

/// Where a branch turns into the next.
struct Fold {
  std::vector<double> at;
  int branch = 1;  ///< The lower of the two.
  Named<Estimate> constants{};
};

struct Sweep {
  std::size_t followed = 0;    ///< The axis along which branches were followed: the longest.
  std::vector<SweepRow> rows;  ///< By the other axes, then by branch, then along that one.
  std::vector<Fold> folds;
  std::vector<std::string> notes;
  double seconds = 0;
};

/// Throws InvalidInput before any work.
Sweep sweep(const SweepOptions& options);

}  // namespace blasius::reference
