#pragma once

// A table as it stands in a file, before anything is known of what its columns hold.

#include <optional>
#include <string>
#include <vector>

#include "blasius/validation/reading.hpp"

namespace blasius::validation::detail {

class Lines;

/// So many quantities at most are taken to be written one to a line.
constexpr std::size_t kMaxLinesOfQuantities = 8;
/// Bounds the memory that a small file can ask for.
constexpr std::size_t kMaxValues = kMaxFileBytes / sizeof(double);

struct SheetColumn : SampleColumn {
  struct Word {
    std::size_t row;
    std::string text;
  };

  bool is_kept = true;        ///< If not, it has no values: its name shows that none is needed.
  std::vector<Word> words{};  ///< The first few cells that are not numbers, whose values are NaN.
  std::size_t word_count = 0;
};

struct Sheet {
  std::string label{};  ///< Tells it from the file's other sheets.
  bool has_header = false;
  std::vector<SheetColumn> columns{};
  std::size_t rows = 0;
  std::vector<std::uint32_t> lines{};  ///< Each row's line; empty where rows count from 1.
  std::vector<std::size_t> gaps{};     ///< Rows that follow a blank line, a comment or a header.
  std::vector<Message> notes{};
  bool is_optional = false;  ///< Whether the user's list of columns may name none of its own.

  [[nodiscard]] std::string place(std::size_t row) const;
};

/// A sheet with no rows. `names` is empty, or has one for each column.
Sheet empty_sheet(const std::vector<std::string>& names, std::size_t count,
                  const ReadOptions& options);

/// Turns a sheet that has one quantity in each row, and leaves any other as it is.
void turn_if_sideways(Sheet& sheet);

/// The sheet in pieces, if a coordinate starts again after its gaps; otherwise the sheet alone.
std::vector<Sheet> split_at_restarts(Sheet sheet);

/// Joins sheets with the same columns, x and y among them, that lie side by side.
void join_if_pieces(std::vector<Sheet>& sheets);

void require_few_sheets(std::size_t count);

std::vector<Sheet> read_delimited(Lines& lines, const ReadOptions& options);
/// Whether a text that starts like this is Tecplot's.
bool is_tecplot(std::string_view start);
std::vector<Sheet> read_tecplot(Lines& lines, const ReadOptions& options);
std::vector<Sheet> read_npy(std::string_view bytes);
std::vector<Sheet> read_npz(std::string_view bytes);

}  // namespace blasius::validation::detail
