#include <fmt/format.h>

#include <algorithm>

#include "blasius/validation/statistics.hpp"
#include "comparison.hpp"
#include "study.hpp"

namespace blasius::validation::detail {
namespace {

using namespace report;

/// Half of the paper's largest error up to eta = 8. Half of that at eta = 100 would be no test.
constexpr double kMutukTable5Bound = 4.3e-3;
constexpr double kAhmadBilalBound = 1e-6;

std::vector<double> etas_of(const PublishedTable& table) {
  std::vector<double> etas(table.eta.size());
  for (std::size_t row = 0; row < etas.size(); ++row) etas[row] = table.eta_at(row);
  return etas;
}

auto printed(const PublishedColumn& column) {
  return [&column](std::size_t row) { return column.cells[row] == "-" ? "" : column.cells[row]; };
}

std::string runs_note(std::string_view label, const ScoredTraining& scored) {
  const neural::Settings& settings = scored.training.settings;
  const std::string rejected = scored.rejections();
  return fmt::format(
      "{}: {} neurons and {} points on [0, {}], trained by {}; {} of {} runs converged and are "
      "averaged{}.",
      label, settings.neurons, settings.points, settings.flow.length.value().text(),
      settings.optimizer, scored.training.converged_count(), settings.runs,
      rejected.empty() ? "" : " (left out: " + rejected + ")");
}

ReproducedTable mutuk_table(const PublishedTable& published, const Study& study) {
  const std::vector<double> etas = etas_of(published);
  const ScoredTraining& ours = study.find("mutuk", "lm");
  const ScoredTraining& descent = study.find("mutuk", "gd");
  const auto mean_of = [&](const ScoredTraining& scored) {
    return [&](std::size_t row) { return mean(values_at(scored, published.quantity, etas[row])); };
  };
  ComparisonBuilder builder(
      fmt::format("Mutuk's Table {}: {}(η)", published.number, symbol(published.quantity)),
      study.blasius, published.quantity, etas, 7);
  const double our_error = builder.add_values({"ours"}, mean_of(ours));
  const double paper_error = builder.add_printed({"paper"}, printed(published.column("paper")));
  builder.add_values({"gd", "gradient descent"}, mean_of(descent));

  Table& table = builder.table();
  table.notes.insert(table.notes.end(),
                     {runs_note("Ours", ours), runs_note("Gradient descent", descent),
                      "Relative errors are those of ours, and as printed of the paper's network, "
                      "against the quoted column before them."});
  if (etas.back() > ours.training.settings.flow.length.value().value()) {
    table.notes.emplace_back(
        "Beyond the training interval our networks continue along the asymptote f' = 1.");
  }
  for (const PublishedColumn& relative : published.columns) {
    if (relative.kind != PublishedColumn::Kind::relative) continue;
    const PublishedColumn& quoted = published.column(relative.against);
    builder.add_printed({quoted.key, quoted.source->label}, printed(quoted));
    table.add_column({"ours_" + relative.key, "relative: ours", true}, [&](std::size_t row) {
      return quoted.value(row) == 0
                 ? Cell{}
                 : cell::scientific(std::abs(mean_of(ours)(row) / quoted.value(row) - 1), 2);
    });
    table.add_column({"paper_" + relative.key, "relative: paper", true}, [&](std::size_t row) {
      return relative.cells[row] == "-" ? Cell{} : cell::digits(relative.cells[row]);
    });
    table.notes.push_back(quoted.source->label + ": " + quoted.source->citation);
  }
  return {table, our_error, paper_error,
          std::min(paper_error / 2, published.number == 5 ? kMutukTable5Bound : 1), &ours};
}

ReproducedTable ahmad_bilal_table(const PublishedTable& published, const Study& study) {
  const std::vector<double> etas = etas_of(published);
  const ScoredTraining& ours = study.find("ahmad-bilal", published.number == 2 ? "ast-inp" : "sqp");
  const auto values = [&](std::size_t row) { return values_at(ours, Quantity::f, etas[row]); };
  ComparisonBuilder builder(fmt::format("Ahmad and Bilal's Table {}: f(η) by {}", published.number,
                                        published.number == 2 ? "AST-INP" : "SQP"),
                            ours.truth, Quantity::f, etas, 9);
  const double our_error =
      builder.add_values({"ours", "our mean"}, [&](std::size_t row) { return mean(values(row)); });
  const double paper_error =
      builder.add_printed({"paper", "paper's mean"}, printed(published.column("paper")));

  Table& table = builder.table();
  const std::map<std::string, double> fractions{{"min", 0}, {"median", 0.5}, {"max", 1}};
  for (const PublishedColumn& column : published.columns) {
    if (column.key == "paper") continue;
    const Column our_column{"ours_" + column.key, "our " + column.key};
    const Column paper_column{"paper_" + column.key, "paper's " + column.key,
                              column.key != "exact"};
    if (column.kind == PublishedColumn::Kind::spread) {
      table.add_column(our_column, [&](std::size_t row) {
        return cell::scientific(std::pow(variance(values(row)), column.key == "std" ? 0.5 : 1));
      });
      table.add_column(paper_column,
                       [&](std::size_t row) { return cell::digits(column.cells[row]); });
      continue;
    }
    if (fractions.contains(column.key)) {
      builder.add_values(our_column, [&](std::size_t row) {
        return quantile(values(row), fractions.at(column.key));
      });
    }
    builder.add_printed(paper_column, printed(column));
  }
  table.notes.insert(
      table.notes.end(),
      {runs_note("Ours", ours),
       "This is not the boundary-layer profile: the paper places infinity at η = 1."});
  return {table, our_error, paper_error, kAhmadBilalBound, &ours};
}

Cell kept_runs(const ScoredTraining& scored) {
  return cell::words(
      fmt::format("{} of {}", scored.training.converged_count(), scored.training.runs.size()));
}

template <class Value>
double median_over_runs(const ScoredTraining& scored, Value value) {
  std::vector<double> values;
  for (const neural::Run& run : scored.training.runs) values.push_back(value(run));
  return median(values);
}

double loss_of(const neural::Run& run) { return run.loss.total(); }

}  // namespace

ReproducedTable reproduce_table(const PublishedTable& published, const Study& study) {
  ReproducedTable result = published.paper->key == "mutuk" ? mutuk_table(published, study)
                                                           : ahmad_bilal_table(published, study);
  result.table.name = published.name;
  result.table.notes.push_back("Paper: " + published.paper->citation);
  return result;
}

Table verdict_table(const std::vector<ReproducedTable>& tables, const Study& study) {
  Table table{
      .title = "Largest true error in each table",
      .columns =
          {{"table"}, {"verdict"}, {"ours"}, {"bound"}, {"paper"}, {"converged", "runs converged"}},
      .name = "summary"};
  for (const ReproducedTable& one : tables) {
    table.rows.push_back({cell::words(one.table.name), cell::words(one.passed() ? "pass" : "FAIL"),
                          cell::scientific(one.our_error), cell::scientific(one.bound),
                          cell::scientific(one.paper_error), kept_runs(*one.training)});
  }
  const ScoredTraining& ours = study.find("half-line", "lm");
  table.notes = {
      fmt::format("The half-line network: largest error {:.1e} in f, f' and f'' on [0, 30], "
                  "trained in {:.2g} ms; {} runs converged.",
                  quantile(ours.max_errors, 1), 1e3 * ours.median_seconds(), kept_runs(ours).text)};
  return table;
}

Table settings_table(const Study& study) {
  const ScoredTraining& scored = study.find("ahmad-bilal", "sqp");
  const neural::Settings& settings = scored.training.settings;
  const std::map<std::string, std::string> ours{
      {"Fin Diff Type", "None: analytic gradients"},
      {"Start Point generation", "Uniform in (0, 1)"},
      {"Hessian", "BFGS in SQP; limited-memory BFGS and then analytic in AST-INP"},
      {"Minimum Perturbation", "None: no differences"},
      {"Total Start Points", fmt::format("{} (the paper's text has 300)", settings.runs)},
      {"Max Iterations", fmt::to_string(settings.limits.iterations)},
      {"Max Fun Evals", fmt::to_string(settings.limits.evaluations)},
      {"Start Point Size", fmt::to_string(scored.training.runs.front().weights.size())},
      {"X Tolrence", fmt::to_string(settings.limits.step)},
      {"Scaling", "SQP: variables, by the Gauss-Newton matrix; AST-INP: Ipopt's default"}};
  Table table{.title = "Ahmad and Bilal's Table 1: settings",
              .columns = {{"parameter"}, {"paper"}, {"ours"}},
              .notes = {fmt::format("As in the paper, a run also stops at a fitness of {}. Weights "
                                    "are bounded by ±20; the paper gives no bound.",
                                    settings.limits.loss),
                        "MATLAB's sqp is NLopt's SLSQP here, its active-set is NLopt's bounded "
                        "L-BFGS, and its interior-point is Ipopt."},
              .name = "ahmad-bilal-1"};
  for (const auto& [parameter, setting] : published_settings()) {
    table.rows.push_back(
        {cell::words(parameter), cell::words(setting), cell::words(ours.at(parameter))});
  }
  return table;
}

Table optimizer_table(const Study& study) {
  Table table{.title = "Accuracy and time of each optimiser",
              .columns = {{"solver"},
                          {"optimizer", "optimiser"},
                          {"converged", "runs converged"},
                          {"median_error", "median error"},
                          {"max_error", "largest error"},
                          {"median_loss", "median loss"},
                          {"median_iterations", "iterations"},
                          {"median_milliseconds", "ms a run"}},
              .notes = {"Errors are the largest of f, f' and f'' on each solver's own problem, "
                        "over the converged runs. "
                        "Loss, iterations and time are medians over all runs."},
              .name = "optimizers"};
  for (const ScoredTraining& scored : study.trainings) {
    const neural::Settings& settings = scored.training.settings;
    table.rows.push_back(
        {cell::words(settings.solver), cell::words(settings.optimizer), kept_runs(scored),
         cell::scientific(median(scored.converged_errors())),
         cell::scientific(quantile(scored.converged_errors(), 1)),
         cell::scientific(median_over_runs(scored, loss_of)),
         cell::count(median_over_runs(
             scored, [](const neural::Run& run) { return run.effort.iterations; })),
         cell::fixed(1e3 * scored.median_seconds(), 2)});
    if (scored.rejections().empty()) continue;
    table.notes.push_back(fmt::format("Not converged in {} by {}: {}.", settings.solver,
                                      settings.optimizer, scored.rejections()));
  }
  return table;
}

Table as_printed_table(const Study& study) {
  Table table{.title = "The papers' formulas, trained as printed",
              .columns = {{"solver"},
                          {"length", "L"},
                          {"converged", "runs converged"},
                          {"median_loss", "loss"},
                          {"median_error", "true error"},
                          {"f_end", "f(L)"},
                          {"true_f_end", "true f(L)"},
                          {"fp_end", "f'(L)"}},
              .notes = {"Medians over the runs. The true f'(L) is 1."},
              .name = "as-printed"};
  for (const auto& [solver, scored] : study.as_printed) {
    const double length = scored.training.settings.flow.length.value().value();
    table.rows.push_back(
        {cell::words(solver), cell::exact(length), kept_runs(scored),
         cell::scientific(median_over_runs(scored, loss_of)),
         cell::scientific(median(scored.max_errors), 2),
         cell::fixed(
             median_over_runs(scored, [&](const neural::Run& run) { return run.model(length).f; }),
             4),
         cell::fixed(scored.truth(length).f, 4),
         cell::fixed(
             median_over_runs(scored, [&](const neural::Run& run) { return run.model(length).fp; }),
             4)});
  }
  return table;
}

}  // namespace blasius::validation::detail
