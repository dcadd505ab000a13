// The networks against the reference, which their own library cannot see.

#include <fmt/format.h>

#include "blasius/flow/catalogue.hpp"
#include "blasius/report/process.hpp"
#include "blasius/validation/reading.hpp"
#include "blasius/validation/scored_training.hpp"
#include "blasius/validation/statistics.hpp"
#include "latex.hpp"

namespace blasius::validation {
namespace {

using namespace report;

using namespace testing_support;

TEST(HalfLine, ReachesMachinePrecisionOnBlasius) {
  const ScoredTraining scored = train_and_score({.runs = 50});
  EXPECT_EQ(scored.training.converged_count(), 50);
  EXPECT_LE(quantile(scored.max_errors, 1), 2e-14);
  for (const double eta : {100.0, 1e6}) {
    EXPECT_NEAR(scored.training.best().model(eta).f / scored.truth(eta).f, 1, 5e-16);
  }
}

TEST(HalfLine, SolvesTheCatalogueWithinItsEstimates) {
  Dice dice(1);
  for (const CatalogueEntry& entry : catalogue()) {
    // Sutherland's law stands for both, to keep this quick.
    if (entry.name.find("power-law") != std::string::npos) continue;
    Flow flow{.flow = entry.name};
    for (const double bound : {1e-12, 1e-9}) {
      SCOPED_TRACE(flow.describe());
      const ScoredTraining scored = train_and_score({.flow = flow});
      const neural::Assessment& assessment = scored.training.best().assessment;
      EXPECT_TRUE(assessment.converged());
      EXPECT_LT(scored.max_errors[0], std::min(bound, 3 * assessment.error_estimate + 1e-14));
      for (const System::Parameter& parameter : flow.flow.system()->parameters) {
        if (parameter.range)
          flow.set[parameter.name] = dice.decimal(parameter.range->first, parameter.range->second);
      }
    }
  }
}

TEST(HalfLine, HoldsASystemsFarConditionsExactlyAndKnowsAPoorRun) {
  const neural::Model model = neural::train({.flow = {.beta = 0.5, .prandtl = 7}}).best().model;
  EXPECT_THAT(model.components(), testing::ElementsAre("f", "fp", "fpp", "theta", "thetap"));
  EXPECT_NEAR(model.values(1e5)[1], 1, 0);
  EXPECT_NEAR(model.values(1e5)[3], 0, 1e-250);
  for (const int neurons : {12, 20, 30}) {
    const ScoredTraining rough =
        train_and_score({.flow = {.flow = "rotating-disk"}, .neurons = neurons});
    EXPECT_LT(rough.max_errors[0], rough.training.best().assessment.error_estimate) << neurons;
  }
  EXPECT_EQ(
      neural::train({.flow = {.flow = "shrinking-sheet", .set = {{"S", 1}}}}).converged_count(), 0);
}

TEST(PapersForms, TakeAnyFlowOnAFiniteLength) {
  for (const char* solver : {"mutuk", "ahmad-bilal"}) {
    const ScoredTraining scored =
        train_and_score({.solver = solver,
                         .flow = {.flow = "natural-convection", .length = 4},
                         .optimizer = "lm",
                         .neurons = 6,
                         .points = 30,
                         .runs = 2,
                         .max_iterations = 150});
    EXPECT_EQ(scored.training.converged_count(), 2) << solver;
    EXPECT_LT(quantile(scored.max_errors, 1), 1e-4) << solver;
  }
}

TEST(HalfLine, GainsWithEveryFewNeurons) {
  double before = 1e-4;
  for (const int neurons : {16, 20, 24, 28, 32, 40}) {
    const double error = median(train_and_score({.neurons = neurons, .runs = 5}).max_errors);
    EXPECT_LT(error, before / 3) << neurons;
    before = error;
  }
}

TEST(HalfLine, TakesTheFamilyWithoutTuning) {
  Dice dice(1);
  for (int trial = 0; trial < 60; ++trial) {
    const std::array flows{Flow{.beta = dice.decimal(-0.19, 2)}, Flow{.sakiadis = true},
                           Flow{.wall_velocity = dice.decimal(-0.3, 3)},
                           Flow{.suction = dice.decimal(-0.9, 5)},
                           Flow{.beta = dice.decimal(-0.19, -0.05), .branch = Branch::reversed}};
    const Flow& flow = flows.at(static_cast<std::size_t>(trial % 5));
    const ScoredTraining scored =
        train_and_score({.flow = flow, .seed = static_cast<std::uint64_t>(trial)});
    EXPECT_EQ(scored.training.converged_count(), 1) << flow.describe();
    EXPECT_LE(scored.max_errors[0], flow.branch == Branch::reversed ? 1e-8 : 1e-11)
        << flow.describe();
  }
}

TEST(Mutuk, FiveNeuronsReach1e5WithMorePoints) {
  EXPECT_LE(median(train_and_score({.solver = "mutuk", .points = 40, .runs = 9}).max_errors), 1e-5);
}

// Many of these runs are starved of neurons, points or iterations, so that many fail.
TEST(SelfAssessment, IsHonestOverAThousandSeedsAndFlows) {
  Dice dice(2);
  int converged = 0;
  int wrong = 0;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    neural::TrainOptions options{
        .solver = std::array{"mutuk", "ahmad-bilal", "half-line"}.at(seed % 3),
        .optimizer = "lm",
        .neurons = 1 + dice.below(seed % 3 == 2 ? 30 : 8),
        .runs = 1,
        .max_iterations = 100,
        .seed = seed};
    const std::array flows{Flow{.beta = dice.decimal(-0.1988, 3)},
                           Flow{.wall_velocity = dice.decimal(-0.354, 3)},
                           Flow{.suction = dice.decimal(-0.8, 5)},
                           Flow{.sakiadis = true},
                           Flow{.length = dice.decimal(0.5, 20)},
                           Flow{.beta = dice.decimal(-0.19, -0.02), .branch = Branch::reversed}};
    options.flow = flows.at(static_cast<std::size_t>(dice.below(seed % 3 == 2 ? 6 : 5)));
    if (dice.chance(0.3)) options.points = 3 + dice.below(30);
    const ScoredTraining scored = train_and_score(options);
    const neural::Assessment& claim = scored.training.runs[0].assessment;
    wrong += scored.max_errors[0] > 1e-2 ? 1 : 0;
    if (!claim.converged()) continue;
    ++converged;
    EXPECT_LE(scored.max_errors[0], std::min(1e-2, 100 * claim.error_estimate))
        << seed << ": " << options.flow.describe();
  }
  EXPECT_GT(converged, 300);
  EXPECT_GT(wrong, 100);
}

TEST(AsPrinted, MutuksTrialFunctionIsOffByAbout250) {
  const ScoredTraining scored =
      train_and_score({.solver = "mutuk", .flow = {.length = 6}, .runs = 5, .as_printed = true});
  EXPECT_EQ(scored.training.converged_count(), 0);
  EXPECT_NEAR(scored.training.best().model(6).f, 252, 1e-6);
  EXPECT_NEAR(scored.training.best().model(6).fp, 120, 1e-6);
  EXPECT_GE(quantile(scored.max_errors, 0), 252 - scored.truth(6).f - 1e-6);
}

TEST(AsPrinted, AhmadAndBilalsFarConditionGivesZero) {
  const ScoredTraining scored =
      train_and_score({.solver = "ahmad-bilal", .runs = 5, .as_printed = true});
  EXPECT_EQ(scored.training.converged_count(), 0);
  EXPECT_LE(scored.training.best().loss.total(), 1e-14);
  EXPECT_LT(max_error(
                scored.training.best().model, [](double) { return State{}; }, 1),
            1e-5);
}

void expect_same_numbers(const neural::Model& model, const ProcessResult& result) {
  ASSERT_EQ(result.failure, "") << result.errors;
  const Samples printed =
      parse_results(result.output, "emitted", {.columns = "eta=1,f=2,fp=3,fpp=4"}).at(0);
  ASSERT_EQ(printed.rows(), 41U);
  for (std::size_t row = 0; row < printed.rows(); ++row) {
    for (const Quantity quantity : kProfileQuantities) {
      EXPECT_NEAR(printed[quantity][row], component(model(printed[Quantity::eta][row]), quantity),
                  1e-12);
    }
  }
}

TEST(Emit, LatexCompilesAndFits) {
  if (!has_pdflatex()) GTEST_SKIP() << "pdflatex is not installed";
  expect_typeset(emit(neural::train().best().model, "latex"), "amsmath");
}

TEST(Emit, CAndPythonRunAndGiveTheModelsNumbers) {
  const Scratch folder;
  for (const auto& [solver, step] :
       {std::pair("half-line", 0.5), {"mutuk", 0.5}, {"ahmad-bilal", 0.025}}) {
    const neural::Model model =
        neural::train({.solver = solver, .optimizer = "lm", .runs = 3}).best().model;
    const std::string c = folder.write("net.c", emit(model, "c") + fmt::format(R"(#include <stdio.h>
      int main(void) {{
        for (int i = 0; i <= 40; ++i) {{
          double y[3];
          blasius(i * {0}, y);
          printf("%.17g %.17g %.17g %.17g\n", i * {0}, y[0], y[1], y[2]);
        }}
      }})",
                                                                               step));
    const ProcessResult built = run_process(
        {"cc", "-std=c99", "-Wall", "-Wextra", "-Werror", c, "-lm", "-o", folder / "net"}, "", 120);
    ASSERT_EQ(built.failure, "") << built.errors;
    expect_same_numbers(model, run_process({folder / "net"}, "", 60));
    const std::string python =
        emit(model, "python") +
        fmt::format("for i in range(41): print(i * {0}, *blasius(i * {0}))\n", step);
    expect_same_numbers(model, run_process({"python3", "-"}, python, 60));
  }
}

