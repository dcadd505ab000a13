#pragma once

#include <mpfr.h>

#include <boost/container/small_vector.hpp>
#include <compare>
#include <functional>
#include <span>
#include <string>

#include "blasius/flow/decimal.hpp"

namespace blasius::reference::detail {

/// Sets the precision of new BigFloats on this thread, and MPFR's widest exponent range.
/// Boost.Multiprecision's variable precision is process-wide in Boost 1.74, so two threads
/// could not ask it for different digits.
class PrecisionScope {
 public:
  explicit PrecisionScope(long bits);
  ~PrecisionScope();
  PrecisionScope(const PrecisionScope&) = delete;
  PrecisionScope& operator=(const PrecisionScope&) = delete;

  static long bits() { return current_bits; }

 private:
  static inline thread_local long current_bits = 128;
  long outer_bits_;
  mpfr_exp_t outer_emin_, outer_emax_;
};

/// An MPFR number as a value type. Results take the precision of the PrecisionScope; a copy keeps
/// that of its source. Up to 512 bits it does not allocate.
class BigFloat {
 public:
  BigFloat() { reset(PrecisionScope::bits()); }
  BigFloat(double value) : BigFloat() { mpfr_set_d(value_, value, MPFR_RNDN); }
  BigFloat(int value) : BigFloat() { mpfr_set_si(value_, value, MPFR_RNDN); }
  BigFloat(std::size_t value) : BigFloat() { mpfr_set_ui(value_, value, MPFR_RNDN); }
  explicit BigFloat(const Decimal& value);
  BigFloat(const BigFloat& other) { assign(other); }
  BigFloat& operator=(const BigFloat& other) {
    if (this != &other) assign(other);
    return *this;
  }
  ~BigFloat() = default;

  [[nodiscard]] mpfr_srcptr get() const { return value_; }
  mpfr_ptr get() { return value_; }
  explicit operator double() const { return mpfr_get_d(value_, MPFR_RNDN); }
  explicit operator long double() const { return mpfr_get_ld(value_, MPFR_RNDN); }
  /// The same number in the fewest bits, which makes products with it cheaper.
  [[nodiscard]] BigFloat trimmed() const;
  /// Correctly rounded to significant digits, with trailing zeros; zero prints as "0".
  [[nodiscard]] std::string text(int digits) const;

  /// The result of an MPFR function, such as apply(mpfr_add, x.get(), y.get()).
  template <class Function, class... Arguments>
  static BigFloat apply(Function function, Arguments... arguments) {
    BigFloat result;
    function(result.value_, arguments..., MPFR_RNDN);
    return result;
  }

  using Arg = const BigFloat&;
  friend BigFloat operator+(Arg x, Arg y) { return apply(mpfr_add, x.get(), y.get()); }
  friend BigFloat operator-(Arg x, Arg y) { return apply(mpfr_sub, x.get(), y.get()); }
  friend BigFloat operator*(Arg x, Arg y) { return apply(mpfr_mul, x.get(), y.get()); }
  friend BigFloat operator/(Arg x, Arg y) { return apply(mpfr_div, x.get(), y.get()); }
  friend BigFloat operator-(Arg x) { return apply(mpfr_neg, x.get()); }
  friend BigFloat abs(Arg x) { return apply(mpfr_abs, x.get()); }
  friend BigFloat sqrt(Arg x) { return apply(mpfr_sqrt, x.get()); }
  friend BigFloat exp(Arg x) { return apply(mpfr_exp, x.get()); }
  friend BigFloat log(Arg x) { return apply(mpfr_log, x.get()); }
  friend BigFloat pow(Arg x, Arg y) { return apply(mpfr_pow, x.get(), y.get()); }
  friend BigFloat ldexp(Arg x, int n) { return apply(mpfr_mul_2si, x.get(), n); }
  friend bool isfinite(Arg x) { return mpfr_number_p(x.get()) != 0; }
  BigFloat& operator+=(Arg y) { return update(mpfr_add, y); }
  BigFloat& operator-=(Arg y) { return update(mpfr_sub, y); }
  BigFloat& operator*=(Arg y) { return update(mpfr_mul, y); }
  BigFloat& operator/=(Arg y) { return update(mpfr_div, y); }

  friend bool operator==(Arg x, Arg y) { return mpfr_equal_p(x.get(), y.get()) != 0; }
  friend std::partial_ordering operator<=>(Arg x, Arg y) {
    if (mpfr_unordered_p(x.get(), y.get()) != 0) return std::partial_ordering::unordered;
    return mpfr_cmp(x.get(), y.get()) <=> 0;
  }

 private:
  void reset(long bits) {
    limbs_.resize(mpfr_custom_get_size(bits) / sizeof(mp_limb_t), boost::container::default_init);
    mpfr_custom_init_set(value_, MPFR_ZERO_KIND, 0, bits, limbs_.data());
  }
  void assign(Arg other) {
    reset(mpfr_get_prec(other.value_));
    mpfr_set(value_, other.value_, MPFR_RNDN);
  }
  template <class Function>
  BigFloat& update(Function function, Arg y) {
    function(value_, value_, y.value_, MPFR_RNDN);
    return *this;
  }

  mpfr_t value_;
  boost::container::small_vector<mp_limb_t, 8> limbs_;
};

/// The sum of w(j) x[j] y[n - 1 - j] over both spans' n terms, to within 2^floor, where w is 1
/// unless given and at most w(0). Each product is formed only from the leading limbs that reach
/// above the floor, which is what makes long series cheap.
BigFloat reversed_dot(std::span<const BigFloat> x, std::span<const BigFloat> y, long floor,
                      const std::function<std::size_t(std::size_t)>& weight = {});
/// The sum of x[j] y[j] in the same way, to the precision in force relative to its largest term.
BigFloat forward_dot(std::span<const BigFloat> x, std::span<const BigFloat> y);

}  // namespace blasius::reference::detail
