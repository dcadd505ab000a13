#include "blasius/neural/model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "blasius/flow/error.hpp"
#include "blasius/neural/assessment.hpp"

namespace blasius::neural {
namespace {

/// For the names of f alone, which every flow of the family shares.
std::shared_ptr<const System> family_system() {
  static const std::shared_ptr<const System> system = Flow().system();
  return system;
}

}  // namespace

Model::Model(Flow flow, Network network, Provenance provenance)
    : Model(std::move(flow), std::vector{std::move(network)}, std::move(provenance)) {}

Model::Model(Flow flow, std::vector<Network> networks, Provenance provenance)
    : flow_(std::move(flow)),
      system_(is_system(flow_) ? flow_.system() : family_system()),
      networks_(std::move(networks)),
      provenance_(std::move(provenance)) {
  const auto is_named = [](const System::Unknown& unknown) { return !unknown.name.empty(); };
  if (std::ssize(networks_) !=
      std::count_if(system_->unknowns.begin(), system_->unknowns.end(), is_named))
    throw InvalidInput("there must be a network for each unknown of the flow");
  has_asymptote_ = !flow_.length;
  if (!flow_.length || is_system(flow_)) return;
  // What is left of the layer at L must be within the error that a converged run may have.
  const Jet end = network()(flow_.length->value());
  const double left = std::max(std::abs(end[2]), std::abs(end[1] - flow_.equation().e));
  has_asymptote_ = left <= 0.6 * kLargestAcceptedError;
}

State Model::operator()(double eta) const {
  require_valid_eta(eta);
  if (!flow_.length || eta <= flow_.length->value()) {
    const Jet jet = network()(eta);
    return {jet[0], jet[1], jet[2]};
  }
  const double length = flow_.length->value();
  const Jet end = network()(length);
  if (is_system(flow_))
    throw InvalidInput(fmt::format("eta = {} is beyond the model's length {}", eta, length));
  if (!has_asymptote_) {
    throw InvalidInput(fmt::format(
        "eta = {} is beyond the model's length {}, where the layer has not ended (f'' = {:.2g})",
        eta, length, end[2]));
  }
  const double edge = flow_.sakiadis ? 0 : 1;
  return {end[0] + edge * (eta - length), edge, 0};
}

std::vector<double> Model::values(double eta) const {
  const State first = (*this)(eta);
  if (!is_system(flow_)) return {first.f, first.fp, first.fpp};
  std::vector<double> all;
  for (std::size_t u = 0; u < networks_.size(); ++u) {
    const auto order = static_cast<std::size_t>(system_->unknowns[u].order);
    all.resize(all.size() + order);
    networks_[u].derivatives(eta, std::span(all).last(order));
  }
  return all;
}

}  // namespace blasius::neural
