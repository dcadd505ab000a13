// Typed flows against independent values, closed forms, shooting, and higher precision.
// computed_values.py makes values of the first kind.

#include <cmath>

#include <numbers>

#include "big_float.hpp"
#include "blasius/flow/catalogue.hpp"
#include "blasius/flow/system.hpp"
#include "blasius/reference/precise.hpp"
#include "blasius/reference/profile.hpp"
#include "blasius/reference/sweep.hpp"
#include "support.hpp"

namespace blasius::reference {
namespace {

using namespace testing_support;
using testing::HasSubstr;

constexpr const char* kWedge =
    "b = 0; S = 0; W = 0; e = 1; f''' + f f'' + b (e^2 - f'^2) = 0; f(0) = S; f'(0) = W; f'(inf) = "
    "e";

template <class Number>
Number find(const Named<Number>& all, const std::string& name) {
  const auto found =
      std::find_if(all.begin(), all.end(), [&](const auto& one) { return one.first == name; });
  if (found == all.end() || !found->second) throw Error("there is no " + name);
  return *found->second;
}

double distance(const std::string& left, const std::string& right) {
  const detail::PrecisionScope scope(400);
  const auto number = [](const std::string& text) { return detail::BigFloat(Decimal(text)); };
  return static_cast<double>(abs(number(left) - number(right)));
}

/// Each value is right to one unit in its last place, in double and to its own digits.
void expect_values(const Flow& flow, const std::map<std::string, std::string>& known) {
  SCOPED_TRACE(flow.describe());
  std::size_t longest = 0;
  for (const auto& entry : known)
    longest = std::max(longest, Decimal(entry.second).significand().size());
  const Named<Digits> precise =
      precise_named_constants(flow, std::min(static_cast<int>(longest) + 2, 100));
  const Named<Estimate> quick = solve(flow).named_constants();
  for (const auto& [name, text] : known) {
    const double unit = std::pow(10.0, -static_cast<double>(text.size() - text.find('.') - 1));
    EXPECT_LE(distance(find(precise, name).value, text), 1.001 * unit) << name;
    EXPECT_NEAR(find(quick, name).value, Decimal(text).value(),
                unit + 3e-16 * std::abs(Decimal(text).value()))
        << name;
  }
}

TEST(Engine, GivesTheKnownValuesOfTheFamily) {
  expect_values(
      {.flow = "f''' + f f''/2 = 0; f(0) = 0; f'(0) = 0; f'(inf) = 1; lag = (eta - f)(inf)"},
      {{"fpp0",
        "0."
        "332057336215196298937180062010582966547093561412679818100447564019872417401806440507049073"
        "1855146369"},
       {"lag", "1.720787657520502819605438159825"}});
  const auto wedge = [](std::map<std::string, Decimal> set, const char* shear, bool second = false,
                        std::optional<Decimal> length = {}) {
    expect_values({.flow = kWedge,
                   .set = std::move(set),
                   .branch = second ? Branch::reversed : Branch::attached,
                   .length = std::move(length)},
                  {{"fpp0", shear}});
  };
  wedge({}, "0.46959998836101330451");
  wedge({{"b", 0.5}}, "0.92768003983665113922");
  wedge({{"b", 1}}, "1.23258765682028102017");
  wedge({{"b", 2}}, "1.68721816920686519935");
  wedge({{"b", -0.1}}, "0.31926975984254337012");
  wedge({{"b", -0.18}}, "0.12863622059606084622");
  wedge({{"b", -0.1988}}, "0.00521818788390932357");
  wedge({{"b", -0.02}}, "-0.06516858554290307248", true);
  wedge({{"b", -0.1}}, "-0.14054621297867156710", true);
  wedge({{"b", -0.19}}, "-0.07133590600343803100", true);
  wedge({}, "1.0429648435647054029418070698", false, 1);
  wedge({{"b", -1}, {"S", 1.415}}, "0.04720665123", false, 6);
  wedge({{"b", -1}, {"S", 1.415}}, "-0.04723145125", true, 6);
  wedge({{"b", -0.737}, {"S", 1.04}}, "0.05221988094", false, 6);
  wedge({{"b", -0.737}, {"S", 1.04}}, "-0.05189008785", true, 6);
  wedge({{"b", -1}, {"W", 2}}, "1.41421356237309504880");
  wedge({{"b", -1}, {"W", 2}}, "-1.41421356237309504880", true);
  wedge({{"b", 1}, {"W", -1.2}}, "0.93247335540491131380");
  wedge({{"b", 1}, {"W", -1.2}}, "0.23364973024090243984", true);
  wedge({{"b", 2}, {"S", -4}, {"W", 1}, {"e", 0}}, "-0.43261791397707340588");
  wedge({{"b", 1.5}, {"S", -10}, {"W", 1}, {"e", 0}}, "-0.14712742658157179291");
  wedge({{"b", 10}, {"S", -0.85}, {"W", 1}, {"e", 0}}, "-2.314863858948284");
  expect_values({.flow = "f''' + f f''/2 = 0; f(0) = 0; f'(0) = 1; f'(inf) = 0"},
                {{"fpp0", "-0.4437483133688610511198328438501"}});
  for (const auto& [prandtl, flux] : {std::pair(0.01, "0.0515885175"),
                                      {0.7, "0.2926802226"},
                                      {7.0, "0.6459219790"},
                                      {1000.0, "3.3870852957"}})
    expect_values({.flow = "falkner-skan", .set = {{"Pr", prandtl}}}, {{"Nu", flux}});
}

TEST(Engine, GivesTheKnownValuesOfOtherSystems) {
  expect_values({.flow = "compressible-plate"},
                {{"fpp0", "0.363064161106538439964317969679"},
                 {"T0", "1.67619366480509995712230741454"},
                 {"cf_sqrt_re", "0.631414069928751994410867273414"},
                 {"displacement", "3.27625990526887362014190829468"}});
  expect_values(
      {.flow = "compressible-plate", .set = {{"M", 4.5}, {"Te", 65.15}}},
      {{"fpp0", "0.353188287398358380372445353104"}, {"T0", "4.4247470032487799791869185791"}});
  expect_values(
      {.flow = "compressible-plate-isothermal",
       .set = {{"M", 6}, {"Te", 60}, {"Tw", 240}, {"Pr", 0.71}}},
      {{"fpp0", "0.338560535906607829672664498319"}, {"Tp0", "0.915531915781373212558294530192"}});
  expect_values(
      {.flow = "compressible-plate-isothermal-power-law",
       .set = {{"M", 5}, {"Te", 400}, {"Tw", 100}}},
      {{"fpp0", "0.229965598992467423650745770824"}, {"Tp0", "1.02034385112306257433272691766"}});
  expect_values({.flow = "natural-convection"}, {{"fpp0", "0.676019530195700206743174306511"},
                                                 {"Nu", "0.504634185831395736928534958595"}});
  expect_values(
      {.flow = "natural-convection", .set = {{"Pr", 0.01}}},
      {{"fpp0", "0.987754327253056872072062562027"}, {"Nu", "0.0805932608594185587424106625476"}});
  expect_values(
      {.flow = "natural-convection", .set = {{"Pr", 100}}},
      {{"fpp0", "0.251693005397524040701656314515"}, {"Nu", "2.19137434849197723328049426744"}});
  expect_values({.flow = "rotating-disk"}, {{"Fp0", "0.510232618867284884402737355913"},
                                            {"Gp0", "-0.615922014399353966346933669943"},
                                            {"Hinf", "-0.884474110209602423446339215935"}});
  expect_values({.flow = "stretching-sheet"}, {{"thetap0", "-0.453916157983383934551256138712"}});
  expect_values({.flow = "stretching-sheet-convective",
                 .set = {{"M", 1}, {"lambda", 0.5}, {"Pr", 7}, {"Ec", 0.2}}},
                {{"fpp0", "-0.776582882009489071173259877614"},
                 {"theta0", "0.397136077526638311609173775643"}});
  expect_values({.flow = "nanofluid"}, {{"Nu", "0.952376828065437607462356330556"},
                                        {"Sh", "2.1293937692650525825282504571"}});
  expect_values(
      {.flow = "nanofluid", .set = {{"Nb", 0.5}, {"Nt", 0.5}}},
      {{"Nu", "0.0179222134643087643723656786159"}, {"Sh", "2.57310544555154881186646822576"}});
  expect_values({.flow = "f''' + f f''/2 = 0; theta'' + 0.72 f theta'/2 = 0; f(0) = f'(0) = 0; "
                         "theta'(0) = -(1 - theta(0)); f'(inf) = 1; theta(inf) = 0"},
                {{"theta0", "0.771822204162521267150991409488"}});
}

TEST(Engine, MeetsClosedForms) {
  const std::vector<std::tuple<const char*, const char*, double>> cases{
      // Micropolar; Glauert's wall jet; Bickley's jet, by its momentum; Ekman's spiral.
      {"2 f''' + f f'' - f'^2 + g' = 0; 3/2 g'' + f g' - f' g - 2 g - f'' = 0; f(0) = 0; f'(0) = "
       "1; g(0) = -f''(0)/2; f'(inf) = g(inf) = 0",
       "fpp0", -std::sqrt(2.0 / 3)},
      {"f''' + f f'' + 2 f'^2 = 0; f(0) = f'(0) = 0; f(inf) = 1", "fpp0", 2.0 / 9},
      {"f''' + f f'' + f'^2 = 0; f(0) = f''(0) = 0; integral(f'^2) = 1", "fp0", std::cbrt(9.0 / 8)},
      {"u'' = -2 v; v'' = 2 (u - 1); u(0) = v(0) = 0; u(inf) = 1; v(inf) = 0", "vp0", 1},
      // Two continua, of which these decay fastest; conditions that join the two
      // ends.
      {"f''' + f f'' + f'^2 = 0; f(0) = 0; f'(0) = 1; f'(inf) = 0", "finf", std::sqrt(2.0)},
      {"g'' + 3 g' + 2 g = 0; g(0) = 1; g(inf) = 0", "gp0", -2},
      {"g'' = g - g(0)/2; g(0) + g(inf) = 3; g'(inf) = 0", "gp0", -1},
      // Walters' B liquid, whose equation is singular at the wall and is a condition there.
      {"R = f''' + f f'' - f'^2 - 0.2 (2 f' f''' - f''^2); R + 0.2 f f'''' = 0; f(0) = 0; f'(0) = "
       "1; f'(inf) = 0; R(0) = 0",
       "fpp0", -1 / std::sqrt(0.8)},
      // A well so deep that the gap's solution passes through a pole as it widens.
      {"g'' + (6 sech(eta)^2 - 1/4) g = 0; g(0) = 1; g(inf) = 0", "gp0", -2.5},
      // Layers a millionfold apart.
      {"a'' = 1e6 a; b'' = 1e-6 b + a; a(0) = b(0) = 1; a(inf) = b(inf) = 0", "bp0",
       -1e-3 - 1 / (1e3 + 1e-3)}};
  for (const auto& [text, name, value] : cases) {
    const Estimate found = find(solve({.flow = text}).named_constants(), name);
    EXPECT_NEAR(found.value, value, found.error + 2e-16 * std::abs(value)) << text;
    EXPECT_LT(found.error, 1e-13) << text;
  }
}

// The rates are 0.6 and 0.4, and the value is from the series in exp(-eta). So close a pair may
// leave the solution at the accuracy of its solve in double.
TEST(Engine, TellsApartCloseRatesOfDecay) {
  const Estimate slope =
      find(solve({.flow = "g'' + (1 - exp(-eta)) g' + 0.24 g = 0; g(0) = 1; g(inf) = 0"})
               .named_constants(),
           "gp0");
  EXPECT_NEAR(slope.value, -0.21067037181190254, slope.error + 3e-17);
  EXPECT_LT(slope.error, 1e-11);
}

TEST(Engine, ReachesAnAlgebraicTailWithAWiderEstimate) {
  const Estimate slope =
      find(solve({.flow = "g'' = 6 g^2; g(0) = 1; g(inf) = 0"}).named_constants(), "gp0");
  EXPECT_NEAR(slope.value, -2, std::min(slope.error, 1e-13));
  EXPECT_LT(slope.error, 1e-5);
}

TEST(Engine, StopsShortOfAnAlgebraicTailThatDisturbsNothingElse) {
  // The parabolic cylinder function, which falls as 1/eta^2.
  const Profile slow = solve({.flow = "g'' - eta g' - 2 g = 0; g(0) = 1; g(inf) = 0"});
  EXPECT_NEAR(slow["g"](4),
              1 - 4 * std::sqrt(std::numbers::pi / 2) * std::exp(8) * std::erfc(std::sqrt(8)),
              1e-14);

  const Flow sheet{.flow =
                       "A = 0.8; f''' + f f'' - f'^2 - A (f' + eta/2 f'') = 0;"
                       "f(0) = 0; f'(0) = 1; f'(inf) = 0"};
  const Profile profile = solve(sheet);
  // Sharidan, Mahmood and Pop (2006) print six decimals.
  EXPECT_NEAR(profile(0).fpp, -1.261042, 1e-6);
  EXPECT_GT(profile(profile.extent()).fp, 0);
  Flow cut = sheet;
  cut.length = 25;
  EXPECT_NEAR(profile(20).fp, solve(cut)(20).fp, 1e-15);
  EXPECT_THAT([&] { profile(1e4); },
              testing::ThrowsMessage<InvalidInput>(HasSubstr("like a power")));
  for (const auto& constant : profile.named_constants()) EXPECT_NE(constant.first, "finf");
  // The same thin layer at the far end, but no decay.
  EXPECT_THROW(solve({.flow = "g'' - eta g' = 0; g(0) = 1; g(inf) = 0"}), NotConverged);
}

TEST(Engine, TakesAViscoelasticFlowWithItsCustomaryFarCondition) {
  const Flow flow{.flow =
                      "k = 0.2; f'^2 - f f'' = f''' - k (2 f' f''' - f''^2 - f f'''');"
                      "f(0) = 0; f'(0) = 1; f'(inf) = 0; f''(inf) = 0"};
  for (const double k : {-0.3, 0.0, 0.01, 0.2, 0.7})
    EXPECT_NEAR(solve(flow.with("k", k))(0).fpp, -1 / std::sqrt(1 - k), 1e-15) << k;
}

TEST(Engine, FollowsAFlowThatHasNoFarCondition) {
  const Profile jet =
      solve({.flow = "(f'' - f'/eta)' + (f f'/eta)' = 0; f(0) = f'(0) = 0; f''(0) = 2"});
  EXPECT_NEAR(jet(40).f, 1600 / (1 + 1600 / 4.0), 1e-14);
}

TEST(Engine, SaysWhenItsSolutionMayNotBeTheOneMeant) {
  const auto remarks = [](const char* text) { return solve({.flow = text}).remarks(); };
  EXPECT_THAT(remarks("f''' + f f'' + f'^2 = 0; f(0) = f''(0) = f'(inf) = 0"),
              testing::ElementsAre(HasSubstr("Zero everywhere")));
  EXPECT_THAT(remarks("g'' + 5 g' + 4 g = 0; g(0) = 1; g(inf) = 0"),
              testing::ElementsAre(HasSubstr("continuum")));
  EXPECT_THAT(remarks("natural-convection"), testing::IsEmpty());
}

// The value is a half-line network's, whose own estimate is 2e-13.
TEST(Engine, PassesOverASingularRoot) {
  const Profile hot =
      solve({.flow = "compressible-plate-power-law",
             .set = {{"M", 9.5}, {"Pr", 0.6369}, {"gamma", 1.664}, {"omega", 0.5078}}});
  EXPECT_NEAR(hot["T"](0), 24.114014784657464, 1e-12);
}

TEST(Engine, NamesParametersThatSpoilTheEquations) {
  EXPECT_THAT(
      [] {
        solve({.flow = "nanofluid", .set = {{"Nb", 0}}});
      },
      testing::ThrowsMessage<NoSolution>(HasSubstr("divides by zero")));
  EXPECT_THAT([] { solve({.flow = "k = 0; k g''' + g'' = g; g(0) = 1; g'(0) = 0; g(inf) = 0"}); },
              testing::ThrowsMessage<NotConverged>(HasSubstr("derivative of g drops out")));
}

TEST(Engine, ClaimsNoMoreThanItFound) {
  const auto solving = [](const Flow& flow) { return [flow] { solve(flow); }; };
  const auto has_none = [](const char* why) {
    return testing::ThrowsMessage<NoSolution>(HasSubstr(why));
  };
  EXPECT_THAT(solving({.flow = kWedge, .set = {{"b", -0.3}}}), has_none("b = -0.1988377"));
  EXPECT_THAT(solving({.flow = kWedge, .set = {{"W", -0.4}}}), has_none("W = -0.3541079"));
  EXPECT_THAT(solving({.flow = kWedge, .set = {{"S", -1}}}), has_none("blow-off"));
  EXPECT_THAT(solving({.flow = "f''' + f f'' = 0.3 (1 - f'^2); f(0) = f'(0) = 0; f'(inf) = 1"}),
              testing::ThrowsMessage<NotConverged>(HasSubstr("fold, at f(0) = 0.2")));
  for (const char* text : {"g'' + g = 0; g(0) = 1; g(inf) = 0", "g'' = 0; g(0) = 1; g(inf) = 0",
                           "((1 + eta) g')' = 0; g(0) = 1; g(inf) = 0",
                           // Every solution of these decays, and none much faster than the rest.
                           "g'' + 2 g' + g = 0; g(0) = 1; g(inf) = 0",
                           "g'' + (1 - exp(-eta)) g' + g/4 = 0; g(0) = 1; g(inf) = 0",
                           "g'' + (1 - exp(-eta)) g' + 0.3 g = 0; g(0) = 1; g(inf) = 0"})
    EXPECT_THAT(solving({.flow = text}), testing::Throws<NotConverged>()) << text;
  const Flow decaying{
      .flow = "g'' = g; g(0) = 1; g(inf) = 0; nothing = g(0) + g'(0); endless = integral(1 + g)"};
  EXPECT_FALSE(solve(decaying).named_constants().back().second);
  EXPECT_THAT(find(precise_named_constants(decaying, 12), "nothing").value,
              testing::StartsWith("0e-"));
}

TEST(Engine, SolvesTheCatalogueInItsRangesWithinItsEstimates) {
  Dice dice(1);
  for (const CatalogueEntry& entry : catalogue()) {
    for (int trial = 0; trial < 6; ++trial) {
      Flow flow{.flow = entry.name};
      for (const System::Parameter& parameter : flow.flow.system()->parameters) {
        if (parameter.range)
          flow.set[parameter.name] = dice.decimal(parameter.range->first, parameter.range->second);
      }
      SCOPED_TRACE(flow.describe());
      const Profile fine = solve(flow);
      const Profile rough = solve(flow, {.tolerance = std::pow(10.0, -4 - dice.below(8))});
      for (const auto& [name, number] : rough.named_constants()) {
        const Estimate truth = find(fine.named_constants(), name);
        EXPECT_NEAR(number.value().value, truth.value, number->error + truth.error) << name;
      }
      if (trial > 0) continue;
      for (const auto& [name, digits] : precise_named_constants(flow, 22)) {
        const Estimate own = find(fine.named_constants(), name);
        EXPECT_NEAR(own.value, std::stod(digits.value().value),
                    own.error + 1.2e-16 * std::abs(own.value))
            << name;
      }
    }
  }
}

TEST(Engine, AgreesWithShootingOnValueAndBranch) {
  Dice dice(2);
  int compared = 0;
  for (int trial = 0; trial < 120; ++trial) {
    Flow flow{.beta = dice.decimal(-1, 2),
              .wall_velocity = dice.decimal(-0.5, 0.9),
              .suction = dice.decimal(-0.5, 3)};
    if (trial % 2 == 1) {
      // Just above the least suction, on either branch.
      flow.beta = dice.decimal(-1, -0.05);
      flow.wall_velocity = dice.decimal(-0.3, 0);
      if (dice.chance(0.5)) flow.length = dice.decimal(6, 8);
      const Sweep swept =
          sweep({.flow = flow, .over = {parse_axis("suction=-1,4")}, .tolerance = 1e-6});
      if (swept.folds.empty()) continue;
      // A finite length adds a fold in deeply reversed flow.
      const Fold& fold =
          *std::min_element(swept.folds.begin(), swept.folds.end(),
                            [](const Fold& a, const Fold& b) { return a.at[0] < b.at[0]; });
      flow.suction = rounded_text(fold.at[0] + std::pow(10.0, dice.between(-5, -1.5)), 8);
      SCOPED_TRACE(flow.describe());
      EXPECT_GT(wall_shear(flow).value, find(fold.constants, "fpp0").value);
      if (dice.chance(0.5)) flow.branch = Branch::reversed;
      EXPECT_EQ(wall_shear(flow).value < find(fold.constants, "fpp0").value,
                flow.branch == Branch::reversed);
    }
    SCOPED_TRACE(flow.describe());
    try {
      const Estimate shot = wall_shear(flow, {Method::shooting});
      const Estimate collocated = wall_shear(flow, {Method::collocation});
      EXPECT_NEAR(collocated.value, shot.value, collocated.error + shot.error);
      ++compared;
    } catch (const NoSolution&) {
      EXPECT_THROW(wall_shear(flow, {Method::collocation}), NoSolution);
    }
  }
  EXPECT_GT(compared, 90);
}

TEST(Family, GoesOnWhereShootingGivesUp) {
  EXPECT_NEAR(wall_shear({.beta = -0.737, .suction = 1.04, .length = 6}).value, 0.05221988094,
              1e-11);
  EXPECT_EQ(precise_wall_shear({.beta = 2, .suction = -4, .sakiadis = true}, 20).value,
            "-0.43261791397707340588");
  EXPECT_DOUBLE_EQ(wall_shear({.beta = -1, .branch = Branch::reversed, .wall_velocity = 2}).value,
                   -std::sqrt(2.0));
  // Under strong blowing the wall shear tends to b / (a |S|).
  EXPECT_NEAR(wall_shear({.m = 10000, .suction = -20}).value, 10000 / (5000.5 * 20), 1e-9);
}

TEST(Sweep, GoesRoundAFoldAndLabelsBothBranches) {
  const Sweep swept = sweep({.flow = {.flow = "shrinking-sheet"},
                             .over = {parse_axis("S=1.5:0.125:4")},
                             .all_branches = true});
  ASSERT_EQ(swept.folds.size(), 1U);
  EXPECT_NEAR(swept.folds[0].at[0], 2, 1e-11);
  ASSERT_EQ(swept.rows.size(), 21U + 17U);
  for (const SweepRow& row : swept.rows) {
    const double suction = row.at[0].value();
    ASSERT_EQ(row.status, suction < 2 ? Status::no_solution : Status::solved) << suction;
    if (suction < 2) continue;
    const Estimate shear = find(row.constants, "fpp0");
    EXPECT_NEAR(shear.value,
                (suction + (row.branch == 1 ? 1 : -1) * std::sqrt(suction * suction - 4)) / 2,
                shear.error + 5e-16)
        << suction;
  }
}

TEST(Sweep, FindsSolutionsThatResumeBeyondAFold) {
  const Sweep bent = sweep(
      {.flow = {.flow = "l = 0; u'' + l exp(u/(1 + 0.2 u)) = 0; u(0) = u(inf) = 0", .length = 1},
       .over = {parse_axis("l=1,5,10")}});
  ASSERT_EQ(bent.rows.size(), 3U);
  for (const SweepRow& row : bent.rows) EXPECT_EQ(row.status, Status::solved);
  const Sweep split = sweep(
      {.flow = {.flow =
                    "a = 0; f''' + f f'' + 1 - f'^2 = 0; f(0) = 0; f'(0) = a^2 - 1.3; f'(inf) = 1"},
       .over = {parse_axis("a=-1:0.5:1")}});
  ASSERT_EQ(split.rows.size(), 5U);
  for (const SweepRow& row : split.rows)
    EXPECT_EQ(row.status, row.at[0].value() == 0 ? Status::no_solution : Status::solved);
}

TEST(Sweep, LabelsAnSBendAsItsPointsAreLabelledAlone) {
  const Flow flow{.beta = -0.478, .length = 6};
  for (const bool all_branches : {false, true}) {
    int compared = 0;
    for (const SweepRow& row :
         sweep({.flow = flow, .over = {parse_axis("suction=-1:1:4")}, .all_branches = all_branches})
             .rows) {
      if (row.branch != 1 || row.at[0].value() < 1) continue;
      EXPECT_NEAR(find(row.constants, "fpp0").value,
                  wall_shear(flow.with("suction", row.at[0])).value, 1e-13);
      ++compared;
    }
    EXPECT_EQ(compared, 4);
  }
}

TEST(Sweep, FindsTheLimitsOfTheFamily) {
  const auto fold_of = [](const Flow& flow, const char* axis) {
    return sweep({flow, {parse_axis(axis)}}).folds.at(0).at[0];
  };
  EXPECT_NEAR(fold_of({}, "beta=-0.3,1"), -0.198837735046677546889, 1e-12);
  EXPECT_NEAR(fold_of({}, "wall-velocity=-1,0"), -0.354107878639462, 1e-12);
  EXPECT_NEAR(fold_of({.beta = 1}, "wall-velocity=-2,0"), -1.246575, 5e-6);
  const Sweep blown = sweep({.over = {parse_axis("suction=-1.24,-1.238,0")}});
  EXPECT_EQ(blown.rows.at(0).status, Status::no_solution);
  EXPECT_EQ(blown.rows.at(1).status, Status::solved);
}

TEST(Sweep, GivesWhatEachPointGivesAloneOnAnyThreads) {
  SweepOptions options{.over = {parse_axis("prandtl=0.1,7"), parse_axis("beta=-0.19:0.03:-0.05"),
                                parse_axis("length=12,20")},
                       .all_branches = true,
                       .threads = 1};
  const Sweep alone = sweep(options);
  options.threads = 3;
  const Sweep together = sweep(options);
  ASSERT_EQ(alone.rows.size(), 2U * 5 * 2 * 2);
  for (std::size_t i = 0; i < alone.rows.size(); ++i) {
    const SweepRow& row = alone.rows[i];
    const Flow flow{.beta = row.at[1],
                    .branch = row.branch == 1 ? Branch::attached : Branch::reversed,
                    .length = row.at[2],
                    .prandtl = row.at[0]};
    for (const auto& [name, number] : solve(flow).named_constants()) {
      const Estimate swept = find(row.constants, name);
      EXPECT_NEAR(swept.value, number.value().value, swept.error + number->error)
          << name << " of " << flow.describe();
      EXPECT_EQ(swept.value, find(together.rows[i].constants, name).value);
    }
  }
  EXPECT_THAT([] { sweep({.over = {parse_axis("betta=0,1")}}); }, Refuses("wall_velocity"));
  EXPECT_THAT([] { sweep({.over = {parse_axis("beta=0:1e-6:1")}}); }, Refuses("200,000"));
}

}  // namespace
}  // namespace blasius::reference
