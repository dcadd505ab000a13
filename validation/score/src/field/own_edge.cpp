// The edge velocity comes from the wall pressure by Bernoulli's law, with the total head of the
// stream just outside the layer. The velocity there is rougher, and serves if there is no pressure.

#include "own_edge.hpp"

#include <numeric>

#include "blasius/flow/error.hpp"
#include "blasius/validation/statistics.hpp"

namespace blasius::validation::detail {
namespace {

using enum Quantity;
using Polynomial = boost::math::tools::polynomial<double>;

constexpr std::size_t kDegree = 4;
constexpr double kTolerance = 1e-6;
constexpr std::size_t kSections = 48, kSteps = 64;
/// A wall that begins beyond this share of its end is fed with the nominal layer.
constexpr double kFedByInlet = 0.05;
/// The total head may vary by this share of what the dynamic head does, and by this share of U^2.
constexpr double kHeadShare = 0.4, kHeadNoise = 2e-4;
/// It is taken beyond this many times the top of the layer.
constexpr double kClearOfLayer = 1.4;

/// Weighted least squares, by polynomials that are orthogonal on the points (Forsythe, 1957).
Polynomial fitted(const std::vector<double>& at, const std::vector<double>& values,
                  std::size_t degree) {
  const auto product = [&](auto first, auto second) {
    double sum = 0;
    for (std::size_t i = 0; i < at.size(); ++i)
      sum += (at.size() == 1 ? 1 : at[std::min(i + 1, at.size() - 1)] - at[i == 0 ? 0 : i - 1]) *
             first(i) * second(i);
    return sum;
  };
  const auto on_points = [&](const Polynomial& one) {
    return [&at, &one](std::size_t i) { return one(at[i]); };
  };
  std::vector<Polynomial> basis;
  Polynomial fit{0.0};
  for (std::size_t k = 0; k <= degree; ++k) {
    Polynomial next = k == 0 ? Polynomial{1.0} : basis.back() * Polynomial{0.0, 1.0};
    for (const Polynomial& earlier : basis)
      next -= earlier * product(on_points(next), on_points(earlier));
    next /= std::sqrt(product(on_points(next), on_points(next)));
    fit += next * product([&](std::size_t i) { return values[i]; }, on_points(next));
    basis.push_back(next);
  }
  return fit;
}

/// Nothing unless the total head is the same along the stream. A pressure named p may be kinematic,
/// as OpenFOAM's is.
std::optional<std::vector<double>> by_bernoulli(const Layer& layer,
                                                const std::vector<const Slice*>& slices,
                                                std::optional<double> stated_density) {
  const auto& asides = layer.samples.asides;
  if (!asides.contains(Aside::pressure)) return std::nullopt;
  const std::vector<double>& pressure = asides.at(Aside::pressure).values;
  const Channel* const normal = layer.find(v);
  std::vector<double> dynamic;
  std::vector<double> outer_pressure;
  for (const Slice* slice : slices) {
    std::vector<double> squares;
    std::vector<double> pressures;
    for (const std::uint32_t row : slice->rows) {
      if (layer.height[row] < kClearOfLayer * layer.channels[0].top && row != slice->rows.back())
        continue;
      const double slope =
          normal == nullptr ? 0 : (*normal->values)[row] / layer.stream.root_reynolds(layer.x[row]);
      squares.push_back(std::pow(layer.stream.velocity(layer.x[row]), 2) *
                        (std::pow((*layer.channels[0].values)[row], 2) + slope * slope));
      pressures.push_back(pressure[row]);
    }
    dynamic.push_back(mean(squares) / 2);
    outer_pressure.push_back(mean(pressures));
  }
  if (asides.contains(Aside::density))
    stated_density = asides.at(Aside::density).values[slices[0]->rows.back()];
  double least =
      std::pow(kHeadShare * std::sqrt(variance(dynamic)) + 2 * kHeadNoise * mean(dynamic), 2);
  std::optional<std::vector<double>> speeds;
  std::vector<double> densities;
  if (stated_density) densities.push_back(*stated_density);
  if (asides.at(Aside::pressure).origin.heading == "p") densities.push_back(1);
  for (const double density : densities) {
    std::vector<double> heads = dynamic;
    for (std::size_t i = 0; i < heads.size(); ++i) heads[i] += outer_pressure[i] / density;
    if (!(variance(heads) < least)) continue;
    least = variance(heads);
    const double head = median(heads);
    speeds.emplace();
    for (const Slice* slice : slices) {
      const std::uint32_t row = slice->rows.front();
      speeds->push_back(std::sqrt(2 * (head - pressure[row] / density)) /
                        layer.stream.velocity(layer.x[row]));
    }
  }
  return speeds && std::isfinite(mean(*speeds)) ? speeds : std::nullopt;
}

}  // namespace

std::variant<OwnEdge, Message> OwnEdge::march(const Layer& layer, std::span<const Slice> slices,
                                              double begin, double from, double to,
                                              const CheckOptions& options) {
  const Flow& flow = options.flow;
  if (flow !=
      Flow{.m = flow.m, .beta = flow.beta, .scaling = flow.scaling, .prandtl = flow.prandtl})
    return Message(
        "it is marched only for the family's plate and wedges, with a solid wall at rest");
  std::vector<const Slice*> spanning;
  std::vector<double> roots;
  std::vector<double> ratios;
  for (const Slice& slice : slices) {
    if (!slice.station.edge_velocity) continue;
    spanning.push_back(&slice);
    roots.push_back(std::sqrt(slice.x / to));
    ratios.push_back(*slice.station.edge_velocity / layer.stream.velocity(slice.x));
  }
  if (spanning.empty() || 2 * spanning.size() < slices.size())
    return Message("the points do not reach the stream outside the layer");
  const std::optional<std::vector<double>> from_pressure =
      by_bernoulli(layer, spanning, options.density);
  const Fit fit{fitted(roots, from_pressure.value_or(ratios), std::min(kDegree, roots.size() / 2)),
                to};
  const auto m = [fit, slope = fit.ratio.prime(), nominal = layer.stream.m](double x) {
    const double root = std::sqrt(x / fit.length);
    return nominal + root / 2 * slope(root) / fit.ratio(root);
  };
  try {
    const double start = begin > kFedByInlet * to ? std::min(begin, from) : 0;
    reference::MarchedLayer marched(
        {m, std::max(to, start * 1.001), start, layer.stream.m,
         layer.heat != nullptr ? std::optional(flow.prandtl.value().value()) : std::nullopt,
         kTolerance, options.progress});
    if (marched.end() < from)
      return Message("under it the layer separates before the first station");
    OwnEdge own(layer, fit, std::move(marched), from, to);
    own.source =
        from_pressure ? "the wall pressure"
        : layer.samples.asides.contains(Aside::pressure)
            ? "u outside the layer, as the pressure lacks a density or does not fit the stream"
            : "u outside the layer";
    return own;
  } catch (const NotConverged&) {
    return Message("it is too irregular to march under");
  }
}

OwnEdge::OwnEdge(const Layer& layer, Fit fit, reference::MarchedLayer marched, double from,
                 double to)
    : stream_(layer.stream),
      fit_(std::move(fit)),
      marched_(std::move(marched)),
      from_(from),
      per_unit_(kSections / std::max(std::min(to, end()) - from, 1e-9 * to)),
      changes_(layer.channels.size()) {
  for (std::size_t k = 0; k <= kSections; ++k) {
    const double x = std::min(from + static_cast<double>(k) / per_unit_, end());
    const reference::Section section = marched_.at(x);
    const double root = std::sqrt(fit_.ratio(std::sqrt(x / fit_.length)));
    if (!(root > 0)) throw NotConverged("the edge velocity changes sign");
    for (std::size_t i = 0; i < changes_.size(); ++i) {
      const Channel& channel = layer.channels[i];
      changes_[i].emplace_back(channel.top, kSteps, [&](double height) {
        const double at = height * root;
        return (i == 0                  ? root * root * section(at).fp
                : channel.quantity == v ? root * section.v(at)
                                        : section.theta(at)) -
               channel.curve(height);
      });
    }
  }
}

std::optional<FieldStation::OwnEdge> OwnEdge::at(double x) const {
  if (x < from_ || x > end()) return std::nullopt;
  const reference::Section section = marched_.at(x);
  const double ratio = fit_.ratio(std::sqrt(x / fit_.length));
  const double root = std::sqrt(ratio);
  FieldStation::OwnEdge own{.edge_velocity = ratio * stream_.velocity(x),
                            .values = {{cf, 2 * section.fpp0 * ratio * root},
                                       {displacement, section.displacement / root},
                                       {momentum, section.momentum / root},
                                       {shape_factor, section.displacement / section.momentum}},
                            .error_estimate = section.error_estimate};
  if (section.thetap0) own.values[nusselt] = -*section.thetap0 * root;
  return own;
}

double OwnEdge::change(std::size_t channel, double x, double height) const {
  const double place = std::max((x - from_) * per_unit_, 0.0);
  const std::size_t before = std::min(static_cast<std::size_t>(place), kSections - 1);
  return std::lerp(changes_[channel][before](height), changes_[channel][before + 1](height),
                   place - static_cast<double>(before));
}

}  // namespace blasius::validation::detail
