// Trains a fixed hidden layer in stages. A small network first surveys the flow, which shows where
// the layer ends; the full network is laid out to there and starts from the survey.

#include <algorithm>
#include <cmath>
#include <utility>

#include "blasius/neural/registry.hpp"
#include "decay.hpp"
#include "fixed_layer.hpp"
#include "half_line_system.hpp"
#include "optimizers.hpp"

namespace blasius::neural {
namespace {

using detail::FixedLayer;

constexpr int kSurveyNeurons = 16;
constexpr int kContinuationNeurons = 36;
constexpr std::array kDefaultNeurons{64, 96, 140, 200};

Solution solution_of(Network network) {
  return [network = std::move(network)](double eta) {
    const Jet jet = network(eta);
    return State{jet[0], jet[1], jet[2]};
  };
}

class HalfLine : public Formulation {
 public:
  explicit HalfLine(const Settings& settings)
      : settings_(settings), equation_(settings.flow.equation()) {}

  Vector start(Random& random) override {
    phase_ = uniform(random, -0.25, 0.25);
    return lay_out(kSurveyNeurons, exponential_guess(equation_), equation_);
  }
  void evaluate(const Vector& weights, Vector& residuals, Matrix* jacobian) override {
    layer_.value().evaluate(weights, residuals, jacobian);
  }
  void add_curvature(const Vector& weights, Matrix& hessian) override {
    layer_.value().add_curvature(weights, hessian);
  }
  [[nodiscard]] Network network(const Vector& weights) const override {
    return layer_.value().network(weights);
  }
  [[nodiscard]] Conditions conditions() const override { return layer_.value().conditions(); }

  Outcome train(const Optimizer& optimizer, const Limits& limits, Random& random) override {
    Solution profile = survey(start(random));
    if (!is_attached(profile)) profile = relax_suction();
    if (settings_.flow.branch == Branch::reversed) profile = pass_fold(profile);

    // Unless the user set their number, neurons are added while that brings the residual much
    // closer to rounding.
    Outcome outcome;
    double waited = 0;
    for (const int step : kDefaultNeurons) {
      std::optional<FixedLayer> smaller = std::move(layer_);
      const int neurons = settings_.neurons > 0 ? settings_.neurons : step;
      const Vector weights = lay_out(neurons, profile, equation_, settings_.points);
      Limits close = limits;
      close.loss = std::max(limits.loss, std::pow(1e-15 * residual_scale(profile), 2));
      close.damping = 1e-6;
      const Outcome larger = optimizer(*this, weights, close);
      waited += larger.waited_seconds;
      effort_ += larger.effort;
      if (larger.loss > outcome.loss) {
        layer_ = std::move(smaller);
        break;
      }
      const bool helped = larger.loss < outcome.loss / 10 && larger.stop != Stop::iteration_limit;
      outcome = larger;
      if (settings_.neurons > 0 || !helped || outcome.loss < 300 * close.loss) break;
      profile = solution_of(network(outcome.weights));
    }
    outcome.effort = effort_;
    outcome.waited_seconds = waited;
    return outcome;
  }

 private:
  /// f' relaxes to the far velocity at the rate that the momentum integral gives such a profile.
  static Solution exponential_guess(const Equation<double>& equation) {
    const double jump = equation.wall_velocity - equation.e;
    const double half = equation.a * equation.suction / 2;
    const double drive =
        (equation.a + equation.b) * (equation.e + jump / 2) + equation.b * equation.e;
    const double rate = half + std::sqrt(half * half + std::max(drive, 0.4 * equation.a));
    return [=](double eta) {
      const double decay = std::exp(-rate * eta);
      return State{equation.suction + equation.e * eta + jump * (1 - decay) / rate,
                   equation.e + jump * decay, -rate * jump * decay};
    };
  }

