#include "blasius/validation/compare.hpp"

#include <nlohmann/json.hpp>

#include "blasius/flow/grid.hpp"
#include "blasius/validation/audit.hpp"
#include "blasius/validation/published.hpp"
#include "support.hpp"

namespace blasius::validation {
namespace {

using namespace report;

using testing::HasSubstr;
using testing_support::Refuses;

Json compared(const char* grid, const CompareOptions& options) {
  return Json::parse(
      render(compare({sample(reference::solve(), Grid(grid).values(), "runs/mine.csv")}, options),
             Format::json));
}

TEST(Compare, ShowsPublishedValuesOnlyWhereTheyWerePublished) {
  const Json table = compared("0.2,0.3,1", {.sources = {"howarth"}});
  EXPECT_EQ(table["columns"],
            Json({"eta", "reference", "mine", "mine_error", "howarth", "howarth_error"}));
  EXPECT_EQ(table["rows"][0]["howarth"], "0.00664");
  EXPECT_TRUE(table["rows"][1]["howarth"].is_null());
  EXPECT_NEAR(table["rows"][2]["howarth_error"], 0.1655717258 - 0.16557, 1e-10);
  EXPECT_THAT(table["notes"].dump(), HasSubstr("As quoted by Mutuk"));
  EXPECT_THAT(table["bibtex"].dump(),
              testing::AllOf(HasSubstr("@article{howarth1938"), HasSubstr("@article{mutuk")));
}

TEST(Compare, SaysWhatItInterpolates) {
  const Json table = compared("0:0.25:5", {.sources = {"howarth"}, .eta = "published"});
  EXPECT_EQ(table["rows"][0]["mine_interpolated"], "yes");
  EXPECT_LT(table["rows"][0]["mine_error"], 1e-5);
  EXPECT_EQ(table["rows"][4]["mine_interpolated"], "no");
  EXPECT_TRUE(table["rows"].back()["mine"].is_null());
  EXPECT_THAT(table["notes"].dump(), HasSubstr("interpolated"));
}

TEST(Compare, RefusesASourceThatDoesNotApply) {
  EXPECT_THAT([] { compared("1,2", {.sources = {"ahmad-bilal-sqp"}}); },
              Refuses("another problem"));
  EXPECT_THAT([] { compared("1,2", {.sources = {"howarth"}, .quantity = "fp"}); },
              Refuses("no published fp"));
  EXPECT_THAT([] { compared("1,2", {.sources = {"nobody"}}); }, Refuses("yu-chen"));
}

TEST(Compare, KeepsItsLimitHoweverTheRowsArrive) {
  const auto shifted = [](int file) {
    return sample(reference::solve(), Grid(std::to_string(file) + "e-6:1e-4:6").values());
  };
  EXPECT_THAT([&] { compare({shifted(1), shifted(2)}); }, Refuses("100,000 rows"));
  EXPECT_THAT([&] { compare({shifted(1)}, {.sources = std::vector<std::string>(50, "howarth")}); },
              Refuses("a million values"));
}

TEST(Bibliography, GainsOnlyTheEntriesThatItLacks) {
  const testing_support::Scratch folder;
  const std::string mine =
      "% me@example.org\n% @article{new, out of use}\n@Book{ Old ,\n title={Mine}}";
  const std::string path = folder.write("refs.bib", mine);
  for (int repeat = 0; repeat < 2; ++repeat) {
    merge_bibtex(path, {"@article{old,\n}\n", "@article{new,\n}\n"});
    EXPECT_EQ(folder.read("refs.bib"), mine + "\n\n@article{new,\n}\n");
  }
}

TEST(Published, KeepsDigitsAsPrinted) {
  ASSERT_EQ(published_tables().size(), 10U);
  EXPECT_EQ(published_tables()[1].column("majid_see").cells[0], "0.000000000000");
  EXPECT_EQ(published_tables()[6].column("relative_yu_chen").cells.back(), "4.e-7");
  EXPECT_EQ(published_settings().size(), 10U);
}

TEST(Audit, FindsExactlyTheSixMisprints) {
  std::vector<std::string> found;
  const Json json = to_json(audit());
  for (const Json& row : json["misprints"])
    found.push_back(row["table"].get<std::string>() + " " + row["eta"].get<std::string>());
  EXPECT_THAT(found, testing::UnorderedElementsAre("mutuk-3 3.0", "mutuk-3 3.0", "mutuk-3 5.0",
                                                   "mutuk-3 5.0", "mutuk-5 0.8", "mutuk-6 2.0"));
}

TEST(Audit, CountsTheDecimalsThatHold) {
  std::map<std::string, Json> rows;
  const Json json = to_json(audit());
  for (const Json& row : json["columns"])
    rows[row["table"].get<std::string>() + " " + row["source"].get<std::string>()] = row;
  EXPECT_EQ(rows.at("mutuk-2 Majid and See")["printed_decimals"], 12);
  EXPECT_EQ(rows.at("mutuk-2 Majid and See")["correct_decimals"], 5);
  EXPECT_EQ(rows.at("mutuk-1 Parand et al.")["correct_decimals"], 3);
  EXPECT_EQ(rows.at("mutuk-5 Mutuk")["eta"], "100");
  EXPECT_LT(rows.at("ahmad-bilal-2 Ahmad and Bilal, exact")["max_error"], 5.1e-7);
}

}  // namespace
}  // namespace blasius::validation
