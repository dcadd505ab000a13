#include "blasius/report/table.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "blasius/flow/error.hpp"
#include "blasius/report/escape.hpp"
#include "renderer.hpp"

namespace blasius::report {
namespace {

using detail::heading;
using detail::shown;
using Rows = std::span<const Row>;

void append_exact(std::string& out, double number) {
  std::array<char, 32> buffer{};
  // Adding zero drops the sign of -0.
  out.append(buffer.data(), fmt::format_to(buffer.data(), FMT_COMPILE("{}"), number + 0.0));
}

/// Appends each(item) for all items, with a separator between them.
template <class Items, class Each>
void append_joined(std::string& out, const Items& items, std::string_view separator, Each each) {
  bool first = true;
  for (const auto& item : items) {
    if (!std::exchange(first, false)) out += separator;
    each(item);
  }
}

class TextRenderer : public TableWriter::Renderer {
  void block(const Table& frame, Rows rows, bool is_first, bool is_last,
             std::string& out) override {
    std::vector<std::vector<std::string>> lines;
    if (is_first) {
      if (!frame.title.empty()) out += printable(frame.title) + "\n";
      for (const Column& column : frame.columns) {
        if (lines.empty()) lines.emplace_back();
        lines.back().push_back(printable(heading(column)));
      }
      widths_.resize(frame.columns.size());
    }
    for (const Row& row : rows) {
      auto& line = lines.emplace_back();
      for (const Cell& cell : row) line.push_back(shown(cell));
    }
    std::vector<bool> left;
    for (std::size_t c = 0; c < widths_.size(); ++c) {
      left.push_back(detail::holds_words(rows, c));
      for (const auto& line : lines) widths_[c] = std::max(widths_[c], display_width(line[c]));
    }
    for (const auto& line : lines) {
      for (std::size_t c = 0; c < line.size(); ++c) {
        const std::size_t padding = widths_[c] - display_width(line[c]);
        out.append(left[c] ? 0 : padding, ' ')
            .append(line[c])
            .append(2 + (left[c] ? padding : 0), ' ');
      }
      out.erase(out.find_last_not_of(' ') + 1).append("\n");
    }
    if (!is_last) return;
    for (const std::string& remark : remarks(frame)) out += printable(remark) + "\n";
  }

  std::vector<std::size_t> widths_;
};

class CsvRenderer : public TableWriter::Renderer {
  void block(const Table& frame, Rows rows, bool is_first, bool, std::string& out) override {
    if (is_first) {
      append_joined(out, frame.columns, ",", [&](const Column& c) { out += csv_field(c.key); });
      out += '\n';
    }
    for (const Row& row : rows) {
      append_joined(out, row, ",", [&](const Cell& cell) {
        if (cell.kind == Cell::Kind::words) {
          out += csv_field(cell.text);
        } else if (cell.kind == Cell::Kind::empty || cell.kind == Cell::Kind::digits) {
          out += cell.text;
        } else {
          append_exact(out, cell.number);
        }
      });
      out += '\n';
    }
  }
};

class JsonRenderer : public TableWriter::Renderer {
  void block(const Table& frame, Rows rows, bool is_first, bool is_last,
             std::string& out) override {
    if (is_first) begin(frame, out);
    for (const Row& row : rows) {
      out += std::exchange(has_rows_, true) ? ",\n    {" : "\n    {";
      for (std::size_t c = 0; c < row.size(); ++c) {
        const Cell& cell = row[c];
        out.append(c == 0 ? "" : ", ").append(keys_[c]).append(": ");
        if (cell.kind == Cell::Kind::words || cell.kind == Cell::Kind::digits) {
          out += json_string(cell.text);
        } else if (cell.kind == Cell::Kind::empty || !std::isfinite(cell.number)) {
          out += "null";
        } else {
          append_exact(out, cell.number);
        }
      }
      out += '}';
    }
    if (is_last) out += "\n  ]\n}\n";
  }

  void begin(const Table& frame, std::string& out) {
    for (const Column& column : frame.columns) keys_.push_back(json_string(column.key));
    out += "{\n  \"title\": " + json_string(frame.title);
    if (!frame.equation.empty()) out += ",\n  \"equation\": " + json_string(frame.equation);
    if (frame.error_estimate)
      out += fmt::format(",\n  \"error_estimate\": {}", *frame.error_estimate);
    out += ",\n  \"notes\": [";
    append_joined(out, frame.notes, ", ", [&](const std::string& n) { out += json_string(n); });
    out += "],\n  \"columns\": [";
    append_joined(out, keys_, ", ", [&](const std::string& key) { out += key; });
    out += "],\n  \"rows\": [";
  }

