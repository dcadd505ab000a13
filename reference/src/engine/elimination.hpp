#pragma once

// Gauss-Jordan elimination with partial pivoting, of the first columns of a small matrix. Rows stay
// in place and every update runs down a whole column, which suits vector instructions. It is
// forward stable (Peters and Wilkinson, Comm. ACM 18, 1975), which is all that Newton's method
// asks.

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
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
  double* column(std::size_t index) { return &entries_[index * stride_]; }
  [[nodiscard]] const double* column(std::size_t index) const { return &entries_[index * stride_]; }

  /// Scales each row so that its largest entry in the first columns, times their scales, is
  /// about 1. Then clears each of the first `count` but for its pivot. Returns false if they are
  /// singular.
  bool eliminate(std::size_t count, const double* scales, std::size_t scaled_columns) {
    weights_.assign(stride_, 0);
    for (std::size_t j = 0; j < scaled_columns; ++j) {
      const double* const entries = column(j);
      for (std::size_t i = 0; i < stride_; ++i) {
        const double size = std::abs(entries[i]) * scales[j];
        weights_[i] = size > weights_[i] ? size : weights_[i];
      }
    }
    for (std::size_t i = 0; i < rows_; ++i) weights_[i] = weights_[i] > 0 ? 1 / weights_[i] : 1;
    pivots_.resize(count);
    for (std::size_t k = 0; k < count; ++k) {
      double* const multipliers = column(k);
      // The diagonal usually serves, and saves the search.
      std::size_t row = k;
      const double diagonal = std::abs(multipliers[k]) * weights_[k];
      double largest = diagonal;
      std::size_t rivals = 0;
      for (std::size_t i = 0; i < stride_; ++i)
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
      for (std::size_t i = 0; i < stride_; ++i)
        multipliers[i] = i == row ? 0 : multipliers[i] * inverse;
      update(k);
    }
    return true;
  }

  /// Does to a right-hand side what was done to the other columns.
  void apply(double* right) const {
    for (std::size_t k = 0; k < pivots_.size(); ++k) subtract(k, right);
  }
  /// Of such a column, the part that belongs to unknown k.
  [[nodiscard]] double solved(const double* right, std::size_t k) const {
    return right[pivots_[k].row] * pivots_[k].inverse;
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

  /// Clears the later columns by pivot k, with its multipliers in registers if they fit.
  template <std::size_t Packs = 1>
  void update(std::size_t k) {
    constexpr std::size_t kMostPacks = 12;
    if (stride_ == Packs * kPack) {
      const std::size_t row = pivots_[k].row;
      std::array<Pack, Packs> factors;
      std::memcpy(factors.data(), column(k), sizeof factors);
      double* const end = entries_.data() + columns_ * stride_;
      for (double* target = column(k) + stride_; target != end; target += Packs * kPack) {
        const double amount = target[row];
        if (amount == 0) continue;
        for (std::size_t i = 0; i < Packs; ++i)
          subtract_pack(amount, factors[i], target + i * kPack);
      }
    } else if constexpr (Packs < kMostPacks) {
      update<Packs + 1>(k);
    } else {
      for (std::size_t j = k + 1; j < columns_; ++j) subtract(k, column(j));
    }
  }

  static void subtract_pack(double amount, const Pack& factors, double* target) {
    Pack values;
    std::memcpy(&values, target, sizeof values);
    values -= amount * factors;
    std::memcpy(target, &values, sizeof values);
  }

  void subtract(std::size_t k, double* target) const {
    const double amount = target[pivots_[k].row];
    if (amount == 0) return;
    const double* const multipliers = column(k);
    for (std::size_t i = 0; i < stride_; i += kPack) {
      Pack factors;
      std::memcpy(&factors, multipliers + i, sizeof factors);
      subtract_pack(amount, factors, target + i);
    }
  }

  std::size_t rows_ = 0, stride_ = 0, columns_ = 0;
  std::vector<double> entries_, weights_;
  std::vector<Pivot> pivots_;
};

}  // namespace blasius::reference::engine
