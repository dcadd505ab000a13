// Scores every point between the first station and the last, and the wall values and thicknesses at
// the stations: against the flow, and against the layer under the run's own edge velocity.

#include <fmt/format.h>

#include "../remedy.hpp"
#include "blasius/flow/error.hpp"
#include "blasius/flow/threads.hpp"
#include "causes.hpp"
#include "own_edge.hpp"

namespace blasius::validation::detail {
namespace {

using enum Quantity;

constexpr std::size_t kMostStations = 1000;
/// As shares of the plate. A table that starts within the first holds the leading edge. Stations of
/// a whole run keep the others from its ends.
constexpr double kAtEdge = 0.02, kClearOfEdge = 0.2, kClearOfOutlet = 0.15;
/// Points are scored from the first of those, and at least up to this far from the outlet.
constexpr double kScoredToOutlet = 0.2;
/// A table of the layer alone has no outlet, and keeps only this clear of its singular edge.
constexpr double kClearOfSingularity = 0.05;
/// And a run's edge velocity is fitted this far from them.
constexpr double kFitFromEdge = 0.03, kFitFromOutlet = 0.1;
constexpr std::size_t kDrawnAlong = 120, kDrawnAcross = 150, kMapColumns = 80, kMapRows = 36;
constexpr std::size_t kRowsWorthThreads = 100'000;

/// Round numbers, about ten to the plate.
std::vector<double> round_places(double from, double to, double length) {
  const double power = std::pow(10.0, std::floor(std::log10(length / 10 * 1.001)));
  const double tenths = length / 10 / power;
  const double step = power * (tenths < 1.5   ? 1
                               : tenths < 2.3 ? 2
                               : tenths < 3   ? 2.5
                               : tenths < 7.5 ? 5
                                              : 10);
  std::vector<double> places;
  for (double k = std::ceil(from / step - 1e-3); k * step <= to + 1e-3 * step; ++k)
    places.push_back(std::stod(rounded_text(k * step + 0.0, 12)));
  return places;
}

/// The worst and the mean square of some errors.
struct Tally {
  double worst = 0, squares = 0;
  std::size_t row = 0, count = 0;

  void add(double error, std::size_t at) {
    squares += error * error;
    ++count;
    if (std::abs(error) <= worst) return;
    worst = std::isnan(error) ? HUGE_VAL : std::abs(error);
    row = at;
  }
};

class Judge {
 public:
  Judge(Run& run, const CheckOptions& options, const Truth& truth, FileResult& result,
        bool reaches_ahead)
      : options_(options),
        result_(result),
        field_(result.field.value()),
        layer_(run, options, truth) {
    slices_ = slices_of(layer_);
    has_columns_ = !slices_.empty() && slices_[0].is_column;
    const double length = field_.end - field_.edge;
    const bool has_edge = field_.begin - field_.edge < kAtEdge * length;
    const bool is_sparse = has_columns_ && slices_.size() <= kFewColumns;
    is_whole_run_ = !is_sparse && (run.is_mesh || reaches_ahead ||
                                   layer_.samples.asides.contains(Aside::pressure));
    const double span = field_.end - field_.begin;
    first_clear_ = field_.begin + (is_whole_run_            ? kClearOfEdge
                                   : has_edge && !is_sparse ? kClearOfSingularity
                                                            : 0) *
                                      span;
    last_clear_ = field_.end - (is_whole_run_ ? kScoredToOutlet * span : 0);
    field_.columns = has_columns_ ? slices_.size() : 0;
    if (!run.is_mesh && has_columns_ && !slices_.empty() &&
        layer_.height[slices_[0].rows[0]] == 0 && run.field.cells > slices_.size())
      field_.cells = static_cast<std::size_t>(
          static_cast<double>(field_.cells) * (1 - 1 / static_cast<double>(slices_.size())) *
          (1 - static_cast<double>(slices_.size()) / static_cast<double>(layer_.x.size())));
    field_.reference = layer_.reference;
    if (slices_.empty()) return;
    places_ = options.field.stations;
    std::sort(places_.begin(), places_.end());
    places_.erase(std::unique(places_.begin(), places_.end()), places_.end());
    if (places_.empty()) choose_places(is_sparse);
    require_places_on_plate();
  }

