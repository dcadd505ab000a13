#include <nlohmann/json.hpp>

#include "blasius/reference/profile.hpp"
#include "blasius/validation/published.hpp"
#include "blasius/validation/reading.hpp"
#include "blasius/validation/reproduce.hpp"
#include "latex.hpp"

namespace blasius::validation {
namespace {

using namespace report;

using testing::HasSubstr;
using testing::Not;

/// One reproduction serves all of these tests.
class Papers : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    folder = std::make_unique<testing_support::Scratch>();
    passed = reproduce({.out = *folder / "", .runs = 20}).passed;
  }
  static void TearDownTestSuite() { folder.reset(); }

  /// The largest error of a column of a table's CSV, recomputed here.
  static double error_of(const PublishedTable& table, const std::string& column) {
    const Samples read = read_results(*folder / ("tables/" + table.name + ".csv"),
                                      {.columns = "eta=eta,f=" + column})
                             .at(0);
    EXPECT_EQ(read.rows(), table.eta.size());
    const reference::Profile truth = reference::solve(table.paper->flow);
    double largest = 0;
    for (std::size_t row = 0; row < read.rows(); ++row) {
      const double error = std::abs(read[Quantity::f][row] -
                                    component(truth(read[Quantity::eta][row]), table.quantity));
      EXPECT_FALSE(std::isnan(error));
      largest = std::max(largest, error);
    }
    return largest;
  }

  static inline std::unique_ptr<testing_support::Scratch> folder;
  static inline bool passed = false;
};

TEST_F(Papers, MutuksTablesHaveAtMostHalfOfThePapersError) {
  const std::array paper{4.46e-3, 1.38e-3, 1.62e-3, 1.09e-3, 2.74, 1.29e-2, 2.00e-3, 3.08e-3};
  for (std::size_t i = 0; i < paper.size(); ++i) {
    const PublishedTable& table = published_tables()[i];
    EXPECT_NEAR(error_of(table, "paper") / paper[i], 1, 5e-3) << table.name;
    EXPECT_LE(error_of(table, "ours"), table.number == 5 ? 4.3e-3 : paper[i] / 2) << table.name;
    EXPECT_EQ(error_of(table, "reference"), 0);
  }
  EXPECT_TRUE(passed);
}

TEST_F(Papers, AhmadAndBilalsTablesAreWithin1e6) {
  for (const std::size_t i : {8U, 9U}) {
    EXPECT_GT(error_of(published_tables()[i], "paper"), 6e-4);
    EXPECT_LE(error_of(published_tables()[i], "ours"), 1e-6);
  }
}

TEST_F(Papers, TheReportIsWholeAndSelfContained) {
  const std::string page = folder->read("index.html");
  EXPECT_THAT(page, HasSubstr("Every table is reproduced"));
  for (const char* unwanted : {"{{", "src=\"http", "src=\"figures", ">nan<"})
    EXPECT_EQ(page.find(unwanted), std::string::npos) << unwanted;
  const auto results = nlohmann::json::parse(folder->read("results.json"));
  EXPECT_EQ(results["seed"], 1);
  EXPECT_EQ(results["trainings"][0]["runs"].size(), 20U);
  EXPECT_EQ(results["figures"].size(), 10U);
  for (const auto& figure : results["figures"].items()) {
    EXPECT_TRUE(folder->read("figures/" + figure.key() + ".pdf").starts_with("%PDF"));
    EXPECT_THAT(folder->read("figures/" + figure.key() + ".svg"),
                Not(HasSubstr("nothing to show")));
  }
}

TEST_F(Papers, EveryLatexTableFitsThePage) {
  if (!has_pdflatex()) GTEST_SKIP() << "pdflatex is not installed";
  std::string body;
  for (const auto& entry : std::filesystem::directory_iterator(*folder / "tables")) {
    if (entry.path().extension() == ".tex")
      body += "\\input{" + entry.path().string() + "}\\clearpage\n";
  }
  expect_typeset(body);
  EXPECT_EQ(run_process({"pdflatex", "-halt-on-error", "-output-directory", *folder / "",
                         *folder / "tables/mutuk-5.tex"},
                        "", 120)
                .failure,
            "");
}

}  // namespace
}  // namespace blasius::validation
