#pragma once

// A flow's named constants, and any of its numbers correctly rounded.

#include <deque>

#include "blasius/reference/constants.hpp"
#include "solved.hpp"

namespace blasius::reference::engine {

/// A typed flow's own, or those of BasicConstants for a member of the family.
template <class Real>
std::vector<std::pair<std::string, typename Solved<Real>::Number>> constants_of(
    const Flow& flow, const Solved<Real>& solved);

/// In double. One that is within its error of zero is zero.
Named<Estimate> estimates_of(const Flow& flow, const Solved<long double>& solved);

/// Raises its precision until a number's digits are settled, so it serves one thread at a time.
class DigitLadder {
 public:
  static constexpr int kMaxDigits = 100;

  /// Starts from `near` if that is given, and otherwise finds the solution.
  DigitLadder(Problem problem, int digits, Progress progress,
              std::optional<Iterate<double>> near = {});

  Named<Digits> constants();
  /// Each component.
  std::vector<Digits> at(const Decimal& eta);

 private:
  using Numbers = std::vector<Solved<BigFloat>::Number>;

  template <class Compute>
  std::vector<std::optional<Digits>> climb(Compute compute);
  void add_rung();
  [[nodiscard]] long bits(std::size_t rung) const;

  Problem problem_;
  int digits_;
  Progress progress_;
  Iterate<double> start_;
  std::deque<Solved<BigFloat>> rungs_;
};

}  // namespace blasius::reference::engine
