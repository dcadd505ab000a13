#include <benchmark/benchmark.h>

#include <cmath>

#include "blasius/flow/grid.hpp"
#include "blasius/reference/precise.hpp"
#include "blasius/reference/profile.hpp"
#include "blasius/reference/sweep.hpp"

namespace {

using namespace blasius;

constexpr const char* kConvection = R"(Pr = 0.72
  f''' + 3 f f'' - 2 f'^2 + theta = 0; theta'' + 3 Pr f theta' = 0
  f(0) = 0, f'(0) = 0, theta(0) = 1, f'(inf) = 0, theta(inf) = 0)";
constexpr const char* kNanofluid = R"(Pr = 10, Le = 10, Nb = 0.1, Nt = 0.1
  f''' + f f'' - f'^2 = 0; theta'' + Pr (f theta' + Nb phi' theta' + Nt theta'^2) = 0
  phi'' + Le f phi' + Nt/Nb theta'' = 0
  f(0) = 0, f'(0) = 1, theta(0) = 1, phi(0) = 1, f'(inf) = 0, theta(inf) = 0, phi(inf) = 0)";
constexpr const char* kCompressible = R"(M = 2, Pr = 0.72, s = 110.4/288.15
  C = sqrt(T) (1 + s)/(T + s); (C f'')' + f f''/2 = 0; (C T')'/Pr + f T'/2 + 0.4 M^2 C f''^2 = 0
  f(0) = 0, f'(0) = 0, T'(0) = 0, f'(inf) = 1, T(inf) = 1)";

/// The largest error of a wall value.
double wall_error(const char* text, double tolerance) {
  const reference::Profile truth = reference::solve({.flow = text});
  const reference::Profile solved = reference::solve({.flow = text}, {.tolerance = tolerance});
  double error = 0;
  for (const std::string& name : truth.components())
    error = std::max(error, std::abs(solved[name](0) - truth[name](0)));
  return error;
}

/// From the text to the answer, at the loosest tolerance that gives the wall values to 1e-10, as
/// the peer is tuned; or, if `as_asked`, at a tolerance of 1e-10.
void typed(benchmark::State& state, const char* text, bool as_asked) {
  double tolerance = as_asked ? 1e-10 : 1e-3;
  while (wall_error(text, tolerance) > 1e-10) tolerance /= 2;
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(reference::solve({.flow = text}, {.tolerance = tolerance}));
  state.counters["error"] = wall_error(text, tolerance);
  state.counters["tolerance"] = tolerance;
}
BENCHMARK_CAPTURE(typed, convection, kConvection, false);
BENCHMARK_CAPTURE(typed, nanofluid, kNanofluid, false);
BENCHMARK_CAPTURE(typed, compressible, kCompressible, false);
BENCHMARK_CAPTURE(typed, convection_everywhere, kConvection, true);
BENCHMARK_CAPTURE(typed, nanofluid_everywhere, kNanofluid, true);
BENCHMARK_CAPTURE(typed, compressible_everywhere, kCompressible, true);

void typed_digits(benchmark::State& state, const char* text) {
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(reference::precise_named_constants({.flow = text}, 30));
}
BENCHMARK_CAPTURE(typed_digits, convection, kConvection);
BENCHMARK_CAPTURE(typed_digits, nanofluid, kNanofluid);
BENCHMARK_CAPTURE(typed_digits, compressible, kCompressible);

void sweep_points(benchmark::State& state) {
  const reference::SweepOptions options{
      .over = {reference::parse_axis("beta=0:2/" + std::to_string(state.range(0) - 1) + ":2")},
      .tolerance = 1e-10,
      .threads = 1};
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(reference::sweep(options));
}
BENCHMARK(sweep_points)->Arg(100)->Arg(1000)->Arg(10'000);

}  // namespace
