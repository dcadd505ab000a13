// booktabs tables that fit the page of a standard article with no other package. A table that is
// too wide is split into parts that repeat the first column, and one that is too long into blocks.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include "blasius/report/escape.hpp"
#include "renderer.hpp"

namespace blasius::report::detail {
namespace {

using Rows = std::span<const Row>;

// Widths are in digits. The text is 345 pt wide, and columns are 6 pt apart.
struct Font {
  std::string_view command;
  double digit_points;
};
constexpr std::array<Font, 2> kFonts{{{"\\small", 4.65}, {"\\scriptsize", 4.0}}};
constexpr double kTextPoints = 340;
constexpr double kGapPoints = 6;
constexpr double kWidestColumn = 31;
constexpr std::size_t kPageRows = 36;

double words_width(std::string_view text) {
  const auto wide = std::count_if(text.begin(), text.end(), [](unsigned char c) {
    return (c >= 'A' && c <= 'Z') || c == 'm' || c == 'w' || c == '%' || c == '&' || c == '#' ||
           c == '@';
  });
  const auto unset =
      std::count_if(text.begin(), text.end(), [](unsigned char c) { return c >= 0xe3; });
  return 0.92 * static_cast<double>(display_width(text)) + 0.7 * static_cast<double>(wide) +
         10 * static_cast<double>(unset);
}

/// Lets a long run of characters break, in a column that wraps.
template <class Escape>
std::string breakable(std::string_view text, Escape escape) {
  std::string result;
  std::size_t start = 0;
  std::size_t word = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == ' ') word = i;
    if (i - word < 15 || display_width(text.substr(i, 1)) == 0) continue;
    result += escape(text.substr(start, i - start)) + "\\allowbreak{}";
    start = word = i;
  }
  return result + escape(text.substr(start));
}

struct Set {
  std::string latex;
  double width;
};

Set set_cell(const Cell& cell) {
  const std::string text = shown(cell);
  if (cell.kind == Cell::Kind::empty) return {"--", 1};
  if (cell.kind == Cell::Kind::words) return {breakable(text, escape_latex), words_width(text)};
  if (text.find('n') != std::string::npos) return {text, 4};  // nan and inf
  const std::size_t marker = std::min(text.find_first_of("eE"), text.size());
  const std::string mantissa = text.substr(0, marker);
  Set result{
      marker > 24 ? breakable(mantissa, [](auto part) { return std::string(part); }) : mantissa,
      static_cast<double>(marker) + (text.starts_with('-') ? 0.2 : -0.4)};
  if (marker < text.size()) {
    const std::string exponent = std::to_string(std::stoll(text.substr(marker + 1)));
    result.latex += "{\\times}10^{" + exponent + "}";
    result.width += 4.4 + 0.9 * static_cast<double>(exponent.size());
  }
  result.latex = "$" + result.latex + "$";
  return result;
}

struct SetColumn {
  std::string heading;
  std::vector<std::string> cells{};
  double width = 0;
  bool left = false;
  bool wraps = false;
  bool continues = false;
};

SetColumn set_column(const Table& frame, Rows rows, std::size_t index) {
  SetColumn column{};
  column.continues = frame.columns[index].continues;
  column.left = holds_words(rows, index);
  for (const Row& row : rows) {
    Set cell = set_cell(row[index]);
    column.width = std::max(column.width, cell.width);
    column.cells.push_back(std::move(cell.latex));
  }
  const std::string title = printable(heading(frame.columns[index]));
  std::vector<std::string> words;
  boost::split(words, title, boost::is_any_of(" "));
  for (const std::string& word : words) column.width = std::max(column.width, words_width(word));
  column.wraps = column.width > kWidestColumn;
  if (column.wraps) {
    column.width = kWidestColumn;
    column.heading = breakable(title, escape_latex);
    return column;
  }
  std::vector<std::string> lines;
  for (const std::string& word : words) {
    if (lines.empty() || words_width(lines.back() + " " + word) > column.width) {
      lines.push_back(word);
    } else {
      lines.back() += " " + word;
    }
  }
  for (std::string& line : lines) line = escape_latex(line);
  column.heading = lines.size() == 1
                       ? lines[0]
                       : fmt::format("\\shortstack[{}]{{\\strut {}}}", column.left ? 'l' : 'r',
                                     fmt::join(lines, "\\\\"));
  return column;
}

using Part = std::vector<const SetColumn*>;

