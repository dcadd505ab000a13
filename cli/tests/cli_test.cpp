#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "blasius/report/process.hpp"
#include "support.hpp"

namespace blasius {
namespace {

using nlohmann::json;
using report::ProcessResult;
using testing::HasSubstr;
using testing::StartsWith;

class Program : public testing::Test {
 protected:
  /// A shell script in a scratch folder, with the program on its PATH.
  ProcessResult shell(const std::string& script) {
    const std::string bin = std::filesystem::path(BLASIUS_PROGRAM).parent_path().string();
    return report::run_process(
        {"sh", "-c", R"(cd "$1"; PATH="$2:$PATH"; )" + script, "sh", folder / "", bin}, "", 900);
  }
  std::string output(const std::string& script) {
    const ProcessResult result = shell(script);
    EXPECT_EQ(result.failure, "") << script << "\n" << result.errors;
    return result.output;
  }

  testing_support::Scratch folder;
};

TEST_F(Program, BadUsageGetsOneLineAndStatus2) {
  folder.write("empty.csv", "");
  folder.write("good.csv", "1,0.32978\n");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "--help"},
      {"frobnicate", "frobnicate"},
      {"train mutuk --neurons 0", "--neurons"},
      {"train mutuk --seed -1", "--seed"},
      {"train half-line --beta -0.3", "-0.19884"},
      {"train mutuk --save missing/model.json", "cannot write"},
      {"reference --eta -1", "negative"},
      {"reference --eta ''", "--eta"},
      {"reference --eta 0:1e-12:8", "50 million"},
      {"reference --length 1 --eta 0:1:2", "beyond"},
      {"reference --length 1 --eta 0:1:2 --digits 5", "beyond"},
      {"reference --format xml", "--format"},
      {"reference --U 1", "--nu"},
      {"constants --beta abc", "--beta"},
      {"constants --digits 5000", "1000"},
      {"constants --wall-velocity -0.4", "-0.3541"},
      {"constants --suction -1.3", "blow-off"},
      {"reproduce --out empty.csv/report", "cannot write"},
      {"reproduce --runs 0", "--runs"},
      {"eval empty.csv", "damaged"},
      {"check missing.csv", "missing.csv"},
      {"check empty.csv", "no rows"},
      {"check good.csv --tol 0", "--tol"},
      {"check good.csv --output good.csv", "overwritten"},
      {"check good.csv --plot a.gif", ".svg"},
      {"bench --solver x", "NAME=COMMAND"}};
  for (const auto& [arguments, cause] : cases) {
    SCOPED_TRACE(arguments);
    const ProcessResult result = shell("blasius " + arguments);
    EXPECT_EQ(result.failure, "exited with status 2");
    EXPECT_EQ(result.output, "");
    EXPECT_THAT(result.errors, HasSubstr(cause));
    EXPECT_EQ(std::count(result.errors.begin(), result.errors.end(), '\n'), 1);
  }
}

TEST_F(Program, NoOutputReplacesAnInputOrAnother) {
  output(
      "blasius reference --format csv -o g.csv; blasius train half-line --save n.json; cp g.csv "
      "g.svg.gp; ln -s g.csv link; mkdir b");
  const std::string before = output("cksum g.* n.json");
  for (const char* arguments :
       {"check - -o g.csv <g.csv", "check g.csv -o link", "check g.csv >>g.csv",
        "check g.svg.gp --plot g.svg", "check g.csv --plot a.svg -o a.svg.gp",
        "compare g.csv --with howarth --bibtex g.csv", "train half-line --save n.json -o ./n.json",
        "train half-line --save n.json >>n.json", "eval n.json -o n.json",
        "bench --baseline n.json -o n.json", "bench --out b -o b/bench.json",
        "reproduce --out b -o b/index.html"}) {
    const ProcessResult result = shell(std::string("blasius ") + arguments);
    EXPECT_EQ(result.failure, "exited with status 2") << arguments;
    EXPECT_THAT(result.errors, testing::ContainsRegex("overwritten|written twice")) << arguments;
  }
  EXPECT_EQ(output("cksum g.* n.json"), before);
  EXPECT_THAT(output("echo '@book{mine,}' >r.bib; blasius compare g.csv --with howarth --bibtex "
                     "r.bib -o t; cat r.bib"),
              testing::AllOf(StartsWith("@book{mine,}\n"), HasSubstr("@article{howarth")));
}

