#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>

#include "blasius/validation/reading.hpp"
#include "numpy_files.hpp"

namespace blasius::validation {
namespace {

using namespace testing_support;
using enum Quantity;
using testing::ElementsAre;

Samples parse(const std::string& text, const ReadOptions& options = {}, const char* name = "file") {
  std::vector<Samples> all = parse_results(text, name, options);
  EXPECT_EQ(all.size(), 1U) << text;
  return std::move(all.front());
}

std::vector<std::string> names_of(const std::vector<Samples>& results) {
  std::vector<std::string> names;
  names.reserve(results.size());
  for (const Samples& samples : results) names.push_back(samples.name);
  return names;
}

std::vector<std::string> headings(const Samples& samples, Standing standing) {
  std::vector<std::string> found;
  for (const Origin& origin : samples.account().columns(standing)) found.push_back(origin.heading);
  return found;
}

auto parsing(const std::string& text, const ReadOptions& options = {}) {
  return [=] { parse(text, options); };
}

/// One of the many ways in which the same table gets saved.
std::string resaved(const std::vector<std::array<double, 3>>& rows, Dice& dice) {
  const auto pick = [&](std::initializer_list<const char*> choices) {
    return std::string(std::data(choices)[dice.below(static_cast<int>(choices.size()))]);
  };
  const std::string separator = pick({",", ", ", ";", "\t", " ", "    "});
  const std::string ending = pick({"\n", "\r\n", "\r"});
  const bool decimal_comma = separator[0] != ',' && dice.chance(0.3);
  const std::string style = pick({"{}", "{:.17e}", "{:+.17E}", "\"{}\""});
  const bool fortran = dice.chance(0.2);
  const std::string trailing = separator == ";" && dice.chance(0.3) ? ";" : "";

  std::string text = dice.chance(0.2) ? "\xEF\xBB\xBF" : "";
  if (dice.chance(0.3)) text += "Results of my boundary layer solver, run 7" + ending + ending;
  if (dice.chance(0.7)) {
    const std::array names{pick({"eta", "η", "ETA", "Eta"}), pick({"f", "F", "f(eta)"}),
                           pick({"f'", "df", "u/U", "FP", "f′"})};
    text +=
        pick({"", "", "# ", "%"}) + fmt::to_string(fmt::join(names, separator)) + trailing + ending;
    if (dice.chance(0.2)) text += fmt::format("[-]{0}[-]{0}[-]{1}", separator, ending);
    if (dice.chance(0.2)) text += "-------------------" + ending;
  }
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      std::string number = fmt::format(fmt::runtime(style), row[i]);
      if (decimal_comma) boost::replace_all(number, ".", ",");
      if (fortran) boost::replace_all(number, "E", "D");
      text += (i == 0 ? "" : separator) + number;
    }
    text += trailing + ending + (dice.chance(0.1) ? pick({"", "  ", "# a remark"}) + ending : "");
  }
  return text;
}

TEST(Reader, OrdinaryResavingsGiveTheSameNumbers) {
  Dice dice(1);
  for (int trial = 0; trial < 1500; ++trial) {
    std::vector<std::array<double, 3>> rows(4);
    for (auto& row : rows) row = {dice.between(0, 9), dice.between(-1, 7), dice.between(0, 1e-5)};
    if (dice.chance(0.5)) rows[0] = {0, 0, 0};
    const std::string text = resaved(rows, dice);
    SCOPED_TRACE(text);
    const Samples samples = parse(text);
    ASSERT_EQ(samples.rows(), rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i)
      ASSERT_EQ((std::array{samples[eta][i], samples[f][i], samples[fp][i]}), rows[i]);
  }
}