  std::vector<std::string> keys_;
  bool has_rows_ = false;
};

class MarkdownRenderer : public TableWriter::Renderer {
  void block(const Table& frame, Rows rows, bool is_first, bool is_last,
             std::string& out) override {
    if (is_first) {
      if (!frame.title.empty()) out += "**" + escape_markdown(frame.title) + "**\n\n";
      for (const Column& c : frame.columns) out += "| " + escape_markdown(heading(c)) + " ";
      out += "|\n";
      for (std::size_t c = 0; c < frame.columns.size(); ++c) {
        out += detail::holds_words(rows, c) ? "|:---" : "|---:";
      }
      out += "|\n";
    }
    for (const Row& row : rows) {
      for (const Cell& cell : row) {
        out += "| " + (cell.kind == Cell::Kind::words ? escape_markdown(cell.text) : shown(cell)) +
               " ";
      }
      out += "|\n";
    }
    if (!is_last) return;
    for (const std::string& remark : remarks(frame)) out += "\n" + escape_markdown(remark) + "\n";
  }
};

class HtmlRenderer : public TableWriter::Renderer {
  void block(const Table& frame, Rows rows, bool is_first, bool is_last,
             std::string& out) override {
    std::vector<std::string_view> styles;
    for (std::size_t c = 0; c < frame.columns.size(); ++c) {
      styles.emplace_back(detail::holds_words(rows, c) ? " style=\"text-align:left\"" : "");
    }
    if (is_first) {
      out +=
          "<div class=\"table\"><table>\n<caption>" + escape_xml(frame.title) + "</caption>\n<tr>";
      for (std::size_t c = 0; c < styles.size(); ++c) {
        out += fmt::format("<th{}>{}</th>", styles[c], escape_xml(heading(frame.columns[c])));
      }
      out += "</tr>\n";
    }
    for (const Row& row : rows) {
      out += "<tr>";
      for (std::size_t c = 0; c < row.size(); ++c) {
        out += fmt::format("<td{}>{}</td>", styles[c], escape_xml(shown(row[c])));
      }
      out += "</tr>\n";
    }
    if (!is_last) return;
    out += "</table></div>\n";
    for (const std::string& remark : remarks(frame)) {
      out += "<p class=\"note\">" + escape_xml(remark) + "</p>\n";
    }
  }
};

std::unique_ptr<TableWriter::Renderer> make_renderer(Format format) {
  switch (format) {
    case Format::csv:
      return std::make_unique<CsvRenderer>();
    case Format::json:
      return std::make_unique<JsonRenderer>();
    case Format::markdown:
      return std::make_unique<MarkdownRenderer>();
    case Format::latex:
      return detail::make_latex_renderer();
    case Format::html:
      return std::make_unique<HtmlRenderer>();
    default:
      return std::make_unique<TextRenderer>();
  }
}

}  // namespace

namespace detail {

std::string shown(const Cell& cell) {
  std::string text;
  switch (cell.kind) {
    case Cell::Kind::empty:
      return "-";
    case Cell::Kind::words:
      return printable(cell.text);
    case Cell::Kind::digits:
      return cell.text;
    case Cell::Kind::exact:
      append_exact(text, cell.number);
      return text;
    case Cell::Kind::scientific:
      return cell.number == 0 ? "0" : fmt::format("{:.{}e}", cell.number, cell.decimals);
    default:
      text = fmt::format("{:.{}f}", cell.number, cell.decimals);
      const bool rounds_to_zero = text.find_first_not_of("-0.") == std::string::npos;
      return rounds_to_zero && text.starts_with('-') ? text.substr(1) : text;
  }
}

const std::string& heading(const Column& column) {
  return column.heading.empty() ? column.key : column.heading;
}

bool holds_words(Rows rows, std::size_t column) {
  return std::any_of(rows.begin(), rows.end(),
                     [&](const Row& row) { return row[column].kind == Cell::Kind::words; });
}

}  // namespace detail

Json to_json(const Table& table) { return Json::parse(render(table, Format::json)); }

std::string to_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::vector<std::string> remarks(const Table& table) {
  std::vector<std::string> all;
  if (!table.equation.empty()) all.push_back("Equation: " + table.equation + ".");
  if (table.error_estimate) {
    all.push_back(
        fmt::format("Estimated error: {:.1e} of each quantity's scale.", *table.error_estimate));
  }
  all.insert(all.end(), table.notes.begin(), table.notes.end());
  return all;
}

Format parse_format(std::string_view name) {
  constexpr std::array<std::string_view, 6> kNames{"text",     "csv",   "json",
                                                   "markdown", "latex", "html"};
  const auto* const found = std::find(kNames.begin(), kNames.end(), name);
  if (found != kNames.end()) return static_cast<Format>(found - kNames.begin());
  throw InvalidInput({Setting{"format"}, " is text, csv, json, markdown, latex or html, not '",
                      excerpt(name), "'"});
}

TableWriter::TableWriter(std::ostream& out, Format format, Table frame)
    : out_(out),
      frame_(std::move(frame)),
      renderer_(make_renderer(format)),
      block_(renderer_->block_size()) {}

TableWriter::~TableWriter() = default;

void TableWriter::add(const Row& row) {
  if (filled_ == block_.size()) flush(false);
  block_[filled_++] = row;
}

void TableWriter::finish() { flush(true); }

void TableWriter::flush(bool is_last) {
  text_.clear();
  renderer_->block(frame_, {block_.data(), filled_}, std::exchange(is_first_, false), is_last,
                   text_);
  filled_ = 0;
  if (!(out_ << text_)) throw InvalidInput("cannot write the output");
}

std::string render(const Table& table, Format format) {
  std::ostringstream out;
  TableWriter writer(out, format,
                     {table.title,
                      table.columns,
                      {},
                      table.notes,
                      table.equation,
                      table.error_estimate,
                      table.name});
  for (const Row& row : table.rows) writer.add(row);
  writer.finish();
  return std::move(out).str();
}

}  // namespace blasius::report
