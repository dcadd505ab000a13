#include "blasius/validation/scored_training.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "blasius/report/environment.hpp"
#include "blasius/validation/quantity.hpp"
#include "blasius/validation/statistics.hpp"

namespace blasius::validation {
namespace {

using namespace report;

double domain_end(const reference::Profile& truth) {
  const Flow& flow = truth.flow();
  return flow.flow || flow.length ? truth.extent()
         : flow.prandtl           ? 30 / std::min(std::sqrt(flow.prandtl->value()), 1.0)
                                  : 30;
}

/// At points that crowd towards the wall, where a thin layer may lie.
double system_error(const neural::Model& model, const reference::Profile& truth) {
  constexpr int kSteps = 600;
  std::vector<std::function<double(double)>> expected;
  for (const std::string& name : model.components()) expected.push_back(truth[name]);
  double largest = 0;
  for (int i = 0; i <= kSteps; ++i) {
    const double eta = domain_end(truth) * std::pow(static_cast<double>(i) / kSteps, 3);
    const std::vector<double> values = model.values(eta);
    for (std::size_t k = 0; k < values.size(); ++k) {
      const double error = std::abs(values[k] - expected[k](eta));
      largest = std::isnan(error) ? HUGE_VAL : std::max(largest, error);
    }
  }
  return largest;
}

Table frame(const ScoredTraining& scored) {
  const neural::Settings& settings = scored.training.settings;
  Table table{.title = fmt::format("{}{} trained by {}", settings.solver,
                                   settings.as_printed ? ", as printed," : "", settings.optimizer),
              .equation = settings.flow.describe()};
  table.notes = {fmt::format("Errors are the largest of {} on [0, {:.4g}], against the reference.",
                             neural::is_system(settings.flow) ? "every component" : "f, f' and f''",
                             domain_end(scored.truth))};
  if (settings.flow.length && !settings.flow.flow &&
      std::abs(scored.truth(settings.flow.length->value()).fpp) > 1e-3) {
    table.notes.push_back(fmt::format(
        "This is not the boundary-layer profile: infinity is placed at η = {}, inside the layer.",
        settings.flow.length->text()));
  }
  if (settings.as_printed) {
    table.notes.emplace_back(
        "The paper's formulas were trained as printed, and are judged against the corrected "
        "problem.");
  }
  return table;
}

}  // namespace

double max_error(const Solution& solution, const Solution& truth, double end) {
  constexpr int kSteps = 1000;
  double largest = 0;
  for (int i = 0; i <= kSteps; ++i) {
    const double eta = end * (static_cast<double>(i) / kSteps);
    const State value = solution(eta);
    const State expected = truth(eta);
    for (const Quantity quantity : kProfileQuantities) {
      const double error = std::abs(component(value, quantity) - component(expected, quantity));
      if (std::isnan(error)) return std::numeric_limits<double>::infinity();
      largest = std::max(largest, error);
    }
  }
  return largest;
}

std::vector<double> ScoredTraining::converged_errors() const {
  return of_converged([](const neural::Run&, double error) { return error; });
}

double ScoredTraining::median_seconds() const {
  std::vector<double> seconds;
  for (const neural::Run& run : training.runs) seconds.push_back(run.seconds);
  return median(seconds);
}

std::string ScoredTraining::rejections() const {
  std::map<neural::Verdict, int> counts;
  for (const neural::Run& run : training.runs) ++counts[run.assessment.verdict];
  counts.erase(neural::Verdict::converged);
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [verdict, count] : counts)
    parts.push_back(fmt::format("{} {}", count, name(verdict)));
  return fmt::to_string(fmt::join(parts, ", "));
}

ScoredTraining train_and_score(const neural::TrainOptions& options) {
  const reference::Profile truth = reference::solve(neural::resolve(options).flow);
  ScoredTraining scored{neural::train(options), truth, {}};
  for (const neural::Run& run : scored.training.runs) {
    scored.max_errors.push_back(
        neural::is_system(truth.flow())
            ? system_error(run.model, truth)
            : max_error(std::cref(run.model), std::cref(truth), domain_end(truth)));
  }
  return scored;
}

