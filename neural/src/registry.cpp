#include "blasius/neural/registry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "blasius/flow/error.hpp"
#include "blasius/flow/threads.hpp"
#include "optimizers.hpp"

namespace blasius::neural {
namespace {

struct SolverEntry {
  std::string_view name;
  std::unique_ptr<Formulation> (*make)(const Settings&);
  std::string_view optimizer;
  int neurons, points, runs;
  Limits limits;
  double length;  ///< The paper's; 0 on the half-line.
  Scaling scaling;
};

struct OptimizerEntry {
  std::string_view name;
  Outcome (*run)(Formulation&, const Vector&, const Limits&);
  int least_iterations;  ///< By default it gets at least these, whatever the solver's limit.
};

constexpr std::array<SolverEntry, 3> kSolvers{{
    {"mutuk",
     make_mutuk,
     "lm",
     5,
     10,
     100,
     {.loss = 1e-14, .iterations = 1000},
     9,
     Scaling::blasius},
    {"ahmad-bilal",
     make_ahmad_bilal,
     "sqp",
     10,
     11,
     300,
     {.loss = 1e-14, .iterations = 1700},
     1,
     Scaling::hartree},
    {"half-line",
     make_half_line,
     "lm",
     0,
     0,
     1,
     {.iterations = 30, .step = 0, .gain = 0.3},
     0,
     Scaling::blasius},
}};

constexpr std::array<OptimizerEntry, 4> kOptimizers{{
    {"gd", gradient_descent, 20'000},
    {"sqp", sqp, 500},
    {"ast-inp", active_set_interior_point, 500},
    {"lm", levenberg_marquardt, 1},
}};

template <class Entries>
auto find_entry(const Entries& entries, std::string_view kind, std::string_view name) {
  std::vector<std::string_view> known;
  for (const auto& entry : entries) {
    if (entry.name == name) return entry;
    known.push_back(entry.name);
  }
  throw InvalidInput(
      fmt::format("the {} is one of {}, not '{}'", kind, fmt::join(known, ", "), name));
}

int within(const char* option, std::optional<int> value, int fallback, int least, int most) {
  if (value && (*value < least || *value > most)) {
    throw InvalidInput(
        {Setting{option}, fmt::format(" is from {} to {}, not {}", least, most, *value)});
  }
  return value.value_or(fallback);
}

Flow flow_for(const SolverEntry& solver, const TrainOptions& options) {
  Flow flow = options.flow;
  flow.validate();
  if (is_system(flow) && options.as_printed)
    throw InvalidInput({Setting{"as_printed"}, " is for the papers' own equation, with no ",
                        Setting{"flow"}, " or ", Setting{"prandtl"}});
  if (is_system(flow) && flow.branch == Branch::reversed)
    throw InvalidInput({"with ", Setting{"flow"}, " or ", Setting{"prandtl"},
                        ", the networks find only the first branch"});
  if (solver.length == 0) {
    if (options.as_printed)
      throw InvalidInput({Setting{"as_printed"}, " is for mutuk and ahmad-bilal"});
    return flow;
  }
  if (flow.branch == Branch::reversed) {
    throw InvalidInput({Setting{"branch", "reversed"}, " is not for ", solver.name,
                        ", whose random starts cannot choose: use half-line"});
  }
  if (options.as_printed && solver.make == make_mutuk &&
      (flow.sakiadis || flow.wall_velocity || flow.suction.value() != 0)) {
    throw InvalidInput({"Mutuk's printed trial function has no room for ", Setting{"wall_velocity"},
                        ", ", Setting{"suction"}, " or ", Setting{"sakiadis"}});
  }
  if (!flow.length) flow.length = solver.length;
  if (!flow.flow && !flow.m && !flow.beta && !flow.scaling) flow.scaling = solver.scaling;
  return flow;
}

}  // namespace

FormulationFactory find_formulation(std::string_view name) {
  return find_entry(kSolvers, "solver", name).make;
}

Optimizer find_optimizer(std::string_view name) {
  return find_entry(kOptimizers, "optimizer", name).run;
}

Settings resolve(const TrainOptions& options) {
  const SolverEntry solver = find_entry(kSolvers, "solver", options.solver);
  const OptimizerEntry optimizer = find_entry(
      kOptimizers, "optimizer", options.optimizer.value_or(std::string(solver.optimizer)));
  Limits limits = solver.limits;
  limits.iterations = within("max_iterations", options.max_iterations,
                             std::max(limits.iterations, optimizer.least_iterations), 1, 1'000'000);
  limits.loss = options.loss_target.value_or(limits.loss);
  if (!(limits.loss >= 0)) throw InvalidInput({Setting{"loss_target"}, " cannot be negative"});
  return {options.solver,
          flow_for(solver, options),
          std::string(optimizer.name),
          within("neurons", options.neurons, solver.neurons, 1, 400),
          within("points", options.points, solver.points, 2, 5000),
          within("runs", options.runs, solver.runs, 1, 100'000),
          limits,
          options.as_printed,
          options.seed,
          within("threads", options.threads, available_cores(), 1, 1024)};
}

}  // namespace blasius::neural