TEST(Emit, GivesEveryComponentOfASystemAndKeepsItsTextAsAComment) {
  const Scratch folder;
  const Flow flow{.flow =
                      "f'''' = (f # */ \"\"\" \\\n + heat_2); heat_2'' = heat_2; f(0) = 1; f'(0) = "
                      "0; heat_2(0) = 1;"
                      "f(inf) = f'(inf) = heat_2(inf) = 0",
                  .length = 2};
  neural::train({.solver = "mutuk", .flow = flow, .points = 20, .runs = 1, .max_iterations = 20})
      .best()
      .model.save(folder / "net.json");
  const neural::Model model = neural::Model::load(folder / "net.json");
  const auto expect_values = [&](const ProcessResult& result) {
    std::istringstream printed(result.output);
    EXPECT_THAT(std::vector(std::istream_iterator<double>(printed), {}),
                testing::Pointwise(testing::DoubleNear(1e-11), model.values(0.7)))
        << result.errors;
  };
  const std::string c = folder.write("net.c", emit(model, "c") + R"(#include <stdio.h>
    int main(void) {
      double y[6];
      blasius(0.7, y);
      for (int i = 0; i < 6; ++i) printf("%.17g ", y[i]);
    })");
  EXPECT_EQ(
      run_process({"cc", "-std=c99", "-Wall", "-Wextra", "-Werror", c, "-lm", "-o", folder / "net"},
                  "", 120)
          .errors,
      "");
  expect_values(run_process({folder / "net"}, "", 60));
  expect_values(run_process({"python3", "-"}, emit(model, "python") + "print(*blasius(0.7))", 60));
  if (has_pdflatex()) expect_typeset(emit(model, "latex"), "amsmath");
}

}  // namespace
}  // namespace blasius::validation
