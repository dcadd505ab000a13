// A passing file of each shape is spoilt in one place, and must never pass. Saved again, it must.

#include <fmt/ranges.h>

#include <boost/algorithm/string.hpp>

#include "checking.hpp"
#include "numpy_files.hpp"

namespace blasius::validation {
namespace {

using namespace testing_support;
using enum Quantity;
using Cells = std::vector<std::string>;
using Block = std::vector<Cells>;
using Blocks = std::vector<Block>;

constexpr std::size_t kRows = 17;

struct Content {
  Cells names;
  std::function<std::vector<double>(double step)> row;
  std::vector<std::size_t> results;  ///< The columns that must be scored.
  CheckOptions options{};
};

std::vector<Content> contents() {
  const auto at = [](Quantity quantity, double step) { return plate()(quantity, step / 2); };
  const auto root = [](double step) { return std::sqrt(1e5 * (step + 1)); };
  const Flow warm{.prandtl = 0.72};
  return {{{"eta", "f", "fp", "fpp"},
           [=](double i) {
             return std::vector{i / 2, at(f, i), at(fp, i), at(fpp, i)};
           },
           {1, 2, 3}},
          {{"id", "x", "f_exact", "f", "f_hat", "df_dx", "d3f"},
           [=](double i) {
             return std::vector{i, i / 2, at(f, i), at(f, i), at(f, i), at(fp, i), at(fppp, i)};
           },
           {3, 4, 5, 6}},
          {{"eta", "u", "T", "dtheta", "V"},
           [=](double i) {
             return std::vector{i / 2, at(fp, i), at(theta, i), at(thetap, i), at(v, i)};
           },
           {1, 2, 3, 4},
           {warm}},
          {{"U:0", "U:1", "p", "Temperature", "Points:0", "Points:1"},
           [=](double i) {
             return std::vector{
                 10 * at(fp, i), at(v, i) / 100, 0.1 * i, 300 + 50 * at(theta, i), 1.0, i / 2000};
           },
           {0, 1, 3},
           {.flow = warm,
            .velocity = 10,
            .viscosity = 1e-5,
            .wall_temperature = 350,
            .edge_temperature = 300}},
          {{"x", "Re_x", "delta_star", "theta", "H", "Cf", "Nu_x"},
           [=](double i) {
             return std::vector{i + 1,
                                root(i) * root(i),
                                1.720788 * (i + 1) / root(i),
                                0.664115 * (i + 1) / root(i),
                                2.5911,
                                0.664115 / root(i),
                                0.295635 * root(i)};
           },
           {2, 3, 4, 5, 6},
           {warm}},
          {{"x", "y", "Velocity_x", "wallShearStress_x"},
           [=](double i) {
             return std::vector{i + 1, 0.0, 0.0, -0.3320573 / root(i)};
           },
           {3},
           {.velocity = 1, .viscosity = 1e-5}}};
}

std::string joined(const Block& rows, const std::string& separator) {
  std::string text;
  for (const Cells& row : rows) text += boost::join(row, separator) + "\n";
  return text;
}

Block transposed(const Block& rows, std::size_t columns) {
  Block turned(columns);
  for (const Cells& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) turned[std::min(i, columns - 1)].push_back(row[i]);
  }
  return turned;
}

std::vector<double> numbers(const Cells& cells) {
  std::vector<double> values;
  for (const std::string& cell : cells)
    values.push_back(cell.find_first_of("0123456789") < 2 ? std::strtod(cell.c_str(), nullptr)
                                                          : std::nan(""));
  return values;
}

struct Shape {
  const char* name;
  std::function<std::string(const Cells& names, const Block& rows)> block;
  bool is_text = true;
  bool repeats = true;    ///< Whether a file can hold several blocks.
  bool has_names = true;  ///< If not, it suits only the first content.
};

std::vector<Shape> shapes() {
  const auto quoted = [](const Cells& names) { return "\"" + boost::join(names, "\" \"") + "\""; };
  const auto array = [](const Cells& cells, const std::string& shape) {
    return npy("False", shape, numbers(cells));
  };
  return {{"csv", [](auto& names, auto& rows) { return joined({names}, ",") + joined(rows, ","); }},
          {"titled",
           [](auto& names, auto& rows) {
             return "My solver\n\n" + joined({names}, "\t") + joined(rows, "\t");
           }},
          {"decimal commas",
           [](auto& names, auto& rows) {
             return joined({names}, ";") + boost::replace_all_copy(joined(rows, ";"), ".", ",");
           }},
          {"savetxt",
           [](auto& names, auto& rows) { return "# " + joined({names}, " ") + joined(rows, " "); }},
          {"bare", [](auto&, auto& rows) { return joined(rows, "  ") + "\n"; }, true, true, false},
          {"sideways",
           [](auto& names, Block rows) {
             rows.insert(rows.begin(), names);
             return joined(transposed(rows, names.size()), ",");
           },
           true, false},
          {"tecplot",
           [=](auto& names, auto& rows) {
             return fmt::format("VARIABLES={}\nZONE I={}\n{}", quoted(names), kRows,
                                joined(rows, " "));
           }},
          {"tecplot block",
           [=](auto& names, auto& rows) {
             return fmt::format("VARIABLES={}\nZONE I={}, F=BLOCK\n{}", quoted(names), kRows,
                                joined(transposed(rows, names.size()), " "));
           }},
          {"fluent",
           [=](auto& names, auto& rows) {
             return fmt::format("(labels {})\n((xy/key/label \"a\")\n{})\n", quoted(names),
                                joined(rows, "\t"));
           }},
          {"npy",
           [=](auto& names, const Block& rows) {
             return array(transposed(rows, 1)[0], fmt::format("({}, {})", kRows, names.size()));
           },
           false, true, false},
          {"npz",
           [=](const Cells& names, auto& rows) {
             std::vector<std::pair<std::string, std::string>> arrays;
             for (const Cells& column : transposed(rows, names.size()))
               arrays.emplace_back(names[arrays.size()],
                                   array(column, fmt::format("({},)", column.size())));
             return npz(arrays);
           },
           false, false}};
}

struct Spoil {
  const char* name;
  std::function<void(Block& rows, std::size_t row, std::size_t column)> apply;
  bool needs_text = false;
};

std::vector<Spoil> spoils(Dice& dice) {
  const auto column_by = [](auto change) {
    return [=](Block& rows, std::size_t, std::size_t column) {
      for (Cells& row : rows) row[column] = shortest_text(change(std::stod(row[column])));
    };
  };
  const auto one_of = [&](std::initializer_list<const char*> choices) {
    return std::data(choices)[dice.below(static_cast<int>(choices.size()))];
  };
  const auto word = [=] {
    return one_of({"nan", "NaN", "-inf", "1e999", "-nan(ind)", "1.#QNAN", "********", "#DIV/0!",
                   "#N/A", "#ZAHL!", "#ЧИСЛО!", "Err:502", "NA", "None", "null", "0.3x", "?"});
  };
  return {{"scaled", column_by([](double value) { return 1.1 * value; })},
          {"shifted", column_by([](double value) { return value + 1; })},
          {"negated", column_by([](double value) { return -value; })},
          {"zeroed", column_by([](double) { return 0.0; })},
          {"made constant", column_by([](double) { return 1.0; })},
          {"one wrong value",
           [](Block& rows, std::size_t row, std::size_t column) {
             rows[row][column] = shortest_text(1.5 * std::stod(rows[row][column]) + 0.7);
           }},
          {"one word",
           [=](Block& rows, std::size_t row, std::size_t column) { rows[row][column] = word(); }},
          {"one empty cell",
           [](Block& rows, std::size_t row, std::size_t column) { rows[row][column] = ""; }},
          {"a column of words",
           [=](Block& rows, std::size_t, std::size_t column) {
             const std::string same = word();
             for (Cells& row : rows) row[column] = same;
           }},
          {"a row of words",
           [=](Block& rows, std::size_t row, std::size_t) {
             std::fill(rows[row].begin(), rows[row].end(), word());
           }},
          {"words from a row on",
           [=](Block& rows, std::size_t row, std::size_t) {
             for (const std::string same = word(); row < rows.size(); ++row)
               std::fill(rows[row].begin(), rows[row].end(), same);
           }},
          {"words up to a row",
           [=](Block& rows, std::size_t row, std::size_t) {
             const std::string same = word();
             for (std::size_t i = 0; i <= row; ++i) std::fill(rows[i].begin(), rows[i].end(), same);
           }},
          {"a short row",
           [&](Block& rows, std::size_t row, std::size_t) {
             rows[row].resize(
                 1 + static_cast<std::size_t>(dice.below(static_cast<int>(rows[row].size()) - 1)));
           },
           true},
          {"a long row",
           [](Block& rows, std::size_t row, std::size_t) { rows[row].emplace_back("0.5"); }, true},
          {"a message for a row",
           [=](Block& rows, std::size_t row, std::size_t) {
             rows[row] = {
                 one_of({"ERROR: singular matrix", "solver diverged", "Floating point exception"})};
           },
           true},
          {"ends on a message",
           [=](Block& rows, std::size_t row, std::size_t) {
             rows.resize(row + 2);
             rows.back() = {one_of({"Killed", "Segmentation fault",
                                    "Maximum iterations reached at step 5", "STOP 1"})};
           },
           true}};
}

bool passes(const std::string& bytes, const Checker& checker, const CheckOptions& options) {
  try {
    return checker(parse_results(bytes, "file", options.reading())).passed();
  } catch (const InvalidInput&) {
    return false;
  }
}

/// Calls test(content, its checker, shape, its blocks) for each pair that goes together.
template <class Test>
void for_each_file(Test test) {
  for (Content content : contents()) {
    content.options.explain = false;
    const Checker checker(content.options);
    Block rows(kRows);
    for (std::size_t i = 0; i < kRows; ++i) {
      for (const double value : content.row(static_cast<double>(i)))
        rows[i].push_back(fmt::format("{:.9g}", value));
    }
    for (const Shape& shape : shapes()) {
      if (!shape.has_names && content.names[1] != "f") continue;
      SCOPED_TRACE(shape.name);
      for (std::size_t count = 1; count <= (shape.repeats ? 2U : 1U); ++count)
        test(content, checker, shape, Blocks(count, rows));
    }
  }
}

std::string saved(const Content& content, const Shape& shape, const Blocks& blocks) {
  std::string bytes;
  for (const Block& rows : blocks) bytes += shape.block(content.names, rows);
  return bytes;
}

TEST(Mutation, ASpoiltFileNeverPasses) {
  Dice dice(1);
  int tried = 0;
  for_each_file([&](const Content& content, const Checker& checker, const Shape& shape,
                    const Blocks& clean) {
    for (const Spoil& spoil : spoils(dice)) {
      for (int trial = 0; trial < 6 && (shape.is_text || !spoil.needs_text); ++trial, ++tried) {
        Blocks blocks = clean;
        const std::size_t row = trial == 0   ? 0
                                : trial == 1 ? kRows - 1
                                             : static_cast<std::size_t>(dice.below(kRows));
        spoil.apply(
            blocks.at(static_cast<std::size_t>(dice.below(static_cast<int>(blocks.size())))), row,
            content.results.at(
                static_cast<std::size_t>(dice.below(static_cast<int>(content.results.size())))));
        const std::string bytes = saved(content, shape, blocks);
        if (!passes(bytes, checker, content.options)) continue;
        ADD_FAILURE() << spoil.name << " in row " << row << " passes:\n"
                      << (shape.is_text ? bytes : "");
        break;
      }
    }
  });
  EXPECT_GT(tried, 8000);
}

TEST(Mutation, AFileSavedAgainStillPasses) {
  const std::vector<std::function<std::string(const std::string&)>> resavings{
      [](auto& text) { return text; },
      [](auto& text) { return boost::replace_all_copy(text, "\n", "\r\n"); },
      [](auto& text) { return boost::replace_all_copy(text, "\n", "\r"); },
      [](auto& text) { return boost::replace_all_copy(text, "\n", "\n\n"); },
      [](auto& text) { return boost::replace_all_copy(text, "\n", "  \n"); },
      [](auto& text) { return boost::replace_all_copy(text, "\n", "\n# a remark\n"); },
      [](auto& text) { return boost::to_upper_copy(text); },
      [](auto& text) { return boost::trim_right_copy(text); },
      [](auto& text) { return "\xEF\xBB\xBF" + text; },
      [](auto& text) { return "Boundary layer results of the third run, 4 January\n\n" + text; }};
  for_each_file(
      [&](const Content& content, const Checker& checker, const Shape& shape, Blocks blocks) {
        for (int order = 0; order < 2; ++order) {
          for (std::size_t i = 0; i < (shape.is_text ? resavings.size() : 1); ++i) {
            const std::string bytes = resavings[i](saved(content, shape, blocks));
            try {
              const CheckResult result =
                  checker(parse_results(bytes, "file", content.options.reading()));
              std::size_t scored = 0;
              for (const FileResult& file : result.files) scored += file.rows * file.scores.size();
              EXPECT_TRUE(result.passed()) << i << ": " << render(result, report::Format::text);
              EXPECT_GE(scored, blocks.size() * kRows * content.results.size());
            } catch (const Error& error) {
              ADD_FAILURE() << i << ": " << error.what();
            }
          }
          for (Block& rows : blocks) std::reverse(rows.begin(), rows.end());
        }
      });
}

}  // namespace
}  // namespace blasius::validation
