#include "blasius/validation/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "baseline.hpp"
#include "blasius/flow/error.hpp"
#include "blasius/flow/system.hpp"
#include "blasius/flow/threads.hpp"
#include "blasius/validation/listings.hpp"
#include "diagnosis.hpp"
#include "field/run.hpp"
#include "remedy.hpp"

namespace blasius::validation {
namespace {

using enum Quantity;

constexpr std::size_t kTracedInLayer = 300;
constexpr std::size_t kTracedBeyond = 100;
/// Starting a thread costs as much as scoring a few thousand rows.
constexpr std::size_t kRowsWorthThreads = 100'000;
/// A diagnosis takes tens of milliseconds, so only so many results of a run get one.
constexpr std::ptrdiff_t kMostExplained = 50;

struct Scored {
  Score score;
  std::size_t worst_row = 0;
};

Scored score_of(const Similarity& data, Quantity quantity, const Errors& errors,
                double reference_error) {
  Scored scored;
  Score& score = scored.score;
  double worst_beyond_rounding = 0;
  double squares = 0;
  std::size_t largest_row = 0;
  // The unit costs a logarithm, so it is kept while the value hardly changes.
  double unit = 0;
  double unit_for = -1;
  const bool is_uniform =
      !data.conversions.contains(quantity) || data.conversions.at(quantity).factors.size() == 1;
  for (std::size_t row = 0; row < errors.size(); ++row) {
    // A conversion can overflow, and no comparison with NaN holds.
    const double signed_error = errors[row];
    const double error = std::isnan(signed_error) ? HUGE_VAL : std::abs(signed_error);
    const double size = std::abs(errors.value(row));
    squares += error * error;
    if (size > std::abs(errors.value(largest_row))) largest_row = row;
    if (error > score.max_error) {
      score.max_error = error;
      scored.worst_row = row;
    }
    if (error <= worst_beyond_rounding) continue;
    if (!is_uniform || std::abs(size - unit_for) > 1e-3 * size) {
      unit_for = size;
      unit = data.print_unit(quantity, row) / errors.scale();
    }
    if (!(error <= unit + reference_error * std::max(size, 1.0))) worst_beyond_rounding = error;
  }
  score.where = data.at()[scored.worst_row];
  score.place = data.samples.place(scored.worst_row);
  score.rms_error = std::sqrt(squares / static_cast<double>(errors.size()));
  score.within_print_rounding = worst_beyond_rounding == 0;
  score.decimals = decimals_within(std::max(
      {worst_beyond_rounding, 0.99 * data.print_unit(quantity, largest_row) / errors.scale(),
       reference_error * std::max(std::abs(errors.value(largest_row)), 1.0)}));
  return scored;
}

Trace trace_of(const Similarity& data, const Errors& errors, std::size_t worst_row,
               double layer_edge) {
  const std::vector<double>& at = data.at();
  const auto inside =
      static_cast<std::size_t>(std::upper_bound(at.begin(), at.end(), layer_edge) - at.begin());
  std::set<std::size_t> rows{worst_row};
  for (const std::size_t row : spread_rows(inside, kTracedInLayer)) rows.insert(row);
  for (const std::size_t row : spread_rows(at.size() - inside, kTracedBeyond))
    rows.insert(inside + row);
  Trace trace{{}, {}, {}, layer_edge};
  for (const std::size_t row : rows) {
    trace.at.push_back(at[row]);
    trace.values.push_back(errors.value(row));
    trace.reference.push_back(errors.expected(row));
  }
  return trace;
}

void require_coverage(const Similarity& data, const Truth& truth, FileResult& result) {
  const std::vector<Quantity> scored = data.samples.results();
  for (const Quantity layer : truth.flow().flow ? scored : std::vector{fp, theta}) {
    const auto is_of_layer = [&](Quantity quantity) {
      return truth.flow().flow || is_thermal(quantity) == is_thermal(layer);
    };
    const auto is_inside = [&](double at) { return truth.is_inside_layer(layer, at); };
    if (std::none_of(scored.begin(), scored.end(), is_of_layer) ||
        std::any_of(data.at().begin(), data.at().end(), is_inside))
      continue;
    result.findings.push_back(
        {Cause::coverage,
         fmt::format("No point lies inside the {}layer (η runs from {:.3g} to {:.3g}), so almost "
                     "any profile would pass. Check the units{}.",
                     truth.flow().flow ? std::string(symbol(layer)) + " "
                     : layer == theta  ? "thermal "
                                       : "",
                     result.first, result.last,
                     result.window_coordinate ? " and the window" : "")});
  }
}

void explain(const detail::Evidence& evidence, FileResult& result) {
  if (auto problem =
          evidence.data.axis == eta ? identify_problem(evidence) : identify_trend(evidence))
    result.findings.push_back(*std::move(problem));
  for (Finding& finding : inspect(evidence)) result.findings.push_back(std::move(finding));
}

FileResult judge_rows(Samples samples, const CheckOptions& options, const Truth& truth) {
  FileResult result{samples.name};
  for (const auto& [quantity, column] : samples.columns()) {
    if (is_coordinate(quantity) || truth.has(quantity)) result.origins[quantity] = column.origin;
  }
  const Similarity data = to_similarity(std::move(samples), options, truth);
  const Account& account = result.account = data.samples.account();
  result.axis = data.axis;
  if (options.window) result.window_coordinate = data.coordinate;
  result.notes = data.samples.notes;
  result.findings = data.non_finite;
  result.rows = data.samples.rows();
  std::size_t left_out = 0;
  for (const auto& [reason, count] : account.rows_left_out) {
    left_out += count;
    if (reason == Omission::not_finite) result.rows += count;
  }
  invariant(data.samples.rows() + left_out == account.rows_read, "every row is accounted for");
  if (data.at().empty()) return result;

  result.first = data.at().front();
  result.last = data.at().back();
  const std::vector<Quantity> scored = data.samples.results();
  std::vector<Scored> columns(scored.size());
  share_out(scored.size(), data.at().size() < kRowsWorthThreads ? 1 : available_cores(), "scoring",
            options.progress, [&](std::size_t i, const std::function<bool()>& cancelled) {
              if (!cancelled())
                columns[i] = score_of(data, scored[i], Errors(data, scored[i], truth),
                                      truth.profile().error_estimate());
            });
  for (std::size_t i = 0; i < scored.size(); ++i) {
    const Quantity quantity = scored[i];
    const Errors errors(data, quantity, truth);
    const auto& [score, worst_row] = columns[i];
    result.scores[quantity] = score;
    result.traces[quantity] =
        trace_of(data, errors, worst_row, data.axis == eta ? truth.layer_edge(quantity) : HUGE_VAL);
  }
  if (data.axis == eta) {
    result.derived = detail::derive(data, result, truth);
    if (data.non_finite.empty()) require_coverage(data, truth, result);
  }
  const bool accurate = result.worst_error() <= options.tolerance;
  if (accurate && result.findings.empty() && !account.is_whole())
    detail::refuse_unclear(data.samples, options, truth);
  result.passed = accurate && result.findings.empty() && account.is_whole();
  if (result.passed || !options.explain) return result;
  detail::require_positions_plausible(data.samples, options, truth);
  if (!accurate) explain({data, result, truth, options.tolerance}, result);
  return result;
}

FileResult judge(Samples samples, const CheckOptions& options, const Truth& truth) {
  if (!detail::is_field(samples, options, truth)) {
    if (options.field.against == Against::own_edge || options.field.edge || options.field.end ||
        options.field.wall || !options.field.stations.empty())
      throw InvalidInput({Setting{"against"}, ", ", Setting{"edge"}, ", ", Setting{"wall"}, " and ",
                          Setting{"stations"}, " are for a field: x, y and u over a plane, with ",
                          Setting{"U"}, " and ", Setting{"nu"}});
    return judge_rows(std::move(samples), options, truth);
  }
  return detail::judge_field(detail::run_of(std::move(samples), options, truth), options, truth);
}

const CheckOptions& validated(const CheckOptions& options) {
  options.validate();
  return options;
}

}  // namespace

std::string_view name(Cause cause) {
  constexpr std::array kNames{
      "scaling",   "truncation", "wedge",         "branch",        "flow",        "prandtl",
      "parameter", "origin",     "edge-velocity", "normalised",    "temperature", "ambiguous",
      "factor",    "trivial",    "outlier",       "noise",         "resolution",  "overshoot",
      "boundary",  "rounding",   "transition",    "skin-friction", "domain",      "solver",
      "diverged",  "regression", "non-finite",    "coverage"};
  static_assert(kNames.size() == static_cast<std::size_t>(Cause::coverage) + 1);
  return kNames.at(static_cast<std::size_t>(cause));
}

Window parse_window(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos)
    throw InvalidInput({Setting{"window"}, " is from:to, not '", excerpt(text), "'"});
  const auto end = [](std::string_view part, double open) {
    return part.empty() ? open : Decimal(part).value();
  };
  return {end(text.substr(0, colon), -HUGE_VAL), end(text.substr(colon + 1), HUGE_VAL)};
}

