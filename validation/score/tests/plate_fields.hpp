#pragma once

// Fields that are known exactly, on a plate of length 1.

#include <fmt/ranges.h>

#include "blasius/reference/marching.hpp"
#include "checking.hpp"

namespace blasius::validation {

inline constexpr double kSpeed = 3, kViscosity = 2e-5;

inline CheckOptions in_air(FieldOptions field = {}, double tolerance = 1e-3) {
  return {.tolerance = tolerance,
          .velocity = kSpeed,
          .viscosity = kViscosity,
          .field = std::move(field)};
}

struct Fluid {
  double u = kSpeed, v = 0, p = 0, theta = 0;
};
using FluidAt = std::function<Fluid(double x, double y)>;

/// With slip ahead of the edge, at x = 0.
inline Fluid blasius_at(double x, double y) {
  if (x <= 0) return {.u = x == 0 && y == 0 ? 0 : kSpeed};
  const double scale = std::sqrt(kSpeed / (kViscosity * x));
  const double v = kViscosity * scale * plate()(Quantity::v, y * scale);
  return {kSpeed * plate()(Quantity::fp, y * scale), v, -v * v / 2,
          plate()(Quantity::theta, y * scale)};
}

/// The true layer under U (1 + rise x), with its pressure.
inline FluidAt hurried(double rise) {
  const reference::MarchedLayer layer(
      {.m = [rise](double x) { return rise * x / (1 + rise * x); }, .to = 1.01, .prandtl = 0.72});
  return [layer, rise, known = std::make_shared<std::map<double, reference::Section>>()](double x,
                                                                                         double y) {
    if (x <= 0) return blasius_at(x, y);
    const double edge = kSpeed * (1 + rise * x);
    const double scale = std::sqrt(edge / (kViscosity * x));
    if (!known->contains(x)) known->emplace(x, layer.at(x));
    const reference::Section& section = known->at(x);
    const double v = kViscosity * scale * section.v(y * scale);
    return Fluid{edge * section(y * scale).fp, v, -(edge * edge + v * v) / 2,
                 section.theta(y * scale)};
  };
}

/// The nodes of a graded mesh, or the centres of its cells.
struct Axes {
  Axes(int columns, int rows) {
    for (int i = -columns / 4; i <= columns; ++i)
      x.push_back(std::sinh(2.0 * i / columns) / std::sinh(2.0));
    for (int j = 0; j <= rows; ++j) y.push_back(0.1 * std::expm1(5.0 * j / rows) / std::expm1(5.0));
  }
  [[nodiscard]] Axes centres() const {
    Axes result = *this;
    for (std::vector<double>* axis : {&result.x, &result.y}) {
      for (std::size_t i = 0; i + 1 < axis->size(); ++i)
        (*axis)[i] = ((*axis)[i] + (*axis)[i + 1]) / 2;
      axis->pop_back();
    }
    return result;
  }
  /// With x running fastest.
  template <class Text>
  [[nodiscard]] std::string each(Text text_at) const {
    std::string text;
    for (const double across : y) {
      for (const double along : x) text += text_at(along, across);
    }
    return text;
  }

  std::vector<double> x, y;
};

inline std::string table_of(const Axes& axes, const FluidAt& fluid_at, double edge = 0,
                            double wall = 0) {
  return "x,y,u,v,p,T\n" + axes.each([&](double x, double y) {
    const Fluid fluid = fluid_at(x, y);
    return fmt::format("{},{},{},{},{},{}\n", x + edge, y + wall, fluid.u, fluid.v, fluid.p,
                       300 + 20 * fluid.theta);
  });
}

inline const FieldStation& station_at(const FileResult& file, double x) {
  const std::vector<FieldStation>& stations = file.field.value().stations;
  return stations.at(
      static_cast<std::size_t>(std::find_if(stations.begin(), stations.end(),
                                            [&](const FieldStation& one) { return one.x == x; }) -
                               stations.begin()));
}

}  // namespace blasius::validation
