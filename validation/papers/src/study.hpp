#pragma once

// Every training that the report draws on, and what is made of them.

#include <map>

#include "blasius/report/figure.hpp"
#include "blasius/validation/published.hpp"
#include "blasius/validation/reproduce.hpp"
#include "blasius/validation/scored_training.hpp"

namespace blasius::validation::detail {

struct Study {
  /// Each solver with each optimiser, at the solver's own settings.
  std::vector<ScoredTraining> trainings;
  /// The papers' formulas with their errors, by solver.
  std::map<std::string, ScoredTraining> as_printed;
  /// Each solver at a rising number of neurons.
  std::map<std::string, std::vector<ScoredTraining>> by_size;
  reference::Profile blasius;

  [[nodiscard]] const ScoredTraining& find(std::string_view solver,
                                           std::string_view optimizer) const;
};

/// Checks the options that run_study() will pass on.
void validate(const ReproduceOptions& options);
Study run_study(const ReproduceOptions& options);

/// The quantity at eta, in each converged run.
std::vector<double> values_at(const ScoredTraining& scored, Quantity quantity, double eta);

struct ReproducedTable {
  report::Table table;
  double our_error, paper_error, bound;
  const ScoredTraining* training;

  [[nodiscard]] bool passed() const { return our_error <= bound; }
};

ReproducedTable reproduce_table(const PublishedTable& published, const Study& study);
report::Table verdict_table(const std::vector<ReproducedTable>& tables, const Study& study);
report::Table settings_table(const Study& study);
report::Table optimizer_table(const Study& study);
report::Table as_printed_table(const Study& study);

/// The names of the figures, known before any is drawn.
const std::vector<std::string>& figure_names();
std::vector<report::Figure> make_figures(const Study& study);

/// index.html. Tables and figures are by name; a figure is its caption and its SVG.
std::string report_page(const std::map<std::string, report::Table>& tables,
                        const std::map<std::string, std::pair<std::string, std::string>>& figures,
                        bool passed, std::uint64_t seed);

}  // namespace blasius::validation::detail
