#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "blasius/flow/flow.hpp"
#include "blasius/flow/solution.hpp"
#include "blasius/flow/system.hpp"
#include "blasius/neural/network.hpp"

namespace blasius::neural {

/// How a network was trained: enough to train it again.
struct Provenance {
  std::string formulation;
  bool as_printed = false;
  std::string optimizer;
  int points = 0;
  std::uint64_t seed = 0;
  int run = 0;

  bool operator==(const Provenance&) const = default;
};

/// A trained network with its flow.
class Model {
 public:
  static constexpr int kFormatVersion = 2;

  Model(Flow flow, Network network, Provenance provenance);
  /// With a network for each named unknown of the flow's system, in order.
  Model(Flow flow, std::vector<Network> networks, Provenance provenance);

  /// The first unknown and two derivatives. Beyond the flow's length it follows the asymptote if
  /// has_asymptote(), and otherwise throws InvalidInput, as it does for a negative or non-finite
  /// eta.
  State operator()(double eta) const;
  /// The names of the columns, as the reference has them, and their values.
  [[nodiscard]] std::vector<std::string> components() const { return system_->components(); }
  [[nodiscard]] std::vector<double> values(double eta) const;
  /// True if the layer has ended by the flow's length.
  [[nodiscard]] bool has_asymptote() const { return has_asymptote_; }

  [[nodiscard]] const Flow& flow() const { return flow_; }
  [[nodiscard]] const Network& network() const { return networks_.front(); }
  [[nodiscard]] const std::vector<Network>& networks() const { return networks_; }
  [[nodiscard]] const System& system() const { return *system_; }
  [[nodiscard]] const Provenance& provenance() const { return provenance_; }

  [[nodiscard]] std::string to_json() const;
  /// Throws InvalidInput, naming the fault, for a damaged file or a newer format.
  static Model from_json(std::string_view text);
  void save(const std::filesystem::path& path) const;
  static Model load(const std::filesystem::path& path);

 private:
  Flow flow_;
  std::shared_ptr<const System> system_;
  std::vector<Network> networks_;
  Provenance provenance_;
  bool has_asymptote_ = true;
};

/// The model as a stand-alone function or formula. The language is "c", "python" or "latex".
std::string emit(const Model& model, std::string_view language);

}  // namespace blasius::neural
