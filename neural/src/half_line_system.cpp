// Small networks survey the flow in a gap that widens from one in which the solution is nearly a
// polynomial. That shows how thin and how thick its layers are, and the full network is graded to
// suit.

#include "half_line_system.hpp"

#include "graded_layer.hpp"
#include "optimizers.hpp"
#include "sigmoid.hpp"

namespace blasius::neural::detail {
namespace {

/// Between centres: of the survey; of a network good enough to show the tail; and of the full ones.
constexpr double kSurveyStep = 0.24, kMediumStep = 0.16;
constexpr std::array kFullSteps{0.085, 0.06, 0.045};
/// A survey has solved its gap if its root mean square residual is below this.
constexpr double kSurveyed = 1e-3;
/// A survey ends when an iteration gains less than this share, unless it starts from nothing.
constexpr double kLeastGain = 0.2;
constexpr int kFirstIterations = 60, kWideningIterations = 8, kMediumIterations = 25;
constexpr double kSurveyDamping = 1e-5, kCloseDamping = 1e-6;
/// The middle network reaches this many times as far as the last gap.
constexpr double kMediumReach = 2.5;
/// From 1e-4, the tail is given this many times the length in which it last fell a hundredfold.
constexpr double kTailStrides = 7.5;
/// The least root mean square residual; and the multiple of its loss that needs no more neurons.
constexpr double kRounding = 3e-17, kNearRounding = 100;
constexpr int kMostNarrowings = 8, kMostWidenings = 60;
constexpr double kBoldestGrowth = 2, kTimidestGrowth = 1.02;
/// The share of the first gap over which its solution may change.
constexpr double kThinnest = 0.2;
/// A solution further than this share from its guess may be on another branch. After a short step,
/// it is rather the guess that was rough.
constexpr double kFarthestMove = 0.5, kShortStep = 1.1;
/// The layer has ended once widening the gap moves it by less than this share.
constexpr double kSettled = 0.02;
/// Or once what is left of it beyond this share of the gap is that small.
constexpr double kWellInside = 0.25;

class HalfLineSystem : public Formulation {
 public:
  explicit HalfLineSystem(const Settings& settings)
      : settings_(settings), problem_(settings.flow) {}

  Vector start(Random& random) override {
    phase_ = uniform(random, -0.25, 0.25);
    return lay_out({.inner = 1, .span = 1, .is_closed = true, .step = kSurveyStep}, constant(0));
  }
  void evaluate(const Vector& weights, Vector& residuals, Matrix* jacobian) override {
    layer_->evaluate(weights, residuals, jacobian);
  }
  [[nodiscard]] Network network(const Vector& weights) const override {
    return layer_->network(weights);
  }
  [[nodiscard]] std::vector<Network> networks(const Vector& weights) const override {
    return layer_->networks(weights);
  }
  [[nodiscard]] Conditions conditions() const override { return layer_->conditions(); }

  /// Left to size itself it gets far below this, or has failed.
  [[nodiscard]] double accepted_error() const override {
    return settings_.neurons > 0 ? kLargestAcceptedError : 3e-7;
  }

  Outcome train(const Optimizer& optimizer, const Limits& limits, Random& random) override {
    start(random);
    cancelled_ = limits.cancelled;
    const Gap gap = widened(narrow_gap());
    Functions profile = extended(gap);
    Grading grading{.inner = gap.inner,
                    .span = problem_.length.value_or(kMediumReach * gap.length),
                    .is_closed = problem_.length.has_value(),
                    .step = kMediumStep};
    profile =
        functions_of(networks(survey(lay_out(grading, profile), 1e-9, kMediumIterations).weights));
    const Shape shape(problem_, profile, grading.is_closed ? grading.span : 1.5 * grading.span);
    grading.inner = shape.inner;
    if (!grading.is_closed)
      grading.span = shape.reach(1e-4) + kTailStrides * (shape.reach(1e-4) - shape.reach(1e-2));
    grading.neurons = settings_.neurons;
    grading.points = settings_.points;

    // Unless the user set their number, neurons are added while that brings the residual much
    // closer to rounding.
    Outcome outcome;
    double waited = 0;
    for (const double step : kFullSteps) {
      std::unique_ptr<GradedLayer> smaller = std::move(layer_);
      grading.step = step;
      const Vector weights = lay_out(grading, profile);
      Limits close = limits;
      close.loss = std::max(limits.loss, loss_for(kRounding));
      close.damping = kCloseDamping;
      const Outcome larger = optimizer(*this, weights, close);
      waited += larger.waited_seconds;
      effort_ += larger.effort;
      if (outcome.weights.size() > 0 && !(larger.loss < outcome.loss)) {
        layer_ = std::move(smaller);
        break;
      }
      const bool helped = larger.loss < outcome.loss / 10 && larger.stop != Stop::iteration_limit;
      outcome = larger;
      if (settings_.neurons > 0 || !helped || outcome.loss < kNearRounding * close.loss ||
          outcome.loss > loss_for(kSurveyed))
        break;
      profile = functions_of(networks(outcome.weights));
    }
    outcome.effort = effort_;
    outcome.waited_seconds = waited;
    return outcome;
  }

