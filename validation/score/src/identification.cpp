// Tries the mistakes that people make on a few hundred rows. Each has at most one free parameter,
// fitted to the root-mean-square error by a scan and Brent's method (Algorithms for Minimization
// without Derivatives, 1973). A cause is named only if no other kind fits nearly as well.

#include <fmt/format.h>

#include <algorithm>
#include <boost/math/tools/minima.hpp>
#include <functional>

#include "blasius/flow/catalogue.hpp"
#include "blasius/flow/error.hpp"
#include "blasius/flow/system.hpp"
#include "diagnosis.hpp"
#include "remedy.hpp"

namespace blasius::validation::detail {
namespace {

using enum Quantity;

constexpr double kNoFit = 1e30;
/// An explanation must leave at most this share of the error, and no error above kLoosestMatch.
constexpr double kShareLeft = 0.1;
constexpr double kLoosestMatch = 0.1;
/// A parameter can mimic most of any small smooth error, such as a coarse grid's, so there it must
/// leave much less.
constexpr double kSmallError = 0.01;
constexpr double kShareLeftOfSmall = 0.02;
/// Fits that leave less than this share are as good as each other: the search is no finer.
constexpr double kPerfectShare = 1e-4;
/// A fit with a free parameter must be this many times better than one with none.
constexpr double kCostOfParameter = 5;
/// Causes whose fits are within this ratio cannot be told apart.
constexpr double kIndistinct = 2;
/// Any parameter would fit fewer values inside the layer than this.
constexpr std::size_t kFewestValues = 4;

/// Bounds the time that a diagnosis takes.
constexpr std::size_t kMostParameters = 10;
/// Another flow is tried only if its f' is within this at both ends, and the stated one is this far
/// off.
constexpr double kNearEnds = 0.3;
constexpr double kAnotherFlow = 0.02;

/// A supposed solution: a quantity's value at eta.
using Supposed = std::function<double(Quantity, double)>;

struct Hypothesis {
  Cause kind;
  double lowest, highest;  ///< The parameter's range; equal where there is none.
  std::function<Supposed(double)> solution;
  std::function<Message(double)> match;  ///< Completes "The results match".
  /// What its misfit is multiplied by, for the freedom that it has.
  double handicap = lowest == highest ? 1 : kCostOfParameter;
};

/// Beyond a length, along the asymptote; inside the wall, at rest.
Supposed extended(const Flow& flow) {
  const Truth truth =
      reference::solve(flow, {.tolerance = flow.flow ? 1e-9 : 1e-12,
                              .is_thorough = flow.flow && flow.branch == Branch::reversed});
  const double length = flow.length ? flow.length->value() : kNoFit;
  return [truth, length](Quantity quantity, double at) {
    const double value = truth(quantity, std::clamp(at, 0.0, length));
    if (at <= length || quantity == fp || truth.flow().flow) return value;
    return quantity == f ? value + truth(fp, length) * (at - length) : 0;
  };
}

/// amplitude F(stretch eta + shift), and its derivatives.
Supposed transformed(const Supposed& base, double amplitude, double stretch, double shift = 0) {
  return [=](Quantity quantity, double at) {
    const double chain = quantity == f ? 1 : quantity == fp ? stretch : stretch * stretch;
    return amplitude * chain * base(quantity, stretch * at + shift);
  };
}

std::string rounded(double number) { return rounded_text(number, 4); }

class Hypotheses {
 public:
  explicit Hypotheses(const Evidence& evidence)
      : data_(evidence.data), flow_(evidence.truth.flow()), dimensional_(data_.coordinate == y) {}

  std::vector<Hypothesis> of_velocity() {
    flow_.prandtl.reset();
    stated_ = extended(flow_);
    add_fixed();
    add_other_flows();
    add_other_scales();
    add_density();
    return all_;
  }

  /// Of a typed flow: its other solution, a cut-off, or another value of one parameter.
  std::vector<Hypothesis> of_typed_flow() {
    const bool is_first = flow_.branch == Branch::attached;
    add_flow(Cause::branch,
             [=](Flow& flow) { flow.branch = is_first ? Branch::reversed : Branch::attached; },
             {"the other solution of this flow: try ", Setting{"branch", is_first ? "2" : "1"}});
    const double last = data_.at().back();
    add_flow(
        Cause::truncation, [=](Flow& flow) { flow.length = last; }, cut_off(last));
    if (is_first) add_parameters(flow_, Cause::parameter, "another value of a parameter: try ", {});
    return all_;
  }

