#include "blasius/neural/training.hpp"

#include <algorithm>
#include <boost/random/uniform_real_distribution.hpp>
#include <chrono>

#include "blasius/flow/threads.hpp"
#include "blasius/neural/registry.hpp"

namespace blasius::neural {
namespace {

/// SplitMix64's mixer, so that neighbouring seeds and runs give unrelated streams.
std::uint64_t scrambled(std::uint64_t x) {
  x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
  x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
  return x ^ (x >> 31U);
}

Run run_once(const Settings& settings, const FormulationFactory& make, const Optimizer& optimizer,
             const Limits& limits, int index) {
  const auto began = std::chrono::steady_clock::now();
  Random random(scrambled(settings.seed) + static_cast<std::uint64_t>(index));
  const std::unique_ptr<Formulation> formulation = make(settings);
  const Outcome outcome = formulation->train(optimizer, limits, random);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - began;

  Vector residuals;
  formulation->evaluate(outcome.weights, residuals, nullptr);
  const auto [conditions, wall] = formulation->conditions();
  const auto points = static_cast<int>(residuals.size()) - conditions;
  std::vector<Network> networks = formulation->networks(outcome.weights);
  const Assessment assessment =
      is_system(settings.flow)
          ? assess_system(settings.flow, networks, formulation->accepted_error())
          : assess(settings.flow, networks[0]);
  // Hidden unknowns come last, and only serve the training.
  while (networks.size() > 1 && settings.flow.flow &&
         settings.flow.flow.system()->unknowns[networks.size() - 1].name.empty())
    networks.pop_back();
  Model model(
      settings.flow, std::move(networks),
      {settings.solver, settings.as_printed, settings.optimizer, points, settings.seed, index});
  return {std::move(model),
          {outcome.weights.begin(), outcome.weights.end()},
          {residuals.head(points).squaredNorm(), residuals.segment(points, wall).squaredNorm(),
           residuals.tail(conditions - wall).squaredNorm()},
          outcome.effort,
          outcome.stop,
          assessment,
          elapsed.count() - outcome.waited_seconds};
}

}  // namespace

double uniform(Random& random, double low, double high) {
  return boost::random::uniform_real_distribution<double>(low, high)(random);
}

std::string_view name(Stop stop) {
  constexpr std::array kNames{"loss target",      "small step", "stalled",   "iteration limit",
                              "evaluation limit", "not finite", "cancelled", "optimiser error"};
  return kNames.at(static_cast<std::size_t>(stop));
}

int Training::converged_count() const {
  return static_cast<int>(std::count_if(runs.begin(), runs.end(),
                                        [](const Run& run) { return run.assessment.converged(); }));
}

const Run& Training::best() const {
  const auto rank = [](const Run& run) {
    const bool converged = run.assessment.converged();
    return std::pair(!converged, converged ? run.assessment.error_estimate : run.loss.total());
  };
  return *std::min_element(runs.begin(), runs.end(),
                           [&](const Run& x, const Run& y) { return rank(x) < rank(y); });
}

Training train(const Settings& settings, const FormulationFactory& formulation,
               const Optimizer& optimizer, const Progress& progress) {
  std::vector<std::optional<Run>> runs(static_cast<std::size_t>(settings.runs));
  const std::string stage = settings.solver + " by " + settings.optimizer;
  share_out(runs.size(), settings.threads, stage, progress,
            [&](std::size_t index, const std::function<bool()>& cancelled) {
              Limits limits = settings.limits;
              if (progress) limits.cancelled = &cancelled;
              runs[index] =
                  run_once(settings, formulation, optimizer, limits, static_cast<int>(index));
            });

  Training training{settings, {}};
  for (std::optional<Run>& run : runs) training.runs.push_back(std::move(run.value()));
  return training;
}

Training train(const TrainOptions& options) {
  const Settings settings = resolve(options);
  return train(settings, find_formulation(settings.solver), find_optimizer(settings.optimizer),
               options.progress);
}

}  // namespace blasius::neural