 private:
  struct Gap {
    std::vector<Network> networks;
    double length, inner;
    double edge = length;  ///< Of the thickest layer.
  };

  static Functions constant(double value) {
    return [value](std::size_t, double, std::span<double> jet) {
      std::fill(jet.begin(), jet.end(), 0);
      jet[0] = value;
    };
  }

  Vector lay_out(Grading grading, const Functions& profile) {
    grading.phase = phase_;
    layer_ = std::make_unique<GradedLayer>(problem_, grading);
    return layer_->fit(profile);
  }

  /// The loss at which the residuals have this root mean square, beside the size of the unknowns.
  [[nodiscard]] double loss_for(double residual) const {
    double size = 1;
    for (std::size_t u = 0; u < problem_.system.unknowns(); ++u) {
      if (problem_.degree(u) == 0)
        size = std::max(size, layer_->size_of(problem_.system.first_slot[u]));
    }
    return std::pow(residual * size, 2) * static_cast<double>(problem_.system.unknowns()) *
           layer_->grading().points;
  }

  Outcome survey(const Vector& weights, double residual, int iterations) {
    Outcome outcome = levenberg_marquardt(*this, weights,
                                          {.loss = loss_for(residual),
                                           .iterations = iterations,
                                           .gain = iterations == kFirstIterations ? 0 : kLeastGain,
                                           .damping = kSurveyDamping,
                                           .cancelled = cancelled_});
    effort_ += outcome.effort;
    return outcome;
  }

  /// Nothing if the network does not solve it.
  std::optional<Gap> solve_gap(double length, double inner, const Functions& guess,
                               int iterations) {
    const auto attempt = [&](const Functions& from, double step) {
      return survey(
          lay_out({.inner = inner, .span = length, .is_closed = true, .step = step}, from),
          kSurveyed / 100, iterations);
    };
    Outcome outcome = attempt(guess, kSurveyStep);
    // A near miss may only want more neurons.
    if (outcome.loss >= loss_for(kSurveyed) && outcome.loss < loss_for(30 * kSurveyed))
      outcome = attempt(functions_of(networks(outcome.weights)), kSurveyStep / 2);
    if (!(outcome.loss < loss_for(kSurveyed))) return std::nullopt;
    std::vector<Network> found = networks(outcome.weights);
    const Shape shape(problem_, functions_of(found), length);
    return Gap{found, length, shape.inner, shape.reach(kSettled)};
  }

  /// The start at 1 is for equations that are not defined at 0.
  Gap narrow_gap() {
    double length = std::min(problem_.length.value_or(1), 1.0);
    std::optional<Gap> wider;
    for (int i = 0; i < kMostNarrowings; ++i, length /= 4) {
      for (const double value : {0, 1}) {
        const std::optional<Gap> gap = solve_gap(length, length, constant(value), kFirstIterations);
        if (!gap) continue;
        // A layer that is thin beside its gap is not resolved, unless it is as thin in any gap.
        const double share = gap->inner / length;
        if (share > kThinnest) return *gap;
        if (wider && share < 2 * wider->inner / wider->length && share > kThinnest / 4)
          return *wider;
        wider = gap;
        break;
      }
    }
    if (wider) return *wider;
    return {networks(lay_out({.is_closed = true, .step = kSurveyStep}, constant(1))), 1, 1};
  }

