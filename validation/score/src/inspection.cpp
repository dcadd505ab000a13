#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "diagnosis.hpp"
#include "remedy.hpp"

namespace blasius::validation::detail {
namespace {

using enum Quantity;

constexpr std::size_t kMaxListedTypos = 12;
/// With fewer points in the layer, one bad row may be the grid's fault and not a typo.
constexpr std::size_t kFewestToResolve = 5;
/// Scatter cannot be told from a trend in fewer rows.
constexpr std::size_t kFewestForNoise = 10;
/// Noise explains an error of up to so many standard deviations.
constexpr double kReachOfNoise = 5;

class Inspector {
 public:
  explicit Inspector(const Evidence& evidence)
      : evidence_(evidence), data_(evidence.data), result_(evidence.result) {}

  std::vector<Finding> inspect() {
    for (const auto& score : result_.scores) {
      const Quantity quantity = score.first;
      if (!evidence_.fails(quantity)) continue;
      const bool is_explained = !result_.findings.empty();
      if (find_rounding(quantity) || find_zeros(quantity) || find_typos(quantity) || is_explained)
        continue;
      if (!find_factor(quantity) && !find_noise(quantity)) find_coarse_grid(quantity);
    }
    if (data_.axis == eta && evidence_.fails(fp) && !evidence_.truth.flow().flow) find_overshoot();
    if (evidence_.fails(cf) && result_.findings.empty() && findings_.empty()) describe_friction();
    find_missed_conditions();
    return findings_;
  }

 private:
  bool found(Cause kind, Message message) {
    findings_.push_back({kind, std::move(message)});
    return true;
  }
  [[nodiscard]] bool is_coarse(Quantity quantity) const {
    return data_.axis == eta && evidence_.rows_in_layer(quantity) < kFewestToResolve;
  }
  [[nodiscard]] double limit(Quantity quantity) const {
    return allowance(quantity) * evidence_.tolerance;
  }

  bool find_rounding(Quantity quantity) {
    if (result_.scores.at(quantity).within_print_rounding) {
      return found(
          Cause::rounding,
          fmt::format("{} is right to its printed digits, but they are too few for this tolerance.",
                      symbol(quantity)));
    }
    if (data_.axis != eta || is_coarse(quantity)) return false;
    // A coordinate rounded to the nearest of several decimals moves each value by its slope. Fewer
    // decimals are taken to be exact.
    const Errors errors(data_, quantity, evidence_.truth);
    if (data_.samples.columns().at(eta).precision.significant < 3 ||
        data_.conversions.contains(eta) != data_.station.has_value())
      return false;
    std::size_t sign_changes = 0;
    double before = 0;
    for (const std::size_t row : spread_rows(errors.size(), 1000)) {
      sign_changes += std::exchange(before, errors[row]) * errors[row] < 0 ? 1 : 0;
      const double at = data_.at()[row];
      const double nearer = at - std::min(data_.print_unit(eta, row), at);
      const double moved = std::abs(evidence_.truth(quantity, nearer) - errors.expected(row));
      if (std::abs(errors[row]) > 0.6 * moved + data_.print_unit(quantity, row)) return false;
    }
    return sign_changes >= kFewestToResolve &&
           found(Cause::rounding,
                 fmt::format(
                     "{} is printed with too few digits: rounding it accounts for the error of {}.",
                     symbol(data_.coordinate), symbol(quantity)));
  }

  bool find_zeros(Quantity quantity) {
    const std::vector<double>& values = data_.samples[quantity];
    if (quantity != v ||
        std::any_of(values.begin(), values.end(), [](double value) { return value != 0; }))
      return false;
    return found(Cause::trivial,
                 {"v is zero throughout. If it was not computed, leave it out with ",
                  columns_with(data_.samples, {{v, {}}, {v_over_u, {}}}), "."});
  }