  void judge() {
    if (slices_.empty()) return note_coverage((field_.begin + field_.end) / 2);
    const auto take_in = [&](double at) {
      std::tie(from_, to_) = std::pair(std::min(from_, at), std::max(to_, at));
    };
    for (const std::size_t end : {around(places_.front()).first, around(places_.back()).second}) {
      for (const std::uint32_t row : slices_[end].rows) take_in(layer_.x[row]);
    }
    for (std::size_t row = 0; row < layer_.x.size() && options_.field.stations.empty(); ++row) {
      const double place = layer_.x[row] + field_.edge;
      const double slack = 1e-9 * layer_.x[row];
      if (place >= first_clear_ - slack && place <= last_clear_ + slack) take_in(layer_.x[row]);
    }
    field_.scored_from = from_ + field_.edge;
    field_.scored_to = to_ + field_.edge;
    march();
    for (const double place : places_) field_.stations.push_back(station_at(place));
    score_points();
    score_stations();
    draw();
    if (const std::optional<Finding> turbulence = find_turbulence(layer_, slices_, field_))
      result_.findings.push_back(*turbulence);
    if (!result_.findings.empty() || !options_.field.stations.empty() ||
        result_.worst_error() > options_.tolerance)
      return;
    if (const std::optional<Finding> fault = find_fault_at_ends(layer_, slices_, field_))
      result_.findings.push_back(*fault);
  }

  [[nodiscard]] const Layer& layer() const { return layer_; }

 private:
  void choose_places(bool is_sparse) {
    const double first = slices_.front().x + field_.edge;
    const double last = slices_.back().x + field_.edge;
    const double length = field_.end - field_.begin;
    if (is_whole_run_) {
      places_ = round_places(std::max(first, first_clear_),
                             std::min(last, field_.end - kClearOfOutlet * length), length);
    } else if (!is_sparse) {
      places_ = round_places(std::max(first, first_clear_), last, length);
    }
    if (!places_.empty()) return;
    for (const Slice& slice : slices_)
      places_.push_back(std::stod(rounded_text(slice.x + field_.edge, 7)));
  }

  void require_places_on_plate() const {
    if (places_.size() > kMostStations)
      throw InvalidInput({Setting{"stations"}, " are at most 1000"});
    const double slack = 1e-6 * (field_.end - field_.edge);
    const double first = has_columns_ ? slices_.front().x + field_.edge : field_.begin;
    const double last = has_columns_ ? slices_.back().x + field_.edge : field_.end;
    for (const double place : options_.field.stations) {
      if (!(place > field_.edge && place >= first - slack && place <= last + slack))
        throw InvalidInput(
            {Setting{"stations"},
             fmt::format(" has x = {:g}, but the values over the plate run from x = {:g} to {:g}",
                         place, first, last)});
    }
  }

  /// The slices on either side of a place, which are one if it lies on it.
  [[nodiscard]] std::pair<std::size_t, std::size_t> around(double place) const {
    const double at = place - field_.edge;
    const double slack = 1e-6 * at;
    const auto after = static_cast<std::size_t>(
        std::partition_point(slices_.begin(), slices_.end() - 1,
                             [&](const Slice& slice) { return slice.x < at - slack; }) -
        slices_.begin());
    return {after == 0 || slices_[after].x <= at + slack ? after : after - 1, after};
  }

