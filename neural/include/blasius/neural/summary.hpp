#pragma once

// When an optimiser stops, and what it reports.

#include <cstdint>
#include <functional>
#include <string_view>

namespace blasius::neural {

struct Limits {
  double loss = 0;  ///< Stop at or below this.
  int iterations = 1000;
  std::int64_t evaluations = 1'000'000;
  double step = 1e-14;  ///< Stop when no weight moves by more.
  /// Levenberg-Marquardt stops when a step lowers the loss by less than this fraction.
  double gain = 0;
  /// Its first damping, as a multiple of the loss. Small where the start is known to be close.
  double damping = 1;
  /// Asked at every step, if set. True abandons the run.
  const std::function<bool()>* cancelled = nullptr;
};

enum class Stop {
  loss_target,
  small_step,
  stalled,
  iteration_limit,
  evaluation_limit,
  non_finite,
  cancelled,
  optimizer_error  ///< NLopt or Ipopt reported a failure.
};
std::string_view name(Stop stop);

struct Effort {
  int iterations = 0;
  std::int64_t evaluations = 0;  ///< Of the residuals.

  Effort& operator+=(const Effort& other) {
    iterations += other.iterations;
    evaluations += other.evaluations;
    return *this;
  }
};

}  // namespace blasius::neural
