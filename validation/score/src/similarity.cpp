// The scales are the usual ones (Schlichting and Gersten, Boundary-Layer Theory, ch. 6 and 7). With
// Re_x = U x / nu and U ~ x^m: u/U, v sqrt(Re_x)/U, (T - T_e)/(T_w - T_e), C_f sqrt(Re_x) with
// C_f = 2 tau / (rho U^2), Nu_x / sqrt(Re_x), and a thickness times sqrt(Re_x) / x.

#include "blasius/validation/similarity.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "blasius/flow/error.hpp"
#include "remedy.hpp"

namespace blasius::validation {
namespace {

using enum Quantity;

/// A mesher's wall can lie this far in eta below zero.
constexpr double kWallSlack = 1e-6;
/// A grid built by repeated addition can end this share beyond its length.
constexpr double kLengthSlack = 1e-9;
/// A temperature within this of [0, 1] throughout is theta under another name.
constexpr double kThetaSlack = 0.25;

Message units_needed() { return {Setting{"U"}, ", ", Setting{"nu"}, " and ", Setting{"x"}}; }

/// Whether it is a typed flow's T/T_e or rho/rho_e.
bool is_over_stream(Quantity quantity, const Truth& truth) {
  return truth.flow().flow &&
         (truth.scored_as(quantity) == own_quantity("T") || quantity == own_quantity("rho"));
}

bool is_unit_range(const std::vector<double>& values) {
  return std::all_of(values.begin(), values.end(),
                     [](double value) { return std::abs(value - 0.5) <= 0.5 + kThetaSlack; });
}

/// The place along the wall of each row, from its own x or Re_x and the options.
class Stations {
 public:
  Stations(const Samples& samples, const CheckOptions& options, const Truth& truth, bool on_plate)
      : samples_(samples), options_(options), m_(truth.wedge_exponent()) {
    varies_ = on_plate || (samples.has(x) && !is_one_station(samples[x]));
  }

  [[nodiscard]] bool varies() const { return varies_; }

  /// Throws, saying that `need` is for want of them, unless the options place every row.
  void require(const std::string& need) const {
    if (!options_.velocity || !options_.viscosity ||
        (options_.x.empty() && !samples_.has(x) && !samples_.has(re_x))) {
      throw InvalidInput(
          {need, " needs ",
           varies_ ? Message{Setting{"U"}, " and ", Setting{"nu"}} : units_needed()});
    }
    require_velocity(need);
  }
  void require_velocity(const std::string& need) const {
    if (!options_.velocity) throw InvalidInput({need, " needs ", Setting{"U"}});
    if (varies_ && m_ != 0 && options_.x.empty())
      throw InvalidInput({"U varies along a wedge, so ", need, " needs the ", Setting{"x"},
                          " at which it is ", Setting{"U"}});
  }

  [[nodiscard]] double distance(std::size_t row) const {
    if (!varies_ && !options_.x.empty()) return options_.x[0];
    if (samples_.has(x)) return samples_[x][varies_ ? row : 0];
    return anchor() * std::pow(reynolds(row) * options_.viscosity.value() /
                                   (options_.velocity.value() * anchor()),
                               1 / (1 + m_));
  }
  [[nodiscard]] double velocity(std::size_t row) const {
    return options_.velocity.value() *
           (varies_ && m_ != 0 ? std::pow(distance(row) / anchor(), m_) : 1);
  }
  [[nodiscard]] double reynolds(std::size_t row) const {
    return samples_.has(re_x) ? samples_[re_x][row]
                              : velocity(row) * distance(row) / options_.viscosity.value();
  }

 private:
  /// Probes along a line scatter by the rounding of single precision.
  static bool is_one_station(const std::vector<double>& at) {
    const auto range = std::minmax_element(at.begin(), at.end());
    return at.empty() || *range.second - *range.first <= 1e-5 * std::abs(*range.second);
  }
  [[nodiscard]] double anchor() const { return options_.x.empty() ? 1 : options_.x[0]; }

  const Samples& samples_;
  const CheckOptions& options_;
  double m_;
  bool varies_;
};

class Converter {
 public:
  Converter(Samples samples, const CheckOptions& options, const Truth& truth)
      : data_{std::move(samples)}, samples_(data_.samples), options_(options), truth_(truth) {}

  Similarity convert() && {
    choose_coordinate();
    choose_rows();
    if (samples_.rows() == 0) {
      samples_.convert(data_.coordinate, data_.axis,
                       [](std::size_t, double value) { return value; });
      return std::move(data_);
    }
    convert_coordinate();
    samples_.sort_by(data_.axis);
    require_in_domain();
    const Stations stations(samples_, options_, truth_, on_plate());
    for (const Quantity quantity : samples_.results()) convert_result(quantity, stations);
    return std::move(data_);
  }