ReadOptions CheckOptions::reading() const {
  ReadOptions options{columns, velocity.has_value(), flow.prandtl.has_value(), progress};
  if (!flow.flow) return options;
  const System& system = *flow.flow.system();
  options.components = system.components();
  for (const System::Definition& abbreviation : system.fields) {
    const std::string& name = abbreviation.name;
    if (name != "y" && name != "u" && name != "v") options.abbreviations.push_back(name);
  }
  options.thermal =
      std::any_of(system.unknowns.begin(), system.unknowns.end(),
                  [](const auto& one) { return one.name == "theta" || one.name == "T"; });
  return options;
}

void CheckOptions::validate() const {
  const auto require_positive = [](const char* name, std::optional<double> number) {
    if (number && !(*number > 0 && std::isfinite(*number)))
      throw InvalidInput({Setting{name}, " must be a positive number"});
  };
  require_positive("tol", tolerance);
  require_positive("U", velocity);
  require_positive("nu", viscosity);
  require_positive("rho", density);
  for (const double distance : x) require_positive("x", distance);
  for (const double place : {field.edge.value_or(0), field.end.value_or(0), field.wall.value_or(0),
                             field.time.value_or(0)}) {
    if (!std::isfinite(place))
      throw InvalidInput("a field's edge, end, wall and time must be finite");
  }
  if (window && !(window->from <= window->to))
    throw InvalidInput({Setting{"window"}, " ends before it starts"});
  if (!wall_temperature && (!edge_temperature || (flow.flow && *edge_temperature > 0))) return;
  if (!wall_temperature || !edge_temperature ||
      !std::isnormal(*wall_temperature - *edge_temperature) || !reading().thermal) {
    throw InvalidInput({Setting{"wall_temperature"}, " and ", Setting{"edge_temperature"},
                        " must differ, and go together with ", Setting{"prandtl"}});
  }
}

