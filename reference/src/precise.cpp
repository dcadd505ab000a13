#include "blasius/reference/precise.hpp"

#include <gmpxx.h>

#include <deque>

#include "blasius/flow/error.hpp"
#include "blasius/flow/solution.hpp"
#include "engine/digits.hpp"
#include "first_guess.hpp"
#include "solver.hpp"
#include "thermal.hpp"
#include "thickness.hpp"
#include "toepfer.hpp"
#include "wall_series.hpp"

namespace blasius::reference {
namespace {

using detail::BigFloat;
using detail::Control;
using detail::PrecisionScope;

/// Rungs of rising precision. Each value is settled by the first two neighbours that agree on it.
constexpr std::size_t kRungs = 8;

/// The precisions that serve one request.
class Request {
 public:
  Request(const Flow& flow, int digits, const Options& options, bool resolve_tail)
      : flow_(flow), digits_(digits), options_(options), resolve_tail_(resolve_tail) {
    flow.validate();
    const int limit = max_digits(flow, options.method);
    if (digits < 1 || digits > limit) {
      throw InvalidInput(
          {Setting{"digits"}, " is from 1 to ", std::to_string(limit),
           " here: 1000 for Blasius by series, 100 for other flows and for shooting"});
    }
    bits_ = std::max(digits, 12) * std::log2(10.0);
    // A decaying f'' is summed from terms of alternating sign, which cancel.
    if (resolve_tail) bits_ *= 1.1;
    // A tiny parameter must not vanish beside 1 at both precisions alike.
    double smallest = 1;
    for (const auto& number :
         {flow.m, flow.beta, flow.wall_velocity, std::optional(flow.suction)}) {
      if (number && number->value() != 0) smallest = std::min(smallest, std::abs(number->value()));
    }
    bits_ += 20 - std::log2(smallest);
  }

  [[nodiscard]] const Flow& flow() const { return flow_; }

  [[nodiscard]] Control control(std::size_t rung) const {
    const double guard = 12 * (std::exp2(static_cast<double>(rung)) - 1);
    return {options_.method, -std::ceil(bits_ + guard), resolve_tail_, options_.progress};
  }

  /// Extrapolation of order 52 amplifies rounding errors by about 2^28.
  [[nodiscard]] long bits(std::size_t rung) const {
    return std::lround(-control(rung).log2_tolerance) +
           (options_.method == Method::series ? 8 : 40);
  }

  /// Rounds `fine` if no number as far from it as `coarse` rounds differently.
  [[nodiscard]] std::optional<Digits> settle(const BigFloat& coarse, const BigFloat& fine,
                                             std::size_t rung) const {
    const PrecisionScope scope(bits(rung));
    const BigFloat error =
        abs(fine - coarse) + abs(fine) * detail::tolerance_of<BigFloat>(control(rung - 1));
    std::string value = (fine - error).text(digits_);
    // A value still this close to halfway is taken to be halfway, where either rounding is right.
    const bool halfway =
        rung >= 3 && detail::magnitude(error) < detail::magnitude(fine) - bits_ - 16;
    if (value != (fine + error).text(digits_)) {
      if (!halfway) return std::nullopt;
      value = fine.text(digits_);
    }
    return Digits{std::move(value), (error * BigFloat(1.1)).text(2)};
  }

  /// Calls compute(rung) under each precision in turn, until settled(coarse, fine, rung) answers.
  template <class Compute, class Settled>
  auto climb(Compute compute, Settled settled) const {
    const auto at = [&](std::size_t rung) {
      const PrecisionScope scope(bits(rung));
      return compute(rung);
    };
    const PrecisionScope wide_exponents(bits(0));
    // The flat plate's constants are one well-conditioned problem. Their error stays far below the
    // tolerance of the rung before, which settle() always allows, so no second run is needed.
    const bool one_run = !resolve_tail_ && detail::is_flat_plate_series(flow_, options_.method);
    std::optional<decltype(at(0))> coarse;
    if (!one_run) coarse = at(0);
    for (std::size_t rung = 1; rung < kRungs; ++rung) {
      auto fine = at(rung);
      if (auto result = settled(coarse.value_or(fine), fine, rung)) return *std::move(result);
      coarse = std::move(fine);
    }
    throw NotConverged("a value could not be settled to " + std::to_string(digits_) +
                       " digits: it is zero, or smaller than its neighbours by over 400 digits");
  }

 private:
  Flow flow_;
  int digits_;
  Options options_;
  bool resolve_tail_;
  double bits_;
};

/// A flow solved at one precision.
struct Rung {
  Rung(const Flow& flow, const Control& control)
      : trajectory(detail::solve_trajectory<BigFloat>(flow, control)) {
    if (flow.prandtl) thermal.emplace(trajectory, BigFloat(*flow.prandtl));
  }
  Rung(const Rung&) = delete;
  Rung& operator=(const Rung&) = delete;