TEST(Reader, ADamagedRowIsNeverSkipped) {
  Dice dice(2);
  const std::array<std::string, 8> faults{"#DIV/0!,0.5", "#ЗНАЧ!,#ЗНАЧ!", "abc,0.5",   "1.5,abc",
                                          "1.5",         "n/a,n/a",       "1.5,0.5,7", "1.5,****"};
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<std::string> lines{"eta,fp", "0,0", "1,0.3", "2,0.6", "3,0.8"};
    const int place = 1 + dice.below(5);
    lines.insert(lines.begin() + place, faults.at(static_cast<std::size_t>(dice.below(8))));
    if (place > 1 && dice.chance(0.5)) lines.erase(lines.begin());
    const std::string text = fmt::format("{}\n", fmt::join(lines, "\n"));
    EXPECT_THAT(parsing(text), Refuses("line")) << text;
  }
  EXPECT_THAT(parsing(",0\n1,0.3\n"), Refuses("line 1"));
  EXPECT_THAT(parsing("#N/A,0\n1,0.3\n"), Refuses("line 1"));
  EXPECT_EQ(parse("2\n0 0\n1 0.3\n").notes.at(0).text(), "Line 1 counts the rows.");
  EXPECT_THAT(parsing("0\n1 0.3\n2 0.6\n"), Refuses("line 1"));
  EXPECT_THAT(parsing("eta fp\n0 0\n\n1 oops\n"), Refuses("line 4 has 'oops'"));
  EXPECT_THAT(parsing("0 0\n1 0.3\nrestart of the run\n2 0.6\n"), Refuses("line 3"));
  EXPECT_THAT(parsing("0 0\n1 0.3\nStopped after 5 steps\n"), Refuses("line 3"));
  EXPECT_THAT(parsing("eta,fp\n0,0\n1,0.3\neta,fp\n"), Refuses("header with no rows"));
  EXPECT_THAT(parse("eta,fp\n0,0\n1,\n,\n")[fp],
              ElementsAre(0, testing::IsNan(), testing::IsNan()));
}

TEST(Reader, TakesColumnsByNameThenByPosition) {
  const Samples named = parse("note,H,ETA,g,f\nwall,4,1,3,2\nedge,8,5,7,6\n");
  EXPECT_THAT(named[eta], ElementsAre(1, 5));
  EXPECT_THAT(named[fp], ElementsAre(3, 7));
  EXPECT_THAT(named[fpp], ElementsAre(4, 8));
  EXPECT_EQ(named.columns().at(fp).origin.describe(), "column 4 (g)");
  EXPECT_THAT(parse(",eta,fp\n0,1,2\n")[fp], ElementsAre(2));
  EXPECT_THAT(parse("1 2\n")[fp], ElementsAre(2));
  EXPECT_THAT(parse("1 2 3 4 5\n")[fpp], ElementsAre(4));
  EXPECT_THAT(parse("a b c\n1 2 3\n", {.columns = "eta=C, fp=1"})[eta], ElementsAre(3));
}

TEST(Reader, NamesTheOptionThatSettlesADoubt) {
  for (const char* text : {"a,b\n1,2\n", "f,fp\n1,2\n", "0 0\n0.6 2\n0.95 4\n1 6\n1 8\n1 10\n"}) {
    EXPECT_THAT(parse(text).results(), testing::IsEmpty()) << text;
    EXPECT_FALSE(parse(text).doubt.empty()) << text;
  }
  EXPECT_THAT(parsing("eta f fp\n1 2 3 4\n"), Refuses("--columns"));
  EXPECT_THAT(parsing("1 2\n", {.columns = "eta=1,fp=3"}), Refuses("column 3"));
  EXPECT_THAT(parsing("eta,fp\n"), Refuses("no rows"));
  EXPECT_THAT(parsing(""), Refuses("no rows"));
  EXPECT_THAT(parsing(std::string("e\0t\0a\0", 6)), Refuses("UTF-16"));
}

TEST(Reader, KnowsTheFilesOfCfdCodes) {
  const std::vector<std::string> files{
      "y,U_0,U_1,U_2\n0.1,2,0,0\n0.3,4,0,0\n",
      "# distance\tU_x\tU_y\tU_z\n0.1 \t2 \t0 \t0\n0.3 \t4 \t0 \t0\n",
      "0.1\t(2 0 0)\n0.3\t(4 0 0)\n",
      "\"U:0\",\"U:1\",\"arc_length\",\"Points:0\",\"Points:1\"\n2,0,9,1,0.1\n4,0,9,1,0.3\n",
      "% Model: plate.mph\n% Nodes: 2\n% y          u (m/s) @ t=1\n0.1    2\n0.3    4\n",
      "% Arc length     Velocity field, x component (m/s)\n0.1    2\n0.3    4\n",
      "\"Line Probe: Position[Y] (m)\",\"Line Probe: Velocity[i] (m/s)\"\n0.1,2\n0.3,4\n",
      "\"Velocity[i] (m/s)\",\"X (m)\",\"Y (m)\",\"Z (m)\"\n2,1,0.1,0\n4,1,0.3,0\n",
      "cellnumber, y-coordinate, x-velocity, total-pressure\n1, 0.1, 2, 7.5\n2, 0.3, 4, 7.7\n",
      "VARIABLES = p y u\nDATASETAUXDATA Re=\"1 2\"\nZONE I=2\n DATAPACKING=BLOCK\nAUXDATA "
      "t=\"0\"\n2*0.0 0.1\n0.3, 2, 4\nTEXT X=1, Y=2, T=\"a 1\"\n",
      "y (m)  u (m/s)\n0.1 2\n0.3 4\n",
      "(title \"X Velocity\")\n(labels \"Position\" \"X Velocity\")\n\n((xy/key/label "
      "\"line-1\")\n0.1\t2\n0.3\t4\n)\n",
      "TITLE = \"a 1 2\"\nVARIABLES = \"U\"\n\"Y\"\nZONE T=\"n=9\", I=2, F=POINT\n2 0.1\n4 0.3\n",
      " variables = \"y\",\"x_vel\n ocity\",\"p\"\n0.1 2\n7\n0.3 4\n7\n",
      "VARIABLES = Y, U\nZONE NODES = 2, ELEMENTS = 1, DATAPACKING=POINT, ZONETYPE=FELINESEG\n0.1 "
      "2\n0.3 4\n1 2\n"};
  for (const std::string& text : files) {
    SCOPED_TRACE(text);
    const Samples samples = parse(text, {.dimensional = true}, "line_U.xy");
    EXPECT_THAT(samples[y], ElementsAre(0.1, 0.3));
    EXPECT_THAT(samples[u], ElementsAre(2, 4));
  }
  const Samples fields =
      parse("1 0.1 0 300 7 2 0.5 0\n", {.dimensional = true}, "my_line_T_p_rgh_U.xy");
  EXPECT_THAT(fields.results(), ElementsAre(v, u, temperature));
  EXPECT_EQ((std::array{fields[x][0], fields[y][0], fields[u][0]}), (std::array{1.0, 0.1, 2.0}));
  EXPECT_THAT(parse("Re_x\tC_f\n1e4\t6.6e-3\n")[cf], ElementsAre(6.6e-3));
}

