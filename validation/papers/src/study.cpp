#include "study.hpp"

#include <algorithm>

#include "blasius/flow/error.hpp"

namespace blasius::validation::detail {
namespace {

/// Runs for the trainings that no table of a paper depends on.
constexpr int kFewRuns = 9;

neural::TrainOptions base_options(const ReproduceOptions& options, const char* solver, bool few) {
  return {.solver = solver,
          .runs = few ? std::min(options.runs.value_or(kFewRuns), kFewRuns) : options.runs,
          .seed = options.seed,
          .threads = options.threads,
          .progress = options.progress};
}

std::vector<ScoredTraining> size_ladder(neural::TrainOptions options,
                                        std::initializer_list<int> sizes) {
  std::vector<ScoredTraining> ladder;
  options.optimizer = "lm";
  for (const int neurons : sizes) {
    options.neurons = neurons;
    // Enough points that the weights cannot fit them and stray in between.
    if (options.solver != "half-line") options.points = std::max(20, 8 * neurons);
    options.loss_target = 0;
    ladder.push_back(train_and_score(options));
  }
  return ladder;
}

}  // namespace

const ScoredTraining& Study::find(std::string_view solver, std::string_view optimizer) const {
  for (const ScoredTraining& scored : trainings) {
    if (scored.training.settings.solver == solver &&
        scored.training.settings.optimizer == optimizer)
      return scored;
  }
  throw Error("the study has no such training");
}

void validate(const ReproduceOptions& options) {
  neural::resolve(base_options(options, "mutuk", false));
  if (options.runs > 10'000)
    throw InvalidInput({Setting{"runs"}, " is at most 10000 for reproduce"});
}

Study run_study(const ReproduceOptions& options) {
  Study study{{}, {}, {}, reference::solve()};
  for (const char* solver : {"mutuk", "ahmad-bilal", "half-line"}) {
    neural::TrainOptions training =
        base_options(options, solver, std::string_view(solver) == "half-line");
    for (const char* optimizer : {"gd", "sqp", "ast-inp", "lm"}) {
      training.optimizer = optimizer;
      study.trainings.push_back(train_and_score(training));
    }
  }
  for (const char* solver : {"mutuk", "ahmad-bilal"}) {
    neural::TrainOptions training = base_options(options, solver, true);
    training.as_printed = true;
    // Mutuk's printed trial function is built for [0, 6].
    if (training.solver == "mutuk") training.flow.length = 6;
    study.as_printed.emplace(solver, train_and_score(training));
  }
  study.by_size["mutuk"] =
      size_ladder(base_options(options, "mutuk", true), {2, 3, 4, 5, 7, 10, 14, 20});
  study.by_size["ahmad-bilal"] =
      size_ladder(base_options(options, "ahmad-bilal", true), {2, 3, 4, 5, 7, 10, 14, 20});
  study.by_size["half-line"] =
      size_ladder(base_options(options, "half-line", true), {10, 12, 16, 20, 26, 32, 40, 50, 64});
  return study;
}

std::vector<double> values_at(const ScoredTraining& scored, Quantity quantity, double eta) {
  return scored.of_converged(
      [&](const neural::Run& run, double) { return component(run.model(eta), quantity); });
}

}  // namespace blasius::validation::detail
