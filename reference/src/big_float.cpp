#include "big_float.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace blasius::reference::detail {
namespace {

constexpr long kLimbBits = GMP_NUMB_BITS;

long limbs_for(long bits) { return (bits + kLimbBits - 1) / kLimbBits; }

const mp_limb_t* leading_limbs(mpfr_srcptr x, long count) {
  return static_cast<const mp_limb_t*>(mpfr_custom_get_significand(x)) +
         limbs_for(mpfr_get_prec(x)) - count;
}

}  // namespace

PrecisionScope::PrecisionScope(long bits)
    : outer_bits_(current_bits), outer_emin_(mpfr_get_emin()), outer_emax_(mpfr_get_emax()) {
  current_bits = bits;
  mpfr_set_emin(mpfr_get_emin_min());
  mpfr_set_emax(mpfr_get_emax_max());
}

PrecisionScope::~PrecisionScope() {
  current_bits = outer_bits_;
  mpfr_set_emin(outer_emin_);
  mpfr_set_emax(outer_emax_);
}

BigFloat::BigFloat(const Decimal& value) : BigFloat() {
  const std::string text = value.significand() + "e" + std::to_string(value.exponent());
  mpfr_set_str(value_, text.c_str(), 10, MPFR_RNDN);
  if (value.is_fraction()) *this = *this / BigFloat(Decimal(value.denominator()));
}

BigFloat BigFloat::trimmed() const {
  BigFloat result;
  result.reset(std::max<long>(mpfr_min_prec(value_), MPFR_PREC_MIN));
  mpfr_set(result.value_, value_, MPFR_RNDN);
  return result;
}

std::string BigFloat::text(int digits) const {
  if (mpfr_zero_p(value_)) return "0";
  std::string buffer(static_cast<std::size_t>(digits) + 8, '\0');
  mpfr_exp_t exponent = 0;
  mpfr_get_str(buffer.data(), &exponent, 10, static_cast<std::size_t>(digits), value_, MPFR_RNDN);
  return place_decimal_point(std::string_view(buffer).substr(0, buffer.find('\0')), exponent - 1);
}

namespace {

/// y(j) is the partner of x[j].
template <class Partner>
BigFloat fixed_point_dot(std::span<const BigFloat> x, Partner y, long floor,
                         const std::function<std::size_t(std::size_t)>& weight) {
  const std::size_t terms = x.size();
  constexpr long kNone = std::numeric_limits<long>::min();
  const auto product_exponent = [&](std::size_t j) {
    mpfr_srcptr left = x[j].get();
    mpfr_srcptr right = y(j).get();
    return mpfr_regular_p(left) && mpfr_regular_p(right) ? mpfr_get_exp(left) + mpfr_get_exp(right)
                                                         : kNone;
  };
  long top = kNone;
  for (std::size_t j = 0; j < terms; ++j) top = std::max(top, product_exponent(j));
  BigFloat sum;
  if (top == kNone) return sum;

  // Fixed point in units of 2^unit, with one accumulator for each sign. A term errs by 4 units.
  const long spare = static_cast<long>(std::bit_width(terms)) + 2;
  if (weight) floor -= static_cast<long>(std::bit_width(weight(0)));
  const long unit = std::max(std::min(floor, top - 8), top - PrecisionScope::bits()) - spare;
  const long width = limbs_for(top - unit) + 1;
  boost::container::small_vector<mp_limb_t, 64> storage(static_cast<std::size_t>(4 * width));
  mp_limb_t* const positive = storage.data();
  mp_limb_t* const negative = positive + width;
  mp_limb_t* const product = negative + width;

  for (std::size_t j = 0; j < terms; ++j) {
    const long exponent = product_exponent(j);
    if (exponent <= unit) continue;
    mpfr_srcptr left = x[j].get();
    mpfr_srcptr right = y(j).get();
    const long needed = limbs_for(exponent - unit);
    const long used =
        std::min({needed, limbs_for(mpfr_get_prec(left)), limbs_for(mpfr_get_prec(right))});
    mpn_mul_n(product, leading_limbs(left, used), leading_limbs(right, used), used);
    mp_limb_t* const kept = product + 2 * used - needed;
    const auto shift = static_cast<unsigned>(needed * kLimbBits - (exponent - unit));
    if (shift != 0) mpn_rshift(kept, kept, needed, shift);
    mp_limb_t* const target = mpfr_signbit(left) == mpfr_signbit(right) ? positive : negative;
    const mp_limb_t carry = mpn_addmul_1(target, kept, needed, weight ? weight(j) : 1);
    mpn_add_1(target + needed, target + needed, width - needed, carry);
  }

  const bool is_negative = mpn_cmp(positive, negative, width) < 0;
  mpn_sub_n(product, is_negative ? negative : positive, is_negative ? positive : negative, width);
  mpz_t view;
  mpfr_set_z_2exp(sum.get(), mpz_roinit_n(view, product, is_negative ? -width : width), unit,
                  MPFR_RNDN);
  return sum;
}

}  // namespace

BigFloat reversed_dot(std::span<const BigFloat> x, std::span<const BigFloat> y, long floor,
                      const std::function<std::size_t(std::size_t)>& weight) {
  return fixed_point_dot(
      x, [&](std::size_t j) -> const BigFloat& { return y[x.size() - 1 - j]; }, floor, weight);
}

BigFloat forward_dot(std::span<const BigFloat> x, std::span<const BigFloat> y) {
  const auto is_number = [](const BigFloat& value) { return isfinite(value); };
  if (!std::all_of(x.begin(), x.end(), is_number) || !std::all_of(y.begin(), y.end(), is_number))
    return std::numeric_limits<double>::quiet_NaN();
  return fixed_point_dot(x, [&](std::size_t j) -> const BigFloat& { return y[j]; },
                         std::numeric_limits<long>::min(), {});
}

}  // namespace blasius::reference::detail
