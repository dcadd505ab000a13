#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "blasius/flow/grid.hpp"
#include "blasius/reference/precise.hpp"
#include "blasius/validation/statistics.hpp"
#include "study.hpp"

namespace blasius::validation::detail {
namespace {

using namespace report;

using Style = Series::Style;

template <class Value>
Series curve(std::string label, Style style, const char* grid, Value value, int colour = -1) {
  Series series{.label = std::move(label), .style = style, .colour = colour};
  for (const double eta : Grid(grid).values()) series.add(eta, value(eta));
  return series;
}

const PublishedTable& published(std::string_view name) {
  const auto& tables = published_tables();
  return *std::find_if(tables.begin(), tables.end(),
                       [&](const PublishedTable& table) { return table.name == name; });
}

/// The paper's own column, passed through change(eta, value).
template <class Change>
Series paper_points(std::string label, std::string_view table_name, Change change) {
  Series series{std::move(label), Style::points};
  const PublishedTable& table = published(table_name);
  for (std::size_t row = 0; row < table.eta.size(); ++row) {
    series.add(table.eta_at(row), change(table.eta_at(row), table.column("paper").value(row)));
  }
  return series;
}

Figure profile(const Study& study) {
  Panel panel{{"η"}, {"f, f', f''"}};
  for (const Quantity quantity : kProfileQuantities) {
    const int colour = static_cast<int>(panel.series.size() / 2);
    panel.series.push_back(curve(
        fmt::format("{}, reference", symbol(quantity)), Style::line, "0:0.05:6",
        [&](double eta) { return component(study.blasius(eta), quantity); }, colour));
    panel.series.push_back(curve(
        fmt::format("{}, network", symbol(quantity)), Style::points, "0:0.25:6",
        [&](double eta) { return mean(values_at(study.find("mutuk", "lm"), quantity, eta)); },
        colour));
  }
  return {"",
          "Mutuk's Figure 3: the mean of our networks and its derivatives, over the reference.",
          {panel}};
}

Figure weights(const Study& study, const char* optimizer, int number, bool solid) {
  const std::vector<double>& all = study.find("ahmad-bilal", optimizer).training.best().weights;
  const std::size_t neurons = all.size() / 3;
  const std::vector<std::string> kinds{"δ", "ω", "β"};
  Panel panel{{"neuron"}, solid ? Axis{"", false, kinds} : Axis{"weight"}, {}, {"weight"}};
  for (std::size_t kind = 0; kind < 3; ++kind) {
    Series& series = panel.series.emplace_back(Series{kinds[kind], Style::bars});
    const auto place = static_cast<double>(kind);
    for (std::size_t i = 0; i < neurons; ++i) {
      const double weight = all[kind * neurons + i];
      series.add(static_cast<double>(i + 1) + (solid ? 0 : 0.25 * (place - 1)),
                 solid ? place + 1 : weight);
      if (solid) series.z.push_back(weight);
    }
  }
  for (std::size_t i = 1; i <= neurons; ++i) panel.x.categories.push_back(std::to_string(i));
  return {"",
          fmt::format(
              "Ahmad and Bilal's Figure {}: the weights of the best {} run, in u = Σ δ σ(β + ω η).",
              number, optimizer),
          {panel}};
}

/// Each converged run's mean squared error of f at the paper's eleven points, in ascending order.
std::vector<double> squared_errors(const ScoredTraining& scored) {
  const std::vector<double> etas = Grid("0:0.1:1").values();
  std::vector<double> errors = scored.of_converged([&](const neural::Run& run, double) {
    double sum = 0;
    for (const double eta : etas) sum += std::pow(run.model(eta).f - scored.truth(eta).f, 2);
    return sum / static_cast<double>(etas.size());
  });
  std::sort(errors.begin(), errors.end());
  return errors;
}

Figure distribution(const Study& study, bool with_fit) {
  Panel panel{{"mean squared error of a run", true}, {"share of runs"}};
  std::string caption =
      with_fit ? "Our reading of Ahmad and Bilal's Figure 8: a scaled chi-square distribution, "
                 "fitted by maximum likelihood."
               : "Our reading of Ahmad and Bilal's Figure 7, which does not name its variable: the "
                 "distribution of each converged run's mean squared error of f.";
  int colour = 0;
  for (const char* optimizer : {"sqp", "ast-inp"}) {
    const std::vector<double> errors = squared_errors(study.find("ahmad-bilal", optimizer));
    const ChiSquareFit fit = fit_chi_square(errors);
    const double level = quantile(errors, 0.9);
    Series observed{.label = optimizer, .style = Style::points, .colour = colour};
    Series guide{.label = fmt::format("{}, {}", optimizer, with_fit ? "fit" : "90% level"),
                 .style = Style::dashed,
                 .colour = colour++};
    for (const double error : errors) {
      observed.add(error,
                   static_cast<double>(observed.x.size() + 1) / static_cast<double>(errors.size()));
    }
    for (int i = 0; with_fit && !errors.empty() && i <= 100; ++i) {
      const double error = errors.front() * std::pow(errors.back() / errors.front(), i / 100.0);
      guide.add(error, fit.cumulative(error));
    }
    if (!with_fit) {
      guide.x = {level, level, quantile(errors, 0)};
      guide.y = {0, 0.9, 0.9};
      caption += fmt::format(" By {}, 90% of the runs are below {:.1e}.", optimizer, level);
    } else if (std::isnan(fit.degrees)) {
      caption += fmt::format(" There are too few {} runs to fit.", optimizer);
    } else {
      caption += fmt::format(
          " For {}: {:.2f} degrees of freedom, scale {:.1e}, Kolmogorov-Smirnov distance {:.3f} "
          "against {:.3f} at the 5% level, so the fit is {}.",
          optimizer, fit.degrees, fit.scale, fit.distance, fit.critical_distance,
          fit.distance > fit.critical_distance ? "rejected" : "not rejected");
    }
    panel.series.insert(panel.series.end(), {observed, guide});
  }
  return {"", caption, {panel}};
}

Figure mean_against_exact(const Study& study) {
  const ScoredTraining& ours = study.find("ahmad-bilal", "ast-inp");
  const auto exact = [&](double eta) { return ours.truth(eta).f; };
  const auto our_mean = [&](double eta) { return mean(values_at(ours, Quantity::f, eta)); };
  return {"",
          "Ahmad and Bilal's Figure 9: the mean of the AST-INP runs against the exact solution of "
          "their problem.",
          {{{"η"},
            {"f"},
            {curve("our mean", Style::points, "0:0.1:1", our_mean),
             curve("exact", Style::line, "0:0.02:1", exact, 6)}},
           {{"η"},
            {"absolute error", true},
            {curve("our mean", Style::line_and_points, "0:0.1:1",
                   [&](double eta) { return std::abs(our_mean(eta) - exact(eta)); }),
             paper_points("the paper's mean", "ahmad-bilal-2",
                          [&](double eta, double f) { return std::abs(f - exact(eta)); })}}}};
}

Figure errors_by_eta(const Study& study) {
  static constexpr double kFloor = 1e-17;
  reference::PreciseProfile precise({}, 20);
  const auto against_precise = [&](const Solution& solution) {
    return [&precise, solution](double eta) {
      return std::max(
          static_cast<double>(std::abs(solution(eta).f - std::stold(precise.at(eta)[0].value))),
          kFloor);
    };
  };
  const auto mean_error = [&](const ScoredTraining& scored, const reference::Profile& truth) {
    return [&](double eta) {
      return std::abs(mean(values_at(scored, Quantity::f, eta)) - truth(eta).f);
    };
  };
  const auto paper_error = [](const reference::Profile& truth) {
    return [&](double eta, double f) { return std::abs(f - truth(eta).f); };
  };
  const char* const grid = "0.125:0.125:9";
  Panel half_line{
      {"η"},
      {"error of f, Blasius", true},
      {paper_points("Mutuk's paper", "mutuk-6", paper_error(study.blasius)),
       curve("mutuk, lm", Style::line, grid, mean_error(study.find("mutuk", "lm"), study.blasius)),
       curve("mutuk, gd", Style::line, grid, mean_error(study.find("mutuk", "gd"), study.blasius)),
       curve("half-line", Style::line, grid,
             against_precise(study.find("half-line", "lm").training.best().model)),
       curve("series", Style::points, grid, against_precise(study.blasius)),
       curve("shooting", Style::points, grid,
             against_precise(reference::solve({}, {reference::Method::shooting})))}};
  const reference::Profile& truncated = study.find("ahmad-bilal", "sqp").truth;
  Panel unit{{"η"},
             {"error of f, cut off at η = 1", true},
             {paper_points("Ahmad and Bilal's paper", "ahmad-bilal-2", paper_error(truncated))}};
  for (const char* optimizer : {"lm", "gd", "sqp", "ast-inp"}) {
    unit.series.push_back(curve(optimizer, Style::line, "0:0.02:1",
                                mean_error(study.find("ahmad-bilal", optimizer), truncated)));
  }
  return {"",
          "Error against η for every solver; the papers' formulations by the mean of their runs. "
          "Errors below 1e-17 are drawn there.",
          {half_line, unit}};
}

Figure errors_by_size(const Study& study) {
  Panel panel{{"neurons"}, {"largest error of f, f', f''", true}};
  for (const auto& [solver, ladder] : study.by_size) {
    Series& series = panel.series.emplace_back(Series{solver, Style::line_and_points});
    for (const ScoredTraining& scored : ladder)
      series.add(scored.training.settings.neurons, median(scored.max_errors));
  }
  return {"",
          "Error against the number of neurons, each solver on its own problem: the median over "
          "all runs, converged or not, "
          "by Levenberg-Marquardt. The papers' formulations get 8 points a neuron.",
          {panel}};
}

}  // namespace

const std::vector<std::string>& figure_names() {
  static const std::vector<std::string> names{
      "mutuk-3",       "ahmad-bilal-3", "ahmad-bilal-4", "ahmad-bilal-5", "ahmad-bilal-6",
      "ahmad-bilal-7", "ahmad-bilal-8", "ahmad-bilal-9", "error-by-eta",  "error-by-neurons"};
  return names;
}

std::vector<Figure> make_figures(const Study& study) {
  std::vector<Figure> figures{profile(study),
                              weights(study, "sqp", 3, true),
                              weights(study, "sqp", 4, false),
                              weights(study, "ast-inp", 5, false),
                              weights(study, "ast-inp", 6, true),
                              distribution(study, false),
                              distribution(study, true),
                              mean_against_exact(study),
                              errors_by_eta(study),
                              errors_by_size(study)};
  for (std::size_t i = 0; i < figures.size(); ++i) figures[i].name = figure_names().at(i);
  return figures;
}

}  // namespace blasius::validation::detail