  void march() {
    const double length = is_whole_run_ ? field_.end - field_.begin : 0;
    const auto beyond = [&](double at) {
      return std::partition_point(slices_.begin(), slices_.end(),
                                  [&](const Slice& slice) { return slice.x < at; });
    };
    const double begin = field_.begin - field_.edge;
    const double last = std::max(to_, field_.end - field_.edge - kFitFromOutlet * length);
    auto marched = OwnEdge::march(
        layer_, {beyond(std::min(from_, begin + kFitFromEdge * length)), beyond(last * (1 + 1e-9))},
        begin, from_, to_, options_);
    if (const Message* const obstacle = std::get_if<Message>(&marched)) {
      const Message why{"no layer under the run's own edge velocity: ", *obstacle};
      if (options_.field.against == Against::own_edge && !find_turbulence(layer_, slices_, field_))
        throw InvalidInput({"there is ", why});
      return result_.notes.push_back({"There is ", why, "."});
    }
    own_.emplace(std::get<OwnEdge>(std::move(marched)));
    field_.source += (field_.source.empty() ? "" : "; ") + ("edge velocity from " + own_->source);
    if (!own_->separation()) return;
    field_.separation = own_->separation().value() + field_.edge;
    const std::string text = fmt::format(
        "Under the run's own edge velocity the layer separates at x = {:.4g}, and is not marched "
        "beyond.",
        *field_.separation);
    if (options_.field.against == Against::flow) return result_.notes.emplace_back(text), void();
    result_.findings.push_back(
        {Cause::coverage, {text, " Give ", Setting{"stations"}, " ahead of it."}});
  }

  /// Each has one from the flow and, if it lies within the marched layer, one from that.
  template <class Visit>
  void errors_at(std::size_t index, std::size_t row, Visit visit) const {
    const Channel& channel = layer_.channels[index];
    const double height = layer_.height[row];
    const bool is_in_layer = height <= channel.top;
    if (!is_in_layer && channel.quantity == v) return;
    const double error = (*channel.values)[row] - channel.expected(height);
    const bool has_own = own_ && is_in_layer && layer_.x[row] <= own_->end();
    visit(error, has_own ? std::optional(error - own_->change(index, layer_.x[row], height))
                         : std::nullopt);
  }

  void note_coverage(double place) {
    if (std::any_of(result_.findings.begin(), result_.findings.end(),
                    [](const Finding& one) { return one.kind == Cause::coverage; }))
      return;
    result_.findings.push_back(
        {Cause::coverage,
         {fmt::format("At x = {:.4g} the points miss the layer: it needs two inside it, and one in "
                      "its lower half. Check the mesh, ",
                      place),
          Setting{"U"}, " and ", Setting{"nu"}, "."}});
  }