  /// Rows whose error stands far above those of their neighbours and above print rounding.
  bool find_typos(Quantity quantity) {
    constexpr std::size_t kNeighbourhood = 7;
    constexpr double kStandsOut = 5;
    constexpr double kSmallestShare =
        1e-4;  // Of the worst error; smaller ones are not worth a line.
    const Errors errors(data_, quantity, evidence_.truth);
    const std::size_t rows = errors.size();
    if (rows < kFewestToResolve) return false;
    std::vector<double> sizes(rows);
    for (std::size_t row = 0; row < rows; ++row) sizes[row] = std::abs(errors[row]);
    const double worst = result_.scores.at(quantity).max_error;

    std::vector<std::size_t> typos;
    double worst_other = 0;
    const std::size_t count = std::min(kNeighbourhood, rows);
    for (std::size_t row = 0; row < rows; ++row) {
      const auto first =
          sizes.begin() + static_cast<std::ptrdiff_t>(
                              std::min(row - std::min(row, kNeighbourhood / 2), rows - count));
      const auto comparable =
          std::count_if(first, first + static_cast<std::ptrdiff_t>(count),
                        [&](double size) { return kStandsOut * size >= sizes[row]; });
      // The neighbourhood may hold one other typo.
      if (comparable <= 2 && sizes[row] > kSmallestShare * worst &&
          sizes[row] * errors.scale() > 2 * data_.print_unit(quantity, row)) {
        typos.push_back(row);
      } else {
        worst_other = std::max(worst_other, sizes[row]);
      }
    }
    if (typos.empty() || worst_other > worst / 3) return false;
    if (is_coarse(quantity) && (typos.size() > 1 || worst_other > limit(quantity) ||
                                evidence_.rows_in_layer(quantity) < 2))
      return false;
    // Similarity fails next to a leading edge and an outlet, where a lone error says nothing.
    const auto is_end = [&](std::size_t row) { return row == 0 || row + 1 == rows; };
    if (data_.axis == re_x && std::any_of(typos.begin(), typos.end(), is_end)) return false;
    std::sort(typos.begin(), typos.end(),
              [&](auto left, auto right) { return sizes[left] > sizes[right]; });
    for (std::size_t i = 0; i < std::min(typos.size(), kMaxListedTypos); ++i) {
      const std::size_t row = typos[i];
      found(Cause::outlier,
            fmt::format("{} at {} = {:.10g} ({}) is {:.10g} where the reference is {:.10g}: off by "
                        "{:.1e}, far more than its neighbours, like a typo.",
                        scaled_symbol(quantity), symbol(data_.axis), data_.at()[row],
                        data_.samples.place(row), errors.value(row), errors.expected(row),
                        sizes[row]));
    }
    if (typos.size() > kMaxListedTypos)
      found(Cause::outlier, fmt::format("{} more rows of {} stand out likewise.",
                                        typos.size() - kMaxListedTypos, symbol(quantity)));
    return true;
  }

  /// A column that is a constant multiple of the right one, to a tenth of its error and of itself.
  bool find_factor(Quantity quantity) {
    const Trace& trace = result_.traces.at(quantity);
    const auto dot = [](const std::vector<double>& left, const std::vector<double>& right) {
      return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
    };
    const double factor =
        dot(trace.values, trace.reference) / dot(trace.reference, trace.reference);
    double before = 0;
    double after = 0;
    for (std::size_t i = 0; i < trace.at.size(); ++i) {
      before += std::pow(trace.values[i] - trace.reference[i], 2);
      after += std::pow(trace.values[i] - factor * trace.reference[i], 2);
    }
    if (trace.at.size() < 3 || !(100 * after < std::min(before, dot(trace.values, trace.values))))
      return false;
    return found(
        Cause::factor,
        fmt::format(
            "{} is {:.4g} times the reference{}.", symbol(quantity), factor,
            quantity == cf ? ": check its sign, and the velocity, viscosity and density" : ""));
  }

  [[nodiscard]] bool is_noisy(Quantity quantity) const {
    const Trace& trace = result_.traces.at(quantity);
    const double scale = Errors(data_, quantity, evidence_.truth).scale();
    return (data_.axis == eta ? evidence_.rows_in_layer(quantity) : trace.at.size()) >=
               kFewestForNoise &&
           result_.scores.at(quantity).max_error * scale <= kReachOfNoise * scatter(trace);
  }

