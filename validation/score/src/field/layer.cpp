#include "layer.hpp"

#include "../thicknesses.hpp"
#include "blasius/validation/similarity.hpp"

namespace blasius::validation::detail {
namespace {

using enum Quantity;

/// In thicknesses of the layer.
constexpr double kTabulated = 3;
constexpr std::size_t kSteps = 384;

double height_at(const Truth& truth, double at) {
  return truth.flow().flow ? truth(y, at) : at / truth.eta_at_height(1);
}

/// v has no layer of its own.
Quantity bounding(Quantity quantity, const Truth& truth) {
  return quantity == v ? truth.scored_as(u) : quantity;
}

double thickness_of(Quantity quantity, const Truth& truth) {
  double edge = truth.layer_edge(quantity);
  const double step = edge / 100;
  for (int i = 0; i < 20 && !truth.is_inside_layer(quantity, edge); ++i) edge -= step;
  return height_at(truth, edge);
}

double last_height(const Truth& truth) {
  return truth.flow().length ? height_at(truth, truth.flow().length->value()) * (1 - 1e-12)
                             : HUGE_VAL;
}

void scale_rows(Run& run, const Stream& stream, const Truth& truth) {
  Samples& samples = run.samples;
  samples.convert(x, x, [&](std::size_t, double at) { return at - run.field.edge; });
  const std::vector<double>& along = samples[x];
  samples.convert(y, eta, [&](std::size_t row, double at) {
    return at * stream.root_reynolds(along[row]) / along[row];
  });
  samples.convert(u, truth.scored_as(u), [&](std::size_t row, double value) {
    return value / stream.velocity(along[row]);
  });
  if (samples.has(v))
    samples.convert(v, v, [&](std::size_t row, double value) {
      return value * stream.root_reynolds(along[row]) / stream.velocity(along[row]);
    });
}

}  // namespace

Channel::Channel(Quantity scored, const Truth& truth)
    : quantity(scored),
      thickness(thickness_of(bounding(scored, truth), truth)),
      top(std::min(kLayerTop * thickness, last_height(truth))),
      curve(std::min(kTabulated * thickness, last_height(truth)), kSteps,
            [&](double at) { return truth(scored, truth.eta_at_height(at)); }) {
  if (!truth.flow().length && std::abs(curve(curve.end()) - curve(0.9 * curve.end())) > 1e-12)
    beyond = [scored, &truth](double at) { return truth(scored, truth.eta_at_height(at)); };
}

bool Channel::is_inside(double height) const {
  return height < thickness &&
         std::abs(curve(height) - curve(0)) >= 0.01 * std::abs(curve(curve.end()) - curve(0));
}

Layer::Layer(Run& run, const CheckOptions& options, const Truth& truth)
    : samples(run.samples),
      x(samples[Quantity::x]),
      height(samples[y]),
      stream{options.velocity.value(), options.viscosity.value(), truth.wedge_exponent(),
             options.x.empty() ? 1 : options.x[0]},
      is_compressible(truth.has(own_quantity("rho"))) {
  Samples& own = run.samples;
  const auto add = [&](Quantity quantity, double print_unit) {
    Channel& channel = channels.emplace_back(quantity, truth);
    channel.values = &own[quantity];
    channel.print_unit = print_unit;
  };
  const double print_unit = own.columns().at(u).precision.unit(stream.speed / 100) / stream.speed;
  scale_rows(run, stream, truth);
  add(truth.scored_as(u), print_unit);
  for (const Quantity quantity : own.results()) {
    if (quantity == channels[0].quantity) continue;
    if (!truth.has(quantity)) {
      own.set_aside(quantity, is_thermal(quantity) ? Standing::needs_prandtl : Standing::unrelated);
    } else if (quantity == v) {
      add(v, 0);
    } else {
      const double far = own[quantity][static_cast<std::size_t>(
          std::max_element(height.begin(), height.end()) - height.begin())];
      const Scale scale = thermal_scale(quantity, own, far, options, truth);
      const double unit = own.columns().at(quantity).precision.unit(far) * std::abs(scale.factor);
      own.convert(quantity, truth.scored_as(quantity),
                  [&](std::size_t, double value) { return (value - scale.offset) * scale.factor; });
      add(truth.scored_as(quantity), unit);
    }
  }
  heat = find(theta) != nullptr ? find(theta) : find(own_quantity("T"));
  for (const Quantity quantity : {cf, displacement, momentum, nusselt, own_quantity("heat_flux")}) {
    const std::optional<double> value =
        quantity >= nusselt && heat == nullptr ? std::nullopt : truth.find_on_plate(quantity);
    if (value) reference[quantity] = *value;
  }
  if (reference.contains(displacement) && reference.contains(momentum))
    reference[shape_factor] = reference[displacement] / reference[momentum];
}

const Channel* Layer::find(Quantity quantity) const {
  const auto found = std::find_if(channels.begin(), channels.end(),
                                  [&](const Channel& one) { return one.quantity == quantity; });
  return found == channels.end() ? nullptr : &*found;
}

}  // namespace blasius::validation::detail