  /// Its values are those of the slices on either side, in proportion. Its errors are the worst of
  /// both.
  FieldStation station_at(double place) {
    const auto [before, after] = around(place);
    const FieldStation& left = slices_[before].station;
    const FieldStation& right = slices_[after].station;
    const double at = std::clamp(place - field_.edge, from_, to_);
    const double share =
        before == after ? 0 : (at - slices_[before].x) / (slices_[after].x - slices_[before].x);
    if (slices_[before].misses_layer || slices_[after].misses_layer) note_coverage(place);
    FieldStation station{.x = place,
                         .points_in_layer = std::min(left.points_in_layer, right.points_in_layer)};
    if (left.edge_velocity && right.edge_velocity) {
      const Stream& stream = layer_.stream;
      station.edge_velocity =
          stream.velocity(at) * std::lerp(*left.edge_velocity / stream.velocity(slices_[before].x),
                                          *right.edge_velocity / stream.velocity(slices_[after].x),
                                          share);
    }
    if (own_) station.own_edge = own_->at(at);
    const auto between = [share](const FieldStation& one, const FieldStation& other) {
      ByQuantity values;
      for (const auto& [quantity, value] : one.values) {
        if (other.values.contains(quantity))
          values[quantity] = std::lerp(value, other.values.at(quantity), share);
      }
      return values;
    };
    station.values = between(left, right);
    // A true solution is measured at the same points, so that the measuring is not held against the
    // run.
    const auto errors_from = [&, first = before, second = after](const ByQuantity& truth,
                                                                 const ValueAt& value_at) {
      ByQuantity errors;
      for (const auto& [quantity, value] : between(measure(layer_, slices_[first], value_at),
                                                   measure(layer_, slices_[second], value_at))) {
        if (quantity != shape_factor && station.values.contains(quantity))
          errors[quantity] = std::abs((station.values.at(quantity) - value) / truth.at(quantity));
      }
      return errors;
    };
    station.max_error = errors_from(layer_.reference, [&](const Channel& channel, std::size_t row) {
      return channel.expected(layer_.height[row]);
    });
    if (station.own_edge) {
      station.own_edge->max_error =
          errors_from(station.own_edge->values, [&](const Channel& channel, std::size_t row) {
            const double height = layer_.height[row];
            return channel.expected(height) +
                   own_.value().change(static_cast<std::size_t>(&channel - layer_.channels.data()),
                                       layer_.x[row], height);
          });
    }
    for (std::size_t index = 0; index < layer_.channels.size(); ++index) {
      Tally from_flow;
      Tally from_own;
      for (const std::size_t slice : {before, after}) {
        for (const std::uint32_t row : slices_[slice].rows) {
          errors_at(index, row, [&](double error, std::optional<double> own) {
            from_flow.add(error, row);
            if (own) from_own.add(*own, row);
          });
        }
      }
      station.max_error[layer_.channels[index].quantity] = from_flow.worst;
      if (station.own_edge)
        station.own_edge->max_error[layer_.channels[index].quantity] = from_own.worst;
    }
    return station;
  }

  [[nodiscard]] bool is_against_own() const {
    return own_ && options_.field.against == Against::own_edge;
  }

  void add_score(Quantity quantity, const Tally& tally, double where, std::string place) {
    result_.scores[quantity] = {
        tally.worst, where, std::move(place),
        std::sqrt(tally.squares / static_cast<double>(std::max<std::size_t>(tally.count, 1))),
        decimals_within(tally.worst)};
  }

  void add_blame(Quantity quantity, double domain, double solver) {
    if (!field_.blame) field_.blame.emplace();
    field_.blame = {std::max(field_.blame->domain, domain / allowance(quantity)),
                    std::max(field_.blame->solver, solver / allowance(quantity))};
  }

  void score_points() {
    struct Tallies {
      Tally flow, solver, domain;
    };
    std::vector<Tallies> all(layer_.channels.size());
    const double low = from_ * (1 - 1e-6);
    const double high = to_ * (1 + 1e-6);
    share_out(all.size(), layer_.x.size() < kRowsWorthThreads ? 1 : available_cores(), "scoring",
              options_.progress, [&](std::size_t index, const std::function<bool()>&) {
                Tallies tallies;
                for (std::size_t row = 0; row < layer_.x.size(); ++row) {
                  if (layer_.x[row] < low || layer_.x[row] > high) continue;
                  errors_at(index, row, [&](double error, std::optional<double> own) {
                    tallies.flow.add(error, row);
                    if (!own) return;
                    tallies.solver.add(*own, row);
                    tallies.domain.add(error - *own, row);
                  });
                }
                all[index] = tallies;
              });
    for (std::size_t index = 0; index < all.size(); ++index) {
      const Quantity quantity = layer_.channels[index].quantity;
      const Tally& tally = is_against_own() ? all[index].solver : all[index].flow;
      const double at = layer_.x[tally.row];
      const double height = layer_.height[tally.row];
      add_score(quantity, tally, height,
                fmt::format("x = {:.4g}, y = {:.3g}", at + field_.edge,
                            height * at / layer_.stream.root_reynolds(at)));
      if (own_) add_blame(quantity, all[index].domain.worst, all[index].solver.worst);
    }
    result_.rows = is_against_own() ? all[0].solver.count : all[0].flow.count;
    for (const auto& [reason, count] :
         {std::pair(Omission::near_ends, layer_.x.size() - all[0].flow.count),
          {Omission::outside_layer, all[0].flow.count - result_.rows}}) {
      if (count > 0) result_.account.rows_left_out[reason] += count;
    }
    const auto heights = std::minmax_element(layer_.height.begin(), layer_.height.end());
    result_.first = *heights.first;
    result_.last = *heights.second;
  }

