// In a narrow gap the highest derivatives rule, so the lowest polynomials that meet the conditions
// are close to the solution. The gap is then widened step by step. Holding the far conditions at a
// finite length suppresses whatever decays slowly, so this arrives at the fastest-decaying
// solution.

#include "survey.hpp"

#include <limits>

namespace blasius::reference::engine {
namespace {

constexpr std::size_t kOrder = 8;
constexpr double kTolerance = 2e-3;
/// The layer has ended once widening the gap moves the solution by less than this.
constexpr double kSettled = 0.02;
/// The first gap is 1, and narrows by this factor until its solution is near the polynomials.
constexpr double kNarrowing = 4;
constexpr int kMostNarrowings = 10;
constexpr int kStepsIfNear = 3;
constexpr double kBoldestGrowth = 2, kTimidestGrowth = 1.002;
/// The orientation turns at a pole as well as at a fold. Only at a pole does so short a step move
/// the solution so far.
constexpr double kShortStep = 1.1, kAcrossPole = 0.5;
constexpr int kMostWidenings = 150;
constexpr double kWidestGap = 1e7;
/// No layer needs so many at this tolerance; a solution that oscillates for ever does.
constexpr std::size_t kMostElements = 60;

/// With no far condition nothing shows where the layer ends. The solution is then followed until it
/// is this long or this large, or has half the elements allowed.
constexpr double kLongestOpen = 50, kLargestOpen = 1e3;

/// Where the fit to the conditions starts: each unknown, and its highest derivative on a unit gap.
/// The later ones are for conditions that zero would meet, or at which they are not defined.
struct Start {
  double value, highest;
};
constexpr std::array<Start, 5> kStarts{{{0, 0}, {1, 0}, {0, -1}, {1, -1}, {1, 1}}};

class Polynomials {
 public:
  Polynomials(const Model& model, const std::vector<double>& parameters, double gap, Start start)
      : model_(model),
        x_{{0, gap},
           kOrder,
           std::vector<double>(2 * model.states()),
           std::vector<double>(model.slots.size() * kOrder),
           parameters} {
    for (std::size_t u = 0; u < model.unknowns(); ++u) {
      const std::size_t highest = model.highest_slot(u);
      x_.states[model.slots[model.first_slot[u]].state] = start.value;
      std::fill_n(x_.at(highest), kOrder,
                  start.highest / std::pow(gap, model.slots[highest].level));
    }
  }

  /// Gauss-Newton on the wall's state, damped just enough to leave alone what no condition fixes.
  std::optional<Iterate<double>> fit() && {
    constexpr int kSteps = 12;
    constexpr double kDamping = 1e-9;
    const std::size_t n = model_.states();
    Evaluator<double> values(model_, &Model::Block::values);
    Evaluator<double> partials(model_, &Model::Block::partials);
    for (int step = 0; step < kSteps; ++step) {
      carry_to_end();
      values.run_ends(x_);
      partials.run_ends(x_);
      std::vector<double> misses = values.at_wall;
      misses.insert(misses.end(), values.at_far.begin(), values.at_far.end());
      const double miss = dot(misses.data(), misses.data(), n);
      if (!std::isfinite(miss)) return std::nullopt;
      if (miss < 1e-12) break;
      const std::vector<double> jacobian = by_wall_state(partials);
      Elimination normal;
      normal.reset(n, n + 1);
      for (std::size_t j = 0; j < n; ++j) {
        for (std::size_t i = 0; i < n; ++i)
          normal.column(j)[i] = dot(&jacobian[i * n], &jacobian[j * n], n);
        normal.column(j)[j] += kDamping * normal.column(j)[j] + 1e-200;
        normal.column(n)[j] = dot(&jacobian[j * n], misses.data(), n);
      }
      if (!normal.eliminate(n, std::vector<double>(n, 1).data(), n)) return std::nullopt;
      for (std::size_t j = 0; j < n; ++j) x_.states[j] -= normal.solved(normal.column(n), j);
    }
    carry_to_end();
    return std::move(x_);
  }

 private:
  void carry_to_end() {
    for (std::size_t i = 0; i < model_.states(); ++i) {
      const std::size_t slot = model_.slot_of_state[i];
      const int depth = model_.slots[slot].to_highest;
      double sum = *x_.at(slot + static_cast<std::size_t>(depth));
      for (int k = depth - 1; k >= 0; --k)
        sum = x_.states[i + static_cast<std::size_t>(k)] + sum * x_.length() / (k + 1);
      x_.states[model_.states() + i] = sum;
    }
  }

  /// Column by column.
  [[nodiscard]] std::vector<double> by_wall_state(const Evaluator<double>& partials) const {
    const std::size_t n = model_.states();
    std::vector<double> jacobian(n * n);
    for (const bool at_wall : {true, false}) {
      const std::vector<Model::Block::Entry>& entries =
          (at_wall ? model_.wall : model_.far).entries;
      for (std::size_t i = 0; i < entries.size(); ++i) {
        const Model::Slot& slot = model_.slots[entries[i].slot];
        double term = (at_wall ? partials.at_wall : partials.at_far)[i];
        for (int k = 0; k < slot.to_highest; term *= (at_wall ? 0 : x_.length()) / ++k)
          jacobian[(slot.state + static_cast<std::size_t>(k)) * n + entries[i].row +
                   (at_wall ? 0 : model_.wall.rows)] += term;
      }
    }
    return jacobian;
  }

