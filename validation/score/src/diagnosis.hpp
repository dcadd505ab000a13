#pragma once

// What can be said of results beyond their errors. Nothing here can change a verdict.

#include "blasius/validation/similarity.hpp"

namespace blasius::validation::detail {

struct Evidence {
  const Similarity& data;
  const FileResult& result;
  const Truth& truth;
  double tolerance;

  [[nodiscard]] bool fails(Quantity quantity) const {
    return result.scores.contains(quantity) &&
           result.scores.at(quantity).max_error > allowance(quantity) * tolerance;
  }
  /// The traced rows that lie inside the quantity's layer.
  [[nodiscard]] std::size_t rows_in_layer(Quantity quantity) const;
};

/// The standard deviation of the scatter of a trace's errors about their trend.
double scatter(const Trace& trace);

/// Boundary values, wall shear and thicknesses of a profile.
std::vector<Comparison> derive(const Similarity& data, const FileResult& result,
                               const Truth& truth);

/// The other problem, if there is one, that a profile solves far better than the stated one.
std::optional<Finding> identify_problem(const Evidence& evidence);

/// What a trend along the plate shows: transition, or a shifted leading edge.
std::optional<Finding> identify_trend(const Evidence& evidence);

/// Faults that show in the errors themselves: typos, noise, overshoot, a missed boundary condition.
std::vector<Finding> inspect(const Evidence& evidence);

}  // namespace blasius::validation::detail