  void score_stations() {
    for (const auto& [quantity, value] : layer_.reference) {
      Tally tally;
      for (std::size_t i = 0; i < field_.stations.size(); ++i) {
        const FieldStation& station = field_.stations[i];
        if (!station.max_error.contains(quantity)) continue;
        if (!is_against_own()) tally.add(station.max_error.at(quantity), i);
        if (!station.own_edge) continue;
        if (is_against_own()) tally.add(station.own_edge->max_error.at(quantity), i);
        add_blame(quantity, std::abs(station.own_edge->values.at(quantity) / value - 1),
                  station.own_edge->max_error.at(quantity));
      }
      if (tally.count > 0)
        add_score(quantity, tally, field_.stations[tally.row].x,
                  fmt::format("x = {:.4g}", field_.stations[tally.row].x));
    }
  }

  void draw() {
    const Channel& velocity = layer_.channels[0];
    for (const std::size_t i : spread_rows(slices_.size(), kDrawnAlong)) {
      FieldStation& station = field_.along.emplace_back(slices_[i].station);
      station.x = slices_[i].x + field_.edge;
    }
    const auto shown = [&](double place) {
      std::vector<std::uint32_t> rows = slices_[around(place).second].rows;
      std::erase_if(rows,
                    [&](std::uint32_t row) { return layer_.height[row] > 1.2 * velocity.top; });
      std::vector<std::uint32_t> few;
      for (const std::size_t i : spread_rows(rows.size(), kDrawnAcross)) few.push_back(rows[i]);
      return few;
    };
    for (const double place : places_) {
      std::vector<FieldResult::Spot>& profile = field_.profiles.emplace_back();
      for (const std::uint32_t row : shown(place))
        profile.push_back(
            {layer_.x[row] + field_.edge, layer_.height[row], (*velocity.values)[row]});
    }
    for (std::size_t i = 0; i <= kDrawnAcross; ++i) {
      const double height = 1.2 * velocity.top * static_cast<double>(i) / kDrawnAcross;
      field_.reference_profile.push_back({0, height, velocity.curve(height)});
    }
    std::vector<FieldResult::Spot> map(kMapColumns * kMapRows, {0, 0, -1});
    for (const std::size_t i : spread_rows(slices_.size(), 4 * kMapColumns)) {
      for (const std::uint32_t row : slices_[i].rows) {
        if (layer_.height[row] >= velocity.top) break;
        const auto column =
            std::min(static_cast<std::size_t>(layer_.x[row] / slices_.back().x * kMapColumns),
                     kMapColumns - 1);
        FieldResult::Spot& spot =
            map[column * kMapRows +
                static_cast<std::size_t>(layer_.height[row] / velocity.top * kMapRows)];
        if (is_against_own() && (layer_.x[row] < from_ || layer_.x[row] > to_)) continue;
        errors_at(0, row, [&](double error, std::optional<double> own) {
          const double size = std::abs(is_against_own() ? own.value_or(0) : error);
          if (size > spot.value) spot = {layer_.x[row] + field_.edge, layer_.height[row], size};
        });
      }
    }
    std::copy_if(map.begin(), map.end(), std::back_inserter(field_.error_map),
                 [](const FieldResult::Spot& spot) { return spot.value >= 0; });
  }