  /// The entries that have these quantities and nearly these values at the two ends.
  std::vector<Hypothesis> of_catalogue(const std::vector<Quantity>& quantities) {
    for (const CatalogueEntry& entry : catalogue()) {
      Flow flow{.flow = entry.text};
      const System& system = *flow.flow.system();
      const std::vector<std::string> names = system.components();
      const auto is_there = [&](Quantity quantity) {
        return std::count(names.begin(), names.end(), key(quantity)) > 0;
      };
      const bool is_gas = system.find_parameter("Te").has_value();
      if (flow.flow == flow_.flow || !std::all_of(quantities.begin(), quantities.end(), is_there) ||
          is_gas != data_.samples.has(own_quantity("T")))
        continue;
      std::vector<Setting> settings{{"flow", entry.name}};
      if (flow_.prandtl && system.find_parameter("Pr")) {
        flow.set["Pr"] = *flow_.prandtl;
        settings.push_back({"set", "Pr=" + flow_.prandtl->text()});
      }
      Supposed own;
      try {
        own = extended(flow);
      } catch (const Error&) {
        continue;
      }
      const auto is_far_off = [&](std::size_t row) {
        return std::abs(own(fp, data_.at()[row]) - data_.samples[fp][row]) > kNearEnds;
      };
      if (data_.samples.has(fp) && (is_far_off(0) || is_far_off(data_.at().size() - 1))) continue;
      const std::string match = "another flow, of the catalogue: try ";
      add(Cause::flow, [=] { return own; }, {match, settings});
      add_parameters(flow, Cause::flow, match, settings);
    }
    return all_;
  }

  std::vector<Hypothesis> of_temperature() {
    const Supposed stated = extended(flow_);
    add(Cause::temperature,
        [=] {
          return [=](Quantity quantity, double at) {
            return (quantity == theta ? 1 : 0) - stated(quantity, at);
          };
        },
        {"the other convention, in which θ rises from 0 to 1: try ",
         std::vector<Setting>{{"wall_temperature", "0"}, {"edge_temperature", "1"}}});
    all_.push_back(
        {Cause::prandtl, std::log(1e-2), std::log(1e3),
         varied([](Flow& flow, double p) { flow.prandtl = std::exp(p); }), [](double p) {
           return Message{"another Prandtl number: try ", Setting{"prandtl", rounded(std::exp(p))}};
         }});
    return all_;
  }

 private:
  template <class Change>
  [[nodiscard]] std::function<Supposed(double)> varied(Change change) const {
    return [flow = flow_, change](double parameter) {
      Flow changed = flow;
      change(changed, parameter);
      return extended(changed);
    };
  }

  void add(Cause kind, const std::function<Supposed()>& solution, const Message& match) {
    all_.push_back({kind, 0, 0, [=](double) { return solution(); }, [=](double) { return match; }});
  }
  template <class Change>
  void add_flow(Cause kind, Change change, const Message& match) {
    add(
        kind, [make = varied([=](Flow& flow, double) { change(flow); })] { return make(0); },
        match);
  }
  /// Each over its stated range or, if it has none, about its value.
  void add_parameters(const Flow& flow, Cause kind, const std::string& match,
                      const std::vector<Setting>& besides) {
    const System& system = *flow.flow.system();
    const std::vector<Decimal> values = flow.parameters(system);
    for (std::size_t i = 0; i < std::min(values.size(), kMostParameters); ++i) {
      const std::string name = system.parameters[i].name;
      if (!besides.empty() && flow.set.contains(name)) continue;
      const double value = values[i].value();
      const auto [low, high] = system.parameters[i].range.value_or(
          value > 0 ? std::pair(value / 20, value * 20) : std::pair(2 * value - 1, 2.0));
      const bool by_logarithm = low > 0;
      const auto value_at = [by_logarithm](double p) { return by_logarithm ? std::exp(p) : p; };
      const double from = by_logarithm ? std::log(low) : low;
      const double to = by_logarithm ? std::log(high) : high;
      // A little beyond each end, where a value is likely to lie.
      all_.push_back(
          {kind, from - (to - from) / 50, to + (to - from) / 50,
           [=](double p) { return extended(flow.with(name, value_at(p))); },
           [=](double p) {
             std::vector<Setting> settings = besides;
             settings.push_back(
                 {"set", name + "=" + rounded(std::abs(value_at(p)) < 1e-5 ? 0 : value_at(p))});
             return Message{match, settings};
           }});
    }
  }

