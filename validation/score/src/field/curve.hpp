#pragma once

#include <algorithm>
#include <array>
#include <vector>

namespace blasius::validation::detail {

/// A smooth function on [0, end] as quintics through evenly spaced values, which is quick enough
/// for every point of a field. Beyond the end it keeps its last value.
class Curve {
 public:
  template <class Function>
  Curve(double end, std::size_t steps, Function function)
      : end_(end), per_unit_(static_cast<double>(steps) / end) {
    std::vector<double> values(steps + 1);
    for (std::size_t i = 0; i <= steps; ++i)
      values[i] = function(std::min(static_cast<double>(i) / per_unit_, end));
    pieces_.resize(steps + 2 - kNodes);
    for (std::size_t first = 0; first < pieces_.size(); ++first) {
      Piece& differences = pieces_[first];
      std::copy_n(&values[first], kNodes, differences.begin());
      for (std::size_t level = 1; level < kNodes; ++level) {
        for (std::size_t i = kNodes - 1; i >= level; --i)
          differences[i] = (differences[i] - differences[i - 1]) / static_cast<double>(level);
      }
    }
  }

  double operator()(double at) const {
    const double place = std::min(at, end_) * per_unit_;
    const int first =
        std::clamp(static_cast<int>(place) - 2, 0, static_cast<int>(pieces_.size()) - 1);
    const Piece& differences = pieces_[static_cast<std::size_t>(first)];
    double sum = differences.back();
    for (std::size_t i = kNodes - 1; i-- > 0;)
      sum = differences[i] + (place - first - static_cast<double>(i)) * sum;
    return sum;
  }
  [[nodiscard]] double end() const { return end_; }

 private:
  static constexpr std::size_t kNodes = 6;
  using Piece = std::array<double, kNodes>;  ///< Newton's divided differences.

  double end_, per_unit_;
  std::vector<Piece> pieces_;
};

}  // namespace blasius::validation::detail