TEST_F(Program, AnInterruptLeavesTheOldFileAndNoOther) {
  for (const char* signal : {"INT", "TERM", "HUP"}) {
    EXPECT_EQ(output(fmt::format("echo old >t; timeout -s {} 0.5 blasius reference --eta 0:1e-4:99 "
                                 "--digits 900 -o t; ls -A; cat t",
                                 signal)),
              "t\nold\n");
  }
}

TEST_F(Program, PrintsTheReference) {
  const ProcessResult csv = shell("blasius reference --eta 0,1 --digits 6 --format csv");
  EXPECT_EQ(csv.output, "eta,f,fp,fpp\n0,0,0,0.332057\n1,0.165572,0.329780,0.323007\n");
  EXPECT_THAT(csv.errors, HasSubstr("f''' + 0.5 f f'' = 0"));
  EXPECT_THAT(output("blasius reference --prandtl 7 --format csv"),
              StartsWith("eta,f,fp,fpp,theta,thetap\n"));
  const json constants = json::parse(
      output("blasius constants --beta -0.1 --method shooting --digits 8 --format json"));
  EXPECT_EQ(constants["fpp0"], "0.31926976");
  EXPECT_TRUE(
      json::parse(output("blasius constants --wall-velocity 1 --format json"))["eta99"].is_null());
}

TEST_F(Program, ChecksItsOwnOutputInEveryFormThatItReads) {
  for (const char* format : {"csv", "text", "markdown"}) {
    output(fmt::format(
        "blasius reference --beta 1 --format {} | blasius check - --beta 1 --tol 1e-15", format));
  }
  output(
      "blasius reference --U 2 --nu 1e-5 --x 1 --y 0:0.001:0.02 --format csv | blasius check - --U "
      "2 --nu 1e-5 --x 1 --tol 1e-14");
  const ProcessResult failed = shell(
      "blasius reference --beta 0 --format csv | blasius check - --format json --plot out.png");
  EXPECT_EQ(failed.failure, "exited with status 1");
  EXPECT_EQ(json::parse(failed.output)["files"][0]["findings"][0]["kind"], "scaling");
  EXPECT_THAT(folder.read("out.png"), HasSubstr("PNG"));
}

TEST_F(Program, TakesATypedFlowEverywhere) {
  output(
      "blasius flows natural-convection >my.flow; blasius reference --flow my.flow --set Pr=7 "
      "--format csv -o r.csv");
  output("blasius check r.csv --flow my.flow --set Pr=7 --tol 1e-15");
  EXPECT_THAT(output("blasius compare r.csv --flow my.flow --set Pr=7 --quantity thetap"),
              HasSubstr("θ'(η)"));
  EXPECT_THAT(output("blasius bench --flow my.flow --set Pr=7 --repeats 1 --solver 'mine=cat r.csv "
                     "#' --ladder mine=1"),
              HasSubstr("collocation"));
  EXPECT_THAT(shell("blasius bench --baseline bench/bench.json --out other").errors,
              HasSubstr("another flow"));
  EXPECT_THAT(shell("blasius constants --flow my.flow -o my.flow").errors,
              HasSubstr("is an input"));
  EXPECT_EQ(shell("blasius constants --flow shrinking-sheet --set S=1").failure,
            "exited with status 2");
  EXPECT_EQ(shell("blasius constants --flow \"g'' = 0; g(0) = 1; g(inf) = 0\"").failure,
            "exited with status 1");

  const json swept = json::parse(output(
      "blasius sweep --over beta=-0.2:0.05:-0.05 --branches all --format json --plot s.svg"));
  EXPECT_EQ(swept["rows"][0]["status"], "no-solution");
  EXPECT_EQ(swept["rows"].back()["branch"], 2);
  EXPECT_NEAR(swept["folds"][0]["beta"], -0.198837735, 1e-9);
  EXPECT_THAT(folder.read("s.svg"), HasSubstr("branch 2"));
}