CheckOptions CheckOptions::for_result(std::size_t index, std::size_t count) const {
  CheckOptions own = *this;
  if (x.size() <= 1) return own;
  if (x.size() != count)
    throw InvalidInput(
        {Setting{"x"}, fmt::format(" has {} values, but there are {} results", x.size(), count)});
  own.x = {x[index]};
  return own;
}

double FileResult::worst_error() const {
  double worst = scores.empty() ? HUGE_VAL : 0;
  for (const auto& [quantity, score] : scores)
    worst = std::max(worst, score.max_error / allowance(quantity));
  return worst;
}

bool CheckResult::passed() const {
  return !files.empty() && std::all_of(files.begin(), files.end(),
                                       [](const FileResult& file) { return file.passed; });
}

Checker::Checker(CheckOptions options)
    : options_(std::move(options)), truth_(reference::solve(validated(options_).flow)) {}

void Checker::add(CheckResult& result, std::vector<Samples> results) const {
  std::ptrdiff_t failed = std::count_if(result.files.begin(), result.files.end(),
                                        [](const FileResult& file) { return !file.passed; });
  for (std::size_t i = 0; i < results.size(); ++i) {
    CheckOptions own = options_.for_result(i, results.size());
    own.explain = own.explain && failed < kMostExplained;
    const std::string name = results[i].name;
    result.files.push_back(
        concerning(name, [&] { return judge(std::move(results[i]), own, truth_); }));
    failed += result.files.back().passed ? 0 : 1;
  }
}

std::vector<Samples> Checker::add_mesh(CheckResult& result,
                                       const std::filesystem::path& path) const {
  const std::string name = path.string();
  Mesh mesh =
      concerning(name, [&] { return read_mesh(path, options_.reading(), options_.field.time); });
  if (auto table = as_table(mesh, name, options_.reading())) return *std::move(table);
  result.files.push_back(concerning(name, [&] {
    return detail::judge_field(detail::run_of(std::move(mesh), name, options_, truth_), options_,
                               truth_);
  }));
  return {};
}

CheckResult Checker::of(std::vector<Input> inputs) const {
  CheckResult result{options_};
  std::vector<Samples> waiting;
  for (Input& input : inputs) {
    const bool is_last = &input == &inputs.back();
    if (const auto* const path = std::get_if<std::filesystem::path>(&input)) {
      for (Samples& samples :
           is_mesh(*path) ? add_mesh(result, *path) : read_results(*path, options_.reading()))
        waiting.push_back(std::move(samples));
    } else {
      waiting.push_back(std::get<Samples>(std::move(input)));
    }
    // One file is held at a time, unless the results must be counted to give each its x.
    if (options_.x.size() <= 1 || is_last) add(result, std::exchange(waiting, {}));
  }
  if (!options_.baseline.empty()) detail::hold_to_baseline(result, options_.baseline);
  return result;
}

CheckResult Checker::operator()(std::vector<Samples> results) const {
  return of({std::make_move_iterator(results.begin()), std::make_move_iterator(results.end())});
}

CheckResult Checker::operator()(const std::vector<std::filesystem::path>& paths) const {
  return of({paths.begin(), paths.end()});
}

CheckResult check(Samples samples, const CheckOptions& options) {
  std::vector<Samples> one;
  one.push_back(std::move(samples));
  return Checker(options)(std::move(one));
}

std::vector<double> probe_points(const Truth& truth) {
  constexpr int kStepsInLayer = 50;
  std::vector<double> points = default_grid(truth.flow()).values();
  for (const Quantity quantity : truth.components()) {
    const double edge = truth.layer_edge(quantity);
    for (int i = 1; i < kStepsInLayer; ++i) points.push_back(edge * i / kStepsInLayer);
  }
  std::sort(points.begin(), points.end());
  points.erase(std::unique(points.begin(), points.end()), points.end());
  return points;
}

Samples sample_components(const Truth& truth, const std::vector<double>& points) {
  Samples samples("solution");
  samples.add(eta, {points});
  for (const Quantity quantity : truth.components()) {
    SampleColumn column;
    for (const double point : points) column.values.push_back(truth(quantity, point));
    samples.add(quantity, std::move(column));
  }
  return samples;
}

}  // namespace blasius::validation
