#pragma once

// The layer that the boundary-layer equations give under a run's own edge velocity, in the
// variables of the nominal flow.

#include <boost/math/tools/polynomial.hpp>

#include "blasius/reference/marching.hpp"
#include "layer.hpp"

namespace blasius::validation::detail {

class OwnEdge {
 public:
  /// The edge velocity is fitted to the slices, and the profiles are ready between `from` and `to`.
  /// If there can be no such layer it returns why not.
  static std::variant<OwnEdge, Message> march(const Layer& layer, std::span<const Slice> slices,
                                              double begin, double from, double to,
                                              const CheckOptions& options);

  /// Without its errors; nothing beyond separation.
  [[nodiscard]] std::optional<FieldStation::OwnEdge> at(double x) const;
  /// The same for a channel, by its index, less the nominal flow's value.
  [[nodiscard]] double change(std::size_t channel, double x, double height) const;
  [[nodiscard]] double end() const { return marched_.end(); }
  [[nodiscard]] std::optional<double> separation() const { return marched_.separation(); }

  std::string source;  ///< What the edge velocity was taken from.

 private:
  /// The edge velocity over the nominal one, as a polynomial in sqrt(x / length).
  struct Fit {
    boost::math::tools::polynomial<double> ratio;
    double length;
  };
  OwnEdge(const Layer& layer, Fit fit, reference::MarchedLayer marched, double from, double to);

  Stream stream_;
  Fit fit_;
  reference::MarchedLayer marched_;
  double from_, per_unit_;
  std::vector<std::vector<Curve>> changes_;  ///< By channel, at evenly spaced x.
};

}  // namespace blasius::validation::detail
