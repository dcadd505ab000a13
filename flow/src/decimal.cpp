#include "blasius/flow/decimal.hpp"

#include <algorithm>
#include <array>
#include <boost/multiprecision/cpp_int.hpp>
#include <charconv>
#include <cmath>

#include "blasius/flow/error.hpp"

namespace blasius {
namespace {

constexpr std::size_t kMaxLength = 1100;

template <class... Format>
std::string to_text(double value, Format... format) {
  std::array<char, 48> buffer{};
  return {buffer.data(),
          std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format...).ptr};
}

std::string_view without_plus(std::string_view text) {
  return text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
}

}  // namespace

Decimal::Decimal(std::string_view text) {
  const auto refuse = [&](const char* cause) {
    throw InvalidInput({"'", excerpt(text, 40), "' ", cause});
  };
  const std::string_view number = without_plus(text);
  if (number.size() > kMaxLength) refuse("is longer than 1100 characters");
  if (const std::size_t bar = text.find('/'); bar != std::string_view::npos) {
    if (bar != text.rfind('/')) refuse("has more than one fraction bar");
    const Decimal divisor(text.substr(bar + 1));
    if (divisor.value() == 0) refuse("divides by zero");
    *this = Decimal(text.substr(0, bar));
    divide_by(divisor);
    return;
  }
  const char* const end = number.data() + number.size();
  const auto parsed = std::from_chars(number.data(), end, value_);
  if (parsed.ec == std::errc::invalid_argument || parsed.ptr != end || !std::isfinite(value_)) {
    refuse("is not a finite decimal number");
  }
  if (parsed.ec != std::errc() || std::abs(value_) > 1e300 ||
      (value_ != 0 && std::abs(value_) < 1e-300)) {
    refuse("is outside the range of sizes 1e-300 to 1e300");
  }
  if (value_ == 0) {
    value_ = 0;  // Drops the sign of -0.
    return;
  }

  const std::size_t marker = std::min(number.find_first_of("eE"), number.size());
  if (marker < number.size()) {
    std::from_chars(without_plus(number.substr(marker + 1)).data(), end, exponent_);
  }
  std::string digits(number.substr(0, marker));
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    exponent_ -= static_cast<int>(digits.size() - point - 1);
    digits.erase(point, 1);
  }
  const std::size_t first = digits.find_first_not_of("-0");
  const std::size_t last = digits.find_last_not_of('0');
  exponent_ += static_cast<int>(digits.size() - last - 1);
  significand_ = (value_ < 0 ? "-" : "") + digits.substr(first, last - first + 1);
}

void Decimal::divide_by(const Decimal& divisor) {
  using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                                boost::multiprecision::et_off>;
  Integer above(significand_);
  Integer below(divisor.significand_);
  if (below < 0) std::tie(above, below) = std::pair(-above, -below);
  const Integer common = gcd(abs(above), below);
  above /= common;
  below /= common;
  int exponent = exponent_ - divisor.exponent_;
  for (const int factor : {2, 5}) {
    for (; below % factor == 0; below /= factor, --exponent) above *= 10 / factor;
  }
  // The quotient to 60 more digits rounds to the nearest double.
  const auto places = static_cast<unsigned>(60 + below.str().size());
  const Integer quotient = above * pow(Integer(10), places) / below;
  const Decimal nearly(quotient.str() + "e" + std::to_string(exponent - static_cast<int>(places)));
  *this = Decimal(above.str() + "e" + std::to_string(exponent));
  denominator_ = below.str();
  value_ = nearly.value_;
}

Decimal::Decimal(double value) : Decimal(shortest_text(value)) {}

std::string Decimal::text() const {
  const long digits = static_cast<long>(significand_.size()) - (value_ < 0 ? 1 : 0);
  return place_decimal_point(significand_, exponent_ + digits - 1, 9) +
         (is_fraction() ? "/" + denominator_ : "");
}

std::string shortest_text(double value) {
  if (value == 0) return "0";
  const bool plain = std::abs(value) >= 1e-4 && std::abs(value) < 1e15;
  return to_text(value, plain ? std::chars_format::fixed : std::chars_format::scientific);
}

std::string rounded_text(double value, int digits) {
  return to_text(value, std::chars_format::general, digits);
}

std::string place_decimal_point(std::string_view digits, long leading_exponent, long padding) {
  std::string text;
  if (digits.starts_with('-')) {
    text = std::string(1, '-');
    digits.remove_prefix(1);
  }
  const long missing = leading_exponent + 1 - static_cast<long>(digits.size());
  const auto append_split = [&](std::size_t whole) {
    text.append(digits.substr(0, whole));
    if (whole < digits.size()) text.append(".").append(digits.substr(whole));
  };
  if (leading_exponent < -4 || missing > padding) {
    append_split(1);
    text.append(leading_exponent < 0 ? "e-" : "e+");
    text.append(std::abs(leading_exponent) < 10 ? 1 : 0, '0');
    text.append(std::to_string(std::abs(leading_exponent)));
  } else if (leading_exponent < 0) {
    text.append("0.").append(static_cast<std::size_t>(-leading_exponent - 1), '0').append(digits);
  } else {
    append_split(static_cast<std::size_t>(leading_exponent + 1));
    text.append(static_cast<std::size_t>(std::max(missing, 0L)), '0');
  }
  return text;
}

}  // namespace blasius