  /// Where the tail has fallen to the accuracy that this many neurons can reach.
  [[nodiscard]] double span_for(int neurons, const Solution& profile) const {
    const double folds = std::min(0.75 * neurons, 33.0);
    const double step = 0.2 / std::sqrt(equation_.a);
    double eta = 0;
    double fallen = 0;
    for (int i = 0; i < 500 && fallen < folds; ++i) {
      const State state = profile(eta);
      const double rate = detail::decay_rate(equation_, state.f);
      // The tail begins where the fluid stops moving away from the wall.
      const double tail_rate = state.f >= 0 || equation_.b > 0 ? rate : 0;
      const double stride = std::min(5 * step, std::max(step, 1 / (1 + rate)));
      const double taken = std::min(stride, (folds - fallen) / std::max(tail_rate, 1e-300));
      fallen += std::max(tail_rate * stride, 0.0);
      eta += taken;
    }
    return eta;
  }

  /// The size of the equation's largest term, times the square root of the number of points.
  [[nodiscard]] double residual_scale(const Solution& profile) const {
    const State wall = profile(0);
    const double rate =
        std::sqrt(equation_.a + std::abs(equation_.b)) + equation_.a * std::abs(wall.f);
    const double velocity = std::max(1.0, std::abs(wall.fp));
    return velocity * velocity * rate * rate * std::sqrt(layer_.value().layout().points);
  }

  /// Makes a new hidden layer for a profile and returns the weights that fit it.
  Vector lay_out(int neurons, const Solution& profile, const Equation<double>& equation,
                 int points = 0) {
    if (points == 0) points = static_cast<int>(1.6 * neurons) + 8;
    layer_.emplace(equation, detail::Layout{neurons, points, span_for(neurons, profile), phase_});
    return layer_->fit(profile);
  }

  Solution survey(const Vector& weights) {
    const Limits rough{.loss = 1e-9, .iterations = 40, .gain = 0.3, .damping = 1e-2};
    const Outcome outcome = levenberg_marquardt(*this, weights, rough);
    effort_ += outcome.effort;
    survey_loss_ = outcome.loss;
    return solution_of(network(outcome.weights));
  }

  /// Whether the last survey solved the equation, with f' heading for its far value at the wall.
  [[nodiscard]] bool is_attached(const Solution& profile) const {
    return survey_loss_ < 1e-6 * std::pow(residual_scale(profile), 2) &&
           profile(0).fpp * (equation_.e - equation_.wall_velocity) > -1e-9 &&
           equation_.wall_velocity >= 0;
  }

  /// Under strong suction the exponential guess is nearly exact and the solution is unique.
  Solution relax_suction() {
    constexpr int kStages = 6;
    Equation<double> eased = equation_;
    const double extra = std::max(-equation_.suction, 0.0) + 1.5 / std::sqrt(equation_.a);
    Solution profile;
    for (int left = kStages; left >= 0; --left) {
      eased.suction = equation_.suction + extra * left * left / (kStages * kStages);
      profile = survey(
          lay_out(kContinuationNeurons, profile ? profile : exponential_guess(eased), eased));
    }
    return profile;
  }

  /// Lowers the wall shear and lets the suction follow. It falls to a fold and rises again, and
  /// where it is back at the flow's own the profile is the reversed solution.
  Solution pass_fold(Solution profile) {
    State wall = profile(0);
    const double stride = std::clamp(std::abs(wall.fpp) / 6, 0.01 * std::sqrt(equation_.a), 1.0);
    for (int stage = 0; stage < 80; ++stage) {
      // Against a moving wall with no pressure gradient, the shear tends to zero and stays
      // positive.
      const double shear = equation_.b < 0 ? wall.fpp - stride : 0.75 * wall.fpp;
      const Vector weights = lay_out(kContinuationNeurons, profile, equation_);
      layer_->hold_wall_shear(shear);
      profile = survey(weights);
      const State previous = std::exchange(wall, profile(0));
      if (wall.f > equation_.suction && wall.f > previous.f) break;
    }
    return survey(lay_out(kContinuationNeurons, profile, equation_));
  }

  Settings settings_;
  Equation<double> equation_;
  std::optional<FixedLayer> layer_;
  double phase_ = 0;
  double survey_loss_ = 0;
  Effort effort_;
};

}  // namespace

std::unique_ptr<Formulation> make_half_line(const Settings& settings) {
  if (is_system(settings.flow)) return detail::make_half_line_system(settings);
  return std::make_unique<HalfLine>(settings);
}

}  // namespace blasius::neural
