#include <benchmark/benchmark.h>

#include <sstream>

#include "blasius/validation/check.hpp"
#include "blasius/validation/listings.hpp"

namespace {

using namespace blasius;
using namespace blasius::validation;

void read_csv(benchmark::State& state, bool and_check) {
  std::ostringstream out;
  write_profile(out, report::Format::csv, {},
                Grid("0:" + shortest_text(10.0 / static_cast<double>(state.range(0))) + ":10"));
  const std::string text = out.str();
  for ([[maybe_unused]] auto iteration : state) {
    Samples samples = std::move(parse_results(text, "csv").front());
    if (and_check) benchmark::DoNotOptimize(check(std::move(samples)));
  }
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(text.size()));
  state.counters["error"] = check(parse_results(text, "csv").front()).files[0].worst_error();
}
BENCHMARK_CAPTURE(read_csv, alone, false)->Arg(100)->Arg(1'000'000);
BENCHMARK_CAPTURE(read_csv, and_check, true)->Arg(100)->Arg(1'000'000);

}  // namespace
