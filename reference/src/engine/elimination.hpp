#pragma once

// Gauss-Jordan elimination with partial pivoting, of the first columns of a small matrix. Rows stay
// in place and every update runs down a whole column, which suits vector instructions. It is
// forward stable (Peters and Wilkinson, Comm. ACM 18, 1975), which is all that Newton's method
// asks.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <vector>

namespace blasius::reference::engine {

class Elimination {
 public:
  /// A column, and any right-hand side, is padded with zeros to a multiple of this.
  static constexpr std::size_t kPack = 4;
  static std::size_t padded(std::size_t rows) { return (rows + kPack - 1) / kPack * kPack; }

  /// Makes it a matrix of zeros.
  void reset(std::size_t rows, std::size_t columns) {
    rows_ = rows;
    stride_ = padded(rows);
    columns_ = columns;
    entries_.assign(stride_ * columns, 0);
  }
  double* column(std::size_t index) { return entries_.data() + index * stride_; }
  [[nodiscard]] const double* column(std::size_t index) const { return &entries_[index * stride_]; }

  /// Scales each row so that its largest entry in the first columns, times their scales, is
  /// about 1. Then clears each of the first `count` but for its pivot. Returns false if they are
  /// singular.
  bool eliminate(std::size_t count, const double* scales, std::size_t scaled_columns) {
    return with_stride([&](auto stride) {
      weigh_rows(stride, scales, scaled_columns);
      pivots_.resize(count);
      for (std::size_t k = 0; k < count; ++k) {
        if (!find_pivot(stride, k)) return false;
        subtract(stride, k, column(k + 1), columns_ - k - 1);
      }
      return true;
    });
  }

  /// Does to a right-hand side what was done to the other columns.
  void apply(double* right) const {
    with_stride([&](auto stride) {
      for (std::size_t k = 0; k < pivots_.size(); ++k) subtract(stride, k, right, 1);
    });
  }
  /// Of such a column, the part that belongs to unknown k.
  [[nodiscard]] double solved(const double* right, std::size_t k) const {
    return right[pivots_[k].row] * pivots_[k].inverse;
  }
  /// Whether the determinant changes sign on taking out the pivots, with the rows left over in
  /// order.
  [[nodiscard]] bool turns_sign() const {
    std::size_t turns = 0;
    for (std::size_t k = 0; k < pivots_.size(); ++k) {
      turns += pivots_[k].row + (pivots_[k].inverse < 0 ? 1 : 0);
      for (std::size_t j = 0; j < k; ++j) turns += pivots_[j].row < pivots_[k].row ? 1 : 0;
    }
    return turns % 2 == 1;
  }
  /// Whether a row has no pivot, and so no longer involves the eliminated unknowns.
  [[nodiscard]] bool is_left_over(std::size_t row) const { return weights_[row] != 0; }

 private:
  /// A pivot may be this many times smaller than the largest in its column.
  static constexpr double kThreshold = 4;

  struct Pivot {
    std::size_t row;
    double inverse;
  };
  using Pack = double __attribute__((vector_size(kPack * sizeof(double))));

  /// Calls work(stride), with a constant if the stride is small, so that its loops unroll.
  template <std::size_t Stride = kPack, class Work>
  std::invoke_result_t<Work, std::size_t> with_stride(Work work) const {
    constexpr std::size_t kMostUnrolled = 12 * kPack;
    if constexpr (Stride > kMostUnrolled) {
      return work(stride_);
    } else {
      return stride_ == Stride ? work(std::integral_constant<std::size_t, Stride>())
                               : with_stride<Stride + kPack>(work);
    }
  }

  void weigh_rows(auto stride, const double* scales, std::size_t scaled_columns) {
    weights_.assign(stride, 0);
    double* __restrict const weights = weights_.data();
    for (std::size_t j = 0; j < scaled_columns; ++j) {
      const double* const entries = column(j);
      for (std::size_t i = 0; i < stride; ++i) {
        const double size = std::abs(entries[i]) * scales[j];
        weights[i] = size > weights[i] ? size : weights[i];
      }
    }
    for (std::size_t i = 0; i < rows_; ++i) weights[i] = weights[i] > 0 ? 1 / weights[i] : 1;
  }

  /// And turns its column into the multipliers.
  bool find_pivot(auto stride, std::size_t k) {
    double* __restrict const multipliers = column(k);
    // The diagonal usually serves, and saves the search.
    std::size_t row = k;
    const double diagonal = std::abs(multipliers[k]) * weights_[k];
    double largest = diagonal;
    std::size_t rivals = 0;
    for (std::size_t i = 0; i < stride; ++i)
      rivals += std::abs(multipliers[i]) * weights_[i] > kThreshold * diagonal ? 1 : 0;
    for (std::size_t i = 0; rivals > 0 && i < rows_; ++i) {
      const double size = std::abs(multipliers[i]) * weights_[i];
      row = size > largest ? i : row;
      largest = size > largest ? size : largest;
    }
    if (!(largest > 0 && std::isfinite(largest))) return false;
    const double inverse = 1 / multipliers[row];
    pivots_[k] = {row, inverse};
    weights_[row] = 0;
    for (std::size_t i = 0; i < stride; ++i)
      multipliers[i] = i == row ? 0 : multipliers[i] * inverse;
    return true;
  }

  /// Clears some columns by pivot k.
  void subtract(auto stride, std::size_t k, double* __restrict target, std::size_t count) const {
    const std::size_t row = pivots_[k].row;
    const double* __restrict const multipliers = column(k);
    for (; count > 0; --count, target += stride) {
      const double amount = target[row];
      if (amount == 0) continue;
      for (std::size_t i = 0; i < stride; i += kPack) {
        Pack factors;
        Pack values;
        std::memcpy(&factors, multipliers + i, sizeof factors);
        std::memcpy(&values, target + i, sizeof values);
        values -= amount * factors;
        std::memcpy(target + i, &values, sizeof values);
      }
    }
  }

  std::size_t rows_ = 0, stride_ = 0, columns_ = 0;
  std::vector<double> entries_, weights_;
  std::vector<Pivot> pivots_;
};

}  // namespace blasius::reference::engine
