#include "branches.hpp"

#include <utility>

#include "survey.hpp"

namespace blasius::reference::engine {
namespace {

/// The extra suctions from which to approach a flow, in units of 1 + its own.
constexpr std::array kSuctions{2.0, 8.0};
/// A search for a fold goes this far, in units of 1 + the value that it varies.
constexpr double kReach = 8;
/// A path that turns more often than this is taken to wander.
constexpr int kMostFolds = 4;

/// One way to vary the flow. Lambda is 0 at the flow itself.
struct Line {
  std::vector<double> direction;
  std::string name;  ///< Of what lambda is added to; empty if several parameters move.
  double value = 0;  ///< That it is added to.
  bool is_suction = false;
};

class Search {
 public:
  Search(const Problem& problem, Collocation<double>& solver)
      : problem_(problem),
        model_(*problem.model),
        system_(*model_.system),
        solver_(solver),
        parameters_(problem.parameters<double>()) {}

  Iterate<double> first(double tolerance) {
    if (auto x = find_directly(solver_, parameters_, problem_.length(), tolerance))
      return *std::move(x);
    require_well_posed();
    const Failure failure = solver_.failure;
    const Accuracy accuracy = solver_.accuracy;
    // A limit in the user's own parameter says most, so that line comes first if there is just one.
    std::vector<std::pair<Line, double>> starts;
    const std::optional<std::pair<Line, double>> from_defaults = line_to_defaults();
    if (from_defaults && !from_defaults->first.name.empty()) starts.push_back(*from_defaults);
    for (const Line& line : wall_lines()) {
      for (const double extra : kSuctions) {
        if (line.is_suction) starts.emplace_back(line, extra * (1 + std::abs(line.value)));
      }
    }
    if (from_defaults && from_defaults->first.name.empty()) starts.push_back(*from_defaults);
    std::vector<double> followed;
    for (const auto& [line, lambda] : starts) {
      if (line.direction == followed) continue;
      std::vector<double> easier = parameters_;
      for (std::size_t i = 0; i < easier.size(); ++i) easier[i] += lambda * line.direction[i];
      std::optional<Iterate<double>> start =
          find_directly(solver_, easier, problem_.length(), Path::kTolerance);
      if (!start) continue;
      start->lambda = lambda;
      followed = line.direction;
      if (auto x = follow(*std::move(start), line, -lambda, std::min(0.0, 2 * lambda),
                          std::max(0.0, 2 * lambda), tolerance))
        return *std::move(x);
    }
    if (is_limit_own_) throw NoSolution("no solution: " + limit_);
    if (!limit_.empty())
      throw NotConverged("gave up: coming from stronger suction, " + limit_ +
                         ", which does not show that there is no solution");
    solver_.failure = failure;
    solver_.accuracy = accuracy;
    give_up(solver_);
  }

  Iterate<double> second(double tolerance) {
    Iterate<double> start = first(Path::kTolerance);
    start.lambda = 0;
    std::vector<Line> lines = wall_lines();
    for (std::size_t i = 0; i < system_.parameters.size() && problem_.flow.flow; ++i)
      lines.push_back(unit_line(i, system_.parameters[i].name, parameters_[i]));
    for (const double sign : {-1, 1}) {
      for (const Line& line : lines) {
        const double reach = sign * kReach * (1 + std::abs(line.value));
        if (auto x =
                follow(start, line, sign, std::min(0.0, reach), std::max(0.0, reach), tolerance))
          return *std::move(x);
      }
    }
    throw NotConverged(
        "gave up: found no fold that leads to a second solution, which does not show that there is "
        "none");
  }

 private:
  /// Names what no search could mend: parameters at which a term is not defined, or at which a
  /// highest derivative drops out.
  void require_well_posed() const {
    std::vector<Id> fixed;
    for (const Model::Block* block : {&model_.equations, &model_.wall, &model_.far}) {
      for (const auto& step : block->values.steps) {
        if (step.node.dependence == 0) fixed.push_back(step.id);
      }
    }
    const auto evaluate = [&](const Listing& listing) {
      static constexpr double kAnyValue = 0.637;
      std::vector<double> results(listing.roots.size());
      Program<double> program(listing, model_.graph, 1);
      program.fix(parameters_);
      program.run(
          1, [&](const Expressions::Node&) { return &kAnyValue; }, results.data());
      return results;
    };
    for (const double value : evaluate({model_.graph, fixed})) {
      if (!std::isfinite(value))
        throw NoSolution(
            "no solution: at these parameter values a term is not defined, as when it divides by "
            "zero");
    }
    const std::vector<double> slopes = evaluate(model_.equations.partials);
    for (std::size_t u = 0; u < model_.unknowns(); ++u) {
      bool is_present = false;
      for (std::size_t i = 0; i < slopes.size(); ++i)
        is_present |= model_.equations.entries[i].slot == model_.highest_slot(u) && slopes[i] != 0;
      if (!is_present)
        throw NotConverged(
            {"gave up: at these parameter values the highest derivative of ",
             excerpt(system_.unknowns[u].name),
             " drops out. Type the equation without it, and with a condition fewer"});
    }
  }

  [[nodiscard]] Line unit_line(std::size_t parameter, std::string name, double value) const {
    Line line{std::vector<double>(parameters_.size()), std::move(name), value};
    line.direction[parameter] = 1;
    return line;
  }

