#pragma once

// What the papers' forms are for the family and for any system alike. A start is all v, all w, and
// all b.

#include <cmath>

#include "blasius/neural/formulation.hpp"

namespace blasius::neural::detail {

/// Each sigmoid starts with its centre inside the interval.
inline Vector mutuk_start(Eigen::Index neurons, Random& random) {
  Vector weights(3 * neurons);
  for (Eigen::Index i = 0; i < neurons; ++i) {
    weights[i] = uniform(random, -1, 1);
    weights[neurons + i] = uniform(random, -6, 6);
    weights[2 * neurons + i] = -weights[neurons + i] * uniform(random, 0, 1);
  }
  return weights;
}

inline Vector ahmad_bilal_start(Eigen::Index neurons, Random& random) {
  Vector weights(3 * neurons);
  for (double& weight : weights) weight = uniform(random, 0, 1);
  return weights;
}

/// The paper says that the weights are bounded, but not by what.
inline constexpr double kAhmadBilalBound = 20;

/// A network in x = eta / length, as one in eta.
inline Network from_unit_interval(Network network, double length) {
  for (std::vector<double>* polynomial : {&network.offset, &network.envelope}) {
    for (std::size_t k = 0; k < polynomial->size(); ++k) (*polynomial)[k] /= std::pow(length, k);
  }
  for (double& slope : network.slopes) slope /= length;
  return network;
}

}  // namespace blasius::neural::detail
