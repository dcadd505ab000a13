#include <cmath>

#include "blasius/flow/grid.hpp"
#include "blasius/flow/options.hpp"
#include "blasius/flow/units.hpp"
#include "blasius/reference/precise.hpp"
#include "blasius/reference/profile.hpp"
#include "support.hpp"

namespace blasius {
namespace {

using namespace testing_support;

TEST(Decimal, KeepsEveryDigit) {
  EXPECT_EQ(Decimal("+0012.3400e-1").text(), "1.234");
  EXPECT_EQ(Decimal("-.5").text(), "-0.5");
  EXPECT_EQ(Decimal("1e6").text(), "1000000");
  EXPECT_EQ(Decimal("1.5e-20").text(), "1.5e-20");
  EXPECT_EQ(Decimal("-0.0").text(), "0");
  EXPECT_EQ(Decimal("0.1000000000000000000000001").text(), "0.1000000000000000000000001");
  EXPECT_EQ(Decimal(0.1), Decimal("1e-1"));
}

TEST(Decimal, HoldsAFractionExactly) {
  EXPECT_EQ(Decimal("2/6").text(), "1/3");
  EXPECT_EQ(Decimal("1/-8"), Decimal("-0.125"));
  EXPECT_EQ(Decimal("0/7"), Decimal(0));
  Dice dice(2);
  for (int i = 0; i < 500; ++i) {
    const int above = dice.below(2000) - 1000;
    const int below = 1 + dice.below(999);
    const Decimal fraction(std::to_string(above) + "/" + std::to_string(below));
    EXPECT_EQ(fraction.value(), static_cast<double>(above) / below);
    EXPECT_EQ(Decimal(fraction.text()), fraction);
  }
  EXPECT_THAT(Grid("0:1/3:1").values(), testing::ElementsAre(0, 1.0 / 3, 2.0 / 3, 1));
  // m = 1/3 is beta = 1/2.
  EXPECT_EQ(reference::precise_wall_shear({.m = "1/3", .scaling = Scaling::hartree}, 40).value,
            reference::precise_wall_shear({.beta = 0.5}, 40).value);
}

TEST(Message, CarriesSettingsForAnyFrontEndToSpell) {
  const Message message{"try ", std::vector<Setting>{{"scaling", "hartree"}, {"U", "2"}}, " or ",
                        Setting{"columns", "eta=1"}};
  EXPECT_EQ(message.text(),
            "try .scaling = Scaling::hartree, .velocity = 2 or .columns = \"eta=1\"");
  EXPECT_EQ(dashed(message), "try --scaling hartree --U 2 or --columns eta=1");
  EXPECT_EQ(excerpt("a水水", 6), "a水...");
}

TEST(Flow, ItsOptionsCoverEveryMember) {
  const Flow full{{}, {}, 1, "1/3", Scaling::hartree, Branch::reversed, 2, 3, true, 4, 5};
  Flow copy;
  for (const FlowOption& option : flow_options()) option.set(copy, option.get(full).value());
  EXPECT_EQ(copy, full);
}

TEST(Decimal, RefusesWhatIsNotANumber) {
  for (const char* text : {"", "abc", "1e", "nan", "inf", "1e999", "1e-999", "0x10", "1,5", "--1",
                           "1/0", "1/", "1/2/3"}) {
    EXPECT_THROW(Decimal{text}, InvalidInput) << text;
  }
}

TEST(Decimal, TextReadsBackExactly) {
  Dice dice(1);
  for (int i = 0; i < 2000; ++i) {
    const double value = dice.between(-1, 1) * std::pow(10.0, dice.between(-30, 30));
    EXPECT_EQ(Decimal(Decimal(value).text()).value(), value);
  }
}

TEST(Grid, HasExactPointsAndItsEnd) {
  const Grid grid("0:0.1:0.7");
  EXPECT_THAT(grid.values(), testing::ElementsAre(0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7));
  EXPECT_EQ(grid.exact(3).text(), "0.3");
  EXPECT_THAT(Grid("0:0.3:1").values(), testing::ElementsAre(0, 0.3, 0.6, 0.9));
  EXPECT_EQ(Grid("1:1e-30:1.000000000000000000000000000002").exact(1).text(),
            "1.000000000000000000000000000001");
  EXPECT_EQ(Grid("5, 9,0.5").index_of_largest(), 1U);
}

TEST(Grid, NamesWhatIsWrong) {
  EXPECT_THAT([] { Grid(""); }, Refuses("neither"));
  EXPECT_THAT([] { Grid("-1,2"); }, Refuses("negative"));
  EXPECT_THAT([] { Grid("2:1:1"); }, Refuses("empty"));
  EXPECT_THAT([] { Grid("0:0:1"); }, Refuses("step of zero"));
  EXPECT_THAT([] { Grid("0:1e-300:1e300"); }, Refuses("50 million"));
}

TEST(Flow, ConvertsBetweenScalings) {
  const auto in_blasius = Flow{.beta = 0.5, .scaling = Scaling::blasius}.equation();
  EXPECT_DOUBLE_EQ(in_blasius.a, 2.0 / 3);
  EXPECT_DOUBLE_EQ(in_blasius.b, 1.0 / 3);
  const auto in_hartree = Flow{.m = 3, .scaling = Scaling::hartree}.equation();
  EXPECT_EQ(in_hartree.a, 1);
  EXPECT_EQ(in_hartree.b, 1.5);
}

TEST(Flow, RefusesConflicts) {
  const auto validating = [](const Flow& flow) { return [flow] { flow.validate(); }; };
  EXPECT_THAT(validating({.m = 1, .beta = 1}), Refuses("--m and --beta"));
  EXPECT_THAT(validating({.wall_velocity = 1, .sakiadis = true}), Refuses("--sakiadis"));
  EXPECT_THAT(validating({.beta = 2, .scaling = Scaling::blasius}), Refuses("beta < 2"));
  EXPECT_THAT(validating({.length = 0}), Refuses("--length"));
}

TEST(Units, GiveTheTextbookFlatPlate) {
  const Units units({}, {10, 1e-5, 1});
  const reference::Profile profile = reference::solve();
  EXPECT_NEAR(units.skin_friction(profile(0).fpp), 0.664115e-3, 1e-9);
  EXPECT_NEAR(units.v(20, profile(20)), 0.860394e-2, 1e-8);
  EXPECT_NEAR(units.y(5), 5e-3, 1e-17);
}

TEST(Units, ConserveMassOnAWedgeInEitherScaling) {
  for (const Scaling scaling : {Scaling::blasius, Scaling::hartree}) {
    const Flow flow{.m = 0.4, .scaling = scaling};
    const reference::Profile profile = reference::solve(flow);
    const auto velocity = [&](double x, double y) {
      const Units units(flow, {3 * std::pow(x, 0.4), 1e-2, x});
      return std::pair(units.u(profile(units.eta(y))),
                       units.v(units.eta(y), profile(units.eta(y))));
    };
    const double h = 1e-6;
    const double du_dx = (velocity(2 + h, 0.1).first - velocity(2 - h, 0.1).first) / (2 * h);
    const double dv_dy = (velocity(2, 0.1 + h).second - velocity(2, 0.1 - h).second) / (2 * h);
    EXPECT_GT(std::abs(du_dx), 0.1);
    EXPECT_NEAR(du_dx + dv_dy, 0, 1e-8);
  }
}

TEST(Files, APlanSeesThroughLinks) {
  const Scratch folder;
  const std::string input = folder.write("input", "");
  std::filesystem::create_hard_link(input, folder / "hard");
  std::filesystem::create_symlink("later", folder / "soft");
  FilePlan plan;
  plan.reads(input);
  plan.reads(folder / "hard");
  plan.writes(folder / "later");
  plan.writes("/dev/null");
  plan.writes("/dev/null");
  EXPECT_THAT([&] { plan.writes(folder / "hard"); }, Refuses("is an input"));
  EXPECT_THAT([&] { plan.writes(folder / "./soft"); }, Refuses("written twice"));
}

TEST(Files, AFailedWriteLeavesTheOldFile) {
  const Scratch folder;
  const std::string path = folder.write("kept", "old");
  const auto fails = [](std::ostream& out) {
    out << "new";
    throw InvalidInput("midway");
  };
  EXPECT_THAT([&] { write_file(path, fails); }, Refuses("midway"));
  EXPECT_EQ(folder.read("kept"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / ""), {}), 1);
  EXPECT_THAT([&] { read_file(path, 2); }, Refuses("limit"));
}

}  // namespace
}  // namespace blasius