  [[nodiscard]] Scaling other_scaling() const {
    return flow_.scaling_in_force() == Scaling::blasius ? Scaling::hartree : Scaling::blasius;
  }

  void add_fixed() {
    add(
        Cause::trivial, [] { return [](Quantity, double) { return 0.0; }; },
        "the trivial solution f = 0, which satisfies the equation but not the far condition");
    add(
        Cause::trivial,
        [] {
          return [](Quantity quantity, double at) {
            return quantity == f ? at : quantity == fp ? 1 : 0;
          };
        },
        "the trivial solution f' = 1, which satisfies the equation but not the wall condition");
    if (data_.conversions.contains(fp)) {
      add(Cause::normalised,
          [stated = stated_, factor = data_.conversions.at(fp).factor(0)] {
            return transformed(stated, factor, 1);
          },
          {"the reference if u is already divided by U: try ",
           columns_with(data_.samples, {{u, fp}})});
    }
    const Scaling other = other_scaling();
    if (data_.coordinate == eta) {
      add_flow(Cause::scaling, [=](Flow& flow) { flow.scaling = other; },
               {name(other), " scaling: try ", Setting{"scaling", std::string(name(other))}});
    }
    const Branch branch = flow_.branch == Branch::attached ? Branch::reversed : Branch::attached;
    add_flow(
        Cause::branch, [=](Flow& flow) { flow.branch = branch; },
        {"the other solution of this flow: try ", Setting{"branch", std::string(name(branch))}});
    // On a flat plate a cut-off looks like a faster stream, unless the rows show where it is.
    const double last = data_.at().back();
    add_flow(
        Cause::truncation, [=](Flow& flow) { flow.length = last; }, cut_off(last));
  }

  static Message cut_off(double length) {
    return "the problem cut off at L = " + rounded(length) + " instead of infinity";
  }

  void add_other_flows() {
    const double shortest = std::log(0.5);
    const double longest = std::log(16.0);
    all_.push_back({Cause::truncation, shortest, longest,
                    varied([](Flow& flow, double p) { flow.length = std::exp(p); }),
                    [](double p) { return cut_off(std::exp(p)); }});
    all_.push_back({Cause::flow, -1.2, 5, varied([](Flow& flow, double p) { flow.suction = p; }),
                    [](double p) {
                      return Message{"a porous wall: try ", Setting{"suction", rounded(p)}};
                    }});
    const Scaling other = other_scaling();
    if (data_.coordinate == eta) {
      const auto cut_in_other = [=](double length) {
        return Message{name(other), " scaling and ", cut_off(length)};
      };
      const auto change = [=](Flow& flow, double length) {
        flow.scaling = other;
        flow.length = length;
      };
      const double last = data_.at().back();
      add_flow(
          Cause::truncation, [=](Flow& flow) { change(flow, last); }, cut_in_other(last));
      all_.push_back({Cause::truncation, shortest, longest,
                      varied([=](Flow& flow, double p) { change(flow, std::exp(p)); }),
                      [=](double p) { return cut_in_other(std::exp(p)); }});
      // Two mistakes at once are less likely than one.
      for (auto both = all_.end() - 2; both != all_.end(); ++both)
        both->handicap *= kCostOfParameter;
    }
    bool is_dragged = false;
    if (data_.samples.has(fp)) {
      const std::vector<double>& velocity = data_.samples[fp];
      is_dragged = std::abs(velocity.back()) < velocity.front() / 2;
      if (data_.at().front() == 0 && !flow_.sakiadis) {
        add_flow(Cause::flow, [wall = velocity.front()](Flow& flow) { flow.wall_velocity = wall; },
                 {"a moving wall: try ", Setting{"wall_velocity", rounded(velocity.front())}});
      }
    }
    for (const Scaling scaling : {Scaling::hartree, Scaling::blasius}) {
      if (data_.coordinate != eta && scaling != flow_.scaling_in_force()) continue;
      add_wedge(scaling, flow_.sakiadis);
      if (is_dragged && !flow_.sakiadis) add_wedge(scaling, true);
    }
  }