  [[nodiscard]] std::vector<BigFloat> at(const BigFloat& eta) const {
    const detail::Point<BigFloat> point = trajectory.at(eta);
    std::vector<BigFloat> values{point.f, trajectory.equation.e + point.g, point.fpp};
    const detail::Piece<BigFloat>& wall = trajectory.pieces.front();
    // e + g would cancel next to the wall.
    if (eta < wall.end && detail::magnitude(values[1]) < -8) {
      values[1] = trajectory.equation.wall_velocity + detail::increment(wall.series.fp, eta);
      values[0] = wall.series.at(eta).f;
    }
    if (thermal) {
      const auto temperature = thermal->at(eta);
      values.insert(values.end(), {temperature.theta, temperature.thetap});
    }
    return values;
  }

  detail::Trajectory<BigFloat> trajectory;
  std::optional<detail::Thermal<BigFloat>> thermal;
};

}  // namespace

int max_digits(const Flow& flow, Method method) {
  return detail::is_flat_plate_series(flow, method) ? 1000 : 100;
}

namespace {

Digits shot_wall_shear(const Flow& flow, int digits, const Options& options) {
  const Request request(flow, digits, options, false);
  return request.climb(
      [&](std::size_t rung) {
        const Control control = request.control(rung);
        return flow.is_flat_plate()
                   ? detail::flat_plate_wall_shear(detail::equation_in<BigFloat>(flow), control)
                   : detail::solve_trajectory<BigFloat>(flow, control).wall_shear();
      },
      [&](const auto&... arguments) { return request.settle(arguments...); });
}

PreciseConstants shot_constants(const Flow& flow, int digits, const Options& options) {
  const Request request(flow, digits, options, flow.prandtl.has_value());
  return request.climb(
      [&](std::size_t rung) {
        const Rung solved(flow, request.control(rung));
        auto constants = detail::constants_of(solved.trajectory);
        if (solved.thermal) constants.thetap0 = solved.thermal->at(0).thetap;
        return constants;
      },
      [&](const auto& coarse, const auto& fine, std::size_t rung) {
        bool settled = true;
        const auto result = coarse.combine(fine, [&](const BigFloat& x, const BigFloat& y) {
          const auto rounded = request.settle(x, y, rung);
          settled = settled && rounded;
          return rounded.value_or(Digits{});
        });
        return settled ? std::optional(result) : std::nullopt;
      });
}

class Ladder {
 public:
  explicit Ladder(Request request) : request_(std::move(request)) {}

  std::vector<Digits> at(const Decimal& eta) {
    require_valid_eta(eta.value());
    if (eta.value() > PreciseProfile::kMaxEta)
      throw InvalidInput({"with ", Setting{"digits"}, ", eta is at most 1e6"});
    const auto& length = request_.flow().length;
    return request_.climb(
        [&](std::size_t rung) {
          const BigFloat position(eta);
          if (length && position > BigFloat(*length)) {
            throw InvalidInput({"eta = ", eta.text(), " is beyond the flow's ",
                                Setting{"length", length->text()}});
          }
          if (rung == rungs_.size()) rungs_.emplace_back(request_.flow(), request_.control(rung));
          return rungs_[rung].at(position);
        },
        [&](const auto& coarse, const auto& fine,
            std::size_t rung) -> std::optional<std::vector<Digits>> {
          std::vector<Digits> row;
          for (std::size_t i = 0; i < fine.size(); ++i) {
            auto rounded = request_.settle(coarse[i], fine[i], rung);
            if (!rounded) return std::nullopt;
            row.push_back(*std::move(rounded));
          }
          return row;
        });
  }

 private:
  Request request_;
  std::deque<Rung> rungs_;
};

engine::DigitLadder collocated(const Flow& flow, int digits, const Options& options) {
  return {engine::Problem(flow), digits, options.progress};
}

}  // namespace

Digits precise_wall_shear(const Flow& flow, int digits, const Options& options) {
  return detail::by_either_method(
      flow, options, [&] { return shot_wall_shear(flow, digits, options); },
      [&] { return PreciseConstants::from(collocated(flow, digits, options).constants()).fpp0; });
}

Named<Digits> precise_named_constants(const Flow& flow, int digits, const Options& options) {
  return detail::by_either_method(
      flow, options, [&] { return shot_constants(flow, digits, options).listed(); },
      [&] { return collocated(flow, digits, options).constants(); });
}

PreciseConstants precise_constants(const Flow& flow, int digits, const Options& options) {
  return PreciseConstants::from(precise_named_constants(flow, digits, options));
}

PreciseProfile::PreciseProfile(const Flow& flow, int digits, const Options& options) {
  // The wall is worked out at once, to show whether the method can solve the flow.
  const auto from = [](auto ladder) {
    ladder->at(Decimal());
    return decltype(at_)([ladder](const Decimal& eta) { return ladder->at(eta); });
  };
  at_ = detail::by_either_method(
      flow, options,
      [&] { return from(std::make_shared<Ladder>(Request(flow, digits, options, true))); },
      [&] {
        return from(std::make_shared<engine::DigitLadder>(collocated(flow, digits, options)));
      });
}

std::vector<Digits> PreciseProfile::at(const Decimal& eta) { return at_(eta); }

std::vector<std::string> series_integers(int count) {
  if (count < 1 || count > 300) throw InvalidInput("the number of integers is from 1 to 300");
  std::vector<std::string> result;
  for (const mpz_class& integer : detail::blasius_integers<mpz_class>(count)) {
    result.push_back(integer.get_str());
  }
  return result;
}

}  // namespace blasius::reference
