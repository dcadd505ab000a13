#pragma once

#include <string>
#include <string_view>

namespace blasius {

/// An exact number, written as a decimal or a fraction: "0.1" and "1/3" hold at any precision.
class Decimal {
 public:
  Decimal() = default;
  /// Throws InvalidInput unless the text is a number, zero or of size 1e-300 to 1e300.
  Decimal(std::string_view text);
  Decimal(const std::string& text) : Decimal(std::string_view(text)) {}
  Decimal(const char* text) : Decimal(std::string_view(text)) {}
  /// The shortest decimal that reads back as `value`, so the literal 0.1 is a tenth too.
  Decimal(double value);
  Decimal(int value) : Decimal(static_cast<double>(value)) {}

  /// The nearest double.
  [[nodiscard]] double value() const { return value_; }
  /// The number is significand() * 10^exponent() / denominator(), in integers. The denominator has
  /// no factor in common with the significand or with 10.
  [[nodiscard]] const std::string& significand() const { return significand_; }
  [[nodiscard]] int exponent() const { return exponent_; }
  [[nodiscard]] const std::string& denominator() const { return denominator_; }
  [[nodiscard]] bool is_fraction() const { return denominator_ != "1"; }
  /// Every digit, with an exponent only where the number is very large or small.
  [[nodiscard]] std::string text() const;

  bool operator==(const Decimal&) const = default;

 private:
  void divide_by(const Decimal& divisor);

  std::string significand_ = "0";
  std::string denominator_ = "1";
  int exponent_ = 0;
  double value_ = 0;
};

/// The shortest text that reads back as exactly `value`.
std::string shortest_text(double value);

/// `value` rounded to a number of significant digits, for messages.
std::string rounded_text(double value, int digits);

/// The number d.ddd * 10^leading_exponent with all of `digits` ("-ddd" if negative) shown.
/// Uses an exponent where plain notation would need many leading zeros or more than `padding`
/// trailing zeros that are not digits.
std::string place_decimal_point(std::string_view digits, long leading_exponent, long padding = 0);

}  // namespace blasius