  const CheckOptions& options_;
  FileResult& result_;
  FieldResult& field_;
  Layer layer_;
  std::vector<Slice> slices_;
  bool has_columns_ = false;
  /// Whether it has an inlet and an outlet, next to which no similarity holds.
  bool is_whole_run_ = false;
  std::vector<double> places_;               ///< Of the stations, in the file's x.
  double first_clear_ = 0, last_clear_ = 0;  ///< Of its ends, likewise.
  double from_ = HUGE_VAL, to_ = 0;          ///< Of the points scored.
  std::optional<OwnEdge> own_;
};

/// Returns whether any lay ahead of the leading edge.
bool keep_rows_over_plate(Run& run, const CheckOptions& options) {
  Samples& samples = run.samples;
  const FieldResult& field = run.field;
  const std::vector<double>& along = samples[x];
  const std::vector<double>& height = samples[y];
  const double slack = 1e-7 * (field.end - field.edge);
  const bool reaches_ahead = *std::min_element(along.begin(), along.end()) < field.edge - slack;
  if (const auto& window = options.window)
    samples.leave_out(Omission::outside_window, [&](std::size_t row) {
      return height[row] < window->from || height[row] > window->to;
    });
  if (samples.rows() == 0)
    throw InvalidInput({"no row lies in the ", Setting{"window"}, ", which is on y"});
  samples.leave_out(Omission::ahead_of_edge, [&](std::size_t row) {
    return along[row] <= field.edge + slack || along[row] < field.begin - slack;
  });
  samples.leave_out(Omission::near_ends,
                    [&](std::size_t row) { return along[row] > field.end + slack; });
  if (samples.rows() == 0)
    throw InvalidInput(fmt::format("no point lies behind the leading edge, x = {:g}", field.edge));
  if (options.field.wall)
    samples.leave_out(Omission::off_wall, [&](std::size_t row) { return height[row] < 0; });
  if (samples.rows() == 0 || *std::min_element(height.begin(), height.end()) < 0)
    throw InvalidInput({"some points lie below the wall, ", field.wall, ": give its place with ",
                        Setting{"wall"}});
  return reaches_ahead;
}

}  // namespace

FileResult judge_field(Run run, const CheckOptions& options, const Truth& truth) {
  FileResult result{.name = run.samples.name,
                    .rows = run.samples.rows(),
                    .account = run.samples.account(),
                    .field = run.field};
  for (const auto& [quantity, column] : run.samples.columns()) {
    if (!run.is_mesh && (is_coordinate(quantity) || truth.has(quantity)))
      result.origins[quantity] = column.origin;
  }
  if (run.divergence) {
    result.findings.push_back(*run.divergence);
    return result;
  }
  if (options.window) result.window_coordinate = y;
  if (options.reading().thermal && run.samples.results().back() <= u && !run.samples.has(theta))
    run.samples.notes.emplace_back("There is no temperature to score.");
  const bool reaches_ahead = keep_rows_over_plate(run, options);
  result.field.value().height = *std::max_element(run.samples[y].begin(), run.samples[y].end());
  Judge judge(run, options, truth, result, reaches_ahead);
  result.account = run.samples.account();
  result.notes = run.samples.notes;
  judge.judge();
  const bool accurate = result.worst_error() <= options.tolerance;
  if (accurate && result.findings.empty() && !result.account.is_whole())
    refuse_unclear(run.samples, options, truth);
  result.passed = accurate && result.findings.empty() && result.account.is_whole();
  if (!result.passed && run.slips_from)
    result.findings.insert(
        result.findings.begin(),
        {Cause::boundary,
         {fmt::format(
              "The fluid slips along the wall behind x = {:g}. If the plate ends there, give ",
              *run.slips_from),
          Setting{"end", fmt::format("{:g}", *run.slips_from)}, "."}});
  if (!accurate && result.findings.empty() && options.explain)
    result.findings = find_causes(judge.layer(), result, options);
  return result;
}

}  // namespace blasius::validation::detail