  void add_wedge(Scaling scaling, bool sakiadis) {
    const bool hartree = scaling == Scaling::hartree;
    const bool is_new_wall = sakiadis && !flow_.sakiadis;
    const auto wedge = varied([=](Flow& flow, double p) {
      flow.m = flow.beta = std::nullopt;
      (hartree ? flow.beta : flow.m) = p;
      flow.scaling = scaling;
      flow.sakiadis = sakiadis;
      if (sakiadis) flow.wall_velocity.reset();
    });
    // In hartree scaling, the eta of a height depends on beta.
    const auto at_same_heights = [=, stretches = dimensional_ && hartree,
                                  stated = flow_.equation().b](double p) {
      const double stretch = stretches ? std::sqrt((2 - stated) / (2 - p)) : 1;
      return transformed(wedge(p), 1 / stretch, stretch);
    };
    all_.push_back({is_new_wall ? Cause::flow : Cause::wedge, hartree ? -0.1988 : -0.0904,
                    hartree ? 2.5 : 1.5, at_same_heights, [=](double p) {
                      // What the fit cannot tell from zero is zero.
                      std::vector<Setting> settings{
                          {hartree ? "beta" : "m", rounded(std::abs(p) < 1e-5 ? 0 : p)}};
                      if (is_new_wall) settings.insert(settings.begin(), {"sakiadis", "true"});
                      return Message{is_new_wall ? "a moving wall in still fluid: try "
                                                 : "another wedge: try ",
                                     settings};
                    }});
  }

  void add_other_scales() {
    const Supposed stated = stated_;
    const auto add_fitted = [&](Cause kind, double lowest, double highest,
                                std::function<Supposed(double)> solution, const char* pattern,
                                bool is_logarithm) {
      all_.push_back({kind, lowest, highest, std::move(solution), [=](double p) {
                        return fmt::format(fmt::runtime(pattern), is_logarithm ? std::exp(p) : p);
                      }});
    };
    add_fitted(
        Cause::origin, -1.5, 1.5, [=](double p) { return transformed(stated, 1, 1, p); },
        "the reference at η {:+.4g}, as with a shifted wall", false);
    add_fitted(
        Cause::edge_velocity, 0.2, 2.5,
        [=](double p) { return transformed(stated, std::sqrt(p), std::sqrt(p)); },
        "a flow whose edge velocity is {:.5g} times the stated one", false);
    add_fitted(
        Cause::edge_velocity, 0.2, 2.5, [=](double p) { return transformed(stated, p, 1); },
        "{:.5g} times the reference, as if divided by the wrong edge velocity", false);
    const auto stretched = [=](double p) { return transformed(stated, std::exp(-p), std::exp(p)); };
    if (dimensional_) {
      all_.push_back({Cause::origin, -2.5, 2.5, stretched, [station = data_.station](double p) {
                        const double ratio = std::exp(-2 * p);
                        return fmt::format(
                            "a station where ν x / U is {:.4g} times the stated one{}", ratio,
                            station ? ", as " + rounded(ratio * *station) + " from the leading edge"
                                    : "");
                      }});
      return;
    }
    add_fitted(Cause::scaling, -1.5, 1.5, stretched, "the reference with η multiplied by {:.5g}",
               true);
    add_fitted(
        Cause::scaling, -1.5, 3,
        [=](double p) {
          return [=](Quantity quantity, double at) { return stated(quantity, std::exp(p) * at); };
        },
        "the reference once η alone is multiplied by {:.5g}", true);
    add_fitted(
        Cause::scaling, -1.5, 3, [=](double p) { return transformed(stated, 1, std::exp(p)); },
        "the reference in a variable that is η / {:.5g}", true);
  }

