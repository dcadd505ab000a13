#pragma once

// A run in the variables of the nominal flow. Here x is from the leading edge, and a height is
// y sqrt(Re_x) / x.

#include <cmath>

#include "curve.hpp"
#include "run.hpp"

namespace blasius::validation::detail {

/// The nominal stream, U ~ x^m.
struct Stream {
  double speed, viscosity, m, anchor;

  [[nodiscard]] double velocity(double x) const {
    return m == 0 ? speed : speed * std::pow(x / anchor, m);
  }
  [[nodiscard]] double root_reynolds(double x) const {
    return std::sqrt(velocity(x) * x / viscosity);
  }
};

/// A scored quantity: its value in each row, and the flow's own at each height.
struct Channel {
  Channel(Quantity scored, const Truth& truth);

  /// The flow's own.
  [[nodiscard]] double expected(double height) const {
    return height <= curve.end() || !beyond ? curve(height) : beyond(height);
  }
  /// Whether the flow's value there is over 1% of its whole change from both the wall's and the
  /// stream's.
  [[nodiscard]] bool is_inside(double height) const;

  Quantity quantity;
  double thickness;  ///< Of its layer, to 1%.
  double top;        ///< Where the stream begins.
  Curve curve;
  std::function<double(double)> beyond{};  ///< If it still changes at the curve's end.
  const std::vector<double>* values = nullptr;
  double print_unit = 0;  ///< Of a value next to the wall.
};

/// A field with no more columns than this is its own stations.
inline constexpr std::size_t kFewColumns = 12;

/// Points that together make one profile: a column of the mesh or, if it has none, a strip of it.
struct Slice {
  bool is_column = false;
  double x = 0;
  std::vector<std::uint32_t> rows{};  ///< From the wall outwards, as far as a few layers.
  FieldStation station{};
  bool misses_layer = false;
};

struct Layer {
  /// Scales the run's samples, which must lie over the plate, in place; their y becomes the height,
  /// eta.
  Layer(Run& run, const CheckOptions& options, const Truth& truth);

  [[nodiscard]] const Channel* find(Quantity quantity) const;

  const Samples& samples;
  const std::vector<double>& x;
  const std::vector<double>& height;
  Stream stream;
  std::vector<Channel> channels;  ///< u/U is the first.
  const Channel* heat = nullptr;
  bool is_compressible;
  ByQuantity reference;  ///< Of a station's values.
};

/// In order of x, each with its station's values.
std::vector<Slice> slices_of(const Layer& layer);

using ValueAt = std::function<double(const Channel& channel, std::size_t row)>;
/// The edge velocity and the values that a slice would have, with these at its points. What it
/// gives for a true solution is free of any error but that of measuring.
FieldStation measure(const Layer& layer, const Slice& slice, const ValueAt& value_at);

}  // namespace blasius::validation::detail