TEST(Reader, LeavesNothingOutUnsaid) {
  EXPECT_THAT(headings(parse("eta,f,pf\n1,2,3\n"), Standing::unclear), ElementsAre("pf"));
  const Samples mixed = parse("id,eta,f_true,f,f_error,u_tau,Pressure\n1,2,3,4,5,6,7\n");
  EXPECT_THAT(mixed[f], ElementsAre(4));
  EXPECT_THAT(headings(mixed, Standing::reference), ElementsAre("f_true"));
  EXPECT_THAT(headings(mixed, Standing::unrelated),
              ElementsAre("id", "f_error", "u_tau", "Pressure"));
  EXPECT_FALSE(parse("1 2 3 4 5.5\n").account().is_whole());
  EXPECT_THAT(parse("eta,f_pred,f_x\n1,2,3\n")[fp], ElementsAre(3));
  EXPECT_THAT(parse("0,1\n0.0,0.0\n1.0,0.33\n")[fp], ElementsAre(0, 0.33));
  EXPECT_THAT(parse("0,1\n1,0.58\n")[fp], ElementsAre(1, 0.58));
  EXPECT_THAT(parsing("0 0\n1 0.33\n************\n"), Refuses("overflow"));
  EXPECT_THAT(parsing("VARIABLES = eta fp\nZONE I=3\n0 0\n1 0.33\n"),
              Refuses("before the last point"));
  EXPECT_THAT(parse("0 1 2 3 4 5 6 7 8\n0 .3 .6 .8 .9 1 1 1 1\n")[fp].at(2), 0.6);
}

TEST(Reader, MakesAResultOfEachZoneBlockAndRivalColumn) {
  const auto names = [](const std::string& text) { return names_of(parse_results(text, "a")); };
  EXPECT_THAT(names("eta,f,fp,f_hat\n1,2,3,4\n"), ElementsAre("a [f]", "a [f_hat]"));
  EXPECT_THAT(names("0 0\n1 .3\n2 .6\n\n\n0 0\n1 .4\n2 .7\n"), ElementsAre("a [1]", "a [2]"));
  EXPECT_THAT(names("0 0\n1 .3\n2 .6\n\n3 .8\n4 .9\n5 1\n"), ElementsAre("a"));
  EXPECT_THAT(names("Run 1\neta f fp\n0 0 0\nRun 2\neta f fp\n0 0 0\n"),
              ElementsAre("a [Run 1]", "a [Run 2]"));
  EXPECT_THAT(parse_results("# eta f\n1 2\n# eta fp\n1 3\n", "a").at(1)[fp], ElementsAre(3));
  const std::vector<Samples> zones = parse_results(
      "VARIABLES=eta,fp\nZONE T=\"p\" I=2\n1 2\n3 4\nZONE T=\"q\" I=2 VARSHARELIST=([1]=1)\n5\n6\n",
      "a");
  EXPECT_THAT(names_of(zones), ElementsAre("a [p]", "a [q]"));
  EXPECT_THAT(zones[1][eta], ElementsAre(1, 3));
  EXPECT_THAT(zones[1][fp], ElementsAre(5, 6));
  EXPECT_THAT(parsing("((xy/key/label \"a\")\n0 0\n1 1\n"), Refuses("cut short"));
  EXPECT_THAT(parsing("VARIABLES=eta,fp\nZONE I=200000000\n400000000*0\n"), Refuses("2 GiB"));
}