  /// In a gas the velocity is nearly the incompressible one in the integral of T_e/T over eta
  /// (Howarth, Proc. R. Soc. A 194, 1948).
  void add_density() {
    const std::vector<double>& heat = data_.temperatures;
    const auto range = std::minmax_element(heat.begin(), heat.end());
    constexpr double kLeastRatio = 1.1;  // Less changes the profile too little to tell.
    if (heat.empty() || !(*range.first > 0 && *range.second > kLeastRatio * *range.first)) return;
    const std::vector<double>& at = data_.at();
    auto integral = std::make_shared<std::vector<double>>(1, at[0] * heat.back() / heat[0]);
    for (std::size_t i = 1; i < at.size(); ++i)
      integral->push_back(integral->back() +
                          (at[i] - at[i - 1]) * heat.back() * (1 / heat[i] + 1 / heat[i - 1]) / 2);
    if (!std::isfinite(integral->back())) return;
    const auto solution = [stated = stated_, integral, &at](double p) {
      return [=, &at](Quantity quantity, double place) {
        const auto row =
            static_cast<std::size_t>(std::lower_bound(at.begin(), at.end(), place) - at.begin());
        return stated(quantity, std::exp(p) * (*integral)[row]);
      };
    };
    Message match = fmt::format(
        "a compressible layer, whose density follows the temperature: that varies by a factor of "
        "{:.3g}",
        *range.second / *range.first);
    const bool is_adiabatic =
        heat.size() > 1 && std::abs(heat[1] - heat[0]) < 1e-3 * (*range.second - *range.first);
    match +=
        {"; try ",
         Setting{"flow", is_adiabatic ? "compressible-plate" : "compressible-plate-isothermal"},
         " with its Mach number and temperatures"};
    // The temperature bears it out, so its parameter costs nothing.
    all_.push_back({Cause::temperature, -0.5, 0.5, solution, [=](double) { return match; }, 1});
  }

