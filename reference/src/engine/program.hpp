#pragma once

// Programs in the engine's real types.

#include "../real.hpp"
#include "blasius/flow/program.hpp"

namespace blasius::reference::detail {

inline BigFloat apply(Op op, const BigFloat& x) {
  using enum Op;
  if (op == pi) return BigFloat::apply(mpfr_const_pi);
  if (op == sign) return mpfr_sgn(x.get());
  using Function = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
  static constexpr std::array<Function, 18> kFunctions{
      mpfr_neg,  mpfr_sqrt, mpfr_exp,  mpfr_log,   mpfr_abs,  nullptr,
      mpfr_sin,  mpfr_cos,  mpfr_tan,  mpfr_sinh,  mpfr_cosh, mpfr_tanh,
      mpfr_asin, mpfr_acos, mpfr_atan, mpfr_asinh, mpfr_erf,  mpfr_erfc};
  return BigFloat::apply(
      kFunctions.at(static_cast<std::size_t>(op) - static_cast<std::size_t>(negate)), x.get());
}

}  // namespace blasius::reference::detail

namespace blasius::reference::engine {

using detail::approx;
using detail::BigFloat;
using detail::kIsHardware;
using Id = Expressions::Id;
using calculus::Listing;

template <class Real>
using Program = calculus::Program<Real, detail::exact<Real>>;

}  // namespace blasius::reference::engine
