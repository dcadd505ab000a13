#include "blasius/reference/profile.hpp"

#include <cmath>
#include <future>

#include "blasius/reference/precise.hpp"
#include "digits.hpp"
#include "support.hpp"

namespace blasius::reference {
namespace {

using testing_support::Refuses;

TEST(Profile, BothMethodsHoldToRoundingAtAnyEta) {
  PreciseProfile precise({}, 25);
  for (const Method method : {Method::series, Method::shooting}) {
    const Profile profile = solve({}, {method});
    for (const double eta :
         {0.0, 0x1p-30, 0.125, 1.0, 2.71875, 5.6875, 9.0, 13.5, 14.25, 30.0, 100.0, 1e6}) {
      const std::vector<Digits> known = precise.at(eta);
      const State state = profile(eta);
      EXPECT_LE(distance(state.f, known[0].value), 5e-16 * std::max(state.f, 1.0)) << eta;
      EXPECT_LE(distance(state.fp, known[1].value), 5e-16) << eta;
      EXPECT_LE(distance(state.fpp, known[2].value), std::min(2e-16, 2e-13 * state.fpp)) << eta;
    }
  }
}

TEST(Profile, SpansGiveTheSameNumbersAsPoints) {
  const Profile profile = solve({.beta = 0.3});
  const std::vector<double> eta{40, 0, 1.5, 12, 3, 1e9};
  std::vector<double> f(eta.size()), fp(eta.size()), fpp(eta.size());
  profile.evaluate(eta, f, fp, fpp);
  for (std::size_t i = 0; i < eta.size(); ++i) {
    EXPECT_EQ(std::tuple(f[i], fp[i], fpp[i]),
              std::tuple(profile(eta[i]).f, profile(eta[i]).fp, profile(eta[i]).fpp));
  }
}

TEST(Profile, MeetsALooserTolerance) {
  for (const Flow& flow : {Flow{}, Flow{.beta = -0.19}, Flow{.sakiadis = true}}) {
    const Profile exact = solve(flow);
    for (const double tolerance : {1e-3, 1e-7, 1e-12}) {
      const Profile quick = solve(flow, {.tolerance = tolerance});
      EXPECT_LE(quick.error_estimate(), 1.01 * tolerance);
      for (const double eta : {0.0, 1.0, 3.0, 7.0})
        EXPECT_NEAR(quick(eta).fp, exact(eta).fp, quick.error_estimate());
      const Estimate shear = wall_shear(flow, {.tolerance = tolerance});
      EXPECT_NEAR(shear.value, exact(0).fpp, shear.error);
    }
  }
}

TEST(Profile, RefusesPointsOutsideItsDomain) {
  const Profile profile = solve({.length = 2});
  EXPECT_EQ(profile(2).fp, 1);
  EXPECT_THAT([&] { profile(2.001); }, Refuses("beyond"));
  EXPECT_THAT([&] { profile(-1); }, Refuses("negative"));
  EXPECT_THAT([&] { profile(std::nan("")); }, Refuses("finite"));
  EXPECT_THAT([&] { return profile.temperature(1); }, Refuses("--prandtl"));
}

TEST(Profile, NeverSubstitutesAnotherBranch) {
  EXPECT_THROW(solve({.branch = Branch::reversed}), NoSolution);
  EXPECT_THROW(solve({.beta = 0.5, .branch = Branch::reversed}), NotConverged);
  EXPECT_THROW(solve({.beta = -0.3, .length = 30}), NoSolution);
  for (const double velocity : {-0.354, -0.2, -0.05, -0.03}) {
    EXPECT_LT(solve({.branch = Branch::reversed, .wall_velocity = velocity})(0).fpp,
              solve({.wall_velocity = velocity})(0).fpp - 1e-3);
  }
}

TEST(Profile, LeavesUndefinedConstantsOut) {
  const Constants uniform = solve({.wall_velocity = 1}).constants();
  EXPECT_EQ(uniform.fpp0.value, 0);
  EXPECT_FALSE(uniform.shape_factor || uniform.eta99 || uniform.thetap0);
}

TEST(Precise, TheMethodsAgreeTo40Digits) {
  for (const Flow& flow :
       {Flow{}, Flow{.beta = 10}, Flow{.beta = -0.1, .branch = Branch::reversed},
        Flow{.m = 0.2, .wall_velocity = 2, .suction = -0.5, .length = 30, .prandtl = 0.7}}) {
    PreciseProfile series(flow, 40, {Method::series});
    PreciseProfile shooting(flow, 40, {Method::shooting});
    for (const char* eta : {"0", "1e-25", "0.1", "3", "7.7", "30"}) {
      const std::vector<Digits> expected = series.at(eta);
      const std::vector<Digits> found = shooting.at(eta);
      for (std::size_t k = 0; k < found.size(); ++k)
        EXPECT_EQ(found[k].value, expected[k].value) << flow.describe() << " at " << eta;
    }
  }
}

// With few digits these points come from the far field's formula, and with many they are
// integrated.
TEST(Precise, TheTailKeepsItsDigits) {
  EXPECT_EQ(PreciseProfile({}, 15).at(30)[2].value,
            rounded(PreciseProfile({}, 120).at(30)[2].value, 15));
  for (const Flow& flow : {Flow{.beta = 0.7}, Flow{.beta = -0.15, .length = 20},
                           Flow{.sakiadis = true, .length = 90}}) {
    const Decimal eta = flow.length.value_or(20);
    EXPECT_EQ(PreciseProfile(flow, 8).at(eta)[2].value,
              rounded(PreciseProfile(flow, 100).at(eta)[2].value, 8));
  }
}

TEST(Precise, TemperatureIsTheVelocityDeficitAtPrandtlOne) {
  const std::vector<Digits> far = PreciseProfile({.suction = -0.5, .prandtl = 1}, 30).at(35);
  EXPECT_EQ(far[4].value, "-" + far[2].value);
  const Profile profile = solve({.suction = -0.5, .prandtl = 1});
  for (const double eta : {0.0, 1.0, 4.0, 9.0})
    EXPECT_NEAR(profile.temperature(eta).theta, 1 - profile(eta).fp, 4e-16);
}

TEST(Precise, ExactValuesPrintExactly) {
  PreciseProfile profile({.wall_velocity = 0.25, .suction = "0.1", .length = 3}, 60);
  EXPECT_EQ(profile.at(0)[0].value, "0.1" + std::string(59, '0'));
  EXPECT_EQ(profile.at(3)[1].value, "1." + std::string(59, '0'));
  EXPECT_EQ(PreciseProfile({}, 5).at(0)[1].value, "0");
  EXPECT_THAT(PreciseProfile({.wall_velocity = 0.25}, 1).at(0)[1].value,
              testing::AnyOf("0.2", "0.3"));
}

TEST(Precise, RefusesPastItsLimits) {
  EXPECT_THAT([] { precise_constants({}, 1001); }, Refuses("1 to 1000"));
  EXPECT_THAT([] { precise_constants({.beta = 1}, 101); }, Refuses("1 to 100 "));
  EXPECT_THAT([] { precise_constants({}, 0); }, Refuses("--digits"));
}

TEST(Precise, ThreadsKeepTheirOwnPrecision) {
  const auto compute = [](int digits) { return precise_wall_shear({}, digits).value; };
  auto many = std::async(std::launch::async, compute, 200);
  for (int i = 0; i < 30; ++i) EXPECT_EQ(compute(12), "0.332057336215");
  EXPECT_EQ(many.get(), compute(200));
}

TEST(Precise, ProgressCanCancel) {
  const Options options{
      .progress = [](std::string_view, double) { throw std::range_error("stop"); }};
  EXPECT_THROW(precise_constants({}, 1000, options), std::range_error);
}

}  // namespace
}  // namespace blasius::reference
