// Each derived number is the true one plus the same operation on the errors: a difference at the
// wall for the shear, the trapezoidal rule for a thickness. So the coarseness of the user's grid is
// not mistaken for an error of theirs.

#include <fmt/format.h>

#include <algorithm>

#include "blasius/validation/statistics.hpp"
#include "diagnosis.hpp"
#include "thicknesses.hpp"

namespace blasius::validation::detail {
namespace {

using enum Quantity;
using Kind = Comparison::Kind;

/// A profile spans the layer once it is this share of the velocity difference from the free stream.
constexpr double kFreeStream = 1e-3;
/// Within this share of the displacement thickness, an error is taken to be linear in eta.
constexpr double kNearWall = 0.5;
/// The median size of a normal variable, in standard deviations.
constexpr double kMedianOfNormal = 0.6745;

/// The standard deviation of each error about the polynomial through `reach` rows on either side
/// (Gasser, Sroka and Jennen-Steinmetz, Biometrika 73, 1986), by the median so that a typo does not
/// count.
double deviation_from_neighbours(const Trace& trace, std::size_t reach) {
  const std::vector<double>& at = trace.at;
  const auto error = [&](std::size_t i) { return trace.values[i] - trace.reference[i]; };
  std::vector<double> sizes;
  for (std::size_t i = reach; i + reach < at.size() && at[i] <= trace.layer_edge; ++i) {
    double residual = error(i);
    double squared_weights = 1;
    for (std::size_t j = i - reach; j <= i + reach; ++j) {
      double weight = j == i ? 0 : 1;
      for (std::size_t k = i - reach; k <= i + reach; ++k)
        weight *= k == i || k == j ? 1 : (at[i] - at[k]) / (at[j] - at[k]);
      residual -= weight * error(j);
      squared_weights += weight * weight;
    }
    if (std::isfinite(residual)) sizes.push_back(std::abs(residual) / std::sqrt(squared_weights));
  }
  return sizes.empty() ? 0 : median(sizes) / kMedianOfNormal;
}

}  // namespace

// Noise stays as large about a cubic as about a line, where a smooth error on a coarse grid
// shrinks.
double scatter(const Trace& trace) {
  const double about_line = deviation_from_neighbours(trace, 1);
  return deviation_from_neighbours(trace, 2) > about_line / 2 ? about_line : 0;
}

std::vector<Comparison> derive(const Similarity& data, const FileResult& result,
                               const Truth& truth) {
  std::vector<Comparison> derived;
  const Samples& samples = data.samples;
  const std::vector<double>& at = data.at();
  if (truth.flow().flow) {
    for (const Quantity quantity : truth.components()) {
      if (!samples.has(quantity) || at.front() != 0) continue;
      derived.push_back({Kind::wall_value, quantity, fmt::format("{}0", key(quantity)),
                         fmt::format("{}(0)", symbol(quantity)), samples[quantity].front(),
                         truth(quantity, 0)});
    }
    return derived;
  }
  for (const Quantity quantity : {f, fp, theta}) {
    if (!samples.has(quantity) || at.front() != 0) continue;
    derived.push_back({Kind::at_wall, quantity, fmt::format("boundary_{}0", key(quantity)),
                       fmt::format("{}(0)", symbol(quantity)), samples[quantity].front(),
                       truth(quantity, 0)});
  }
  const Equation<double> equation = truth.flow().equation();
  const bool spans_layer = std::abs(truth(fp, at.back()) - equation.e) <=
                           kFreeStream * std::abs(equation.wall_velocity - equation.e);
  if (samples.has(fp) && spans_layer) {
    derived.push_back({Kind::at_far_end, fp, "boundary_fp_far",
                       fmt::format("f'({:.4g})", at.back()), samples[fp].back(),
                       truth(fp, at.back())});
  }
  const reference::Constants constants = truth.profile().constants();
  const double shear = constants.fpp0.value;
  const double near_wall = kNearWall * std::abs(constants.displacement.value);
  const double noise = samples.has(fp) ? scatter(result.traces.at(fp)) : 0;
  const auto second =
      static_cast<std::size_t>(std::upper_bound(at.begin(), at.end(), at.front()) - at.begin());
  if (samples.has(fpp) && at.front() == 0) {
    derived.push_back({Kind::wall_shear, fpp, "wall_shear", "wall shear f''(0)",
                       samples[fpp].front(), shear, scatter(result.traces.at(fpp))});
  } else if (samples.has(fp) && second < at.size() && at[second] <= near_wall) {
    const Errors errors(data, fp, truth);
    const double step = at[second] - at[0];
    derived.push_back({Kind::wall_shear, fp, "wall_shear", "wall shear, from f'",
                       shear + (errors[second] - errors[0]) / step, shear,
                       std::sqrt(2.0) * noise / step});
  }
  if (!samples.has(fp) || !spans_layer || at.front() > near_wall || at.size() < 4) return derived;

  const double top = kLayerTop * truth.layer_edge(fp);
  std::vector<LayerPoint> points;
  for (std::size_t row = 0;
       row < at.size() && (row == 0 || at[row - 1] <= kLayerTops * top || equation.e == 0); ++row)
    points.push_back({at[row], samples[fp][row], truth(fp, at[row])});
  const std::optional<LayerIntegrals> layer =
      integrate_layer(points, equation.e == 0 ? HUGE_VAL : top, equation.e);
  if (!layer) return derived;
  const double uncertainty = noise * layer->scatter;
  if (equation.e != 0)
    derived.push_back(
        {Kind::thickness, fp, "edge_velocity", "edge velocity over U", layer->edge, 1});
  derived.push_back({Kind::thickness, fp, "displacement", "displacement thickness",
                     constants.displacement.value + layer->changes.displacement,
                     constants.displacement.value, uncertainty});
  derived.push_back({Kind::thickness, fp, "momentum", "momentum thickness",
                     constants.momentum.value + layer->changes.momentum, constants.momentum.value,
                     uncertainty});
  return derived;
}

}  // namespace blasius::validation::detail
