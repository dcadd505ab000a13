#include <numbers>

#include "blasius/report/process.hpp"
#include "plate_fields.hpp"

namespace blasius::validation {
namespace {

using enum Quantity;
using testing_support::Refuses;
using Point = std::array<double, 3>;

/// simpleFoam's solution on 912 cells, with U = 1 and nu = 1e-5.
constexpr const char* kOpenFoam = BLASIUS_TEST_DIR "/openfoam-coarse.vtu";

FileResult checked(const std::string& path, const CheckOptions& options = in_air()) {
  return Checker(options)(std::vector<std::filesystem::path>{path}).files.at(0);
}

struct Shape {
  bool in_cells = true;
  int layers = 2;  ///< Of nodes, along z.
  std::function<Point(Point)> turn = [](Point point) { return point; };
  Point shift{};
  FluidAt fluid_at = blasius_at;
  std::string velocity = "U";
};

/// A structured grid in the legacy format.
std::string legacy(const Shape& shape) {
  const Axes axes(24, 24);
  std::string points;
  std::string values;
  for (int k = 0; k < shape.layers; ++k) {
    points += axes.each([&](double x, double y) {
      const Point point = shape.turn({x, y, 0.1 * k});
      return fmt::format("{} {} {}\n", point[0] + shape.shift[0], point[1] + shape.shift[1],
                         point[2] + shape.shift[2]);
    });
    if (shape.in_cells && k > 0 && k + 1 == shape.layers) break;
    values += (shape.in_cells ? axes.centres() : axes).each([&](double x, double y) {
      const Fluid fluid = shape.fluid_at(x, y);
      return fmt::format("{}\n", fmt::join(shape.turn({fluid.u, fluid.v, 0}), " "));
    });
  }
  const auto count = [](const std::string& text) {
    return std::count(text.begin(), text.end(), '\n');
  };
  return fmt::format(
      "# vtk DataFile Version 3.0\nplate\nASCII\nDATASET STRUCTURED_GRID\nDIMENSIONS {} {} "
      "{}\nPOINTS {} double\n{}{}_DATA {}\nVECTORS {} double\n{}",
      axes.x.size(), axes.y.size(), shape.layers, count(points), points,
      shape.in_cells ? "CELL" : "POINT", count(values), shape.velocity, values);
}

/// An OpenFOAM case in ASCII, or one processor's part of one, whose boundary is one patch.
void write_case(const std::filesystem::path& folder, const Axes& axes,
                const std::map<std::string, FluidAt>& times) {
  const auto write = [&](const std::string& name, const char* kind, const std::string& body) {
    create_directories((folder / name).parent_path());
    write_file(folder / name,
               fmt::format("FoamFile {{ version 2.0; format ascii; class {}; object {}; }}\n{}",
                           kind, (folder / name).filename().string(), body));
  };
  const auto list = [](const std::string& lines) {
    return fmt::format("{}\n(\n{})\n", std::count(lines.begin(), lines.end(), '\n'), lines);
  };
  const int width = static_cast<int>(axes.x.size());
  const int height = static_cast<int>(axes.y.size());
  std::array<std::string, 2> faces;  // Inner, and on the boundary.
  std::array<std::string, 2> owners;
  std::string neighbours;
  for (int cell = 0; cell < (width - 1) * (height - 1); ++cell) {
    const int i = cell % (width - 1);
    const int j = cell / (width - 1);
    const auto add = [&](std::array<int, 4> corners, std::optional<int> neighbour) {
      for (int& corner : corners)
        corner = j * width + i + corner % 2 + corner / 2 % 2 * width + corner / 4 * width * height;
      faces.at(neighbour ? 0 : 1) += fmt::format("4({})\n", fmt::join(corners, " "));
      owners.at(neighbour ? 0 : 1) += fmt::format("{}\n", cell);
      if (neighbour) neighbours += fmt::format("{}\n", *neighbour);
    };
    add({1, 3, 7, 5}, i + 2 < width ? std::optional(cell + 1) : std::nullopt);
    add({2, 6, 7, 3}, j + 2 < height ? std::optional(cell + width - 1) : std::nullopt);
    if (i == 0) add({0, 4, 6, 2}, {});
    if (j == 0) add({0, 1, 5, 4}, {});
    add({0, 2, 3, 1}, {});
    add({4, 5, 7, 6}, {});
  }
  const auto side = [&](double z) {
    return axes.each([&](double x, double y) { return fmt::format("({} {} {})\n", x, y, z); });
  };
  write("constant/polyMesh/points", "vectorField", list(side(0) + side(0.1)));
  write("constant/polyMesh/faces", "faceList", list(faces[0] + faces[1]));
  write("constant/polyMesh/owner", "labelList", list(owners[0] + owners[1]));
  write("constant/polyMesh/neighbour", "labelList", list(neighbours));
  write("constant/polyMesh/boundary", "polyBoundaryMesh",
        list(fmt::format("all {{ type patch; nFaces {}; startFace {}; }}\n",
                         std::count(owners[1].begin(), owners[1].end(), '\n'),
                         std::count(neighbours.begin(), neighbours.end(), '\n'))));
  for (const auto& time : times) {
    const std::string values = axes.centres().each([&](double x, double y) {
      return fmt::format("({} {} 0)\n", time.second(x, y).u, time.second(x, y).v);
    });
    write(time.first + "/U", "volVectorField",
          fmt::format("dimensions [0 1 -1 0 0 0 0];\ninternalField nonuniform List<vector> "
                      "{};\nboundaryField {{ all {{ type zeroGradient; }} }}\n",
                      list(values)));
  }
}

Fluid uniform(double /*x*/, double /*y*/) { return {}; }

// The values are from a separate computation on the cells' centres.
TEST(Mesh, MeasuresARealRun) {
  const FileResult file = checked(kOpenFoam, {.velocity = 1, .viscosity = 1e-5});
  const FieldStation& station = station_at(file, 0.5);
  EXPECT_NEAR(station.values.at(cf) / 0.66129, 1, 1e-4);
  EXPECT_NEAR(station.own_edge.value().values.at(cf) / 0.6685, 1, 1e-3);
  EXPECT_NEAR(station.values.at(displacement) / 1.706, 1, 5e-3);
  EXPECT_NEAR(station.values.at(momentum) / 0.653, 1, 5e-3);
  EXPECT_NEAR(station.edge_velocity.value(), 1.007, 5e-4);
  EXPECT_NEAR(station.max_error.at(fp), 8.5e-3, 1e-4);
  EXPECT_EQ(file.field.value().edge, 0);
  EXPECT_FALSE(file.passed);
}

TEST(Mesh, FindsTheWallHoweverItLies) {
  const testing_support::Scratch folder;
  const double angle = 25 * std::numbers::pi / 180;
  const std::vector<std::tuple<Shape, const char*, double>> shapes{
      {{}, "y = 0", 0},
      {{.in_cells = false, .layers = 1}, "y = 0", 0},
      {{.in_cells = false, .shift = {-3, 2, 1}}, "y = 2", -3},
      {{.layers = 1, .shift = {0.7, 0, 0}}, "y = 0", 0.7},
      {{.turn =
            [](Point p) {
              return Point{p[0], -p[1], p[2]};
            }},
       "y = 0",
       0},
      {{.turn =
            [](Point p) {
              return Point{p[0], p[2], p[1]};
            }},
       "z = 0",
       0},
      {{.turn =
            [](Point p) {
              return Point{p[1], -p[0], p[2]};
            }},
       "x = 0, with x for the file's -y",
       0},
      {{.turn =
            [&](Point p) {
              return Point{p[0] * std::cos(angle) - p[1] * std::sin(angle),
                           p[0] * std::sin(angle) + p[1] * std::cos(angle), p[2]};
            }},
       "25°",
       0},
      // A wake behind the plate.
      {{.fluid_at =
            [](double x, double y) {
              return x < 0.8 ? blasius_at(x, y) : Fluid{std::max(blasius_at(x, y).u, 1.0)};
            }},
       "y = 0",
       0}};
  for (const auto& [shape, wall, edge] : shapes) {
    const FileResult file = checked(folder.write("plate.vtk", legacy(shape)), in_air({}, 1e-7));
    EXPECT_TRUE(file.passed) << testing::PrintToString(file);
    EXPECT_THAT(file.field.value().wall, testing::StartsWith(wall));
    EXPECT_NEAR(file.field.value().edge, edge, 1e-12);
  }
}

TEST(Mesh, ReadsTheLatestTimeOfACaseWholeGzippedOrDecomposed) {
  const testing_support::Scratch folder;
  const Axes axes(24, 24);
  const std::map<std::string, FluidAt> times{
      {"0", uniform}, {"90", hurried(0.05)}, {"100", blasius_at}};
  write_case(folder / "whole", axes, times);
  EXPECT_THAT(checked(folder / "whole", in_air({}, 1e-5)),
              testing::Field(&FileResult::passed, true));
  EXPECT_FALSE(checked(folder / "whole", in_air({.time = 90})).passed);
  EXPECT_EQ(report::run_process({"gzip", "-r", folder / "whole"}, "", 60).failure, "");
  EXPECT_TRUE(checked(folder.write("whole/case.foam", "")).passed);

  write_case(folder / "split", axes, {{"0", uniform}});
  EXPECT_THAT([&] { checked(folder / "split"); }, Refuses("has not been run"));
  for (const int part : {0, 1}) {
    Axes half = axes;
    half.x.assign(axes.x.begin() + 15L * part, axes.x.begin() + 15L * part + 16);
    write_case(folder / fmt::format("split/processor{}", part), half, times);
  }
  const FileResult split = checked(folder / "split");
  EXPECT_TRUE(split.passed && split.field.value().cells == 720) << testing::PrintToString(split);
  std::filesystem::remove_all(folder / "split/processor1/100");
  EXPECT_THAT([&] { checked(folder / "split"); }, Refuses("processor1 has no time 100"));
}

TEST(Mesh, ReadsALineOrAWallAsATable) {
  const testing_support::Scratch folder;
  const auto line = [&](const char* name, auto point_at, auto value_at) {
    const char* const grid = "0.1:0.1:1";
    return folder.write(
        "line.vtk",
        lines("# vtk DataFile Version 3.0\nline\nASCII\nDATASET POLYDATA\nPOINTS 10 double\n", grid,
              point_at) +
            lines(fmt::format("POINT_DATA 10\nVECTORS {} double\n", name), grid, value_at));
  };
  const FileResult across = checked(line(
      "U", [](double t) { return fmt::format("0.5 {} 0", t / 100); },
      [](double t) {
        return fmt::format("{} {} 0", blasius_at(0.5, t / 100).u, blasius_at(0.5, t / 100).v);
      }));
  EXPECT_TRUE(across.passed && across.scores.contains(v)) << testing::PrintToString(across);
  const FileResult along = checked(line(
      "Skin_Friction_Coefficient", [](double x) { return fmt::format("{} 0 0", x); },
      [](double x) {
        return fmt::format("{} 0 0", 0.66411 / std::sqrt(kSpeed * x / kViscosity));
      }));
  EXPECT_TRUE(along.passed && along.scores.contains(cf)) << testing::PrintToString(along);
}

TEST(Mesh, NamesWhatIsWrongWithAFile) {
  const testing_support::Scratch folder;
  const auto checking = [&](const Shape& shape) {
    return [&folder, shape] { checked(folder.write("bad.vtk", legacy(shape))); };
  };
  EXPECT_THAT(checking({.fluid_at = uniform}), Refuses("no wall"));
  EXPECT_THAT(checking({.velocity = "UMean2"}), Refuses("no velocity"));
  CheckOptions named = in_air();
  named.columns = "u=UMean2";
  EXPECT_TRUE(checked(folder / "bad.vtk", named).passed);
  named.flow.prandtl = 0.72;
  EXPECT_THAT([&] { checked(folder / "bad.vtk", named); }, Refuses("--columns T=NAME"));
  EXPECT_THAT(checking({.layers = 5}), Refuses("--plane z=0.2"));
  EXPECT_TRUE(checked(folder / "bad.vtk", in_air({.plane = "z=0.2"})).passed);
  EXPECT_THAT([&] { checked(folder / "bad.vtk", in_air({.plane = "z=7"})); },
              Refuses("misses the mesh"));
  EXPECT_THAT([&] { checked(kOpenFoam, {}); }, Refuses("--U and --nu"));
  EXPECT_THAT([&] { checked(folder / ""); }, Refuses("no OpenFOAM case"));
  EXPECT_THAT(
      checked(folder.write("wild.vtk", legacy({.fluid_at =
                                                   [](double x, double y) {
                                                     return Fluid{1e4 * std::sin(1e3 * (x + y))};
                                                   }}))),
      Explains(Cause::diverged, "diverged"));

  testing_support::Dice dice(4);
  for (const auto& [name, whole] :
       {std::pair("cut.vtu", read_file(kOpenFoam, 1U << 20U)), {"cut.vtk", legacy({})}}) {
    for (int trial = 0; trial < 6; ++trial) {
      const std::string path = folder.write(
          name, whole.substr(
                    0, static_cast<std::size_t>(dice.below(static_cast<int>(whole.size()) - 20))));
      EXPECT_THAT([&] { checked(path); }, Refuses("truncated"));
    }
  }
}

}  // namespace
}  // namespace blasius::validation