TEST_F(Program, ChecksAFieldAgainstItsBaselineAndWritesInlets) {
  const std::string check = "blasius check field.csv --U 2 --nu 1e-5 --stations 0.5 ";
  output(
      "echo x,y,u >field.csv; for x in 0.2 0.5 0.8; do blasius reference --U 2 --nu 1e-5 --x $x "
      "--y 0:1e-3:0.02 --format csv | sed 1d | cut -d, -f1,2 | sed s/^/$x,/ >>field.csv; done");
  output(check + "--format json -o old.json --report page.html --plot field.svg");
  EXPECT_EQ(json::parse(folder.read("old.json"))["files"][0]["stations"][0]["x"], 0.5);
  EXPECT_THAT(folder.read("page.html"), HasSubstr("The result passes"));
  EXPECT_EQ(shell(check + "--baseline old.json --edge 1e-4").failure, "exited with status 1");
  EXPECT_EQ(shell(check + "--baseline old.json --format json -o old.json").failure,
            "exited with status 2");
  EXPECT_EQ(shell(check + "--report field.csv").failure, "exited with status 2");

  const std::string inlet = "blasius reference --U 2 --nu 1e-5 --x 0.2 --y 0,1 --format ";
  EXPECT_THAT(output(inlet + "su2"), StartsWith("NMARK= 1"));
  output(inlet + "boundary-data -o data/inlet; echo mine >data/inlet/0/U");
  EXPECT_THAT(shell(inlet + "boundary-data -o data/inlet").errors, HasSubstr("edited"));
}

TEST_F(Program, TrainsSavesAndEvaluates) {
  const json run =
      json::parse(output("blasius train half-line --save net.json --format json"))["runs"][0];
  EXPECT_EQ(run["converged"], true);
  EXPECT_LE(run["max_error"], 2e-14);
  output("blasius eval net.json --eta 0:0.1:30 --format csv | blasius check - --tol 2e-14");
  EXPECT_THAT(output("blasius train ahmad-bilal --runs 1"),
              HasSubstr("not the boundary-layer profile"));
  EXPECT_EQ(shell("blasius train mutuk --as-printed --runs 2 --save bad.json").failure,
            "exited with status 1");
  EXPECT_FALSE(std::filesystem::exists(folder / "bad.json"));
}

TEST_F(Program, StreamsAMillionRowsInConstantMemory) {
  // The peak is read while the last rows wait in the pipe.
  const auto peak_kilobytes = [&](int rows) {
    return std::stol(
        output(fmt::format("export ASAN_OPTIONS=quarantine_size_mb=0; sh -c 'echo $$ >pid; exec "
                           "blasius reference --eta 1:1:{} --format csv' | "
                           "{{ head -n {} >/dev/null; awk '/VmHWM/ {{print $2}}' /proc/$(cat "
                           "pid)/status; cat >/dev/null; }}",
                           rows + 30'000, rows)));
  };
  EXPECT_LT(peak_kilobytes(1'000'000), peak_kilobytes(10'000) + 2000);
}

TEST_F(Program, AnInterruptedRunLeavesTheEarlierReport) {
  output(
      "mkdir report; echo mine >report/notes.txt; blasius reproduce --runs 1 --seed 4 || test $? = "
      "1");
  const std::string before = output("cd report; find . -type f | sort | xargs cksum");
  EXPECT_THAT(before, HasSubstr("index.html"));
  EXPECT_NE(shell("timeout -s INT 1 blasius reproduce --runs 5000").failure, "");
  EXPECT_EQ(output("cd report; find . -type f | sort | xargs cksum"), before);
  EXPECT_EQ(folder.read("report/notes.txt"), "mine\n");
}

}  // namespace
}  // namespace blasius
