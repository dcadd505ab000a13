// Several results side by side. The observed order of two is log(e_coarse / e_fine) / log(r), where
// e is the largest error against the reference and r the ratio of their numbers of cells.

#include <algorithm>
#include <numeric>

#include "blasius/validation/check.hpp"

namespace blasius::validation {
namespace {

/// With a smaller ratio, the logarithm magnifies any irregularity in the errors.
constexpr double kLeastRefinement = 1.2;

/// An error has levelled off once its order is below this, or this share of the step before.
constexpr double kLevelling = 0.5;

std::vector<Quantity> shared_quantities(const std::vector<FileResult>& files) {
  std::vector<Quantity> shared;
  for (const QuantityInfo& one : quantities()) {
    const Quantity quantity = one.quantity;
    const auto has = [&](const FileResult& file) { return file.scores.contains(quantity); };
    if (std::all_of(files.begin(), files.end(), has)) shared.push_back(quantity);
  }
  return shared;
}

template <class Key>
std::vector<std::size_t> order_by(std::size_t count, Key key_of) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](auto left, auto right) { return key_of(left) < key_of(right); });
  return order;
}

}  // namespace

std::vector<std::size_t> CheckResult::ranking() const {
  const std::vector<Quantity> shared = shared_quantities(files);
  return order_by(files.size(), [&](std::size_t index) {
    const FileResult& file = files[index];
    double error = shared.empty() ? file.worst_error() : 0;
    for (const Quantity quantity : shared)
      error = std::max(error, file.scores.at(quantity).max_error / allowance(quantity));
    // A small error means nothing where the rows are not finite or miss the layer.
    return std::pair(!file.passed && file.worst_error() <= options.tolerance, error);
  });
}

std::vector<ConvergenceStep> CheckResult::convergence() const {
  const auto spacing = [](const FileResult& file) {
    return (file.last - file.first) / static_cast<double>(file.rows - (file.first == 0 ? 1 : 0));
  };
  std::vector<ConvergenceStep> steps;
  if (std::any_of(files.begin(), files.end(),
                  [](const FileResult& file) { return file.field.has_value(); }))
    return steps;
  std::map<Quantity, double> best;
  const auto order = order_by(files.size(), [&](std::size_t index) { return files[index].rows; });
  for (std::size_t i = 1; i < order.size(); ++i) {
    const FileResult& coarse = files[order[i - 1]];
    const FileResult& fine = files[order[i]];
    // Rows away from the wall are cell centres, which span one cell less than their grid.
    const double cells = coarse.first == 0 && fine.first == 0 ? 1 : 0;
    const double ratio =
        (static_cast<double>(fine.rows) - cells) / (static_cast<double>(coarse.rows) - cells);
    const double shift =
        std::max(std::abs(coarse.first - fine.first), std::abs(coarse.last - fine.last));
    if (coarse.rows < 3 || !(ratio >= kLeastRefinement) || !(shift <= 2 * spacing(coarse)))
      return {};
    for (const Quantity quantity : shared_quantities(files)) {
      const Score& before = coarse.scores.at(quantity);
      const Score& after = fine.scores.at(quantity);
      if (before.within_print_rounding || after.within_print_rounding) continue;
      const double observed = std::log(before.max_error / after.max_error) / std::log(ratio);
      const bool has_levelled = !(observed >= kLevelling * std::clamp(best[quantity], 1.0, 4.0));
      best[quantity] = std::max(best[quantity], observed);
      steps.push_back({coarse.name, fine.name, quantity,
                       has_levelled ? std::nullopt : std::optional(observed)});
    }
  }
  return steps;
}

}  // namespace blasius::validation