  const Similarity& data_;
  Flow flow_;
  bool dimensional_;
  Supposed stated_;
  std::vector<Hypothesis> all_;
};

/// The largest and the root-mean-square error of the traced rows against a solution.
struct Misfit {
  double largest = kNoFit, rms = kNoFit;
};

using Traces = std::vector<std::pair<Quantity, const Trace*>>;

Misfit misfit(const Traces& traces, const Supposed& solution) {
  Misfit total{0, 0};
  double count = 0;
  for (const auto& [quantity, trace] : traces) {
    for (std::size_t i = 0; i < trace->at.size(); ++i, ++count) {
      const double error = std::abs(trace->values[i] - solution(quantity, trace->at[i]));
      total = {std::max(total.largest, error), total.rms + error * error};
    }
  }
  return total.rms < kNoFit ? Misfit{total.largest, std::sqrt(total.rms / count)} : Misfit{};
}

struct Fit {
  const Hypothesis* hypothesis;
  double parameter = 0;
  Misfit misfit{};
  double cost = kNoFit;
};

Fit fit(const Hypothesis& hypothesis, const Traces& traces) {
  const auto at = [&](double parameter) {
    try {
      return Fit{&hypothesis, parameter, misfit(traces, hypothesis.solution(parameter))};
    } catch (const Error&) {
      return Fit{&hypothesis, parameter};  // No such flow.
    }
  };
  if (hypothesis.lowest == hypothesis.highest) return at(0);
  constexpr int kScan = 8;
  constexpr int kBits = 20;
  const double step = (hypothesis.highest - hypothesis.lowest) / kScan;
  Fit best{&hypothesis};
  for (int i = 0; i < kScan; ++i) {
    const Fit trial = at(hypothesis.lowest + (i + 0.5) * step);
    if (trial.misfit.rms < best.misfit.rms) best = trial;
  }
  if (best.misfit.rms == kNoFit) return best;
  std::uintmax_t iterations = 30;
  return at(boost::math::tools::brent_find_minima(
                [&](double p) { return std::pow(at(p).misfit.rms, 2); },
                std::max(best.parameter - step, hypothesis.lowest),
                std::min(best.parameter + step, hypothesis.highest), kBits, iterations)
                .first);
}

std::optional<Finding> best_explanation(const Evidence& evidence,
                                        const std::vector<Quantity>& quantities,
                                        const std::vector<Hypothesis>& hypotheses) {
  Traces traces;
  std::size_t telling_values = 0;
  double largest_value = 0;
  for (const Quantity quantity : quantities) {
    if (!evidence.result.traces.contains(quantity)) continue;
    traces.emplace_back(quantity, &evidence.result.traces.at(quantity));
    telling_values += evidence.rows_in_layer(quantity);
    for (const double value : traces.back().second->values)
      largest_value = std::max(largest_value, std::abs(value));
  }
  const double stated = misfit(traces, std::cref(evidence.truth)).rms;
  std::vector<Fit> fits;
  for (const Hypothesis& hypothesis : hypotheses) {
    const bool is_free = hypothesis.lowest != hypothesis.highest;
    if (is_free && telling_values < kFewestValues) continue;
    // A parameter could do no better than a perfect fit with none.
    if (is_free && !fits.empty() && fits.front().cost <= kPerfectShare * stated) continue;
    Fit found = fit(hypothesis, traces);
    const double share = is_free && stated < kSmallError ? kShareLeftOfSmall : kShareLeft;
    if (!(found.misfit.rms < share * stated && found.misfit.largest < kLoosestMatch)) continue;
    // A fit that presses against the end of its range is no match.
    const double from_end =
        std::min(found.parameter - hypothesis.lowest, hypothesis.highest - found.parameter);
    if (is_free && from_end < 1e-4 * (hypothesis.highest - hypothesis.lowest)) continue;
    // Small values are not zero if they have a shape.
    if (hypothesis.kind == Cause::trivial && largest_value < kLoosestMatch &&
        largest_value > evidence.tolerance)
      continue;
    found.cost = std::max(found.misfit.rms, kPerfectShare * stated) * hypothesis.handicap;
    fits.insert(std::upper_bound(fits.begin(), fits.end(), found,
                                 [](const Fit& a, const Fit& b) { return a.cost < b.cost; }),
                found);
  }
  if (fits.empty()) return std::nullopt;

  std::vector<Cause> kinds;
  Message matches;
  for (const Fit& found : fits) {
    const Cause kind = found.hypothesis->kind;
    if (found.cost > kIndistinct * fits.front().cost ||
        std::count(kinds.begin(), kinds.end(), kind) > 0)
      continue;
    matches += {kinds.empty() ? "" : "; or ", found.hypothesis->match(found.parameter),
                fmt::format(" (error then {:.1e})", found.misfit.largest)};
    kinds.push_back(kind);
  }
  if (kinds.size() == 1) return Finding{kinds[0], {"The results match ", matches, "."}};
  return Finding{Cause::ambiguous,
                 {"These rows cannot tell several causes apart. They match ", matches, "."}};
}

}  // namespace

std::optional<Finding> identify_problem(const Evidence& evidence) {
  std::vector<Quantity> components = evidence.data.samples.results();
  std::erase_if(components, [](Quantity quantity) { return !is_component(quantity); });
  if (components.empty()) return std::nullopt;
  std::optional<Finding> found;
  if (evidence.truth.flow().flow) {
    // In a gas the eta of each height depends on the solution, so no other can be tried at it.
    if (evidence.data.coordinate != eta && evidence.truth.parameter("Te")) return std::nullopt;
    found = best_explanation(evidence, components, Hypotheses(evidence).of_typed_flow());
  } else if (evidence.fails(f) || evidence.fails(fp) || evidence.fails(fpp)) {
    found = best_explanation(evidence, {f, fp, fpp}, Hypotheses(evidence).of_velocity());
  } else if (evidence.fails(theta) || evidence.fails(thetap)) {
    found = best_explanation(evidence, {theta, thetap}, Hypotheses(evidence).of_temperature());
  }
  if (found || evidence.data.coordinate != eta || evidence.result.worst_error() < kAnotherFlow)
    return found;
  return best_explanation(evidence, components, Hypotheses(evidence).of_catalogue(components));
}

}  // namespace blasius::validation::detail