  bool find_noise(Quantity quantity) {
    if (!is_noisy(quantity)) return false;
    return found(Cause::noise, fmt::format("{} scatters about the reference by {:.0e} from row to "
                                           "row, as measured or digitised values do.",
                                           scaled_symbol(quantity),
                                           result_.scores.at(quantity).rms_error *
                                               Errors(data_, quantity, evidence_.truth).scale()));
  }

  void find_coarse_grid(Quantity quantity) {
    const auto is_said = [](const Finding& finding) { return finding.kind == Cause::resolution; };
    const Trace& trace = result_.traces.at(quantity);
    if (!is_coarse(quantity) || std::any_of(findings_.begin(), findings_.end(), is_said) ||
        trace.at.back() < trace.layer_edge)
      return;
    found(Cause::resolution, fmt::format("Only {} of the points lie inside the layer: too few to "
                                         "resolve it, or to show another cause.",
                                         evidence_.rows_in_layer(quantity)));
  }

  /// What an error of this quantity must exceed to mean anything by itself.
  [[nodiscard]] double significant(Quantity quantity) const {
    const bool is_scatter = is_noisy(quantity) || result_.scores.at(quantity).within_print_rounding;
    return is_scatter ? HUGE_VAL : evidence_.tolerance;
  }

  void find_overshoot() {
    const Equation<double> equation = evidence_.truth.flow().equation();
    const std::vector<double>& velocity = data_.samples[fp];
    const double sign = equation.wall_velocity <= equation.e ? 1 : -1;
    const auto peak = sign > 0 ? std::max_element(velocity.begin(), velocity.end())
                               : std::min_element(velocity.begin(), velocity.end());
    const double at = data_.at()[static_cast<std::size_t>(peak - velocity.begin())];
    if (sign * (*peak - equation.e) <= significant(fp) ||
        sign * (evidence_.truth(fp, at) - equation.e) > 0)
      return;
    found(Cause::overshoot,
          fmt::format("f' = u/U overshoots the free stream to {:.5g} at η = {:.3g}, by {:.1e}; the "
                      "true profile stays short of {} there.",
                      *peak, at, std::abs(*peak - equation.e), equation.e));
  }

  void describe_friction() {
    const std::vector<double>& values = data_.samples[cf];
    const auto range = std::minmax_element(values.begin(), values.end());
    const double where = result_.scores.at(cf).where;
    const Message ends{
        " It is furthest off at an end, and similarity does not hold next to a leading edge or an "
        "outlet: ",
        Setting{"window"}, " can leave them out."};
    found(Cause::skin_friction,
          {fmt::format("C_f √Re_x runs from {:.3f} to {:.3f}, against {:.6f}.", *range.first,
                       *range.second, evidence_.truth.on_plate(cf)),
           where == result_.first || where == result_.last ? ends : Message()});
  }

  void find_missed_conditions() {
    const double far = evidence_.truth.flow().equation().e;
    for (const Comparison& item : result_.derived) {
      if (item.kind > Comparison::Kind::at_far_end) continue;
      // A profile that has reached the free stream early has not missed it.
      const double miss = std::abs(item.value - item.reference);
      const double least = item.kind == Comparison::Kind::at_far_end
                               ? std::min(miss, std::abs(item.value - far))
                               : miss;
      if (least <= significant(item.quantity)) continue;
      found(Cause::boundary,
            fmt::format("A boundary condition is missed: {} is {:.6g}, which is off by {:.1e}.",
                        item.label, item.value, miss));
    }
  }

  const Evidence& evidence_;
  const Similarity& data_;
  const FileResult& result_;
  std::vector<Finding> findings_;
};

}  // namespace

std::size_t Evidence::rows_in_layer(Quantity quantity) const {
  const std::vector<double>& at = result.traces.at(quantity).at;
  return static_cast<std::size_t>(std::count_if(
      at.begin(), at.end(), [&](double place) { return truth.is_inside_layer(quantity, place); }));
}

std::vector<Finding> inspect(const Evidence& evidence) { return Inspector(evidence).inspect(); }

}  // namespace blasius::validation::detail
