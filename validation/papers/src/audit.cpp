#include "blasius/validation/audit.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "blasius/reference/profile.hpp"
#include "blasius/report/environment.hpp"
#include "blasius/validation/published.hpp"
#include "blasius/validation/samples.hpp"
#include "blasius/validation/truth.hpp"

namespace blasius::validation {
namespace {

using namespace report;

int decimals_of(const std::string& printed) { return precision_of(printed).decimals; }

Row audit_values(const PublishedTable& table, const PublishedColumn& column,
                 const reference::Profile& truth) {
  int printed = 0;
  int holding = std::numeric_limits<int>::max();
  std::size_t worst_row = 0;
  double worst = -1;
  for (std::size_t row = 0; row < table.eta.size(); ++row) {
    const double error =
        std::abs(column.value(row) - component(truth(table.eta_at(row)), table.quantity));
    const int decimals = decimals_of(column.cells[row]);
    printed = std::max(printed, decimals);
    if (decimals_within(error) < decimals) holding = std::min(holding, decimals_within(error));
    if (error > worst) {
      worst = error;
      worst_row = row;
    }
  }
  const bool is_statistic = column.source == table.paper && column.key != "paper";
  return {cell::words(table.name),
          cell::words(column.source->label + (is_statistic ? ", " + column.key : "")),
          cell::words(key(table.quantity)),
          cell::count(printed),
          cell::count(std::min(holding, printed)),
          cell::scientific(worst, 2),
          cell::digits(table.eta[worst_row])};
}

void audit_relative(const PublishedTable& table, const PublishedColumn& column, Table& misprints) {
  const PublishedColumn& other = table.column(column.against);
  for (std::size_t row = 0; row < table.eta.size(); ++row) {
    if (column.cells[row] == "-") continue;
    const double recomputed = std::abs(table.column("paper").value(row) / other.value(row) - 1);
    const double mismatch = std::abs(column.value(row) - recomputed);
    if (mismatch <= std::pow(10.0, -decimals_of(column.cells[row]))) continue;
    misprints.rows.push_back({cell::words(table.name), cell::words(other.source->label),
                              cell::digits(table.eta[row]), cell::digits(column.cells[row]),
                              cell::scientific(recomputed, 2)});
  }
}

}  // namespace

Audit audit() {
  Audit result{
      {.title = "Digits that hold in the published columns",
       .columns = {{"table"},
                   {"source"},
                   {"quantity"},
                   {"printed_decimals", "printed decimals"},
                   {"correct_decimals", "decimals that hold"},
                   {"max_error", "largest error"},
                   {"eta", "at η"}},
       .notes = {"A decimal place holds if every row that prints it is within one unit there.",
                 "Other authors' columns in Mutuk's tables are as quoted by Mutuk. Ahmad and "
                 "Bilal's are judged "
                 "against their own problem, cut off at η = 1; their deviations and variances have "
                 "no true value."},
       .name = "audit-digits"},
      {.title = "Misprinted relative errors",
       .columns = {{"table"}, {"source", "relative to"}, {"eta", "η"}, {"printed"}, {"recomputed"}},
       .notes =
           {"Each is over one unit in its last digit from what the two values beside it give."},
       .name = "audit-misprints"}};
  for (const PublishedTable& table : published_tables()) {
    const reference::Profile truth = reference::solve(table.paper->flow);
    for (const PublishedColumn& column : table.columns) {
      if (column.kind == PublishedColumn::Kind::value)
        result.columns.rows.push_back(audit_values(table, column, truth));
      if (column.kind == PublishedColumn::Kind::relative)
        audit_relative(table, column, result.misprints);
    }
  }
  return result;
}

Json to_json(const Audit& audit) {
  return {{"columns", to_json(audit.columns).at("rows")},
          {"misprints", to_json(audit.misprints).at("rows")}};
}

std::string render(const Audit& audit, Format format) {
  if (format == Format::json) return to_text(to_json(audit));
  if (format != Format::csv)
    return render(audit.columns, format) + "\n" + render(audit.misprints, format);
  Table merged = audit.columns;
  for (const char* name : {"printed", "recomputed"})
    merged.add_column({name}, [](std::size_t) { return Cell{}; });
  for (const Row& row : audit.misprints.rows) {
    merged.rows.push_back(
        {row[0], row[1], cell::words("relative error"), {}, {}, {}, row[2], row[3], row[4]});
  }
  return render(merged, format);
}

}  // namespace blasius::validation
