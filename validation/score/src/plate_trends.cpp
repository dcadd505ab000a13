// Along a plate each scaled quantity is constant. If the layer really starts at x0, its ratio to
// that constant is (1 - x0/x)^(-1/2) for C_f and Nu_x and the inverse for a thickness, which gives
// x0 from every row. After transition C_f rises towards a turbulent value several times the laminar
// one.

#include <fmt/format.h>

#include <algorithm>

#include "blasius/validation/statistics.hpp"
#include "diagnosis.hpp"

namespace blasius::validation::detail {
namespace {

using enum Quantity;

/// Laminar friction is within this of the reference, and turbulent friction above kTurbulent times
/// it.
constexpr double kLaminar = 0.1;
constexpr double kTurbulent = 1.5;
/// No layer turns turbulent below this Re_x, about where Blasius's becomes unstable.
constexpr double kLeastCriticalReynolds = 5e4;
constexpr std::size_t kFewestRows = 4;

std::optional<Finding> find_transition(const Trace& trace) {
  const auto ratio = [&](std::size_t i) { return trace.values[i] / trace.reference[i]; };
  std::size_t onset = trace.at.size();
  while (onset > 0 && ratio(onset - 1) > 1 + kLaminar) --onset;
  const auto turbulent =
      std::count_if(trace.values.begin() + static_cast<std::ptrdiff_t>(onset), trace.values.end(),
                    [&](double value) { return value / trace.reference[0] > kTurbulent; });
  if (onset < 2 || turbulent < 2 || trace.at[onset] < kLeastCriticalReynolds ||
      std::max(std::abs(ratio(onset - 1) - 1), std::abs(ratio(onset - 2) - 1)) > kLaminar)
    return std::nullopt;
  return Finding{Cause::transition,
                 {fmt::format("C_f is laminar up to Re_x = {:.2g}, and from {:.2g} on rises to "
                              "{:.2g} times that, as after transition "
                              "to turbulence. ",
                              trace.at[onset - 1], trace.at[onset], ratio(trace.at.size() - 1)),
                  Setting{"window"}, " can keep the laminar part."}};
}

std::optional<Finding> find_edge(Quantity quantity, const Trace& trace, const Evidence& evidence) {
  const double power = quantity == cf || quantity == nusselt ? -0.5 : 0.5;
  std::vector<double> edges;
  for (std::size_t i = 0; i < trace.at.size(); ++i)
    edges.push_back(trace.at[i] * (1 - std::pow(trace.values[i] / trace.reference[i], 1 / power)));
  if (!std::all_of(edges.begin(), edges.end(), [](double edge) { return std::isfinite(edge); }))
    return std::nullopt;
  const double edge = median(edges);
  const double mean_ratio = mean(trace.values) / trace.reference[0];
  double left = 0;
  double left_by_factor = 0;
  for (std::size_t i = 0; i < trace.at.size(); ++i) {
    const double ratio = trace.values[i] / trace.reference[i];
    left = std::max(left, trace.at[i] > edge
                              ? std::abs(ratio - std::pow(1 - edge / trace.at[i], power))
                              : HUGE_VAL);
    left_by_factor = std::max(left_by_factor, std::abs(ratio - mean_ratio));
  }
  // It must remove nine tenths of the error, and do twice as well as a constant factor.
  if (!(left < evidence.result.scores.at(quantity).max_error / 10 && left < left_by_factor / 2))
    return std::nullopt;
  const std::optional<double> length = evidence.data.length_per_reynolds;
  return Finding{
      Cause::origin,
      fmt::format(
          "The results match a plate whose leading edge is at {} = {:.4g} (error then {:.1e}).",
          length ? "x" : "Re_x", edge * length.value_or(1), left)};
}

}  // namespace

std::optional<Finding> identify_trend(const Evidence& evidence) {
  for (const auto& [quantity, trace] : evidence.result.traces) {
    if (!evidence.fails(quantity) || info(quantity).part != Part::plate ||
        quantity == shape_factor || trace.at.size() < kFewestRows)
      continue;
    if (auto found = quantity == cf ? find_transition(trace) : std::nullopt) return found;
    if (auto found = evidence.truth.wedge_exponent() == 0 ? find_edge(quantity, trace, evidence)
                                                          : std::nullopt)
      return found;
  }
  return std::nullopt;
}

}  // namespace blasius::validation::detail