 private:
  [[nodiscard]] bool on_plate() const { return data_.axis == re_x; }
  [[nodiscard]] bool is_scored(Quantity quantity) const {
    return is_coordinate(quantity) || truth_.has(quantity);
  }

  void choose_coordinate() {
    const std::vector<Quantity> results = samples_.results();
    for (const Quantity quantity : results) {
      if (!is_scored(quantity) && options_.flow.flow &&
          (!is_thermal(quantity) || !samples_.columns().at(quantity).origin.is_guess))
        throw InvalidInput({"the flow does not define ", key(quantity),
                            "; choose among the columns with ", Setting{"columns"}});
      // A file may hold more than is wanted, but a column that was chosen is meant.
      if (!is_scored(quantity) && !samples_.columns().at(quantity).origin.is_guess)
        throw InvalidInput({key(quantity), " needs ", Setting{"prandtl"}});
    }
    if (results.empty() && !samples_.doubt.empty())
      throw InvalidInput({samples_.doubt, detail::how_to_name(samples_, options_, truth_)});
    if (samples_.account().rows_read == 0) throw InvalidInput("there are no rows");
    if (std::none_of(results.begin(), results.end(),
                     [&](Quantity one) { return is_scored(one); })) {
      throw InvalidInput(
          results.empty()
              ? Message("there is no result to score, only coordinates")
              : Message{"there is only a temperature to score, which needs ", Setting{"prandtl"}});
    }
    const bool is_plate = std::any_of(results.begin(), results.end(),
                                      [](Quantity one) { return info(one).part == Part::plate; });
    const auto candidates =
        is_plate ? std::vector{re_x, x}
                 : std::vector{eta, y, y_over_delta99, y_over_displacement, y_over_momentum};
    const auto found = std::find_if(candidates.begin(), candidates.end(),
                                    [&](Quantity one) { return samples_.has(one); });
    if (found == candidates.end())
      throw InvalidInput(is_plate ? "x or Re_x is missing" : "η or y is missing");
    data_.coordinate = *found;
    data_.axis = info(*found).scored_as;
    for (const Quantity other :
         {eta, y, y_over_delta99, y_over_displacement, y_over_momentum, re_x}) {
      if (other != *found && samples_.has(other) && !(is_plate && other == y))
        samples_.set_aside(other, Standing::unrelated);
    }
    if (options_.flow.prandtl && std::none_of(results.begin(), results.end(), is_thermal))
      samples_.notes.emplace_back("There is no temperature to score.");
  }

  void choose_rows() {
    if (samples_.rows() == 0) throw InvalidInput("every row is masked, or off the wall");
    const auto at = [&](std::size_t row) { return samples_[data_.coordinate][row]; };
    if (const auto& window = options_.window) {
      const auto range =
          std::minmax_element(samples_[data_.coordinate].begin(), samples_[data_.coordinate].end());
      const std::string extent = fmt::format(", which is on {}: that runs from {:g} to {:g}",
                                             symbol(data_.coordinate), *range.first, *range.second);
      samples_.leave_out(Omission::outside_window, [&](std::size_t row) {
        return at(row) < window->from || at(row) > window->to;
      });
      if (samples_.rows() == 0)
        throw InvalidInput({"no row lies in the ", Setting{"window"}, extent});
    }
    if (on_plate() ||
        (data_.coordinate == y && Stations(samples_, options_, truth_, false).varies())) {
      const std::vector<double>& along = samples_[on_plate() ? data_.coordinate : x];
      samples_.leave_out(Omission::ahead_of_edge, [&](std::size_t row) {
        return along[row] <= 0 && std::isfinite(along[row]);
      });
      if (samples_.rows() == 0) throw InvalidInput("no row lies behind the leading edge");
    }
    leave_out_non_finite();
  }

  void leave_out_non_finite() {
    const auto is_bad = [](double value) { return !std::isfinite(value); };
    std::vector<const std::vector<double>*> spoilt;
    for (const auto& [quantity, column] : samples_.columns()) {
      const auto first = std::find_if(column.values.begin(), column.values.end(), is_bad);
      if (first == column.values.end() || !is_scored(quantity)) continue;
      spoilt.push_back(&column.values);
      data_.non_finite.push_back(
          {Cause::non_finite,
           fmt::format("{} is {} at {}, and not finite in {} of the rows in all.", symbol(quantity),
                       std::isnan(*first) ? "NaN or empty" : "infinite",
                       samples_.place(static_cast<std::size_t>(first - column.values.begin())),
                       std::count_if(first, column.values.end(), is_bad))});
    }
    if (spoilt.empty()) return;
    samples_.leave_out(Omission::not_finite, [&](std::size_t row) {
      return std::any_of(spoilt.begin(), spoilt.end(),
                         [&](const auto* values) { return is_bad((*values)[row]); });
    });
  }