Table summary_table(const ScoredTraining& scored) {
  const neural::Training& training = scored.training;
  const neural::Run& best = training.best();
  Table table = frame(scored);
  table.columns = {{"result"}, {"value"}};
  const auto add = [&](std::string_view label, Cell value) {
    table.rows.push_back({cell::words(label), std::move(value)});
  };
  add("runs", cell::count(training.runs.size()));
  add("converged", cell::count(training.converged_count()));
  if (!scored.rejections().empty()) add("not converged", cell::words(scored.rejections()));
  add("neurons", cell::count(best.model.network().outputs.size()));
  add("points", cell::count(best.model.provenance().points));
  add("median seconds a run", cell::scientific(scored.median_seconds()));
  if (training.converged_count() > 1) {
    add("median error when converged", cell::scientific(median(scored.converged_errors())));
    add("largest error when converged", cell::scientific(quantile(scored.converged_errors(), 1)));
  }
  add("best run: loss", cell::scientific(best.loss.total()));
  add("best run: own error estimate", cell::scientific(best.assessment.error_estimate));
  add("best run: true error", cell::scientific(scored.max_errors[best.model.provenance().run]));
  if (neural::is_system(training.settings.flow)) {
    const std::vector<std::string> names = best.model.components();
    for (std::size_t k = 0; k < names.size(); ++k) {
      add(fmt::format("best run: {}0", names[k]), cell::exact(best.model.values(0)[k]));
      add(fmt::format("reference {}0", names[k]), cell::exact(scored.truth[names[k]](0)));
    }
    return table;
  }
  add("best run: f''(0)", cell::exact(best.model(0).fpp));
  add("reference f''(0)", cell::exact(scored.truth(0).fpp));
  return table;
}

Table runs_table(const ScoredTraining& scored) {
  Table table = frame(scored);
  table.columns = {{"run"},
                   {"verdict"},
                   {"loss"},
                   {"error_estimate", "error estimate"},
                   {"max_error", "true error"},
                   {"iterations"},
                   {"evaluations"},
                   {"seconds"},
                   {"stop"}};
  for (const neural::Run& run : scored.training.runs) {
    const int index = run.model.provenance().run;
    table.rows.push_back({cell::count(index), cell::words(name(run.assessment.verdict)),
                          cell::scientific(run.loss.total()),
                          cell::scientific(run.assessment.error_estimate),
                          cell::scientific(scored.max_errors[index]),
                          cell::count(run.effort.iterations), cell::count(run.effort.evaluations),
                          cell::scientific(run.seconds), cell::words(name(run.stop))});
  }
  return table;
}

Json to_json(const ScoredTraining& scored) {
  const neural::Settings& settings = scored.training.settings;
  Json runs = Json::array();
  for (const neural::Run& run : scored.training.runs) {
    runs.push_back(
        {{"converged", run.assessment.converged()},
         {"verdict", name(run.assessment.verdict)},
         {"loss", run.loss.total()},
         {"loss_terms",
          {{"equation", run.loss.equation}, {"wall", run.loss.wall}, {"far", run.loss.far}}},
         {"error_estimate", run.assessment.error_estimate},
         {"max_error", scored.max_errors[runs.size()]},
         {"seconds", run.seconds},
         {"iterations", run.effort.iterations},
         {"evaluations", run.effort.evaluations},
         {"stop", name(run.stop)},
         {"weights", run.weights}});
  }
  const neural::Model& best = scored.training.best().model;
  return {{"solver", settings.solver},
          {"equation", settings.flow.describe()},
          {"flow", flow_to_json(settings.flow)},
          {"notes", frame(scored).notes},
          {"settings",
           {{"optimizer", settings.optimizer},
            {"neurons", best.network().outputs.size()},
            {"points", best.provenance().points},
            {"as_printed", settings.as_printed},
            {"seed", settings.seed},
            {"loss_target", settings.limits.loss},
            {"max_iterations", settings.limits.iterations},
            {"max_evaluations", settings.limits.evaluations},
            {"step_tolerance", settings.limits.step}}},
          {"converged", scored.training.converged_count()},
          {"best_run", best.provenance().run},
          {"runs", std::move(runs)}};
}

std::string render(const ScoredTraining& scored, Format format) {
  if (format == Format::json) return to_text(to_json(scored));
  return render(format == Format::text ? summary_table(scored) : runs_table(scored), format);
}

}  // namespace blasius::validation
