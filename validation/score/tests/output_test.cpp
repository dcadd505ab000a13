#include <boost/property_tree/xml_parser.hpp>
#include <nlohmann/json.hpp>
#include <sstream>

#include "blasius/validation/check.hpp"
#include "blasius/validation/listings.hpp"
#include "blasius/validation/statistics.hpp"
#include "latex.hpp"

namespace blasius::validation {
namespace {

using namespace report;
using namespace testing_support;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kAwkward = "=a_b&c%d#$^~{\\x}|<i>\"q\" 'r' `echo ran`, é水";

CheckResult awkward_check(const std::string& name = std::string(kAwkward)) {
  return check(sample(reference::solve({.beta = 0}), {0, 1, 2, 3, 4}, name));
}

TEST(Table, LongTablesSurviveTheirBlocks) {
  const Table table = profile_table({}, Grid("0:0.01:10.23"));
  EXPECT_EQ(Json::parse(render(table, Format::json))["rows"].size(), 1024U);
  const Samples read_back = parse_results(render(table, Format::csv), "csv").at(0);
  EXPECT_EQ(read_back[Quantity::fpp][1000], reference::solve()(10).fpp);
}

TEST(UsersText, StaysTextInEveryFormat) {
  const CheckResult result = awkward_check();
  EXPECT_THAT(render(result, Format::csv), HasSubstr("\n\"'=a_b&c"));
  EXPECT_THAT(render(result, Format::html), Not(HasSubstr("<i>")));
  EXPECT_THAT(render(result, Format::markdown), HasSubstr("\\|&lt;i&gt;"));
  EXPECT_EQ(Json::parse(render(result, Format::json))["files"][0]["name"], kAwkward);
  std::istringstream junit(render_junit(result));
  boost::property_tree::ptree tree;
  read_xml(junit, tree);
  EXPECT_EQ(tree.get<std::string>("testsuites.testsuite.testcase.<xmlattr>.name"), kAwkward);
  EXPECT_THAT(tree.get<std::string>("testsuites.testsuite.testcase.failure"), HasSubstr("hartree"));
  EXPECT_THAT(draw(plot(result), "svg"), HasSubstr("`echo ran`"));

  const CheckResult broken = awkward_check("bad\xff\x1b[2J\nbytes");
  EXPECT_THAT(render(broken, Format::text), HasSubstr("bad [2J bytes"));
  EXPECT_TRUE(Json::accept(render(broken, Format::json)));
}

TEST(Latex, CompilesAndFitsWhateverItHolds) {
  if (!has_pdflatex()) GTEST_SKIP() << "pdflatex is not installed";
  expect_typeset(render(awkward_check(), Format::latex) +
                 render(awkward_check(std::string(150, 'm')), Format::latex) +
                 render(profile_table({.flow = {.prandtl = 1}}, Grid("0:0.05:40")), Format::latex) +
                 render(constants_table({.digits = 200}), Format::latex));
}

TEST(Plot, ShowsEachQuantityOverItsLayer) {
  const Flow thin{.suction = 20};
  const Figure figure =
      plot(check(sample(reference::solve(thin), Grid("0:0.001:100").values()), {thin}));
  ASSERT_EQ(figure.panels.size(), 6U);
  for (const std::size_t panel : {0, 2, 4}) {
    const Series& values = figure.panels[panel].series.front();
    EXPECT_GT(values.x.size(), 200U);
    EXPECT_LT(values.x.back(), 1);
  }
}

TEST(Statistics, FitsAChiSquareAndRejectsWhatIsNot) {
  Dice dice(1);
  std::vector<double> exponential, lumpy;
  for (int i = 0; i < 4000; ++i) {
    exponential.push_back(-6 * std::log(1 - dice.between(0, 1)));
    lumpy.push_back(dice.between(1, 1.1) * (i % 2 == 0 ? 1 : 50));
  }
  const ChiSquareFit fit = fit_chi_square(exponential);
  EXPECT_NEAR(fit.degrees, 2, 0.1);
  EXPECT_NEAR(fit.scale, 3, 0.2);
  EXPECT_LT(fit.distance, fit.critical_distance);
  EXPECT_GT(fit_chi_square(lumpy).distance, fit.critical_distance);
  EXPECT_EQ(median({4, 1, 3, 2}), 2.5);
  EXPECT_EQ(variance({1, 2, 3}), 1);
}

}  // namespace
}  // namespace blasius::validation