std::vector<Part> split(const std::vector<SetColumn>& columns, const Font& font) {
  const auto points = [&](const SetColumn& c) { return c.width * font.digit_points + kGapPoints; };
  std::vector<Part> parts{{columns.data()}};
  double used = 0;
  for (std::size_t c = 1; c < columns.size(); ++c) {
    double group = points(columns[c]);
    for (std::size_t next = c + 1; next < columns.size() && columns[next].continues; ++next) {
      group += points(columns[next]);
    }
    if (used > 0 && points(columns[0]) + used + group > kTextPoints + kGapPoints) {
      parts.push_back({columns.data()});
      used = 0;
    }
    parts.back().push_back(&columns[c]);
    used += points(columns[c]);
  }
  return parts;
}

std::string tabular(const Part& part, const Font& font) {
  std::string text = "\\begin{tabular}{@{}";
  for (const SetColumn* c : part) {
    text += c->wraps  ? fmt::format("p{{{:.0f}pt}}", c->width * font.digit_points)
            : c->left ? "l"
                      : "r";
  }
  text += "@{}}\n\\toprule\n";
  const auto line = [&](auto cell_of) {
    for (const SetColumn* c : part) {
      text += (c == part.front() ? "" : " & ") + std::string(c->wraps ? "\\raggedright " : "") +
              cell_of(*c);
    }
    text += part.back()->wraps ? " \\tabularnewline\n" : " \\\\\n";
  };
  line([](const SetColumn& c) { return c.heading; });
  text += "\\midrule\n";
  for (std::size_t row = 0; row < part.front()->cells.size(); ++row) {
    line([&](const SetColumn& c) { return c.cells[row]; });
  }
  return text + "\\bottomrule\n\\end{tabular}\n";
}

/// The lines that a row takes once its widest cell has wrapped.
std::size_t height_of(const Row& row) {
  double widest = 0;
  for (const Cell& cell : row) widest = std::max(widest, set_cell(cell).width);
  return widest > kWidestColumn ? 2 + static_cast<std::size_t>(widest / 24) : 1;
}

class LatexRenderer : public TableWriter::Renderer {
  [[nodiscard]] std::size_t block_size() const override { return kPageRows; }

  void block(const Table& frame, Rows rows, bool is_first, bool is_last,
             std::string& out) override {
    if (is_first) out += "% Needs \\usepackage{booktabs}.\n";
    std::string notes;
    for (const std::string& remark : is_last ? remarks(frame) : std::vector<std::string>()) {
      notes += "\\par\\smallskip{\\scriptsize\\raggedright " +
               breakable(printable(remark), escape_latex) + "\\par}\n";
    }
    // Many notes would not fit in the float, and follow it as text.
    const bool notes_follow = notes.size() > 2000;
    do {
      std::size_t count = std::min<std::size_t>(rows.size(), 1);
      for (std::size_t lines = count == 0 ? 0 : height_of(rows[0]); count < rows.size(); ++count) {
        lines += height_of(rows[count]);
        if (lines > kPageRows) break;
      }
      page(frame, rows.first(count), count == rows.size() && !notes_follow ? notes : "", out);
      rows = rows.subspan(count);
    } while (!rows.empty());
    if (notes_follow) out += notes;
  }

  void page(const Table& frame, Rows rows, const std::string& notes, std::string& out) {
    std::vector<SetColumn> columns;
    for (std::size_t c = 0; c < frame.columns.size(); ++c)
      columns.push_back(set_column(frame, rows, c));
    const Font& font = split(columns, kFonts[0]).size() == 1 ? kFonts[0] : kFonts[1];
    const std::vector<Part> parts = split(columns, font);
    for (const Part& part : parts) {
      // LaTeX holds back only so many floats.
      if (++floats_ % 16 == 0) out += "\\clearpage\n";
      out += "\\begin{table}[!htbp]\n\\centering\n";
      out += floats_ == 1 ? "\\caption{" + breakable(printable(frame.title), escape_latex) + "}\n"
                          : "Table \\thetable, continued\\par\n";
      out += fmt::format("\\smallskip{}\\setlength{{\\tabcolsep}}{{3pt}}\n", font.command);
      out += tabular(part, font) + (&part == &parts.back() ? notes : "") + "\\end{table}\n";
    }
  }

  std::size_t floats_ = 0;
};

}  // namespace

std::unique_ptr<TableWriter::Renderer> make_latex_renderer() {
  return std::make_unique<LatexRenderer>();
}

}  // namespace blasius::report::detail
