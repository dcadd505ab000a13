#pragma once

#include <memory>
#include <span>
#include <string>

#include "blasius/report/table.hpp"

namespace blasius::report {

/// One format. It gets a table's rows a block at a time, and appends its text to `out`.
class TableWriter::Renderer {
 public:
  virtual ~Renderer() = default;
  /// Called at least once; `rows` is empty only for a table that has none.
  virtual void block(const Table& frame, std::span<const Row> rows, bool is_first, bool is_last,
                     std::string& out) = 0;
  [[nodiscard]] virtual std::size_t block_size() const { return 512; }
};

namespace detail {

std::unique_ptr<TableWriter::Renderer> make_latex_renderer();

/// A cell as people read it, not yet escaped.
std::string shown(const Cell& cell);
const std::string& heading(const Column& column);
/// Whether a column holds words, and so is aligned left.
bool holds_words(std::span<const Row> rows, std::size_t column);

}  // namespace detail
}  // namespace blasius::report