  /// Beyond the gap, each unknown goes on as a polynomial of its asymptote's degree.
  [[nodiscard]] Functions extended(const Gap& gap) const {
    std::vector<std::vector<double>> taylor;
    for (std::size_t u = 0; u < gap.networks.size(); ++u) {
      std::vector<double>& terms = taylor.emplace_back(problem_.degree(u) + 1);
      gap.networks[u].derivatives(gap.length, terms);
      for (std::size_t k = 0; k < terms.size(); ++k) terms[k] /= std::tgamma(k + 1);
    }
    return [gap, taylor](std::size_t u, double eta, std::span<double> jet) {
      if (eta <= gap.length) return gap.networks[u].derivatives(eta, jet);
      for (std::size_t k = 0; k < jet.size(); ++k)
        jet[k] = polynomial_derivative(taylor[u], k, eta - gap.length);
    };
  }

  /// The same profile across a wider gap, which is the better guess while the far end is inside the
  /// layer.
  [[nodiscard]] Functions stretched(const Gap& gap, double length) const {
    return
        [this, gap, ratio = length / gap.length](std::size_t u, double eta, std::span<double> jet) {
          gap.networks[u].derivatives(eta / ratio, jet);
          for (std::size_t k = 0; k < jet.size(); ++k)
            jet[k] *= std::pow(ratio, problem_.degree(u) - static_cast<int>(k));
        };
  }

  /// How far a gap's solution is from some functions on [0, end], as a share of each unknown's
  /// size.
  [[nodiscard]] double distance(const Gap& gap, const Functions& functions, double end) const {
    double largest = 0;
    for (std::size_t u = 0; u < gap.networks.size(); ++u) {
      const auto level = static_cast<std::size_t>(problem_.degree(u));
      std::vector<double> other(level + 1);
      std::vector<double> own(level + 1);
      double moved = 0;
      double size = 1e-3;
      for (const double share : {0.0, 0.03, 0.1, 0.25, 0.4, 0.7, 0.85, 1.0}) {
        functions(u, share * end, other);
        gap.networks[u].derivatives(share * end, own);
        moved = std::max(moved, std::abs(own[level] - other[level]));
        size = std::max(size, std::abs(own[level]));
      }
      largest = std::max(largest, moved / size);
    }
    return largest;
  }

  Gap widened(Gap gap) {
    double growth = kBoldestGrowth;
    bool is_narrow = true;
    for (int i = 0; i < kMostWidenings && growth > kTimidestGrowth && gap.length != problem_.length;
         ++i) {
      const double length = std::min(growth * gap.length, problem_.length.value_or(HUGE_VAL));
      std::optional<Gap> wider;
      for (int attempt = 0; attempt < 2 && !wider; ++attempt) {
        const Functions guess = is_narrow ? stretched(gap, length) : extended(gap);
        wider = solve_gap(length, gap.inner * (is_narrow ? length / gap.length : 1), guess,
                          kWideningIterations);
        if (wider && growth > kShortStep && distance(*wider, guess, length) > kFarthestMove)
          wider.reset();
        is_narrow = wider ? is_narrow : !is_narrow;
      }
      if (!wider) {
        growth = std::sqrt(growth);
        continue;
      }
      const bool has_settled =
          !problem_.length &&
          (distance(*wider, functions_of(gap.networks), gap.length) < kSettled * (growth - 1) ||
           wider->edge < kWellInside * length);
      is_narrow = is_narrow && wider->inner > std::sqrt(length / gap.length) * gap.inner;
      gap = *std::move(wider);
      if (has_settled) break;
      growth = std::min(growth * std::sqrt(growth), kBoldestGrowth);
    }
    return gap;
  }

  Settings settings_;
  Problem problem_;
  std::unique_ptr<GradedLayer> layer_;
  double phase_ = 0;
  Effort effort_;
  const std::function<bool()>* cancelled_ = nullptr;
};

}  // namespace

std::unique_ptr<Formulation> make_half_line_system(const Settings& settings) {
  return std::make_unique<HalfLineSystem>(settings);
}

}  // namespace blasius::neural::detail
