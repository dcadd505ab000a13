#pragma once

// The tables of data/, which are compiled into the library.

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "blasius/flow/flow.hpp"
#include "blasius/validation/quantity.hpp"

namespace blasius::validation {

/// Who computed a column.
struct Source {
  std::string key;
  std::string label;
  std::string citation;
  std::vector<std::string> bibtex;  ///< Its own entry, then that of the paper that quotes it.
  Flow flow;                        ///< The problem that its numbers solve.
};

struct PublishedColumn {
  enum class Kind {
    value,     ///< An estimate of the table's quantity.
    relative,  ///< |paper - other| / other, for the column named by `against`.
    spread     ///< A standard deviation or a variance.
  };
  std::string key;  ///< "paper" is the paper's own network, or the mean of its runs.
  Kind kind;
  const Source* source;
  std::string against;
  std::vector<std::string> cells;  ///< As printed; "-" where nothing is.

  [[nodiscard]] double value(std::size_t row) const { return Decimal(cells[row]).value(); }
};

struct PublishedTable {
  std::string name;
  const Source* paper;
  int number;
  Quantity quantity;
  std::vector<std::string> eta;
  std::vector<PublishedColumn> columns;

  [[nodiscard]] const PublishedColumn& column(std::string_view key) const;
  [[nodiscard]] double eta_at(std::size_t row) const { return Decimal(eta[row]).value(); }
};

const std::vector<PublishedTable>& published_tables();
const std::vector<Source>& published_sources();
/// Throws InvalidInput, listing the known keys.
const Source& find_source(std::string_view key);
/// Ahmad and Bilal's Table 1: each parameter and its setting.
std::vector<std::pair<std::string, std::string>> published_settings();

}  // namespace blasius::validation
