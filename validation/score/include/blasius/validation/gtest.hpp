#pragma once

// A GoogleTest matcher. Link blasius::score and GTest::gmock.
//
//   EXPECT_THAT((Columns{.eta = eta, .fp = u}), MatchesReference(1e-6));
//   EXPECT_THAT(my_solution, MatchesReference(1e-6, {.beta = 0.5}));

#include <gmock/gmock.h>

#include <ostream>
#include <vector>

#include "blasius/flow/error.hpp"
#include "blasius/validation/check.hpp"

namespace blasius::validation {

/// A profile in arrays. Leave out whatever your solver does not compute.
struct Columns {
  std::vector<double> eta{}, f{}, fp{}, fpp{}, theta{}, thetap{};
  std::map<std::string, std::vector<double>> named{};  ///< Any of a typed flow's components.

  friend std::ostream& operator<<(std::ostream& out, const Columns& columns) {
    return out << "a profile of " << columns.eta.size() << " points";
  }
};

class ReferenceMatcher {
 public:
  using is_gtest_matcher = void;

  explicit ReferenceMatcher(CheckOptions options) : options_(std::move(options)) {}

  bool MatchAndExplain(const Samples& samples, std::ostream* out) const {
    return explaining(out, [&] { return check(samples, options_); });
  }
  bool MatchAndExplain(const Columns& columns, std::ostream* out) const {
    Samples samples("profile");
    const auto add = [&](Quantity quantity, const std::vector<double>& values) {
      if (!values.empty()) samples.add(quantity, {values});
    };
    return explaining(out, [&] {
      add(Quantity::eta, columns.eta);
      add(Quantity::f, columns.f);
      add(Quantity::fp, columns.fp);
      add(Quantity::fpp, columns.fpp);
      add(Quantity::theta, columns.theta);
      add(Quantity::thetap, columns.thetap);
      for (const auto& [name, values] : columns.named) add(own_quantity(name), values);
      return check(samples, options_);
    });
  }
  /// A function is sampled at probe_points().
  bool MatchAndExplain(const Solution& solution, std::ostream* out) const {
    return explaining(out, [&] {
      const Checker checker(options_);
      return checker(std::vector{sample(solution, probe_points(checker.truth()))});
    });
  }

  void DescribeTo(std::ostream* out) const { *out << "is within " << bound(); }
  void DescribeNegationTo(std::ostream* out) const { *out << "is not within " << bound(); }

 private:
  template <class Check>
  static bool explaining(std::ostream* out, Check run) {
    try {
      const CheckResult result = run();
      if (out != nullptr) *out << "\n" << render(result, report::Format::text);
      return result.passed();
    } catch (const Error& error) {
      if (out != nullptr) *out << error.what();
      return false;
    }
  }

  [[nodiscard]] std::string bound() const {
    return shortest_text(options_.tolerance) + " of the solution of " + options_.flow.describe();
  }

  CheckOptions options_;
};

/// Matches Columns, Samples, or any function from eta to a State.
inline ReferenceMatcher MatchesReference(double tolerance, Flow flow = {}) {
  return ReferenceMatcher({std::move(flow), tolerance});
}

}  // namespace blasius::validation
