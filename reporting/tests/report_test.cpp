#include <boost/property_tree/xml_parser.hpp>
#include <nlohmann/json.hpp>
#include <sstream>

#include "blasius/report/output_folder.hpp"
#include "support.hpp"

namespace blasius::report {
namespace {

using namespace testing_support;
using testing::HasSubstr;

Table small_table() {
  return {"Title",
          {{"name"}, {"x", "η"}},
          {{cell::words("a,b"), cell::fixed(1.0 / 3, 2)},
           {cell::words("c"), cell::digits("1.50")},
           {cell::words("d"), {}}},
          {"Note."}};
}

TEST(Table, MachinesGetEveryDigitAndPeopleFew) {
  EXPECT_EQ(render(small_table(), Format::csv), "name,x\n\"a,b\",0.3333333333333333\nc,1.50\nd,\n");
  EXPECT_EQ(render(small_table(), Format::text),
            "Title\nname     η\na,b   0.33\nc     1.50\nd        -\nNote.\n");
  EXPECT_THAT(render(small_table(), Format::markdown),
              HasSubstr("| name | η |\n|:---|---:|\n| a,b | 0.33 |\n"));
  EXPECT_EQ(Json::parse(render(small_table(), Format::json))["rows"][0]["x"], 1.0 / 3);
}

TEST(OutputFolder, ReplacesOnlyItsOwnFiles) {
  const Scratch folder;
  folder.write("notes.txt", "mine");
  for (const char* text : {"first", "second"})
    OutputFolder(folder / "", {"a/b.csv"}).publish({{"a/b.csv", text}});
  EXPECT_EQ(folder.read("a/b.csv"), "second");
  EXPECT_THAT([&] { OutputFolder(folder / "", {"notes.txt"}); }, Refuses("did not write it"));
  EXPECT_THAT(
      [&] {
        OutputFolder(folder / "", {}).publish({{"a/b.csv", "third"}, {"notes.txt", "theirs"}});
      },
      Refuses("notes.txt"));
  EXPECT_EQ(folder.read("notes.txt") + folder.read("a/b.csv"), "minesecond");
  EXPECT_THAT([&] { OutputFolder(folder / "notes.txt/below", {}); }, Refuses("cannot write"));
}

TEST(OutputFolder, NeverReplacesWhatTheUserHasEdited) {
  const Scratch folder;
  OutputFolder(folder / "", {}).publish({{"a.gp", "plot x"}});
  folder.write("a.gp", "plot y");
  EXPECT_THAT([&] { OutputFolder(folder / "", {"a.gp"}); }, Refuses("has been edited"));
  // Release 0.1 listed names alone.
  folder.write(".blasius-files", "a.gp\n");
  OutputFolder(folder / "", {"a.gp"}).publish({{"a.gp", "plot z"}});
  EXPECT_EQ(folder.read("a.gp"), "plot z");
}

Figure labelled(const std::string& label) {
  return {"x", "", {{{"x"}, {"y"}, {{label, Series::Style::line, {0, 1}, {0, 1}}}}}};
}

void collect_text(const boost::property_tree::ptree& node, std::string& text) {
  text += node.data();
  for (const auto& child : node) collect_text(child.second, text);
}

TEST(Figure, AnyLabelStaysTextInAnSvg) {
  for (const char* label :
       {"run#1.csv", "a]]>b", "q\"7'8@9\\0`1", "<b>&amp;</b>", "a&#60;&b", "é水"}) {
    const std::string picture = draw(labelled(label), "svg");
    EXPECT_THAT(picture, testing::Not(HasSubstr("]]>")));
    std::istringstream svg(picture);
    boost::property_tree::ptree tree;
    read_xml(svg, tree);
    std::string text;
    collect_text(tree, text);
    EXPECT_THAT(text, HasSubstr(label));
  }
}

TEST(Figure, KeepsAScriptThatTheUserHasEdited) {
  const Scratch folder;
  EXPECT_FALSE(save(labelled("first"), folder / "x.svg"));
  EXPECT_FALSE(save(labelled("second"), folder / "x.svg"));
  EXPECT_THAT(folder.read("x.svg.gp"), HasSubstr("second"));
  const std::string restyled = folder.read("x.svg.gp") + "set grid\n";
  folder.write("x.svg.gp", restyled);
  EXPECT_THAT(save(labelled("third"), folder / "x.svg").value_or(""), HasSubstr("is kept"));
  EXPECT_EQ(folder.read("x.svg.gp"), restyled);
  EXPECT_THAT(folder.read("x.svg"), HasSubstr("third"));
}

}  // namespace
}  // namespace blasius::report