  void convert_coordinate() {
    const Stations stations(samples_, options_, truth_, on_plate());
    const Quantity from = data_.coordinate;
    if (from == data_.axis) return;
    if (from == x) {
      stations.require("a result against x");
      data_.length_per_reynolds = options_.viscosity.value() / options_.velocity.value();
      std::vector<double> reynolds(samples_.rows());
      for (std::size_t row = 0; row < reynolds.size(); ++row)
        reynolds[row] = stations.reynolds(row);
      return samples_.convert(x, re_x, [&](std::size_t row, double) { return reynolds[row]; });
    }
    if (from != y)
      return scale(from, false, [unit = truth_.eta_of_unit(from)](std::size_t) { return unit; });
    if (!options_.velocity && !options_.viscosity) {
      throw InvalidInput({"a profile in y needs ", units_needed(),
                          "; if that column is η, say so with ",
                          detail::columns_with(samples_, {{y, eta}, {u, fp}})});
    }
    stations.require("a profile in y");
    if (stations.varies() && !options_.x.empty() && truth_.wedge_exponent() == 0)
      throw InvalidInput({"the rows lie at several x: leave out ", Setting{"x"}});
    if (!stations.varies()) data_.station = stations.distance(0);
    const double stretch = options_.flow.flow ? 1 : truth_.eta_at_height(1);
    scale(y, stations.varies(), [&](std::size_t row) {
      return stretch * std::sqrt(stations.reynolds(row)) / stations.distance(row);
    });
    if (options_.flow.flow)
      samples_.convert(eta, eta,
                       [&](std::size_t, double height) { return truth_.eta_at_height(height); });
  }

  void require_in_domain() {
    const std::vector<double>& at = data_.at();
    const bool is_below = at.front() < -kWallSlack;
    if (is_below || !std::isfinite(at.back())) {
      throw InvalidInput({samples_.place(is_below ? 0 : at.size() - 1), ": the point lies ",
                          is_below ? "inside the wall, at a negative coordinate" : "at infinity",
                          "; ", Setting{"window"}, " can leave such rows out"});
    }
    if (on_plate()) return;
    const double length = options_.flow.length ? options_.flow.length->value() : HUGE_VAL;
    if (at.back() > length * (1 + kLengthSlack)) {
      throw InvalidInput(
          {fmt::format("{}: eta = {} is beyond ", samples_.place(at.size() - 1), at.back()),
           Setting{"length", options_.flow.length.value().text()}});
    }
    if (at.front() < 0 || at.back() > length)
      samples_.convert(eta, eta,
                       [&](std::size_t, double value) { return std::clamp(value, 0.0, length); });
  }

  /// Turns a column into its scaled form, (value - offset) * factor(row).
  template <class Factor>
  void scale(Quantity from, bool by_row, Factor factor, double offset = 0) {
    Similarity::Conversion conversion{std::vector<double>(by_row ? samples_.rows() : 1), offset};
    for (std::size_t row = 0; row < conversion.factors.size(); ++row)
      conversion.factors[row] = factor(row);
    const Quantity to = truth_.scored_as(from);
    if (to != from && samples_.has(to))
      throw InvalidInput({key(from), " and ", key(to), " are the same result: give one"});
    samples_.convert(from, to, [&](std::size_t row, double value) {
      return (value - offset) * conversion.factor(row);
    });
    data_.conversions[to] = std::move(conversion);
  }

  void convert_result(Quantity quantity, const Stations& stations) {
    const std::string need(symbol(quantity));
    const auto by = [&](auto factor) { scale(quantity, stations.varies(), factor); };
    const auto root = [&](std::size_t row) { return std::sqrt(stations.reynolds(row)); };
    if (!is_scored(quantity)) {
      SampleColumn column = samples_.set_aside(quantity, Standing::needs_prandtl);
      if (quantity == temperature) data_.temperatures = std::move(column.values);
      return;
    }
    if (is_over_stream(quantity, truth_) || (is_thermal(quantity) && quantity != nusselt)) {
      const double far =
          samples_[quantity].back() /
          (is_over_stream(quantity, truth_)
               ? truth_(truth_.scored_as(quantity), on_plate() ? 0 : data_.at().back())
               : 1);
      const Scale thermal = thermal_scale(quantity, samples_, far, options_, truth_);
      return scale(
          quantity, false, [&](std::size_t) { return thermal.factor; }, thermal.offset);
    }
    switch (quantity) {
      case u:
      case speed:
        if (!options_.velocity) {
          throw InvalidInput({need, " needs ", Setting{"U"},
                              "; if it is already divided by U, say so with ",
                              detail::columns_with(samples_, {{quantity, fp}})});
        }
        stations.require_velocity(need);
        by([&](std::size_t row) { return 1 / stations.velocity(row); });
        if (quantity == speed && !on_plate()) remove_normal_velocity(stations);
        return;
      case v:
        if (!options_.velocity) return;  // With no units it is in its scaled form.
        if (!on_plate()) stations.require(need);
        return by([&](std::size_t row) { return root(row) / stations.velocity(row); });
      case v_over_u:
        if (!on_plate()) stations.require(need);
        return by(root);
      case cf:
        return by(root);
      case wall_shear:
      case wall_shear_over_rho: {
        stations.require_velocity(need);
        if (quantity == wall_shear && !options_.density)
          throw InvalidInput({"a wall shear stress needs the density, ", Setting{"rho"}});
        const double density = quantity == wall_shear ? *options_.density : 1;
        return by([&](std::size_t row) {
          return 2 * root(row) / (density * std::pow(stations.velocity(row), 2));
        });
      }
      case displacement:
      case momentum:
      case delta99:
        if (!samples_.has(x)) stations.require(need);
        return by([&](std::size_t row) { return root(row) / stations.distance(row); });
      case nusselt:
        return by([&](std::size_t row) { return 1 / root(row); });
      default:
        return;
    }
  }

