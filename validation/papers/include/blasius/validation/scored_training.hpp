#pragma once

// Trained networks against the reference. Scoring starts only once training has ended.

#include <vector>

#include "blasius/neural/json.hpp"
#include "blasius/neural/training.hpp"
#include "blasius/reference/profile.hpp"
#include "blasius/report/table.hpp"

namespace blasius::validation {

/// The largest absolute error of f, f' and f'' at 1001 points of [0, end]; infinite if one is NaN.
double max_error(const Solution& solution, const Solution& truth, double end);

struct ScoredTraining {
  neural::Training training;
  reference::Profile truth;
  /// For each run, on the flow's length, on [0, 30], or as far as a thicker layer reaches.
  std::vector<double> max_errors;

  /// value(run, its error) for each converged run.
  template <class Value>
  [[nodiscard]] std::vector<double> of_converged(Value value) const {
    std::vector<double> values;
    for (std::size_t i = 0; i < max_errors.size(); ++i) {
      const neural::Run& run = training.runs[i];
      if (run.assessment.converged()) values.push_back(value(run, max_errors[i]));
    }
    return values;
  }
  [[nodiscard]] std::vector<double> converged_errors() const;
  [[nodiscard]] double median_seconds() const;
  /// Such as "2 false minimum, 1 wrong branch"; empty if every run converged.
  [[nodiscard]] std::string rejections() const;
};

/// Throws NoSolution before training if the flow has none.
ScoredTraining train_and_score(const neural::TrainOptions& options);

report::Table summary_table(const ScoredTraining& scored);
report::Table runs_table(const ScoredTraining& scored);
Json to_json(const ScoredTraining& scored);
/// Text gives the summary; CSV, Markdown and LaTeX a row for each run; JSON everything.
std::string render(const ScoredTraining& scored, report::Format format);

}  // namespace blasius::validation
