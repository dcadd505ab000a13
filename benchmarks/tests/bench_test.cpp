#include "blasius/benchmarks/bench.hpp"

#include <cmath>

#include "support.hpp"

namespace blasius::benchmarks {
namespace {

using namespace testing_support;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Point measured(const std::string& command, const std::string& value = "0.33", double timeout = 60) {
  Solver solver = command_solver("mine", command, timeout);
  solver.ladder = {value};
  return measure({solver}, 2).points.front();
}

TEST(Bench, EveryBuiltInSolverGainsAlongItsLadder) {
  for (Solver solver : built_in_solvers()) {
    solver.ladder = {solver.ladder[1], solver.ladder.back()};
    const std::vector<Point> points = measure({solver}, 3).points;
    EXPECT_LT(points[1].error, points[0].error) << solver.name;
    EXPECT_LT(points[1].error, 1e-4) << solver.name;
    EXPECT_GT(points[1].evaluations, 0) << solver.name;
  }
}

TEST(Bench, ACommandGetsItsValueAndMayReportItsOwnTime) {
  const Point own = measured("printf '# seconds: 0.25\\n# evaluations: 12\\n0 0\\n1 %s\\n'");
  EXPECT_NEAR(own.error, 0.33 - 0.3297800312, 1e-10);
  EXPECT_EQ(own.seconds, 0.25);
  EXPECT_EQ(own.evaluations, 12);
  EXPECT_FALSE(own.includes_startup);
  EXPECT_EQ(measured("echo '# seconds: 0.25D+02'; echo 1").seconds, 25);
  EXPECT_EQ(measured("echo '# seconds: 0m5.2s'; echo 1").failed, 2);
  EXPECT_TRUE(measured("echo 1 {}; echo 0 0").includes_startup);
  EXPECT_EQ(measured("echo 1", "$(echo 0.33)").failed, 2);
}

TEST(Bench, TheValueReplacesBracesWithinAnyQuotes) {
  for (const char* command :
       {"echo '1 {}'", "echo \"1 {}\"", "echo \"$(echo '1 {}')\"", "f() { echo \\1 {}; }; f"})
    EXPECT_NEAR(measured(command).error, 0.33 - 0.3297800312, 1e-10) << command;
  EXPECT_EQ(measured("echo '1 {}'", "'$(echo 0.33)'").failed, 2);
}

TEST(Bench, ATimeOutACrashOrGarbageIsAFailedPoint) {
  EXPECT_THAT(measured("sleep 100; echo", "1", 0.1).failure, HasSubstr("timed out"));
  EXPECT_THAT(measured("echo 1 0.33; kill -SEGV $$; echo").failure, HasSubstr("signal"));
  EXPECT_THAT(measured("echo broken >&2; exit 3; echo").failure, HasSubstr("status 3: broken"));
  EXPECT_THAT(measured("echo garbage").failure, HasSubstr("no rows"));
  EXPECT_THAT(measured("echo 1", "nan").failure, HasSubstr("NaN"));
  const Point missed_layer = measured("echo 0", "0");
  EXPECT_EQ(missed_layer.failed, 2);
  EXPECT_TRUE(std::isnan(missed_layer.error));
}

// Every later release must read this file, so it is never regenerated.
TEST(Baseline, FlagsWhatIsBeyondTheNoise) {
  const Measurements before = load_baseline(BLASIUS_TEST_DIR "/baseline-v1.json");
  const auto regressions = [&](auto change) {
    Measurements now = before;
    change(now, now.points.at(0));
    return compare_with_baseline(now, before).regressions;
  };
  const auto slow = [](double factor) {
    return [factor](Measurements&, Point& point) {
      point.lower_quartile = point.seconds = factor * point.upper_quartile;
    };
  };
  EXPECT_THAT(regressions(slow(1.3)), IsEmpty());
  EXPECT_THAT(regressions(slow(3)), ElementsAre(HasSubstr("time rose")));
  EXPECT_THAT(regressions([](Measurements&, Point& point) { point.error *= 10; }),
              ElementsAre(HasSubstr("error rose")));
  EXPECT_THAT(regressions([](Measurements&, Point& point) { point.failed = 1; }),
              ElementsAre(HasSubstr("runs fail")));
  EXPECT_THAT(regressions([](Measurements& now, Point&) { now.points.clear(); }),
              ElementsAre(HasSubstr("nothing")));
  EXPECT_THAT(regressions([&](Measurements& now, Point& point) {
                slow(3)(now, point);
                now.machine = R"({"processor": "another"})";
              }),
              IsEmpty());
}

TEST(Baseline, GatesAWholeRun) {
  const Scratch folder;
  BenchOptions options{.out = folder / "old",
                       .commands = {"mine=echo '# seconds: 1'; echo 1 0.32978 #"},
                       .only = {"mine"},
                       .repeats = 1};
  EXPECT_THAT(bench(options).regressions, IsEmpty());
  options.baseline = folder / "old/bench.json";
  EXPECT_THAT([&] { bench(options); }, Refuses("its own baseline"));
  options.out = folder / "new";
  EXPECT_THAT(bench(options).regressions, IsEmpty());
  options.commands = {"mine=echo '# seconds: 1'; echo 1 0.33 #"};
  EXPECT_THAT(bench(options).regressions, testing::Contains(HasSubstr("error rose")));
  EXPECT_THAT(folder.read("new/bench.svg"), HasSubstr("mine"));
  EXPECT_THAT([&] { load_baseline(folder.write("bad.json", "{")); }, Refuses("damaged"));
  options.baseline.reset();
  options.commands = {"mine=false"};
  EXPECT_THAT(bench(options).regressions, ElementsAre("Every run of mine failed."));
}

TEST(Baseline, JudgesEveryRunAndItsRange) {
  const auto run = [](int repeats, int spoilt, const std::string& command) {
    const Solver good = command_solver(
        "mine", "echo '# seconds: 1'; printf 'eta f fp\\n0 0 0\\n2 .65 .63\\n6 4.28 1\\n' #", 60);
    const Solver bad = command_solver("mine", "echo '# seconds: 1'; " + command + " #", 0.2);
    Solver mixed = good;
    mixed.ladder = {"1"};
    mixed.run = [=](const std::string& value, int repeat) {
      return (repeat >= repeats - spoilt ? bad : good).run(value, repeat);
    };
    return measure({mixed}, repeats);
  };
  const Scratch folder;
  const Measurements recorded =
      load_baseline(folder.write("bench.json", to_json_text(run(7, 0, ""))));
  Measurements released = recorded;
  released.points[0].worst_error.reset();
  released.points[0].coverage.reset();
  for (const Measurements& before : {recorded, released}) {
    const auto regressions = [&](const Measurements& now) {
      return compare_with_baseline(now, before).regressions;
    };
    EXPECT_THAT(regressions(run(3, 0, "")), IsEmpty());
    EXPECT_THAT(regressions(run(7, 4, "sleep 9")), ElementsAre(HasSubstr("4 of 7 runs fail")));
    EXPECT_THAT(regressions(run(10, 6, "exit 1")), ElementsAre(HasSubstr("6 of 10 runs fail")));
    EXPECT_THAT(regressions(run(7, 3, "printf '0 0 0\\n2 .65 .7\\n6 4.28 1\\n'")),
                ElementsAre(HasSubstr("worst run")));
    EXPECT_THAT(regressions(run(7, 1, "printf '0 0 0\\n2 .65 .63\\n'")),
                ElementsAre(HasSubstr("from 0 to 2")));
  }
  EXPECT_THAT(
      compare_with_baseline(run(2, 1, "printf '0 0\\n2 .63\\n6 1\\n'"), recorded).regressions,
      ElementsAre(HasSubstr("no longer gives f")));
}

}  // namespace
}  // namespace blasius::benchmarks
