#include "iterate.hpp"

namespace blasius::reference::engine {
namespace {

/// A function that is zero to rounding is measured against this share of the largest, or of 1.
constexpr double kLeastScale = 1e-6;
/// A derivative is measured against at least this share of the slope that its function could have.
constexpr double kLeastSlope = 1e-3;

/// The state t beyond the end, with each unknown as the polynomial of its held derivative. Higher
/// ones fade rather than vanish, as an equation may be singular where they do.
template <class Real>
void extrapolate(const Model& model, const Real* end, const Real& t, double length,
                 std::span<Real> slots) {
  for (std::size_t s = 0; s < slots.size(); ++s) {
    const Model::Slot& slot = model.slots[s];
    const int degree = std::min(model.held_far[slot.unknown] - slot.level, slot.to_highest - 1);
    slots[s] = degree < 0 && slot.to_highest > 0
                   ? end[slot.state] * Real(std::pow(length / (length + approx(t)), 8))
                   : Real(0);
    for (int k = degree; k >= 0; --k)
      slots[s] =
          end[slot.state + static_cast<std::size_t>(k)] + detail::divided(slots[s] * t, k + 1);
  }
}

}  // namespace

template <class Real>
void integrate_down(const Model& model, Iterate<Real>& x) {
  const std::size_t p = x.order;
  const auto rule = rule_of<Real>(p);
  for (std::size_t e = 0; e < x.elements(); ++e) {
    const Real width = x.mesh[e + 1] - x.mesh[e];
    for (std::size_t state = model.states(); state-- > 0;) {
      Real* __restrict const out = x.at(model.slot_of_state[state], e);
      const Real* const slope = x.at(model.slot_of_state[state] + 1, e);
      const Real& start = x.states[e * model.states() + state];
      with_order(p, [&](auto order) {
        if constexpr (std::same_as<Real, double> && !std::integral<decltype(order)>) {
          std::array<double, decltype(order)::value> sums{};
          for (std::size_t j = 0; j < order; ++j) {
            for (std::size_t i = 0; i < order; ++i)
              sums[i] += rule->integral[j * order + i] * slope[j];
          }
          for (std::size_t i = 0; i < order; ++i) out[i] = start + width * sums[i];
        } else {
          for (std::size_t i = 0; i < p; ++i)
            out[i] = start + width * dot(&rule->integral_by_row[i * p], slope, p);
        }
      });
    }
  }
}

template <class Real>
std::vector<Real> series_on(const Model& model, const Iterate<Real>& x, std::size_t element) {
  const std::size_t p = x.order;
  const auto rule = rule_of<Real>(p);
  const Real half_width = (x.mesh[element + 1] - x.mesh[element]) / Real(2);
  std::vector<Real> series(model.slots.size() * (p + 1));
  for (std::size_t state = 0; state < model.states(); ++state) {
    const std::size_t slot = model.slot_of_state[state];
    Real* const own = &series[slot * (p + 1)];
    own[0] = x.states[element * model.states() + state];
    for (std::size_t k = 0; k < p; ++k) {
      const Real term = dot(&rule->to_legendre[k * p], x.at(slot + 1, element), p);
      if (model.slots[slot].to_highest == 1) own[p + 1 + k] = term;
      const Real share = detail::divided(half_width * term, static_cast<int>(2 * k + 1));
      own[k + 1] += share;
      own[k == 0 ? 0 : k - 1] += k == 0 ? share : -share;
    }
  }
  return series;
}

template <class Real>
void evaluate_series(const std::vector<Real>& series, const Real& begin, const Real& end,
                     const Real& eta, std::span<Real> slots) {
  const std::size_t terms = series.size() / slots.size();
  boost::container::small_vector<Real, 32> legendre(terms);
  legendre_values<Real>(((eta - begin) - (end - eta)) / (end - begin), {legendre.data(), terms});
  for (std::size_t s = 0; s < slots.size(); ++s)
    slots[s] = dot(&series[s * terms], legendre.data(), terms);
}

template <class Real>
Iterate<Real> remeshed(const Model& model, const Iterate<Real>& x, std::vector<Real> mesh,
                       std::size_t order) {
  const std::size_t states = model.states();
  Iterate<Real> result{std::move(mesh), order,    {},      {},
                       x.parameters,    x.lambda, x.decay, x.orientation};
  result.states.resize(result.mesh.size() * states);
  result.values.resize(model.slots.size() * result.points());
  const auto rule = rule_of<Real>(order);
  std::vector<Real> slots(model.slots.size());
  std::vector<Real> series;
  std::size_t old = 0;  // The places asked for only rise.
  const auto move_to = [&](const Real& eta) {
    for (; old < x.elements() && eta >= x.mesh[old + 1]; ++old) series.clear();
  };
  const auto evaluate = [&](const Real& eta) {
    move_to(eta);
    if (old == x.elements())
      return extrapolate<Real>(model, &x.states[old * states], eta - x.mesh.back(), x.length(),
                               slots);
    if (series.empty()) series = series_on(model, x, old);
    evaluate_series<Real>(series, x.mesh[old], x.mesh[old + 1], eta, slots);
  };
  for (std::size_t e = 0; e <= result.elements(); ++e) {
    const Real& begin = result.mesh[e];
    move_to(begin);
    const bool is_old_node = begin == x.mesh[old];
    if (!is_old_node) evaluate(begin);
    for (std::size_t i = 0; i < states; ++i)
      result.states[e * states + i] =
          is_old_node ? x.states[old * states + i] : slots[model.slot_of_state[i]];
    if (e == result.elements()) break;
    if (is_old_node && order == x.order && old < x.elements() &&
        result.mesh[e + 1] == x.mesh[old + 1]) {
      for (std::size_t s = 0; s < slots.size(); ++s)
        std::copy_n(x.at(s, old), order, result.at(s, e));
      continue;
    }
    for (std::size_t i = 0; i < order; ++i) {
      evaluate(begin + (result.mesh[e + 1] - begin) * rule->nodes[i]);
      for (std::size_t s = 0; s < slots.size(); ++s) result.at(s, e)[i] = slots[s];
    }
  }
  return result;
}

template <class Real>
std::vector<double> scales_of(const Model& model, const Iterate<Real>& x) {
  std::vector<double> scales(model.slots.size());
  double largest = 0;
  for (std::size_t s = 0; s < scales.size(); ++s) {
    for (std::size_t i = 0; i < x.points(); ++i)
      scales[s] = std::max(scales[s], std::abs(approx(x.at(s)[i])));
    if (model.slots[s].level == 0) largest = std::max(largest, scales[s]);
  }
  for (std::size_t s = 0; s < scales.size(); ++s) {
    const double least = model.slots[s].level > 0
                             ? kLeastSlope * scales[s - 1] / x.length()
                             : kLeastScale * (largest > 0 ? std::min(largest, 1.0) : 1);
    scales[s] = std::max(scales[s], least);
  }
  return scales;
}

// The first term that the slope lacks is taken to be as large as its last, or a quarter of the one
// before, as either may vanish by symmetry. Integrating P_k over a width h gives at most h/(2k).
template <class Real>
std::vector<double> tails_of(const Model& model, const Iterate<Real>& x,
                             const std::vector<double>& scales) {
  const std::size_t p = x.order;
  const auto rule = rule_of<Real>(p);
  std::vector<double> tails(x.elements());
  for (std::size_t e = 0; e < x.elements(); ++e) {
    for (const std::size_t slot : model.slot_of_state) {
      const auto term = [&](std::size_t k) {
        return std::abs(approx(dot(&rule->to_legendre[k * p], x.at(slot + 1, e), p)));
      };
      const double missing = std::max(term(p - 1), term(p - 2) / 4);
      tails[e] =
          std::max(tails[e], missing * x.width(e) / static_cast<double>(2 * p) / scales[slot]);
      if (model.needs_highest && model.slots[slot].to_highest == 1)
        tails[e] = std::max(tails[e], missing / scales[slot + 1] / static_cast<double>(p * p));
    }
  }
  return tails;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define BLASIUS_INSTANTIATE(Real)                                                                \
  template void integrate_down(const Model&, Iterate<Real>&);                                    \
  template std::vector<Real> series_on(const Model&, const Iterate<Real>&, std::size_t);         \
  template void evaluate_series(const std::vector<Real>&, const Real&, const Real&, const Real&, \
                                std::span<Real>);                                                \
  template Iterate<Real> remeshed(const Model&, const Iterate<Real>&, std::vector<Real>,         \
                                  std::size_t);                                                  \
  template std::vector<double> scales_of(const Model&, const Iterate<Real>&);                    \
  template std::vector<double> tails_of(const Model&, const Iterate<Real>&,                      \
                                        const std::vector<double>&);
// NOLINTEND(bugprone-macro-parentheses)
BLASIUS_INSTANTIATE(double)
BLASIUS_INSTANTIATE(long double)
BLASIUS_INSTANTIATE(BigFloat)

}  // namespace blasius::reference::engine