TEST(Reader, FindsThePrintedDigitsInAnyRow) {
  std::string text;
  for (int row = 0; row < 20'000; ++row)
    text += fmt::format("{} {:.6f}\n", row, 1e-13 * row * row * row);
  EXPECT_DOUBLE_EQ(parse(text).columns().at(fp).precision.unit(0.7), 1e-6);
}

TEST(Reader, ReadsOddNumbers) {
  const Samples samples =
      parse("0 1.0D-03\n1 1.5-120\n2 −2\n3 1e-999\n4 NaN\n5 -Infinity\n6 10.00e999\n7 -0.001e999\n",
            {.columns = "eta=1,fp=2"});
  EXPECT_THAT(samples[fp],
              ElementsAre(1e-3, 1.5e-120, -2, 0, testing::IsNan(), -HUGE_VAL, HUGE_VAL, -HUGE_VAL));
  EXPECT_DOUBLE_EQ(parse("0 0\n1 0.33\n2 0.630\n").columns().at(fp).precision.unit(0.33), 1e-3);
  EXPECT_DOUBLE_EQ(parse("1 3.30e-1\n2 1.23e-5\n").columns().at(fp).precision.unit(0.33), 1e-3);
}

TEST(Reader, ReadsNumPyArrays) {
  EXPECT_THAT(parse(npy("False", "(3, 2)", {1, 2, 3, 4, 5, 6}))[fp], ElementsAre(2, 4, 6));
  EXPECT_THAT(parse(npy("True", "(3, 2)", {1, 2, 3, 4, 5, 6}))[fp], ElementsAre(4, 5, 6));
  EXPECT_THAT(parsing(npy("False", "(99999999999999, 2)", {1, 2})), Refuses("cut short"));
  EXPECT_THAT(parsing(npy("False", "(2,)", {1, 2})), Refuses("two dimensions"));
  EXPECT_THAT(parse(npy("False", "(2, 5)", {1, 2, 3, 4, 5, 9, 8, 8, 7, 6}))[fp],
              ElementsAre(9, 8, 8, 7, 6));
  EXPECT_THAT(parse_results(npy("True", "(2, 1, 2)", {1, 2, 3, 4}), "a").at(1)[fp], ElementsAre(4));
  EXPECT_THAT(parsing(npy("False", "(1, 2)", {1, 2}) + "more"), Refuses("damaged"));

  const std::string archive = npz({{"eta", npy("False", "(2,)", {1, 2})},
                                   {"loss", npy("False", "(3,)", {3, 2, 1})},
                                   {"fp_pred", npy("False", "(2, 1)", {5, 6})},
                                   {"seed", npy("False", "()", {7})}});
  EXPECT_THAT(parse(archive)[fp], ElementsAre(5, 6));
  EXPECT_THAT(headings(parse(archive), Standing::unrelated), ElementsAre("loss"));
  EXPECT_THAT(parsing(archive.substr(0, archive.size() / 2)), Refuses("damaged"));
}

TEST(Reader, ReadsALargeFileToItsLastByte) {
  const Scratch folder;
  std::string text;
  for (int row = 0; row < 200'000; ++row) text += fmt::format("\n{} 0.5", row);
  const Samples samples = read_results(folder.write("large.txt", text)).at(0);
  EXPECT_EQ(samples[eta].back(), 199'999);
  EXPECT_EQ(samples[fp].back(), 0.5);
}

TEST(Reader, RefusesAFileThatIsRewrittenWhileItIsRead) {
  const Scratch folder;
  std::string text;
  for (int row = 0; row < 200'000; ++row) text += fmt::format("{:07} 0.50000\n", row);
  const std::string path = folder.write("live.txt", text);
  const auto cut_short = [&](std::string_view, double) {
    std::filesystem::resize_file(path, 1U << 20U);
  };
  EXPECT_THAT([&] { read_results(path, {.progress = cut_short}); },
              Refuses("changed while it was read"));
}

TEST(Reader, RefusesAnOversizedFileUnread) {
  const Scratch folder;
  const std::string path = folder.write("huge.csv", "");
  std::filesystem::resize_file(path, kMaxFileBytes + 1);
  EXPECT_THAT([&] { read_results(path); }, Refuses("2048 MiB"));
}

}  // namespace
}  // namespace blasius::validation