  /// For each wall condition that sets one value. That of an unknown whose slope is held far away,
  /// or which nothing holds, is a stream function's: a suction. Those come first.
  [[nodiscard]] std::vector<Line> wall_lines() const {
    std::vector<Line> lines;
    Evaluator<double> values(model_, &Model::Block::values);
    values.run_ends({{0, 1},
                     2,
                     std::vector<double>(2 * model_.states()),
                     std::vector<double>(2 * model_.slots.size()),
                     parameters_});
    const std::vector<Model::Block::Entry>& entries = model_.wall.entries;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const auto [row, s] = entries[i];
      const Model::Slot& slot = model_.slots[s];
      const std::string& unknown = system_.unknowns[slot.unknown].name;
      const auto in_row =
          std::count_if(entries.begin(), entries.end(),
                        [&, wanted = row](const auto& one) { return one.row == wanted; });
      if (in_row > 1 || unknown.empty() ||
          model_.wall.partials.steps[model_.wall.partials.roots[i]].id != Expressions::kOne)
        continue;
      const std::string name =
          unknown + std::string(static_cast<std::size_t>(slot.level), '\'') + "(0)";
      lines.push_back(unit_line(model_.offset_of(row), name, -values.at_wall[row]));
      lines.back().is_suction =
          slot.level == 0 && slot.to_highest > 2 && model_.held_far[slot.unknown] > 0;
    }
    std::stable_partition(lines.begin(), lines.end(),
                          [](const Line& line) { return line.is_suction; });
    return lines;
  }

  /// The line from a typed flow's own values, and the lambda of those.
  [[nodiscard]] std::optional<std::pair<Line, double>> line_to_defaults() const {
    Line line{std::vector<double>(parameters_.size()), ""};
    std::vector<std::size_t> changed;
    for (std::size_t i = 0; i < system_.parameters.size(); ++i) {
      line.direction[i] = system_.parameters[i].value.value() - parameters_[i];
      if (line.direction[i] != 0) changed.push_back(i);
    }
    if (changed.empty() || !problem_.flow.flow) return std::nullopt;
    if (changed.size() > 1) return {{line, 1}};
    return {{unit_line(changed[0], system_.parameters[changed[0]].name, parameters_[changed[0]]),
             line.direction[changed[0]]}};
  }

  /// The next solution at lambda = 0, which is one of the bounds.
  std::optional<Iterate<double>> follow(Iterate<double> start, const Line& line, double sign,
                                        double lowest, double highest, double tolerance) {
    const bool is_approach = start.lambda != 0;
    Path path(solver_, std::move(start), line.direction, sign, lowest, highest);
    std::optional<double> nearest_fold;
    while (path.folds() <= kMostFolds && path.advance()) {
      const Path::Station& here = path.here();
      if (here.is_fold && std::abs(here.x.lambda) < std::abs(nearest_fold.value_or(HUGE_VAL)))
        nearest_fold = here.x.lambda;
      if (here.x.lambda != 0) continue;
      Iterate<double> x = here.x;
      x.parameters = parameters_;
      return sharpen(solver_, x, tolerance) ? std::optional(std::move(x)) : std::nullopt;
    }
    const double last = path.here().x.lambda;
    const bool blows_off = path.end() == Path::End::blow_off &&
                           std::abs(last) < std::abs(nearest_fold.value_or(HUGE_VAL));
    const double limit = blows_off ? path.limit() : nearest_fold.value_or(0);
    // A path that got beyond its fold, or stalled within its own error of the flow, shows no limit.
    if (is_approach && !is_limit_own_ && std::abs(limit) > Path::kFoldError &&
        std::abs(last) >= std::abs(limit)) {
      const std::string place =
          line.name.empty()
              ? rounded_text(100 * (1 - limit), 4) + "% of the way from the flow's own parameters"
              : line.name + " = " +
                    (blows_off ? path.limit_text(line.value) : rounded_text(line.value + limit, 7));
      is_limit_own_ = !line.is_suction || !problem_.flow.flow;
      if (limit_.empty())
        limit_ = (blows_off ? "the layer leaves the wall (blow-off) near "
                            : "the solutions turn back at a fold, at ") +
                 place;
    }
    return std::nullopt;
  }

  const Problem& problem_;
  const Model& model_;
  const System& system_;
  Collocation<double>& solver_;
  std::vector<double> parameters_;
  std::string limit_;  ///< The first fold or blow-off that stood in the way.
  /// Whether one lay along the flow's own parameters. A suction that we add to a typed flow may
  /// lead to another sheet of solutions.
  bool is_limit_own_ = false;
};

}  // namespace

Problem::Problem(Flow source) : flow(std::move(source)) {
  flow.validate();
  model = std::make_shared<const Model>(flow.system());
  values = flow.parameters(*model->system);
  std::optional<System> regular =
      flow.length ? std::nullopt : model->system->with_equation_at_wall();
  if (!regular) return;
  // Which of the two conditions is the needed one depends on the coefficient's sign.
  const auto is_solvable = [&] {
    Collocation<double> solver(*model, true);
    return find_directly(solver, parameters<double>(), std::nullopt, Path::kTolerance).has_value();
  };
  if (is_solvable()) return;
  const auto as_typed = std::exchange(
      model, std::make_shared<const Model>(std::make_shared<const System>(*std::move(regular))));
  if (!is_solvable()) model = as_typed;
}

std::optional<Iterate<double>> find_directly(Collocation<double>& solver,
                                             const std::vector<double>& parameters,
                                             std::optional<double> length, double tolerance) {
  std::optional<Iterate<double>> x = survey(solver, parameters, length);
  return x && sharpen(solver, *x, tolerance) ? x : std::nullopt;
}

Iterate<double> find_solution(const Problem& problem, Collocation<double>& solver,
                              double tolerance) {
  Search search(problem, solver);
  return problem.flow.branch == Branch::attached ? search.first(tolerance)
                                                 : search.second(tolerance);
}

}  // namespace blasius::reference::engine