  const Model& model_;
  Iterate<double> x_;
};

/// Whether a wall value that no condition sets lies where the equations stop being defined.
/// Newton's method is drawn to such roots, as to T(0) = 0 under a viscosity T^omega, but they are
/// singular.
bool is_singular(const Collocation<double>& solver, const Iterate<double>& x) {
  constexpr double kNudge = 1e-4;
  const Model& model = solver.model();
  const double eta = kNudge * x.width(0);
  Program<double> equations(model.equations.values, model.graph, 1);
  equations.fix(x.parameters);
  std::vector<double> results(model.unknowns());
  for (std::size_t state = 0; state < model.states(); ++state) {
    const std::size_t slot = model.slot_of_state[state];
    const auto sets_it = [&](const Model::Block::Entry& entry) { return entry.slot == slot; };
    if (std::any_of(model.wall.entries.begin(), model.wall.entries.end(), sets_it)) continue;
    int defined = 0;
    for (const double side : {-kNudge, kNudge}) {
      const double nudged = x.states[state] + side * solver.scales()[slot];
      equations.run(
          1,
          [&](const Expressions::Node& leaf) {
            return leaf.op == Op::eta            ? &eta
                   : model.slot_of(leaf) == slot ? &nudged
                                                 : x.at(model.slot_of(leaf));
          },
          results.data());
      defined += std::isnan(dot(results.data(), results.data(), results.size())) ? 0 : 1;
    }
    if (defined == 1) return true;
  }
  return false;
}

std::optional<Iterate<double>> narrow_gap(Collocation<double>& solver,
                                          const std::vector<double>& parameters, double widest,
                                          Start start) {
  int steps_before = std::numeric_limits<int>::max();
  for (int i = 0; i < kMostNarrowings; ++i) {
    std::optional<Iterate<double>> x =
        Polynomials(solver.model(), parameters, widest / std::pow(kNarrowing, i), start).fit();
    if (!x) break;
    const bool solved = solver.newton(*x, kTolerance, Collocation<double>::kPatient);
    if (solved && is_singular(solver, *x)) break;
    const int steps = solver.steps_taken;
    // Some terms, such as theta'^2, are as strong in any gap.
    const bool is_near = solved && (steps <= kStepsIfNear || steps >= steps_before);
    steps_before = solved ? steps : std::numeric_limits<int>::max();
    if (is_near && solver.refine(*x, kTolerance) && (x->elements() == 1 || i > 0)) return x;
  }
  solver.failure = Failure::newton;
  return std::nullopt;
}

std::optional<Iterate<double>> widen(Collocation<double>& solver, std::optional<Iterate<double>> x,
                                     std::optional<double> length) {
  double growth = kBoldestGrowth;
  for (int i = 0; x && i < kMostWidenings && growth > kTimidestGrowth && x->length() < kWidestGap &&
                  x->elements() < kMostElements;
       ++i) {
    if (x->length() == length) return x;
    const double wanted = std::min(growth * x->length(), length.value_or(HUGE_VAL));
    Iterate<double> wider = *x;
    if (growth < kShortStep) wider.orientation = 0;
    const std::optional<double> change = solver.lengthen(wider, wanted, kTolerance);
    const int steps = solver.steps_taken;
    const bool crosses_fold = wider.orientation != x->orientation && change < kAcrossPole;
    if (!change || crosses_fold || steps > kStepsIfNear || !solver.refine(wider, kTolerance)) {
      growth = std::sqrt(growth);
      continue;
    }
    x = std::move(wider);
    solver.accuracy.far_field = *change;
    const auto is_far_enough = [&] {
      if (solver.model().far.rows > 0) return *change < kSettled * (growth - 1);
      return x->length() >= kLongestOpen || 2 * x->elements() >= kMostElements ||
             *std::max_element(solver.scales().begin(), solver.scales().end()) > kLargestOpen;
    };
    if (!length && is_far_enough()) return x;
    if (steps < kStepsIfNear) growth = std::min(growth * std::sqrt(growth), kBoldestGrowth);
  }
  if (x) solver.failure = growth > kTimidestGrowth ? Failure::far_field : Failure::newton;
  return std::nullopt;
}

}  // namespace

std::optional<Iterate<double>> survey(Collocation<double>& solver,
                                      const std::vector<double>& parameters,
                                      std::optional<double> length) {
  for (const Start start : kStarts) {
    std::optional<Iterate<double>> narrow =
        narrow_gap(solver, parameters, std::min(length.value_or(1), 1.0), start);
    if (!narrow) continue;
    std::optional<Iterate<double>> wide = widen(solver, std::move(narrow), length);
    if (wide && is_singular(solver, *wide)) continue;
    // Only where the polynomials were not fixed by the conditions can others lead elsewhere.
    if (wide || start.highest == 0) return wide;
  }
  return std::nullopt;
}

}  // namespace blasius::reference::engine
