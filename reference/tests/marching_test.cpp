#include "blasius/reference/marching.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "blasius/reference/profile.hpp"
#include "support.hpp"

namespace blasius::reference {
namespace {

using testing_support::Dice;

double retarded(double x) { return -x / (1 - x); }

TEST(Marching, MeetsHowarthsRetardedFlowAndStopsAtSeparation) {
  const MarchedLayer layer({.m = retarded, .to = 0.2});
  EXPECT_NEAR(layer.at(0.025).fpp0, 0.291054446, 1e-8);
  EXPECT_NEAR(layer.at(0.05).fpp0, 0.244073046, 1e-8);
  EXPECT_LT(layer.at(0.05).error_estimate, 1e-7);
  EXPECT_NEAR(layer.at(0.1).fpp0, 0.116231, 1e-6);
  EXPECT_NEAR(layer.separation().value(), 0.1198, 5e-5);
  EXPECT_LT(layer.end(), layer.separation());
  EXPECT_THAT([&] { return layer.at(0.15); },
              testing::ThrowsMessage<InvalidInput>(testing::HasSubstr("separates")));
}

TEST(Marching, KeepsASimilarLayerSimilar) {
  for (const auto& [m, prandtl] : {std::pair(0.0, 0.72), {-0.08, 7}, {1, 0.02}, {4, 300}}) {
    const Profile similar = solve({.m = m, .prandtl = prandtl});
    const Section section =
        MarchedLayer({.m = [value = m](double) { return value; }, .prandtl = prandtl}).at(0.7);
    EXPECT_NEAR(section.fpp0, similar(0).fpp, 1e-9);
    EXPECT_NEAR(section(1.3).f, similar(1.3).f, 1e-9);
    EXPECT_NEAR(section.momentum, similar.constants().momentum.value, 1e-9);
    EXPECT_NEAR(section.thetap0.value(), similar.temperature(0).thetap, section.error_estimate);
    EXPECT_NEAR(section.theta(0.4), similar.temperature(0.4).theta, 1e-6);
  }
}

// Von Karman's momentum integral and the like one for heat hold for any edge velocity, and v
// follows from continuity.
TEST(Marching, ConservesMomentumHeatAndMassWithinItsEstimate) {
  Dice dice(3);
  for (int trial = 0; trial < 4; ++trial) {
    const double a = dice.between(-0.05, 0.4);
    const double b = dice.between(0, 0.3);
    MarchOptions options{.m = [&](double x) { return a * std::sqrt(x) + b * x * std::sin(3 * x); },
                         .from = trial % 2 == 0 ? 0 : 0.1,
                         .starting_m = 0,
                         .prandtl = dice.between(0.5, 3),
                         .tolerance = 1e-6};
    const MarchedLayer rough(options);
    options.tolerance = 1e-9;
    const MarchedLayer layer(options);
    const double x = dice.between(0.3, 0.9);
    const Section here = layer.at(x);
    EXPECT_NEAR(rough.at(x).fpp0, here.fpp0, rough.at(x).error_estimate);
    EXPECT_NEAR(rough.at(x).displacement, here.displacement, rough.at(x).error_estimate);

    const auto by_log_x = [&](auto of) {
      return (of(layer.at(x * 1.0005)) - of(layer.at(x * 0.9995))) / 0.001;
    };
    const double m = here.m;
    EXPECT_NEAR(here.fpp0,
                by_log_x([](const Section& one) { return one.momentum; }) +
                    (1 + 3 * m) / 2 * here.momentum + m * here.displacement,
                1e-6);
    const auto carried = [](const Section& one) {
      double sum = 0;
      for (int i = 1; i < 1500; ++i) sum += 0.01 * one(0.01 * i).fp * one.theta(0.01 * i);
      return sum;
    };
    EXPECT_NEAR(-here.thetap0.value() / options.prandtl.value(),
                by_log_x(carried) + (1 + m) / 2 * carried(here), 1e-5);
    EXPECT_NEAR(here.v(14),
                by_log_x([](const Section& one) { return one.displacement; }) +
                    (1 + m) / 2 * here.displacement - m * 14,
                1e-6);
  }
}

TEST(Marching, RefusesWhatItCannotMarch) {
  EXPECT_THROW(MarchedLayer({.m = retarded, .to = 0}), InvalidInput);
  EXPECT_THROW(MarchedLayer({.m = [](double) { return -0.2; }}), NoSolution);
  EXPECT_THROW(MarchedLayer({.m = [](double x) { return x < 0.5 ? 0 : std::nan(""); }}),
               NotConverged);
}

}  // namespace
}  // namespace blasius::reference
