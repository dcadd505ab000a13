#include <set>

#include "blasius/validation/similarity.hpp"
#include "field/output.hpp"

namespace blasius::validation {
namespace {

using report::Panel;
using report::Series;

/// Values are drawn to this many times the layer's thickness, and errors everywhere.
constexpr double kLayersShown = 1.5;
constexpr int kBlack = 6;
constexpr int kGrey = 7;
/// A legend has no room for more.
constexpr std::size_t kMostNamed = 8;

void add_panels(report::Figure& figure, const CheckResult& result, Quantity axis,
                Quantity quantity) {
  const report::Axis across{std::string(symbol(axis)), axis == Quantity::re_x};
  const bool is_relative = info(quantity).part == Part::plate;
  Panel values{across, {scaled_symbol(quantity)}};
  Panel errors{across, {is_relative ? "relative error" : "absolute error", true}};
  std::map<double, double> truth;
  std::set<double> places;
  for (std::size_t index = 0; index < result.files.size(); ++index) {
    const FileResult& file = result.files[index];
    if (file.axis != axis || !file.traces.contains(quantity)) continue;
    const Trace& trace = file.traces.at(quantity);
    const int colour = static_cast<int>(index % kBlack);
    Series value{.label = index < kMostNamed ? file.name : "",
                 .style = Series::Style::points,
                 .colour = colour};
    Series error{.label = "", .style = Series::Style::line_and_points, .colour = colour};
    const double shown =
        trace.at.front() < trace.layer_edge ? kLayersShown * trace.layer_edge : HUGE_VAL;
    for (std::size_t i = 0; i < trace.at.size(); ++i) {
      error.add(trace.at[i], std::abs(trace.values[i] - trace.reference[i]) /
                                 (is_relative ? std::abs(trace.reference[i]) : 1));
      places.insert(trace.at[i]);
      if (trace.at[i] > shown) continue;
      value.add(trace.at[i], trace.values[i]);
      truth[trace.at[i]] = trace.reference[i];
    }
    values.series.push_back(std::move(value));
    errors.series.push_back(std::move(error));
  }
  Series reference{.label = "reference", .colour = kBlack};
  for (const auto& [at, value] : truth) reference.add(at, value);
  Series tolerance{.label = "tolerance", .style = Series::Style::dashed, .colour = kGrey};
  for (const double at : {*places.begin(), *places.rbegin()})
    tolerance.add(at, allowance(quantity) * result.options.tolerance);
  values.series.push_back(reference);
  errors.series.push_back(tolerance);
  figure.panels.insert(figure.panels.end(), {values, errors});
}

}  // namespace

report::Figure plot(const CheckResult& result) {
  std::set<std::pair<Quantity, Quantity>> drawn;
  for (const FileResult& file : result.files) {
    for (const auto& trace : file.traces) drawn.emplace(file.axis, trace.first);
  }
  report::Figure figure{"check", "The results over the reference, and their error", {}, 2};
  for (const auto& [axis, quantity] : drawn) add_panels(figure, result, axis, quantity);
  for (const report::Figure& more : detail::field_figures(result))
    figure.panels.insert(figure.panels.end(), more.panels.begin(), more.panels.end());
  if (figure.panels.empty()) figure.panels.emplace_back();
  return figure;
}

}  // namespace blasius::validation
