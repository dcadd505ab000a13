#include "blasius/flow/system.hpp"

#include "blasius/flow/catalogue.hpp"
#include "blasius/reference/profile.hpp"
#include "support.hpp"

namespace blasius {
namespace {

using namespace testing_support;
using testing::ElementsAre;

constexpr const char* kConditions = "\nf(0) = 0, f'(0) = 0, f'(inf) = 1";

auto parsing(const std::string& text) {
  return [=] { System::parse(text); };
}

reference::Estimate estimate(const std::string& formula) {
  const Flow flow{.flow = "g'' = g; g(0) = 1; g(inf) = 0; out = " + formula};
  return reference::solve(flow).named_constants().back().second.value();
}
double output(const std::string& formula) { return estimate(formula).value; }

TEST(Language, TakesTextAsPapersPrintIt) {
  const double shear = reference::wall_shear().value;
  for (const char* text :
       {"f‴ + ½ f f″ = 0, f(0) = f′(0) = 0, f′(∞) → 1.",
        "2 f'''(eta)\r\n + f(η)·f\" = 0; f(0)=0; f'(0)=0; f'(inf)=1",
        "f'(inf) = 1 # far\nf(0) = 0\n0 = [C f'']' + 1/2 f f''\nC = a^2\na = -1\nf'(0) = 0"})
    EXPECT_NEAR(reference::solve({.flow = text})["fpp"](0), shear, 1e-16) << text;
  EXPECT_THAT(System::parse("θ″ = θ²; H' = θ; θ(0) = 1; θ(∞) = 0; H(0) = 0").components(),
              ElementsAre("theta", "thetap", "H"));
}

TEST(Language, ReadsGreekBesideLatinAsAProductUnlessItIsDefined) {
  EXPECT_DOUBLE_EQ(output("θw g(0) + βw; θw = 3; β = 2; w = 5"), 13);
  const Flow flow{.flow = "β = 1; g' = β; g(0) = 0", .set = {{"β", 3}}};
  EXPECT_EQ(flow.parameters(*flow.system()).at(0).value(), 3);
}

TEST(Language, HasTheUsualPrecedence) {
  EXPECT_DOUBLE_EQ(output("1/2 g(0) * 4"), 2);
  EXPECT_DOUBLE_EQ(output("-g'(0)^2 + 2^3^2"), 511);
  EXPECT_DOUBLE_EQ(output("2^-1 g(0) - 1 - 1"), -1.5);
  const reference::Estimate moment = estimate("integral(eta^2 g) + (g'' - eta)(0)");
  EXPECT_NEAR(moment.value, 3, moment.error);
  EXPECT_LT(moment.error, 1e-10);
}

TEST(Language, DifferentiatesEveryFunction) {
  for (const std::string name : {"sqrt", "exp", "log", "abs", "sin", "cos", "tan", "sinh", "cosh",
                                 "tanh", "sech", "asin", "acos", "atan", "asinh", "erf", "erfc"}) {
    const std::string call = "; h = " + name + "(0.3 + g/2)";
    EXPECT_NEAR(output("integral(h')" + call), output("h(inf) - h(0)" + call), 1e-13) << name;
  }
  EXPECT_NEAR(output("integral(((2 + g)^g)')"), -2, 1e-13);
}

TEST(Language, SaysWhatIsWrongAndWhere) {
  const std::string conditions = kConditions;
  EXPECT_THAT(parsing("# η\nf‴ + * f = 0"), Refuses("line 2, column 6"));
  EXPECT_THAT(parsing("f''' + ff''/2 = 0" + conditions), Refuses("did you mean f f?"));
  EXPECT_THAT(parsing("beta = 1; f''' + Beta f f'' = 0" + conditions),
              Refuses("did you mean beta?"));
  EXPECT_THAT(parsing("f''' + Gr f f'' = 0" + conditions), Refuses("give it a value"));
  EXPECT_THAT(parsing("f''' + f f'' = 0; f(0) = 0; f'(inf) = 1"),
              Refuses("too few conditions: f of order 3 needs 3, and the flow has 2"));
  EXPECT_THAT(parsing("f''' + f f'' = 0; f''(inf) = 0" + conditions), Refuses("too many"));
  EXPECT_THAT(parsing("f''' + (f f'' = 0"), Refuses("never closed"));
  EXPECT_THAT(parsing("a = b; b = a; f''' = a" + conditions), Refuses("defined by itself"));
  EXPECT_THAT(parsing("f''' = 0; f(0) = 0; f'(0) = 0; f'(10) = 1"), Refuses("--length"));
  EXPECT_THAT(parsing("f‴ + f f″ − (f′)2 = 0" + conditions), Refuses("write ^ for a power"));
  EXPECT_THAT(parsing("f''' + f f'' = 0" + conditions + " (8)"), Refuses("equation's number"));
  EXPECT_THAT(parsing("Pr = 0,72"), Refuses("decimal point"));
  EXPECT_THAT(parsing("f''' = `ls`"), Refuses("no meaning"));
  EXPECT_THAT(
      [] {
        (Flow{.flow = "nanofluid", .set = {{"pr", 1}}}.validate());
      },
      Refuses("did you mean Pr?"));
  EXPECT_THAT([] { (Flow{.flow = "nanofluid", .prandtl = 1}.validate()); }, Refuses("--set"));
  EXPECT_THAT([] { TypedFlow("nanofliud"); }, Refuses("did you mean nanofluid?"));
}

TEST(Language, RefusesPastItsLimits) {
  EXPECT_THAT(parsing(std::string(40'000, ' ')), Refuses("32 KiB"));
  EXPECT_THAT(parsing("f' = " + std::string(5000, '(') + "f" + std::string(5000, ')')),
              Refuses("nested"));
  EXPECT_THAT(parsing("f' = " + std::string(5000, '-') + "f"), Refuses("nested"));
  std::string many;
  std::string doubling = "a0 = exp(f f')\n";
  for (int i = 0; i < 17; ++i) {
    const std::string n = std::to_string(i);
    many.append("u").append(n).append("' = 1; u").append(n).append("(0) = 0\n");
    doubling.append("a")
        .append(std::to_string(i + 1))
        .append(" = (a")
        .append(n)
        .append(" tan(f))''''\n");
  }
  EXPECT_THAT(parsing(many), Refuses("16 unknowns"));
  EXPECT_THAT(parsing(doubling), Refuses("50,000 terms"));
}

TEST(Language, AnyDamageToAFlowIsRefusedOrParsed) {
  Dice dice(1);
  int refused = 0;
  constexpr std::string_view kMarks = "'()=+-*/^,;#\n 0e.fT\xce";
  for (int trial = 0; trial < 5000; ++trial) {
    std::string text(
        catalogue()
            .at(static_cast<std::size_t>(dice.below(static_cast<int>(catalogue().size()))))
            .text);
    for (int edits = 1 + dice.below(4); edits > 0; --edits) {
      text.replace(static_cast<std::size_t>(dice.below(static_cast<int>(text.size()))),
                   static_cast<std::size_t>(dice.below(3)), 1,
                   kMarks[static_cast<std::size_t>(dice.below(kMarks.size()))]);
    }
    try {
      const System system = System::parse(text);
      EXPECT_EQ(system.equations.size(), system.unknowns.size());
    } catch (const InvalidInput&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 1000);
}

}  // namespace
}  // namespace blasius
