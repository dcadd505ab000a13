#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "blasius/flow/units.hpp"
#include "blasius/validation/gtest.hpp"
#include "checking.hpp"

namespace blasius::validation {
namespace {

using namespace testing_support;
using enum Quantity;
using testing::ElementsAre;
using testing::HasSubstr;

Samples profile_of(const Flow& flow, const char* grid = "0:0.1:8") {
  return sample(reference::solve(flow), Grid(grid).values());
}

/// Velocities alone, as velocity(eta).
template <class Velocity>
Samples velocities(Velocity velocity, const char* grid = "0:0.1:8") {
  const std::vector<double> points = Grid(grid).values();
  std::vector<double> values(points.size());
  std::transform(points.begin(), points.end(), values.begin(), velocity);
  Samples samples;
  samples.add(eta, {points});
  samples.add(fp, {values});
  return samples;
}

Samples parse_samples(const std::string& text, const std::string& name,
                      const ReadOptions& options = {}) {
  return parse_results(text, name, options).at(0);
}

double blasius_fp(double at) {
  static const reference::Profile profile = reference::solve();
  return profile(at).fp;
}

FileResult checked(Samples samples, const CheckOptions& options = {}) {
  return check(std::move(samples), options).files.front();
}

TEST(Check, ACorrectFileGetsNoFindingInAnyRowOrder) {
  Dice dice(1);
  for (int trial = 0; trial < 20; ++trial) {
    const Flow flow{.beta = dice.decimal(-0.1, 2), .suction = dice.decimal(0, 1)};
    const reference::Profile truth = reference::solve(flow);
    std::string text;
    for (int row = 0; row < 3000; ++row) {
      const double at = dice.between(0, 8);
      text += fmt::format("{} {:.6f} {:.6f}\n", at, truth(at).f, truth(at).fp);
    }
    const FileResult result = checked(parse_samples(text, "rounded"), {.flow = flow});
    EXPECT_TRUE(result.passed && result.findings.empty());
    EXPECT_TRUE(result.scores.at(fp).within_print_rounding);
    EXPECT_EQ(result.scores.at(fp).decimals, 6);
    EXPECT_NEAR(result.scores.at(f).rms_error, 1e-6 / std::sqrt(12), 3e-8);
  }
}

TEST(Check, SaysWhereAndByHowMuch) {
  const FileResult result = checked(velocities(
      [](double at) { return blasius_fp(at) + 4e-4 * at * std::exp(-at * at / 2); }, "0:0.01:20"));
  EXPECT_TRUE(result.passed);
  EXPECT_NEAR(result.scores.at(fp).max_error, 4e-4 / std::sqrt(M_E), 1e-15);
  EXPECT_EQ(result.scores.at(fp).where, 1);
  EXPECT_EQ(result.scores.at(fp).decimals, 3);
  for (const Comparison& item : result.derived) {
    const double change = item.key == "wall_shear" ? 4e-4 : item.key == "displacement" ? -4e-4 : 0;
    if (item.key != "momentum") {
      EXPECT_NEAR(item.value - item.reference, change, 5e-6) << item.key;
    }
  }
}

TEST(Check, RecognisesAnotherProblem) {
  EXPECT_THAT(checked(profile_of({.beta = 0})), Explains(Cause::scaling, "--scaling hartree"));
  EXPECT_THAT(checked(profile_of({}), {.flow = {.beta = 0}}),
              Explains(Cause::scaling, "--scaling blasius"));
  EXPECT_THAT(checked(profile_of({.length = 5.5}, "0:0.1:5.5")),
              Explains(Cause::truncation, "L = 5.5 "));
  EXPECT_THAT(checked(profile_of({.m = 0.1})), Explains(Cause::wedge, "--m 0.1 "));
  EXPECT_THAT(checked(profile_of({.beta = 0.3}), {.flow = {.beta = 0.5}}),
              Explains(Cause::wedge, "--beta 0.3 "));
  EXPECT_THAT(
      checked(profile_of({.beta = -0.1, .branch = Branch::reversed}), {.flow = {.beta = -0.1}}),
      Explains(Cause::branch, "reversed"));
  EXPECT_THAT(checked(velocities([](double at) { return blasius_fp(at + 0.1); })),
              Explains(Cause::origin, "+0.1"));
  EXPECT_THAT(checked(velocities([](double at) { return 0.98 * blasius_fp(at); })),
              Explains(Cause::edge_velocity, "0.98"));
  EXPECT_THAT(checked(velocities([](double) { return 0.0; })), Explains(Cause::trivial, "f = 0"));
}

TEST(Check, RecognisesLocalFaults) {
  EXPECT_THAT(checked(profile_of({.suction = 0.02})), Explains(Cause::boundary, "f(0) is 0.02"));
  EXPECT_THAT(checked(velocities([](double at) {
                return blasius_fp(at) + 0.01 * std::exp(-std::pow(at - 7, 2));
              })),
              Explains(Cause::overshoot, "1.0099"));
  EXPECT_THAT(checked(velocities([](double at) { return blasius_fp(at) + 0.1; })),
              Explains(Cause::boundary, "f'(0)"));

  const FileResult typos = checked(velocities([](double at) {
    return blasius_fp(at) + 4e-6 * std::sin(9 * at) +
           (at == 0.1   ? 3e-3
            : at == 0.6 ? -5e-5
            : at == 1.3 ? 4e-4
                        : 0);
  }));
  const auto typo_at = [](const char* at) {
    return testing::ResultOf([](const Finding& one) { return one.message.text(); },
                             HasSubstr(std::string("η = ") + at + " "));
  };
  EXPECT_THAT(typos.findings, ElementsAre(typo_at("0.1"), typo_at("1.3"), typo_at("0.6")));
}

TEST(Check, RecognisesAWrongFactorInOneColumn) {
  const auto scaled = [](Quantity quantity, double factor) {
    Samples samples = profile_of({});
    samples.convert(quantity, quantity, [&](std::size_t, double value) { return factor * value; });
    return checked(samples);
  };
  EXPECT_THAT(scaled(fpp, -1), Explains(Cause::factor, "f'' is -1 times"));
  EXPECT_THAT(scaled(eta, 0.125), Explains(Cause::scaling, "multiplied by 8 "));
  EXPECT_THAT(checked(parse_samples("re_x,cf\n1e2,6.64\n1e4,0.664\n1e6,0.0664\n", "plate")),
              Explains(Cause::factor, "C_f is 99.98 times"));
  EXPECT_FALSE(
      checked(parse_samples("0 0\n1 0\n2 0\n", "zeros")).scores.at(fp).within_print_rounding);
}

TEST(Check, CallsNoiseNoise) {
  Dice dice(3);
  for (int trial = 0; trial < 10; ++trial) {
    const FileResult result = checked(velocities(
        [&](double at) { return blasius_fp(at) + (at > 0 ? dice.between(-0.01, 0.01) : 0); },
        "0:0.05:3"));
    EXPECT_FALSE(result.passed);
    EXPECT_THAT(causes(result), ElementsAre(Cause::noise));
  }
}

TEST(Check, NeverPassesWhatSaysNothing) {
  for (const Quantity column : {eta, f, fp}) {
    for (const double bad : {std::nan(""), HUGE_VAL}) {
      Samples samples = profile_of({});
      samples.convert(column, column,
                      [&](std::size_t row, double value) { return row == 7 ? bad : value; });
      EXPECT_THAT(checked(samples, {.tolerance = 1e9}), Explains(Cause::non_finite, "row 8"));
    }
  }
  EXPECT_THAT(checked(parse_samples("nan nan\n", "all")), Explains(Cause::non_finite, "line 1"));
  EXPECT_THAT(checked(profile_of({}, "10:1:20")), Explains(Cause::coverage, "inside the layer"));
  EXPECT_THAT(checked(profile_of({}, "0:0.001:0.004")),
              Explains(Cause::coverage, "inside the layer"));
  for (const Window window : {Window{7, 8}, Window{0, 0}})
    EXPECT_THAT(checked(profile_of({}), {.window = window}),
                Explains(Cause::coverage, "the window"));
  EXPECT_TRUE(checked(profile_of({}), {.window = Window{1, 2}}).passed);
  EXPECT_THAT([] { checked(Samples()); }, Refuses("no rows"));
  EXPECT_THAT([] { checked(parse_samples("-1 0\n1 0.3\n", "below")); }, Refuses("line 1"));
}

TEST(Check, TakesPhysicalUnits) {
  const CheckOptions options{.velocity = 0.2, .viscosity = 1e-6, .x = {0.03}};
  const auto at_station = [&](double station) {
    std::string text;
    const Units units({}, {0.2, 1e-6, station});
    for (const double height : Grid("0:5e-5:3.5e-3").values())
      text += fmt::format("{};{}\n", height, 0.2 * blasius_fp(units.eta(height)));
    return parse_samples(text, "cfd", options.reading());
  };
  EXPECT_LT(checked(at_station(0.03), options).scores.at(fp).max_error, 1e-15);
  EXPECT_THAT(checked(at_station(0.033), options), Explains(Cause::origin, "1.1 times"));
  EXPECT_THAT([&] { checked(at_station(0.03)); }, Refuses("--U, --nu and --x"));
}

TEST(Check, TakesSkinFrictionInAWindow) {
  const Samples plate =
      parse_samples("x,Cf\n0,9\n0.01,0.08\n0.25,0.0132823\n1,0.00664115\n", "plate");
  CheckOptions options{.velocity = 1, .viscosity = 1e-4};
  EXPECT_THAT(checked(plate, options), Explains(Cause::skin_friction, "0.664 to 0.800"));
  options.window = parse_window("0.1:");
  const FileResult result = checked(plate, options);
  EXPECT_TRUE(result.passed);
  EXPECT_EQ(result.rows, 2U);
}

TEST(Check, ScoresTemperatureOnlyWithAPrandtlNumber) {
  const auto with_theta = [](bool from_file) {
    Samples samples = profile_of({});
    SampleColumn column{samples[fp], {.is_guess = from_file}};
    for (double& value : column.values) value = 1 - value;
    samples.add(theta, column);
    return samples;
  };
  EXPECT_THAT([&] { checked(with_theta(false)); }, Refuses("--prandtl"));
  const Samples samples = with_theta(true);
  EXPECT_FALSE(checked(samples).scores.contains(theta));
  EXPECT_LT(checked(samples, {.flow = {.prandtl = 1}}).scores.at(theta).max_error, 1e-15);
  EXPECT_FALSE(checked(samples, {.flow = {.prandtl = 0.7}}).passed);
}

TEST(Check, RanksFilesAndObservesTheirOrder) {
  CheckResult result{{}};
  for (const double step : {0.1, 0.4, 0.2}) {
    const auto second_order = [&](double at) {
      return blasius_fp(at) + 0.01 * step * step * at * std::exp(-at / 2);
    };
    result.files.push_back(checked(velocities(second_order, fmt::format("0:{}:8", step).c_str())));
  }
  EXPECT_THAT(result.ranking(), ElementsAre(0, 2, 1));
  const auto is_second_order =
      testing::Field(&ConvergenceStep::order, testing::Optional(testing::DoubleNear(2, 1e-6)));
  EXPECT_THAT(result.convergence(), ElementsAre(is_second_order, is_second_order));
  result.files.push_back(result.files.back());
  EXPECT_THAT(result.convergence(), testing::IsEmpty());
}

TEST(Check, WithholdsTheOrderOnceTheErrorLevelsOff) {
  CheckResult result{{}};
  for (const double step : {0.4, 0.2, 0.1, 0.05}) {
    const auto floored = [&](double at) {
      return blasius_fp(at) + 0.01 * (step * step + 0.01) * at * std::exp(-at / 2);
    };
    result.files.push_back(checked(velocities(floored, fmt::format("0:{}:8", step).c_str())));
  }
  const std::vector<ConvergenceStep> steps = result.convergence();
  EXPECT_NEAR(steps.at(0).order.value(), std::log2(0.17 / 0.05), 1e-6);
  EXPECT_EQ(steps.at(2).order, std::nullopt);
  EXPECT_THAT(render(result, report::Format::text), testing::HasSubstr("levelled off"));
}

TEST(Check, GivesALinesThicknessesUnderItsOwnEdgeVelocity) {
  const FileResult result =
      checked(velocities([](double at) { return 1.007 * blasius_fp(at); }, "0:0.25:200"));
  std::map<std::string, double> derived;
  for (const Comparison& item : result.derived) derived[item.key] = item.value;
  EXPECT_NEAR(derived.at("edge_velocity"), 1.007, 1e-12);
  EXPECT_NEAR(derived.at("displacement"), 1.7207876575, 1e-9);
  EXPECT_NEAR(derived.at("momentum"), 0.6641146724, 1e-9);
}

TEST(Matcher, TakesFunctionsAndColumns) {
  EXPECT_THAT(reference::solve({.beta = 1}), MatchesReference(1e-14, {.beta = 1}));
  EXPECT_THAT(reference::solve({.beta = 1}), testing::Not(MatchesReference(1e-3)));
  for (const Flow& thin :
       {Flow{.suction = 50}, Flow{.beta = 50, .suction = 100}, Flow{.m = 10000}}) {
    EXPECT_THAT(reference::solve(thin), MatchesReference(1e-12, thin));
    const auto outside_layer_only = [truth = reference::solve(thin)](double at) {
      return at > 0 && at < 0.01 ? State{} : truth(at);
    };
    EXPECT_THAT(outside_layer_only, testing::Not(MatchesReference(1e-3, thin)));
  }
  EXPECT_THAT((Columns{.eta = {1, 2}, .fp = {0.32978, 0.62977}}), MatchesReference(1e-5));
  EXPECT_THAT((Columns{.eta = {1, 2}, .fp = {0.32978}}), testing::Not(MatchesReference(1)));
}

}  // namespace
}  // namespace blasius::validation
