#include "blasius/flow/grid.hpp"

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <string>

#include "blasius/flow/error.hpp"

namespace blasius {
namespace {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

/// The number over 10^exponent / denominator, which is whole.
Integer in_units(const Decimal& number, int exponent, const Integer& denominator) {
  if (number.value() == 0) return 0;
  const auto zeros = static_cast<std::size_t>(number.exponent() - exponent);
  return Integer(number.significand() + std::string(zeros, '0')) *
         (denominator / Integer(number.denominator()));
}

}  // namespace

/// Point i is (start + i step) 10^exponent / denominator.
struct Grid::Range {
  Integer start, step, denominator = 1;
  int exponent = 0;
  /// Where all are exact doubles, one division rounds a point correctly; otherwise divisor is 0.
  double small_start = 0, small_step = 0, divisor = 0;
};

Grid::Grid(std::string_view text, bool is_signed) {
  const std::string name = "the grid '" + excerpt(text) + "'";
  const bool is_range = text.find(':') != std::string_view::npos;
  std::vector<std::string> fields;
  boost::split(fields, text, boost::is_any_of(is_range ? ":" : ","));
  if (text.empty() || (is_range && fields.size() != 3)) {
    throw InvalidInput(name + " is neither start:step:end nor a list such as 0,0.5,10");
  }
  std::vector<Decimal> numbers;
  for (const std::string& field : fields) {
    try {
      numbers.emplace_back(boost::trim_copy(field));
    } catch (const InvalidInput& error) {
      throw InvalidInput({"in ", name, ", ", error.message()});
    }
    if (!is_signed && numbers.back().value() < 0)
      throw InvalidInput(name + " has a negative number");
  }
  if (!is_range) {
    list_ = std::move(numbers);
    size_ = list_.size();
    return;
  }

  Range range;
  for (const Decimal& number : numbers) {
    range.exponent = std::min(range.exponent, number.exponent());
    range.denominator = lcm(range.denominator, Integer(number.denominator()));
  }
  range.start = in_units(numbers[0], range.exponent, range.denominator);
  range.step = in_units(numbers[1], range.exponent, range.denominator);
  const Integer end = in_units(numbers[2], range.exponent, range.denominator);
  if (range.step == 0) throw InvalidInput(name + " has a step of zero");
  if ((end - range.start) * range.step < 0)
    throw InvalidInput(name + " is empty: it ends before it starts");
  const Integer steps = (end - range.start) / range.step;
  if (steps >= kMaxSize) throw InvalidInput(name + " has more than 50 million points");
  size_ = steps.convert_to<std::size_t>() + 1;
  if (abs(range.start) + abs(end) + abs(range.step) < (1LL << 53) && range.exponent >= -22 &&
      range.denominator == 1) {
    range.small_start = range.start.convert_to<double>();
    range.small_step = range.step.convert_to<double>();
    range.divisor = Decimal("1e" + std::to_string(-range.exponent)).value();
  }
  range_ = std::make_shared<const Range>(std::move(range));
}

Decimal Grid::exact(std::size_t index) const {
  if (!range_) return list_[index];
  return (range_->start + range_->step * index).str() + "e" + std::to_string(range_->exponent) +
         (range_->denominator == 1 ? "" : "/" + range_->denominator.str());
}

double Grid::operator[](std::size_t index) const {
  if (!range_) return list_[index].value();
  if (range_->divisor == 0) return exact(index).value();
  return (range_->small_start + range_->small_step * static_cast<double>(index)) / range_->divisor;
}

std::size_t Grid::index_of_largest() const {
  if (range_) return range_->step > 0 ? size_ - 1 : 0;
  const auto less = [](const Decimal& x, const Decimal& y) { return x.value() < y.value(); };
  return static_cast<std::size_t>(std::max_element(list_.begin(), list_.end(), less) -
                                  list_.begin());
}

std::vector<double> Grid::values() const {
  std::vector<double> result(size_);
  for (std::size_t i = 0; i < size_; ++i) result[i] = (*this)[i];
  return result;
}

}  // namespace blasius
