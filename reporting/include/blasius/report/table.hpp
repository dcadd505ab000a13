#pragma once

// One table model for every command, and its formats. Rendering computes nothing, and all text in a
// table is data: it is escaped for the format it is written in.

#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "blasius/report/json.hpp"

namespace blasius::report {

enum class Format { text, csv, json, markdown, latex, html };
/// Throws InvalidInput for an unknown name.
Format parse_format(std::string_view name);

/// CSV and JSON always give a number in full; the style is for the formats that people read.
struct Cell {
  enum class Kind { empty, words, digits, exact, fixed, scientific };
  Kind kind = Kind::empty;
  double number = 0;
  int decimals = 0;
  std::string text{};
};

namespace cell {
inline Cell words(std::string_view text) { return {Cell::Kind::words, 0, 0, std::string(text)}; }
/// A number that is already text, such as a published value. JSON keeps it as a string.
inline Cell digits(std::string text) { return {Cell::Kind::digits, 0, 0, std::move(text)}; }
/// Every digit needed to read the double back.
inline Cell exact(double number) { return {Cell::Kind::exact, number}; }
inline Cell fixed(double number, int decimals) { return {Cell::Kind::fixed, number, decimals}; }
inline Cell scientific(double number, int decimals = 1) {
  return {Cell::Kind::scientific, number, decimals};
}
template <class Integer>
Cell count(Integer number) {
  return fixed(static_cast<double>(number), 0);
}
}  // namespace cell

struct Column {
  std::string key;         ///< For CSV and JSON.
  std::string heading{};   ///< For people; the key if empty.
  bool continues = false;  ///< Stays with the column before it if the table must be split.
};

using Row = std::vector<Cell>;

struct Table {
  std::string title{};
  std::vector<Column> columns{};
  std::vector<Row> rows{};
  std::vector<std::string> notes{};
  std::string equation{};                  ///< The problem that the numbers belong to.
  std::optional<double> error_estimate{};  ///< Of the numbers, where one serves them all.
  std::string name{};                      ///< For file names and anchors.

  /// Adds a column, whose cell in row i is make(i).
  template <class Make>
  void add_column(Column column, Make make) {
    columns.push_back(std::move(column));
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i].push_back(make(i));
  }
};

/// The equation and the error estimate, where the table has them, and then its notes.
std::vector<std::string> remarks(const Table& table);

/// CSV holds only the header and the rows.
std::string render(const Table& table, Format format);
/// What render() gives for Format::json, as a value.
Json to_json(const Table& table);

/// Writes a table of any length in constant memory. The table given holds all but the rows.
class TableWriter {
 public:
  TableWriter(std::ostream& out, Format format, Table frame);
  ~TableWriter();
  TableWriter(const TableWriter&) = delete;
  TableWriter& operator=(const TableWriter&) = delete;

  void add(const Row& row);
  void finish();

  class Renderer;

 private:
  void flush(bool is_last);

  std::ostream& out_;
  Table frame_;
  std::unique_ptr<Renderer> renderer_;
  std::vector<Row> block_;
  std::size_t filled_ = 0;
  bool is_first_ = true;
  std::string text_;
};

}  // namespace blasius::report