  /// Leaves of a speed its part along the wall, taking the other part and the sign as they should
  /// be.
  void remove_normal_velocity(const Stations& stations) {
    stations.require("a speed");
    if (!truth_.has(v) || !samples_.has(fp)) return;
    samples_.convert(fp, fp, [&](std::size_t row, double value) {
      const double at = data_.at()[row];
      const double true_speed =
          std::hypot(truth_(fp, at), truth_(v, at) / std::sqrt(stations.reynolds(row)));
      return truth_(fp, at) + std::copysign(1.0, truth_(fp, at)) * (value - true_speed);
    });
  }

  Similarity data_;
  Samples& samples_;
  const CheckOptions& options_;
  const Truth& truth_;
};

}  // namespace

Scale thermal_scale(Quantity quantity, Samples& samples, double far, const CheckOptions& options,
                    const Truth& truth) {
  if (is_over_stream(quantity, truth)) {
    const std::optional<double> stream = quantity == own_quantity("rho") ? options.density
                                         : options.edge_temperature      ? options.edge_temperature
                                                                         : truth.parameter("Te");
    // It is in its own units if it ends nearer to the stream's value than to 1.
    if (!stream || !(std::abs(std::log(far / *stream)) < std::abs(std::log(far)))) return {};
    samples.notes.emplace_back(
        fmt::format("{} is divided by the stream's {:g}.", symbol(quantity), *stream));
    return {1 / *stream};
  }
  const double wall = options.wall_temperature.value_or(1);
  const double edge = options.edge_temperature.value_or(0);
  const std::vector<double>& values = samples[quantity];
  if (quantity == temperature && !options.wall_temperature && !is_unit_range(values)) {
    throw InvalidInput(
        {fmt::format("the temperature runs from {:g} to {:g}, and needs ", values.front(), far),
         Setting{"wall_temperature"}, " and ", Setting{"edge_temperature"}});
  }
  // Theta follows wall and edge values only where they are its own, such as 0 and 1.
  if (!samples.has(temperature) && !is_unit_range({wall, edge})) return {};
  return {1 / (wall - edge), quantity == thetap ? 0 : edge};
}

double Similarity::print_unit(Quantity quantity, std::size_t row) const {
  static const Conversion none;
  const Conversion& conversion = conversions.contains(quantity) ? conversions.at(quantity) : none;
  const double factor = conversion.factor(row);
  return std::abs(factor) * samples.columns().at(quantity).precision.unit(
                                samples[quantity][row] / factor + conversion.offset);
}

Similarity to_similarity(Samples samples, const CheckOptions& options, const Truth& truth) {
  return Converter(std::move(samples), options, truth).convert();
}

Errors::Errors(const Similarity& data, Quantity quantity, const Truth& truth)
    : at_(data.at()), values_(data.samples[quantity]), quantity_(quantity), truth_(truth) {
  if (data.axis == eta) return;
  const bool is_relative = info(quantity).part == Part::plate;
  steady_ = is_relative ? truth.on_plate(quantity) : truth(quantity, 0);
  if (is_relative) scale_ = std::abs(*steady_);
}

std::string scaled_symbol(Quantity quantity) {
  const std::string plain(symbol(quantity));
  if (quantity == v) return "v √Re_x/U";
  if (quantity == cf) return "C_f √Re_x";
  if (quantity == nusselt) return "Nu_x/√Re_x";
  return quantity >= displacement && quantity <= delta99 ? plain + " √Re_x/x" : plain;
}

}  // namespace blasius::validation
