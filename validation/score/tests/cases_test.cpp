// Files in the shapes that users have, and what each must be told.

#include "blasius/validation/gtest.hpp"
#include "blasius/validation/listings.hpp"
#include "checking.hpp"

namespace blasius::validation {
namespace {

using namespace testing_support;
using enum Quantity;
using fmt::format;
using testing::ElementsAre;

constexpr double kFriction = 0.66411467243039;
constexpr double kDisplacement = 1.7207876575205;
constexpr double kEdge = 4.9099895132953;
const CheckOptions kAir{.velocity = 10, .viscosity = 1e-5};
const CheckOptions kStation{.velocity = 10, .viscosity = 1e-5, .x = {1}};

double true_fp(double at) { return plate()(fp, at); }
FileResult checked(const std::string& text, const CheckOptions& options = {}) {
  return check_text(text, options).files.at(0);
}
auto checking(const std::string& text, const CheckOptions& options = {}) {
  return [=] { check_text(text, options); };
}

TEST(Columns, AReferenceIsNeverTheResult) {
  for (const char* header : {"eta,f' (exact),PINN\n", "eta,fp_true,fp_net\n", "# eta,dfRef,df_dx\n",
                             "eta,u_Blasius,u\n"}) {
    const auto with_error = [&](double error) {
      return lines(header, "0:0.5:8", [&](double at) {
        return format("{},{},{}", at, true_fp(at), true_fp(at) + error);
      });
    };
    EXPECT_TRUE(check_text(with_error(0)).passed()) << header;
    EXPECT_NEAR(checked(with_error(0.05)).scores.at(fp).max_error, 0.05, 1e-12) << header;
  }
  EXPECT_THAT(checking("eta,f_exact\n1,0.16557\n"), Refuses("hold a reference"));
}

TEST(Columns, NoLabelHidesAResult) {
  for (const std::string name :
       {"f' (finite difference)", "Finite Difference", "f' (residual network)", "f' (std PINN)",
        "f' (loss 1e-5)", "u/U (ref. mesh)", "fp_blasius_rk4", "pinn_run_1", "result_epoch_100",
        "RK4 step 0.1", "case 1", "y_pred", "fp.1"}) {
    const std::string text = lines("eta,f,fp," + name + "\n", "0:0.5:8", [](double at) {
      return format("{},{},{},{}", at, plate()(f, at), true_fp(at), 1.1 * true_fp(at));
    });
    bool passed = false;
    try {
      passed = check_text(text).passed();
    } catch (const InvalidInput& error) {
      EXPECT_THAT(error.what(), testing::HasSubstr("cannot tell")) << name;
    }
    EXPECT_FALSE(passed) << name;
  }
}

TEST(Columns, TablesSideBySideKeepTheirOwnCoordinates) {
  for (const char* header :
       {"eta,fp,eta.1,fp.1\n", "eta,fp,eta_2,fp_2\n", "eta,fp,eta,f' (finite difference)\n"}) {
    const auto with_slip = [&](double slip) {
      return check_text(lines(header, "0:0.5:8", [&](double at) {
        return format("{},{},{},{}", at, true_fp(at), slip * at / 2, true_fp(at / 2));
      }));
    };
    EXPECT_TRUE(with_slip(1).passed()) << header;
    EXPECT_FALSE(with_slip(2).passed()) << header;
  }
  EXPECT_TRUE(checked(",,\n,eta,fp\n,1,0.32978\n").passed);
  EXPECT_THAT(checking("% Nodes: 3\n% eta fp\n1 0.32978\n"), Refuses("cut short"));
}

TEST(Columns, AnUnclearOneStopsOnlyAPass) {
  const auto beside = [](double error, Quantity second) {
    return lines("eta,fp,out\n", "0:0.5:8", [&](double at) {
      return format("{},{},{}", at, true_fp(at) + error, plate()(second, at));
    });
  };
  EXPECT_THAT(checking(beside(0, fpp)), Refuses("as with --columns eta=1,fp=2,fpp=3"));
  EXPECT_THAT(checking(beside(0, fppp)), Refuses("leave it out with --columns eta=1,fp=2"));
  EXPECT_TRUE(checked(beside(0, fppp), {.columns = "eta=1,fp=2"}).passed);
  EXPECT_FALSE(checked(beside(0.1, fpp)).passed);
}

TEST(Columns, EachExampleIsRightForItsFile) {
  const std::vector<std::tuple<std::string, CheckOptions, std::string>> cases{
      {lines("", "1e4:1e4:2e5",
             [](double re) { return format("{} {}", re, kFriction / std::sqrt(re)); }),
       {},
       "re_x=1,cf=2"},
      {lines("", "0:1:8", [](double at) { return format("{} {}", at, plate()(f, at)); }),
       {},
       "eta=1,f=2"},
      {lines("", "0:0.25:9",
             [](double at) { return format("{};{}", 10 * true_fp(at), at / 1000); }),
       kStation, "y=2,u=1"},
      {lines("", "0:0.5:8",
             [](double at) { return format("{} 0.7 {}", at / 1000, 10 * true_fp(at)); }),
       kStation, "y=1,u=3"},
      {lines("b,a\n", "0:0.5:8", [](double at) { return format("{},{}", plate()(fpp, at), at); }),
       {},
       "eta=2,fpp=1"},
      {lines(",0,1\n", "0:1:16",
             [](double row) { return format("{},{},{}", row, row / 2, true_fp(row / 2)); }),
       {},
       "eta=2,fp=3"}};
  for (auto [text, options, columns] : cases) {
    EXPECT_THAT(checking(text, options), Refuses("--columns " + columns));
    options.columns = columns;
    EXPECT_TRUE(checked(text, options).passed) << columns;
  }
  const auto without_eta = [](double at) {
    return format("{} {} {}", plate()(f, at), true_fp(at), plate()(fpp, at));
  };
  EXPECT_THAT(checking(lines("", "0.2:0.2:8", without_eta)), Refuses("η is missing"));
  EXPECT_THAT(checking(lines("f fp fpp\n", "0.2:0.2:8", without_eta)), Refuses("η is missing"));
}

TEST(Scales, HeightsMayBeInThicknesses) {
  for (const auto& pair : {std::pair("y/δ99", kEdge),
                           {"y/delta", kEdge},
                           {"y/δ*", kDisplacement},
                           {"y/theta", kFriction}}) {
    const auto row = [&](double at) { return format("{},{}", at / pair.second, true_fp(at)); };
    EXPECT_LT(checked(lines(std::string(pair.first) + ",u/Ue\n", "0:0.5:8", row)).worst_error(),
              1e-12)
        << pair.first;
  }
}

TEST(Scales, ATemperatureNeedsItsWallAndEdgeValues) {
  const std::string text = lines("y,u,T [K]\n", "0:0.5:8", [](double at) {
    return format("{},{},{}", at / 1000, 10 * true_fp(at), 300 + 50 * plate()(theta, at));
  });
  CheckOptions options = kStation;
  options.flow.prandtl = 0.72;
  EXPECT_THAT(checking(text, options), Refuses("--wall_temperature"));
  options.wall_temperature = 350;
  options.edge_temperature = 300;
  EXPECT_LT(checked(text, options).scores.at(theta).max_error, 1e-13);
}

TEST(Scales, WallShearIsInPascalsUnlessItIsOpenFoams) {
  const auto wall = [](const char* header, double factor) {
    return lines(header, "0.1:0.1:1", [=](double at) {
      return format("{},{}", at, factor * 50 * kFriction / std::sqrt(1e6 * at));
    });
  };
  EXPECT_LT(checked(wall("Points:0,wallShearStress:0\n", -1), kAir).scores.at(cf).max_error, 1e-12);
  CheckOptions options = kAir;
  EXPECT_THAT(checking(wall("x-coordinate,x-wall-shear\n", 1.2), options), Refuses("--rho"));
  options.density = 1.2;
  EXPECT_LT(checked(wall("X (m),Wall Shear Stress: Magnitude (Pa)\n", 1.2), options)
                .scores.at(cf)
                .max_error,
            1e-12);
}

TEST(Scales, TheEdgeVelocityVariesAlongAWedge) {
  // Hiemenz flow, U = 3 x: f''(0) = 1.2325877, and the displacement thickness is constant.
  const std::string text = lines("x,cf,delta_star\n", "0.5:0.5:3", [](double at) {
    return format("{},{},{}", at, 2 * 1.2325877 / std::sqrt(3e4 * at * at),
                  0.6479005 * std::sqrt(1e-4 / 3));
  });
  EXPECT_LT(
      checked(text, {.flow = {.m = 1}, .velocity = 6, .viscosity = 1e-4, .x = {2}}).worst_error(),
      1e-7);
}

TEST(Scales, EachResultMayHaveItsOwnStation) {
  std::string text = "(labels \"Position\" \"X Velocity\")\n";
  for (const double root : {1, 2})
    text += lines("((xy/key/label \"a\")\n", "0:0.5:8",
                  [=](double at) { return format("{}\t{}", root * at / 1000, 10 * true_fp(at)); }) +
            ")\n";
  CheckOptions options = kStation;
  EXPECT_THAT(check_text(text, options).files.at(1),
              Explains(Cause::origin, "as 4 from the leading edge"));
  options.x = {1, 4};
  EXPECT_TRUE(check_text(text, options).passed());
  options.x = {1, 4, 9};
  EXPECT_THAT(checking(text, options), Refuses("3 values"));
}

std::string listed(const ReferenceRequest& request, const char* grid) {
  return render(profile_table(request, Grid(grid)), report::Format::csv);
}

TEST(TypedFlows, AreScoredByTheirOwnNames) {
  const Flow disk{.flow = "rotating-disk"};
  const std::string table = listed({disk}, "0:0.25:8");
  const std::string rows = table.substr(table.find('\n'));
  for (const std::string header :
       {"eta,F,Fp,G,Gp,H", "# eta F F' G G' H", "x,F_pred,dF,G (PINN),dG/deta,H", ""}) {
    const FileResult result = checked(header + rows, {disk, 1e-14});
    EXPECT_TRUE(result.passed) << header;
    EXPECT_EQ(result.scores.size(), 5U) << header;
  }
  EXPECT_FALSE(checked("eta,G,Gp,F,Fp,H" + rows, {disk}).passed);
  EXPECT_THAT(checking("eta,F,Fp,G,Gp,g" + rows, {disk}), Refuses("H=6"));
  EXPECT_THAT(checked(listed({disk}, "30:1:40"), {disk}), Explains(Cause::coverage, "inside"));
  EXPECT_THAT((Columns{.eta = {1}, .named = {{"G", {reference::solve(disk)["G"](1)}}}}),
              MatchesReference(1e-14, disk));
  EXPECT_THAT((Columns{.eta = {1}, .named = {{"phi", {0.5}}}}),
              testing::Not(MatchesReference(1, disk)));
}

TEST(TypedFlows, AreNamedWhenAFileMatchesThem) {
  const std::string text = listed({{.flow = "natural-convection", .set = {{"Pr", 7}}}}, "0:0.25:8");
  EXPECT_THAT(checked(text, {.flow = {.prandtl = 7}}),
              Explains(Cause::flow, "--flow natural-convection --set Pr=7"));
  EXPECT_THAT(checked(text, {.flow = {.flow = "natural-convection"}}),
              Explains(Cause::parameter, "Pr=7 "));
}

TEST(TypedFlows, GiveACompressibleInletThatConservesMassAndPasses) {
  for (const char* name : {"compressible-plate", "compressible-wedge-isothermal"}) {
    const Flow gas{.flow = name};
    const double m = Truth(reference::solve(gas)).wedge_exponent();
    // y, u, v, T and rho.
    const auto at = [&](double along, double height) {
      return profile_table({.flow = gas, .station = Station{std::pow(along, m), 1, along}},
                           Grid(shortest_text(height)))
          .rows[0];
    };
    const auto flux = [&](double along, double height, std::size_t column) {
      return at(along, height)[column].number * at(along, height)[4].number;
    };
    const double h = 1e-5;
    const double outflow = (flux(1 + h, 2, 1) - flux(1 - h, 2, 1)) / (2 * h);
    EXPECT_GT(std::abs(outflow), 0.05);
    EXPECT_NEAR(outflow + (flux(1, 2 + h, 2) - flux(1, 2 - h, 2)) / (2 * h), 0, 1e-8);

    const std::string inlet =
        listed({.flow = gas, .station = Station{680, 1.5e-5, 0.1}, .density = 1.2}, "0:2e-5:6e-4");
    const FileResult result = checked(inlet, {.flow = gas,
                                              .tolerance = 1e-12,
                                              .velocity = 680,
                                              .viscosity = 1.5e-5,
                                              .density = 1.2,
                                              .x = {0.1}});
    EXPECT_TRUE(result.passed);
    EXPECT_EQ(result.scores.size(), 4U);
  }
}

TEST(Constants, AHeatFluxBelowADoubleIsNotZero) {
  const report::Table table = constants_table({{.beta = 1, .suction = -20, .prandtl = 100}});
  EXPECT_THAT(table.rows.back()[1].text, testing::ContainsRegex("^-[1-9].*e-[0-9]{5}$"));
}

TEST(Findings, AlongAPlate) {
  const auto friction = [](double re) {
    return format("{},{}", re, re < 5e5 ? kFriction / std::sqrt(re) : 0.0592 * std::pow(re, -0.2));
  };
  EXPECT_THAT(causes(checked(lines("Re_x,Cf\n", "1e5:1e5:2e6", friction))),
              ElementsAre(Cause::transition));
  const auto shifted = [](double at) {
    return format("{},{}", at, kFriction / std::sqrt(1e6 * (at - 0.05)));
  };
  EXPECT_THAT(checked(lines("x,Cf\n", "0.1:0.1:1", shifted), kAir),
              Explains(Cause::origin, "x = 0.05 "));
}

TEST(Findings, NameOnlyWhatTheRowsCanTell) {
  const auto of_flow = [](const Flow& flow, const char* grid) {
    return lines("eta,fp\n", grid, [truth = reference::solve(flow)](double at) {
      return format("{},{}", at, truth(at).fp);
    });
  };
  EXPECT_THAT(causes(checked(of_flow({.length = 10}, "0:0.4:10"), {.tolerance = 1e-10})),
              ElementsAre(Cause::truncation));
  EXPECT_THAT(checked(of_flow({.length = 4}, "0:0.2:3")),
              Explains(Cause::ambiguous, "edge velocity"));
  EXPECT_THAT(causes(checked(of_flow({.beta = 0}, "0:0.2:10"))), ElementsAre(Cause::scaling));
  EXPECT_THAT(checked(of_flow({.beta = 1, .sakiadis = true}, "0:0.25:8")),
              Explains(Cause::flow, "--sakiadis true --beta 1 "));
  EXPECT_THAT(causes(checked("eta,fp\n1.5,0.73\n4.6,0.95\n7.7,0.985\n11,1\n14,1\n17,1\n")),
              ElementsAre(Cause::resolution));

  const std::string divided =
      lines("y,u\n", "0:0.5:8", [](double at) { return format("{},{}", at / 1000, true_fp(at)); });
  EXPECT_THAT(checked(divided, {.velocity = 100, .viscosity = 1e-4, .x = {1}}),
              Explains(Cause::normalised, "y=1,fp=2"));
  const std::string rounded =
      lines("eta,fp\n", "0:1/7:8", [](double at) { return format("{:.3f},{}", at, true_fp(at)); });
  EXPECT_THAT(checked(rounded, {.tolerance = 1e-6}), Explains(Cause::rounding, "η is printed"));
}

TEST(Findings, OfTheTemperature) {
  const auto heat = [](double offset, double sign) {
    return lines("eta,theta\n", "0:0.5:8", [=](double at) {
      return format("{},{}", at, offset + sign * plate()(theta, at));
    });
  };
  EXPECT_THAT(checked(heat(0, 1), {.flow = {.prandtl = 7}}), Explains(Cause::prandtl, "0.72 "));
  EXPECT_THAT(checked(heat(1, -1), {.flow = {.prandtl = 0.72}}),
              Explains(Cause::temperature, "--wall_temperature 0"));
  EXPECT_TRUE(checked(heat(1, -1),
                      {.flow = {.prandtl = 0.72}, .wall_temperature = 0, .edge_temperature = 1})
                  .passed);

  // With viscosity proportional to T and Pr = 1, T = 4 - 3 f' exactly, and y is its integral.
  const auto gas = [](double at) {
    return format("{},{},{}", (4 * at - 3 * plate()(f, at)) / 1000, 10 * true_fp(at),
                  4 - 3 * true_fp(at));
  };
  EXPECT_THAT(checked(lines("y,u,T\n", "0:0.25:8", gas), kStation),
              Explains(Cause::temperature, "compressible"));
}

TEST(Findings, NoiseGivesTheWallShearAnUncertainty) {
  Dice dice(5);
  for (int trial = 0; trial < 10; ++trial) {
    const FileResult result = checked(lines("", "0.05:0.1:7", [&](double at) {
      return format("{},{}", at, true_fp(at) + dice.between(-5e-3, 5e-3));
    }));
    EXPECT_THAT(causes(result), ElementsAre(Cause::noise));
    for (const Comparison& item : result.derived) {
      if (item.kind != Comparison::Kind::wall_shear) continue;
      EXPECT_LT(std::abs(item.value - item.reference), 4 * item.uncertainty);
    }
  }
}

}  // namespace
}  // namespace blasius::validation
