#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <nlohmann/json.hpp>

#include "blasius/benchmarks/bench.hpp"
#include "blasius/flow/error.hpp"
#include "blasius/flow/files.hpp"
#include "blasius/neural/json.hpp"
#include "blasius/report/environment.hpp"

namespace blasius::benchmarks {
namespace {

constexpr const char* kFormat = "blasius-bench";

Point point_from(const Json& json) {
  const auto number = [&](const char* key) {
    return json.at(key).is_null() ? std::numeric_limits<double>::quiet_NaN()
                                  : json.at(key).get<double>();
  };
  const auto count = [&](const char* key) {
    return static_cast<int>(std::clamp(json.at(key).get<double>(), 0.0, 1e9));
  };
  Point point{json.at("solver"),        json.at("knob"),
              json.at("value"),         count("runs"),
              count("failed"),          json.at("failure"),
              number("error"),          number("seconds"),
              number("lower_quartile"), number("upper_quartile"),
              number("evaluations"),    json.at("includes_startup")};
  if (json.value("worst_error", Json()).is_number()) point.worst_error = number("worst_error");
  if (json.value("coverage", Json()).is_object()) {
    const Json& coverage = json.at("coverage");
    point.coverage = {coverage.at("first"), coverage.at("last"), coverage.at("rows"),
                      coverage.at("errors")};
  }
  return point;
}

/// An error may double, or move by rounding.
constexpr double kErrorGrowth = 2;
constexpr double kRounding = 1e-14;
/// Quartiles of time must part by half, and by more than the jitter of a clock or of a process's
/// start.
constexpr double kTimeGrowth = 1.5;
constexpr double kClockJitter = 2e-5;
constexpr double kStartJitter = 5e-3;
/// An end of the range may move by this share of it, as an adaptive grid's does.
constexpr double kRangeSlack = 0.05;
/// It may also shed rows, but not so many that they could step over an error.
constexpr std::size_t kMostThinning = 4;
/// Where a baseline has no range, the rows must span Blasius's layer, from f' = 0.17 to 0.98.
constexpr double kLayerStart = 0.5;
constexpr double kLayerEnd = 4.5;

std::optional<std::string> lost_coverage(const Coverage& now,
                                         const std::optional<Coverage>& before) {
  const std::string range =
      fmt::format("a run covers only η from {:.4g} to {:.4g}", now.first, now.last);
  if (!before) {
    if (now.first <= kLayerStart && now.last >= kLayerEnd) return std::nullopt;
    return range + ", which is not the whole layer; if it always did, record the baseline again";
  }
  const double slack = kRangeSlack * (before->last - before->first);
  if (now.first > before->first + std::min(slack, kLayerStart) || now.last < before->last - slack)
    return fmt::format("{}, where all covered {:.4g} to {:.4g}", range, before->first,
                       before->last);
  if (kMostThinning * now.rows < before->rows)
    return fmt::format("a run gives {} rows, where all gave {}", now.rows, before->rows);
  for (const auto& entry : before->errors) {
    if (!now.errors.contains(entry.first)) return "a run no longer gives " + entry.first;
  }
  return std::nullopt;
}

std::optional<std::string> regression(const Point& now, const Point& before, bool compare_times) {
  if (static_cast<double>(now.failed) * before.runs >
      static_cast<double>(before.failed) * now.runs) {
    return fmt::format("{} of {} runs fail, where {} of {} did", now.failed, now.runs,
                       before.failed, before.runs);
  }
  if (auto lost = now.coverage && before.failed < before.runs
                      ? lost_coverage(*now.coverage, before.coverage)
                      : std::nullopt)
    return lost;
  if (now.error > kErrorGrowth * before.error + kRounding) {
    return fmt::format("the error rose from {:.1e} to {:.1e}", before.error, now.error);
  }
  // Our networks take a new seed each run, so their worst is comparable only over the same runs.
  const bool same_runs = now.is_users || (before.worst_error && now.runs <= before.runs);
  const double worst_before = before.worst_error.value_or(before.error);
  if (same_runs && now.worst_error > kErrorGrowth * worst_before + kRounding) {
    return fmt::format("the error of the worst run rose from {:.1e} to {:.1e}", worst_before,
                       now.worst_error.value());
  }
  for (const auto& [name, error] : now.is_users&& now.coverage&& before.coverage
                                       ? before.coverage->errors
                                       : std::map<std::string, double>()) {
    if (now.coverage->errors.at(name) > kErrorGrowth * error + kRounding)
      return fmt::format("the error of {} rose from {:.1e} to {:.1e}", name, error,
                         now.coverage->errors.at(name));
  }
  const double jitter = now.includes_startup ? kStartJitter : kClockJitter;
  if (compare_times &&
      now.lower_quartile > kTimeGrowth * std::max(before.upper_quartile, before.seconds) + jitter) {
    return fmt::format("the time rose from {:.1e} s to {:.1e} s", before.seconds, now.seconds);
  }
  return std::nullopt;
}

}  // namespace

std::string to_json_text(const Measurements& measurements) {
  Json json{{"format", kFormat},
            {"version", Measurements::kFormatVersion},
            {"release", report::version()},
            {"equation", measurements.equation},
            {"machine", Json::parse(measurements.machine)},
            {"points", Json::array()}};
  for (const Point& p : measurements.points) {
    json["points"].push_back({{"solver", p.solver},
                              {"knob", p.knob},
                              {"value", p.value},
                              {"runs", p.runs},
                              {"failed", p.failed},
                              {"failure", p.failure},
                              {"error", p.error},
                              {"seconds", p.seconds},
                              {"lower_quartile", p.lower_quartile},
                              {"upper_quartile", p.upper_quartile},
                              {"evaluations", p.evaluations},
                              {"includes_startup", p.includes_startup},
                              {"worst_error", p.worst_error ? Json(*p.worst_error) : Json()},
                              {"coverage", p.coverage ? Json{{"first", p.coverage->first},
                                                             {"last", p.coverage->last},
                                                             {"rows", p.coverage->rows},
                                                             {"errors", p.coverage->errors}}
                                                      : Json()}});
  }
  return report::to_text(json);
}

Measurements load_baseline(const std::filesystem::path& path) {
  const std::string text = read_file(path, 16U << 20U);
  try {
    const Json json = parse_versioned_json(text, kFormat, Measurements::kFormatVersion);
    Measurements baseline{{}, json.at("machine").dump(), json.value("equation", Flow().describe())};
    for (const Json& point : json.at("points")) baseline.points.push_back(point_from(point));
    return baseline;
  } catch (const Json::exception& error) {
    throw InvalidInput(fmt::format("{}: the baseline is damaged: {}", path.string(), error.what()));
  } catch (const InvalidInput& error) {
    throw InvalidInput({path.string(), ": ", error.message()});
  }
}

BaselineComparison compare_with_baseline(const Measurements& now, const Measurements& baseline,
                                         bool only_some) {
  BaselineComparison result;
  const auto hardware = [](const Measurements& any) {
    return Json::parse(any.machine).value("processor", Json());
  };
  const bool same_machine = hardware(now) == hardware(baseline);
  if (!same_machine)
    result.notes.emplace_back(
        "The baseline is from another kind of processor, so only accuracy is compared.");
  std::size_t compared = 0;
  std::map<std::string, bool> was_compared;
  for (const Point& before : baseline.points) {
    const auto is_same_solver = [&](const Point& candidate) {
      return candidate.solver == before.solver;
    };
    if (!only_some || std::any_of(now.points.begin(), now.points.end(), is_same_solver))
      was_compared.emplace(before.solver, false);
    const auto point =
        std::find_if(now.points.begin(), now.points.end(), [&](const Point& candidate) {
          return candidate.solver == before.solver && candidate.value == before.value;
        });
    if (point == now.points.end()) continue;
    ++compared;
    was_compared[before.solver] = true;
    if (const auto cause = regression(*point, before, same_machine)) {
      result.regressions.push_back(
          fmt::format("Regression in {} at {}: {}.", before.solver, before.value, *cause));
    }
  }
  for (const auto& [solver, was] : was_compared) {
    if (!was && compared > 0)
      result.regressions.push_back(
          fmt::format("No point that the baseline has of {} was measured.", solver));
  }
  if (compared == 0)
    result.regressions.emplace_back(
        "No point of the baseline was measured, so nothing could be compared.");
  result.notes.push_back(fmt::format("Compared with {} of the baseline's {} points.", compared,
                                     baseline.points.size()));
  return result;
}

}  // namespace blasius::benchmarks
