// A number is rounded only if every number within a hundred times its estimated error rounds alike.
// Otherwise the flow is solved again with more guard digits.

#include "digits.hpp"

#include "blasius/flow/solution.hpp"

namespace blasius::reference::engine {
namespace {

constexpr std::array kGuardDigits{6, 20, 60};
constexpr double kDoubt = 100;
/// Rounding is kept this far below the tolerance, which covers the conditioning of most flows.
constexpr long kSpareBits = 28;
/// Each stage may have this many times the digits of the last, whose mesh it starts from.
constexpr double kStageGrowth = 3.5;

/// At the last rung a number gets the digits that it has: 0e-90 is zero to 90 places.
std::optional<Digits> rounded(const Bounded<BigFloat>& number, int digits, bool is_last) {
  if (number.error == 0) return Digits{number.value.text(digits), "0"};
  const BigFloat doubt(kDoubt * number.error);
  const std::string error = BigFloat(1.1 * number.error).text(2);
  const auto is_settled = [&](int count) {
    return (number.value - doubt).text(count) == (number.value + doubt).text(count);
  };
  if (is_settled(digits)) return Digits{number.value.text(digits), error};
  if (!is_last) return std::nullopt;
  // So near to halfway, either rounding is right.
  if (abs(number.value) > doubt * BigFloat(std::pow(10.0, digits + kGuardDigits[1])))
    return Digits{number.value.text(digits), error};
  while (--digits > 0) {
    if (is_settled(digits)) return Digits{number.value.text(digits), error};
  }
  return Digits{zero_within(approx(abs(number.value) + doubt)), error};
}

}  // namespace

template <class Real>
std::vector<std::pair<std::string, typename Solved<Real>::Number>> constants_of(
    const Flow& flow, const Solved<Real>& solved) {
  auto all = solved.constants();
  if (flow.flow) return all;
  all.emplace_back("eta99", solved.last_departure(1, Real(1) / Real(100)));
  decltype(all) chosen;
  for (const auto& wanted : Constants().named()) {
    const auto found = std::find_if(all.begin(), all.end(),
                                    [&](const auto& one) { return one.first == wanted.first; });
    if (found != all.end()) chosen.push_back(*found);
  }
  return chosen;
}

Named<Estimate> estimates_of(const Flow& flow, const Solved<long double>& solved) {
  Named<Estimate> estimates;
  for (const auto& [name, number] : constants_of(flow, solved)) {
    estimates.emplace_back(name, std::nullopt);
    if (!number) continue;
    const double value = approx(number->value);
    const double size = std::abs(value);
    estimates.back().second =
        size > number->error
            ? Estimate{value, number->error + std::numeric_limits<double>::epsilon() / 2 * size}
            : Estimate{0, number->error + size};
  }
  return estimates;
}

DigitLadder::DigitLadder(Problem problem, int digits, Progress progress,
                         std::optional<Iterate<double>> near)
    : problem_(std::move(problem)), digits_(digits), progress_(std::move(progress)) {
  if (digits < 1 || digits > kMaxDigits)
    throw InvalidInput({Setting{"digits"}, " is from 1 to 100 here"});
  Collocation<double> solver(*problem_.model, !problem_.flow.length, progress_);
  start_ = near ? *std::move(near) : find_solution(problem_, solver, kDoubleTolerance);
}

long DigitLadder::bits(std::size_t rung) const {
  return std::lround((std::max(digits_, 10) + kGuardDigits.at(rung)) * std::log2(10.0)) +
         kSpareBits;
}

void DigitLadder::add_rung() {
  const double wanted = std::max(digits_, 10) + kGuardDigits.at(rungs_.size());
  Iterate<BigFloat> x = rungs_.empty() ? exact_copy<BigFloat>(problem_, start_)
                                       : exact_copy<BigFloat>(problem_, rungs_.back().iterate());
  Collocation<BigFloat> solver(*problem_.model, !problem_.flow.length, progress_);
  for (double reached = -std::log10(rungs_.empty() ? kDoubleTolerance : rungs_.back().error());
       true;) {
    reached = std::min(kStageGrowth * reached, wanted);
    if (!sharpen(solver, x, std::pow(10.0, -reached))) give_up(solver);
    if (reached == wanted) break;
  }
  rungs_.emplace_back(problem_, std::move(x), solver.accuracy,
                      std::exp2(-static_cast<double>(detail::PrecisionScope::bits())));
}

template <class Compute>
std::vector<std::optional<Digits>> DigitLadder::climb(Compute compute) {
  std::vector<std::optional<Digits>> results;
  for (std::size_t rung = 0;; ++rung) {
    const detail::PrecisionScope scope(bits(rung));
    if (rung == rungs_.size()) add_rung();
    const Numbers numbers = compute(rungs_[rung]);
    results.assign(numbers.size(), std::nullopt);
    bool is_settled = true;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      if (!numbers[i]) continue;
      // What two rungs both find to be zero is not chased further.
      const bool is_last =
          rung + 1 == kGuardDigits.size() ||
          (rung > 0 && approx(abs(numbers[i]->value)) <= kDoubt * numbers[i]->error);
      results[i] = rounded(*numbers[i], digits_, is_last);
      is_settled = is_settled && results[i];
    }
    if (is_settled) return results;
  }
}

Named<Digits> DigitLadder::constants() {
  std::vector<std::string> names;
  const auto digits = climb([&](const Solved<BigFloat>& solved) {
    Numbers numbers;
    names.clear();
    for (auto& [name, number] : constants_of(problem_.flow, solved)) {
      names.push_back(name);
      numbers.push_back(number);
    }
    return numbers;
  });
  Named<Digits> named;
  for (std::size_t i = 0; i < names.size(); ++i) named.emplace_back(names[i], digits[i]);
  return named;
}

std::vector<Digits> DigitLadder::at(const Decimal& eta) {
  require_valid_eta(eta.value());
  const Model& model = *problem_.model;
  const std::size_t count = model.system->components().size();
  std::vector<Digits> values;
  for (const std::optional<Digits>& value : climb([&](const Solved<BigFloat>& solved) {
         const std::vector<Bounded<BigFloat>> slots = solved.slots_at(BigFloat(eta));
         Numbers numbers;
         for (std::size_t i = 0; i < count; ++i)
           numbers.emplace_back(slots[model.slot_of_state[i]]);
         return numbers;
       }))
    values.push_back(value.value());
  return values;
}

}  // namespace blasius::reference::engine
