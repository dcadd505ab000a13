#include "blasius/neural/network.hpp"

#include <algorithm>
#include <cmath>

#include "sigmoid.hpp"

namespace blasius::neural {

Jet Network::operator()(double eta) const {
  constexpr std::size_t kWidth = 8;
  using Block = Eigen::Array<double, kWidth, 1>;
  const auto load = [](const std::vector<double>& values, std::size_t first) -> Block {
    if (first + kWidth <= values.size()) return Block::Map(&values[first]);
    Block padded = Block::Zero();
    std::copy(values.begin() + static_cast<std::ptrdiff_t>(first), values.end(), padded.data());
    return padded;
  };

  std::array<Block, 4> sums{Block::Zero(), Block::Zero(), Block::Zero(), Block::Zero()};
  for (std::size_t first = 0; first < outputs.size(); first += kWidth) {
    const Block w = load(slopes, first);
    std::array<Block, 4> sigma;
    sigma[0] = w * eta + load(biases, first);
    detail::sigmoid_derivatives(sigma, 3);
    Block factor = load(outputs, first);
    for (std::size_t k = 0; k < 4; ++k, factor *= w) sums[k] += factor * sigma[k];
  }

  const Jet q = detail::polynomial_jet(envelope, eta);
  Jet jet = detail::polynomial_jet(offset, eta);
  for (std::size_t j = 0; j < 4; ++j) {
    const double sum = sums[j].sum();
    for (std::size_t k = j; k < 4; ++k) jet[k] += detail::kBinomial[k][j] * q[k - j] * sum;
  }
  return jet;
}

void Network::derivatives(double eta, std::span<double> jet) const {
  const auto array_of = [](const std::vector<double>& values) {
    return Eigen::ArrayXd::Map(values.data(), std::ssize(values));
  };
  const std::vector<Eigen::ArrayXd> sigma = detail::all_sigmoid_derivatives<Eigen::ArrayXd>(
      array_of(slopes) * eta + array_of(biases), jet.size());
  Eigen::ArrayXd factors = array_of(outputs);
  for (std::size_t k = 0; k < jet.size(); ++k)
    jet[k] = detail::polynomial_derivative(offset, k, eta);
  for (std::size_t j = 0; j < jet.size(); ++j, factors *= array_of(slopes)) {
    // Leibniz's rule, with the binomial coefficient of k and j carried along.
    double term = (factors * sigma[j]).sum();
    for (std::size_t k = j; k < jet.size();
         ++k, term *= static_cast<double>(k) / static_cast<double>(k - j))
      jet[k] += term * detail::polynomial_derivative(envelope, k - j, eta);
  }
}

double Network::saturation() const {
  double eta = 0;
  for (std::size_t i = 0; i < slopes.size(); ++i) {
    if (slopes[i] != 0) eta = std::max(eta, 36 / std::abs(slopes[i]) - biases[i] / slopes[i]);
  }
  return eta;
}

}  // namespace blasius::neural
