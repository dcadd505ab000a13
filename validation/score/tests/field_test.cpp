#include <nlohmann/json.hpp>

#include "blasius/validation/inlet.hpp"
#include "latex.hpp"
#include "numpy_files.hpp"
#include "plate_fields.hpp"

namespace blasius::validation {
namespace {

using enum Quantity;
using testing::HasSubstr;
using testing::Not;
using testing_support::Dice;
using testing_support::npy;
using testing_support::npz;
using testing_support::Refuses;
using Trend = GridConvergence::Trend;

const FieldOptions kOwnEdge{.against = Against::own_edge};

FileResult checked(const std::string& text, const CheckOptions& options = in_air()) {
  const CheckResult result = check_text(text, options);
  EXPECT_EQ(result.files.size(), 1);
  return result.files.at(0);
}

CheckOptions heated(CheckOptions options) {
  options.flow.prandtl = 0.72;
  options.wall_temperature = 320;
  options.edge_temperature = 300;
  return options;
}

/// Blasius's layer, with an error that is largest inside it.
FluidAt spoilt(double error) {
  return [error](double x, double y) {
    Fluid fluid = blasius_at(x, y);
    fluid.u += 4 * error * fluid.u * (1 - fluid.u / kSpeed);
    return fluid;
  };
}

// The ratios are 3/2 and 4/3.
TEST(GridStudy, MeetsCeliksExampleInAnyOrder) {
  const GridConvergence result = grid_convergence({1.5, 2, 1}, {5.972, 5.863, 6.063});
  EXPECT_NEAR(result.order.value(), 1.53, 5e-3);
  EXPECT_NEAR(result.extrapolated.value(), 6.1685, 5e-5);
  EXPECT_NEAR(result.gci.value(), 0.022, 5e-4);
}

TEST(GridStudy, RecoversAnyPowerLawAndNamesWhatIsNone) {
  Dice dice(1);
  for (int trial = 0; trial < 200; ++trial) {
    const double order = dice.between(0.3, 5);
    const double size = dice.between(-1, 1);
    std::array<double, 3> spacings{0.1, 0.1 * dice.between(1.1, 3)};
    spacings[2] = spacings[1] * dice.between(1.1, 3);
    std::array<double, 3> values = spacings;
    for (double& value : values) value = 2 + size * std::pow(value, order);
    const GridConvergence result = grid_convergence(spacings, values);
    EXPECT_NEAR(result.order.value(), order, 1e-6);
    EXPECT_NEAR(result.extrapolated.value(), 2, 1e-9);
  }
  for (const auto& [values, trend] : {std::pair(std::array{1.0, 1.1, 0.9}, Trend::oscillating),
                                      {{1.0, 1.2, 1.3}, Trend::diverging},
                                      {{1.0, 1.0, 1.0}, Trend::settled}}) {
    const GridConvergence result = grid_convergence({1, 2, 4}, values);
    EXPECT_EQ(result.trend, trend);
    EXPECT_FALSE(result.order || result.extrapolated || result.gci);
  }
  EXPECT_THAT([] { grid_convergence({1, 1, 2}, {1, 2, 3}); }, Refuses("different"));
}

TEST(Field, FindsTheWallAndTheEdgeAndPassesTheExactLayer) {
  const FileResult file =
      checked(table_of({40, 40}, blasius_at, 2, -0.5), heated(in_air({}, 1e-8)));
  EXPECT_TRUE(file.passed) << testing::PrintToString(file);
  EXPECT_EQ(file.field.value().edge, 2);
  EXPECT_EQ(file.field.value().wall, "y = -0.5");
  const FieldStation& station = station_at(file, 2.5);
  EXPECT_NEAR(station.values.at(cf), 0.66411467, 1e-8);
  EXPECT_NEAR(station.values.at(displacement), 1.72078766, 1e-8);
  EXPECT_NEAR(station.values.at(nusselt), -plate()(thetap, 0), 1e-8);
  EXPECT_NEAR(station.edge_velocity.value(), kSpeed, 1e-9);
  EXPECT_EQ(file.scores.size(), 7);
}

TEST(Field, SplitsTheErrorBetweenTheDomainAndTheSolver) {
  const std::string squeezed = table_of({40, 40}, hurried(0.05));
  EXPECT_THAT(checked(squeezed), Explains(Cause::domain, "--against own-edge"));
  const FileResult own = checked(squeezed, heated(in_air(kOwnEdge, 3e-4)));
  EXPECT_TRUE(own.passed) << testing::PrintToString(own);
  EXPECT_THAT(own.field.value().source, HasSubstr("wall pressure"));
  EXPECT_NEAR(station_at(own, 0.5).own_edge.value().edge_velocity, 1.025 * kSpeed, 1e-5);

  CheckOptions without_pressure = in_air(kOwnEdge, 3e-4);
  without_pressure.columns = "x=x,y=y,u=u";
  EXPECT_TRUE(checked(squeezed, without_pressure).passed);
  for (const FieldOptions& against : {FieldOptions(), kOwnEdge})
    EXPECT_THAT(checked(table_of({40, 40}, spoilt(0.004)), in_air(against)),
                Explains(Cause::solver, "Fix the solver"));
}

TEST(Field, FailsOneWrongPointAnywhereBetweenItsStations) {
  Dice dice(2);
  const Axes axes(30, 30);
  for (int trial = 0; trial < 12; ++trial) {
    const double at = *std::lower_bound(axes.x.begin(), axes.x.end(), dice.between(0.2, 0.75));
    const double height = axes.y[static_cast<std::size_t>(dice.below(trial % 3 == 1 ? 12 : 31))];
    const FileResult file = checked(table_of(axes,
                                             [&](double x, double y) {
                                               Fluid fluid = blasius_at(x, y);
                                               (trial % 3 == 0   ? fluid.u
                                                : trial % 3 == 1 ? fluid.v
                                                                 : fluid.theta) +=
                                                   x == at && y == height ? 0.01 : 0;
                                               return fluid;
                                             }),
                                    heated(in_air()));
    EXPECT_FALSE(file.passed) << trial;
  }
}

TEST(Field, ScoresAllOfATableThatHasNoEnds) {
  Dice dice(3);
  const auto scattered = [&](const FluidAt& fluid_at) {
    std::string text = "x y u\n";
    for (int i = 0; i < 3000; ++i) {
      const double x = dice.between(0.1, 1);
      const double y = dice.between(0, 0.03);
      text += fmt::format("{} {} {}\n", x, y, fluid_at(x, y).u);
    }
    return text;
  };
  const FileResult exact = checked(scattered(blasius_at), in_air({}, 1e-8));
  EXPECT_TRUE(exact.passed && exact.rows == 3000) << testing::PrintToString(exact);
  EXPECT_FALSE(checked(scattered([](double x, double y) {
                 return spoilt(x > 0.97 ? 0.01 : 0)(x, y);
               })).passed);
  // The slope is 4% too steep at the wall, and 3% where u is a quarter of U.
  EXPECT_THAT(station_at(checked(scattered(spoilt(0.01))), 0.5).values.at(cf) / 0.66411,
              testing::AllOf(testing::Gt(1.03), testing::Lt(1.04)));
}

TEST(Field, NamesDivergenceTurbulenceAndAMissedLayer) {
  const auto with = [](auto change, const Axes& axes = {40, 40}, const FieldOptions& field = {}) {
    return checked(
        table_of(axes, [&](double x, double y) { return change(blasius_at(x, y), x, y); }),
        in_air(field));
  };
  for (const double wild : {40.0, std::nan("")})
    EXPECT_THAT(with([&](Fluid fluid, double x, double y) {
                  return x < -0.1 && y > 0.05 ? Fluid{wild} : fluid;
                }),
                Explains(Cause::diverged, "diverged"));
  // Behind the last station.
  const auto turbulent = [](Fluid fluid, double x, double y) {
    return x < 0.9 ? fluid : Fluid{kSpeed * std::min({3000 * y, std::pow(y / 0.04, 1.0 / 7), 1.0})};
  };
  EXPECT_THAT(with(turbulent, {80, 40}),
              Explains(Cause::transition, "turbulent from about x = 0.9"));
  EXPECT_THAT(with(turbulent, {80, 40}, kOwnEdge), Explains(Cause::transition, "turbulent"));
  Axes coarse(40, 4);
  coarse.y = {0, 0.03, 0.06, 0.1};
  EXPECT_THAT(with([](Fluid fluid, double, double) { return fluid; }, coarse),
              Explains(Cause::coverage, "miss the layer"));
}

TEST(Field, TakesNoFaultForAnEndOfThePlate) {
  const auto with = [](double from, double to, double speed, const FieldOptions& field = {}) {
    return checked(table_of({40, 40},
                            [&](double x, double y) {
                              return x > from && x < to ? Fluid{speed} : blasius_at(x, y);
                            }),
                   in_air(field));
  };
  EXPECT_THAT(with(0.4, 2, kSpeed), Explains(Cause::boundary, "--end 0.3"));
  EXPECT_TRUE(with(0.4, 2, kSpeed, {.end = 0.4}).passed);
  EXPECT_FALSE(with(0, 0.45, kSpeed, {.edge = 0}).passed);
  EXPECT_THAT(with(0.08, 0.15, 0), Explains(Cause::outlier, "outside the stations"));
  EXPECT_THAT(checked(table_of({40, 40},
                               [](double x, double y) {
                                 return x > 0.9 && y < 2e-4 ? Fluid{-y} : blasius_at(x, y);
                               })),
              Explains(Cause::boundary, "separated"));
}

TEST(Field, PassesTheExactLayerOnAwkwardPoints) {
  Axes singular(40, 40);
  singular.x.insert(singular.x.begin() + 11, 1e-8);
  EXPECT_TRUE(checked(table_of(singular, blasius_at)).passed);
  const auto slips_at_edge = [](double x, double y) { return x == 0 ? Fluid() : blasius_at(x, y); };
  EXPECT_EQ(checked(table_of({40, 40}, slips_at_edge, -3.3)).field.value().edge, -3.3);

  Axes lower = Axes(40, 40).centres();
  Axes upper = Axes(20, 40).centres();
  lower.y.resize(12);
  upper.y.erase(upper.y.begin(), upper.y.begin() + 12);
  const std::string above = table_of(upper, blasius_at);
  const FileResult blocks =
      checked(table_of(lower, blasius_at) + above.substr(above.find('\n') + 1));
  EXPECT_TRUE(blocks.passed) << testing::PrintToString(blocks);
}

TEST(Field, StudiesOneDirectionOfRefinementButNotSeveralDomains) {
  CheckResult result{{}};
  for (const int rows : {20, 40, 80})
    result.files.push_back(checked(table_of({24, rows}, spoilt(4.0 / (rows * rows)))));
  EXPECT_NEAR(result.grid_study().rows.at(0).convergence.order.value(), 2, 0.1);
  result.files[1].field.value().height *= 2;
  EXPECT_THAT(result.grid_study().obstacle, HasSubstr("different domains"));
}

TEST(Field, PointsAtAWrongOption) {
  const std::string exact = table_of({40, 40}, blasius_at);
  CheckOptions options = in_air();
  options.viscosity = 3e-5;
  EXPECT_THAT(checked(exact, options), Explains(Cause::scaling, "--nu 2e-05"));
  options.viscosity = 2e-6;
  EXPECT_THAT(checked(exact, options), Explains(Cause::scaling, "--nu 2e-05"));
  options = heated(in_air());
  options.flow.prandtl = 1;
  EXPECT_THAT(checked(exact, options), Explains(Cause::temperature, "--prandtl"));
  const Truth wedge = reference::solve({.m = 0.2});
  const auto on_wedge = [&](double x, double y) {
    const double edge = kSpeed * std::pow(x, 0.2);
    return x <= 0 ? Fluid() : Fluid{edge * wedge(fp, y * std::sqrt(edge / (kViscosity * x)))};
  };
  options = in_air();
  options.columns = "x=x,y=y,u=u";
  EXPECT_THAT(checked(table_of({40, 40}, on_wedge), options), Explains(Cause::wedge, "--m 0.2"));
  options = in_air();
  options.velocity = 4;
  EXPECT_THAT(checked(exact, options), Explains(Cause::edge_velocity, "--U 3"));
  EXPECT_THAT(checked(table_of({40, 40}, blasius_at, 0.5), in_air({.edge = 0.35})),
              Explains(Cause::origin, "--edge 0.5"));
  EXPECT_THAT([&] { checked(exact, in_air({.stations = {1.5}})); }, Refuses("x = 1.5"));
  EXPECT_THAT([&] { checked("eta,fp\n1,0.32978\n", in_air(kOwnEdge)); },
              Refuses("are for a field"));
}

TEST(Field, TakesAWedgeAndTheCompressiblePlate) {
  for (const Flow& flow :
       {Flow{.m = 0.3}, Flow{.flow = "compressible-plate-isothermal", .set = {{"M", 3}}}}) {
    const Truth truth = reference::solve(flow);
    Axes axes(16, 30);
    axes.x.erase(axes.x.begin(), axes.x.begin() + 6);
    const auto text = [&](double warming) {
      return "x,y,u,T\n" + axes.each([&](double x, double y) {
        const double edge = kSpeed * std::pow(x / 0.5, truth.wedge_exponent());
        const double at = truth.eta_at_height(y * std::sqrt(edge / (kViscosity * x)));
        return fmt::format("{},{},{},{}\n", x, y, edge * truth(fp, at),
                           flow.flow ? warming * 288.15 * truth(own_quantity("T"), at) : 0);
      });
    };
    CheckOptions options = in_air({}, 1e-6);
    options.flow = flow;
    if (flow.m) options.x = {0.5};
    const FileResult file = checked(text(1), options);
    EXPECT_TRUE(file.passed) << testing::PrintToString(file);
    EXPECT_NEAR(station_at(file, 0.5).values.at(displacement), truth.on_plate(displacement), 1e-6);
    EXPECT_EQ(station_at(file, 0.5).own_edge.has_value(), flow.m.has_value());
    EXPECT_EQ(file.scores.contains(own_quantity("heat_flux")), !flow.m);
    EXPECT_EQ(checked(text(1.001), options).passed, flow.m.has_value());
  }
}

TEST(Field, IsTheSameInEveryShapeOfTable) {
  const Axes axes(24, 20);
  const FluidAt fluid_at = spoilt(0.01);
  const auto shear = [](const std::string& bytes) {
    return station_at(checked(bytes), 0.5).values.at(cf);
  };
  const auto row = [&](double x, double y) {
    return fmt::format("{} {} {}\n", x, y, fluid_at(x, y).u);
  };
  const double at_nodes = shear(table_of(axes, fluid_at));
  EXPECT_NEAR(at_nodes, 1.04 * 0.66411, 2e-3);

  std::string blocks = "VARIABLES = x, y, u\n";
  for (const auto& [first, last] : {std::pair(0, 7), {6, 31}}) {
    Axes block = axes;
    block.x.assign(axes.x.begin() + first, axes.x.begin() + last);
    blocks += fmt::format("ZONE I={}, J=21\n{}", last - first, block.each(row));
  }
  EXPECT_EQ(shear(blocks), at_nodes);
  EXPECT_EQ(shear("x y Density Momentum_x\n" + axes.each([&](double x, double y) {
              return fmt::format("{} {} 2 {}\n", x, y, 2 * fluid_at(x, y).u);
            })),
            at_nodes);
  std::vector<double> speeds;
  std::ignore =
      axes.each([&](double x, double y) { return speeds.push_back(fluid_at(x, y).u), ""; });
  EXPECT_EQ(shear(npz({{"x", npy("False", "(31,)", axes.x)},
                       {"y", npy("False", "(21,)", axes.y)},
                       {"u", npy("False", "(21, 31)", speeds)}})),
            at_nodes);

  const std::string values = axes.each([](double x, double) { return fmt::format("{}\n", x); }) +
                             axes.each([](double, double y) { return fmt::format("{}\n", y); }) +
                             axes.centres().each([&](double x, double y) {
                               return fmt::format("{}\n", fluid_at(x, y).u);
                             });
  std::string corners;
  for (int node = 1; node < 31 * 20; ++node)
    corners +=
        node % 31 == 0 ? "" : fmt::format("{} {} {} {}\n", node, node + 1, node + 32, node + 31);
  const double at_centres = shear(table_of(axes.centres(), fluid_at));
  for (const bool is_ordered : {true, false}) {
    EXPECT_NEAR(
        shear(fmt::format(
            "VARIABLES = x, y, u\nZONE {}, DATAPACKING=BLOCK, VARLOCATION=([3]=CELLCENTERED)\n{}{}",
            is_ordered ? "I=31, J=21" : "N=651, E=600, ZONETYPE=FEQUADRILATERAL", values,
            is_ordered ? "" : corners)),
        at_centres, 1e-12);
  }
}

CheckResult three_grids() {
  std::vector<Samples> grids;
  for (const int size : {40, 24, 60})
    grids.push_back(parse_results(table_of({size, size}, spoilt(8.0 / (size * size))),
                                  fmt::format("<b>{}_%", size), in_air().reading())
                        .at(0));
  return Checker(in_air())(std::move(grids));
}

TEST(Field, StudiesThreeGridsAndReportsThem) {
  CheckResult result = three_grids();
  const Json json = Json::parse(render(result, report::Format::json));
  const Json& row = json["grid_study"][0];
  EXPECT_EQ(row["quantity"], "cf_sqrt_re");
  EXPECT_NEAR(row["order"].get<double>(), 2, 0.1);
  EXPECT_NEAR(row["extrapolated"].get<double>(), 0.66411, 3e-4);
  EXPECT_EQ(json["files"][0]["edge"], 0);
  EXPECT_GT(json["files"][0]["stations"][0]["own_edge"]["max_error"]["fp"], 4e-3);

  const std::string page = render_report(result);
  EXPECT_THAT(page, testing::AllOf(HasSubstr("converges at order"), HasSubstr("&lt;b&gt;60"),
                                   Not(HasSubstr("<b>")), Not(HasSubstr("src=\"http"))));
  EXPECT_THAT(render_junit(result), HasSubstr("converges at order"));
  if (report::has_pdflatex()) report::expect_typeset(render(result, report::Format::latex));
  result.files[0] = result.files[2];
  EXPECT_THAT(result.grid_study().obstacle, HasSubstr("not a refinement"));
}

TEST(Baseline, FailsARunThatGotWorse) {
  const testing_support::Scratch folder;
  CheckOptions options = in_air({}, 0.1);
  options.baseline = folder.write(
      "old.json",
      render(check_text(table_of({24, 20}, spoilt(0.002)), options), report::Format::json));
  EXPECT_TRUE(checked(table_of({24, 20}, spoilt(0.002)), options).passed);
  EXPECT_TRUE(checked(table_of({24, 20}, spoilt(0.001)), options).passed);
  EXPECT_THAT(checked(table_of({24, 20}, spoilt(0.003)), options),
              Explains(Cause::regression, "worse"));
  const std::string exact = table_of({24, 20}, blasius_at);
  options.columns = "x=x,y=y,u=u";
  EXPECT_THAT(checked(exact, options), Explains(Cause::regression, "no longer scored"));
  options.field = kOwnEdge;
  EXPECT_THAT([&] { checked(exact, options); }, Refuses("another --against"));
  options.field = {.stations = {0.5}};
  EXPECT_THAT([&] { checked(exact, options); }, Refuses("other stations"));
  options.baseline = folder.write("other.json", "[1]");
  EXPECT_THAT([&] { checked(exact, options); }, Refuses("this is not"));
}

TEST(Inlet, HoldsTheProfileInBothFormats) {
  const ReferenceRequest request{.flow = {.prandtl = 0.72},
                                 .station = Station{kSpeed, kViscosity, 0.4}};
  const InletOptions options{.edge = 1, .wall_temperature = 320, .edge_temperature = 300};
  const Grid heights("0,0.002");
  const Fluid fluid = blasius_at(0.4, 0.002);
  std::istringstream su2(su2_inlet(request, heights, options));
  std::string line;
  for (int skipped = 0; skipped < 6; ++skipped) std::getline(su2, line);
  EXPECT_EQ(line, "1.4 0 320 0 1 0");
  const double speed = std::hypot(fluid.u, fluid.v);
  EXPECT_THAT(
      std::vector(std::istream_iterator<double>(su2), {}),
      testing::Pointwise(testing::DoubleNear(1e-12), {1.4, 0.002, 300 + 20 * fluid.theta, speed,
                                                      fluid.u / speed, fluid.v / speed}));

  const report::Files files = boundary_data(request, heights, options);
  EXPECT_EQ(files.at("points"),
            "4\n(\n(1.4 0 -0.002)\n(1.4 0.002 -0.002)\n(1.4 0 0.002)\n(1.4 0.002 0.002)\n)\n");
  EXPECT_THAT(files.at("0/U"),
              HasSubstr(fmt::format("(0 0 0)\n({}", fmt::format("{}", fluid.u).substr(0, 12))));
  EXPECT_THAT(files.at("0/T"), testing::StartsWith("4\n(\n320\n"));
  EXPECT_THAT([&] { boundary_data(request, heights); }, Refuses("--wall_temperature"));
  EXPECT_THAT([&] { su2_inlet(request, heights, {.marker = "a\nb"}); }, Refuses("--marker"));
}

}  // namespace
}  // namespace blasius::validation
