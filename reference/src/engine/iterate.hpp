#pragma once

// A piecewise polynomial on [0, L] that is, or is on its way to being, a solution.

#include "model.hpp"
#include "rule.hpp"

namespace blasius::reference::engine {

template <class Real>
Real converted(const auto& value) {
  if constexpr (!kIsHardware<Real> && std::same_as<decltype(value), const long double&>) {
    return BigFloat::apply(mpfr_set_ld, value);
  } else if constexpr (!kIsHardware<Real> && std::same_as<decltype(value), const BigFloat&>) {
    return BigFloat::apply(mpfr_set, value.get());
  } else {
    return static_cast<Real>(value);
  }
}

template <class Real, class From>
std::vector<Real> converted_all(const std::vector<From>& values) {
  std::vector<Real> result;
  result.reserve(values.size());
  for (const From& value : values) result.push_back(converted<Real>(value));
  return result;
}

/// How the effect of the far end fell as the domain grew.
struct Decay {
  double length = 0;  ///< From which the domain last grew.
  double change = 0;  ///< How far that moved the solution.
  double tail = 0;    ///< How far it moved what the far conditions had held there.
  double rate = 0;    ///< Of the change, taken as an exponential. Positive once it is known.
  double widest =
      HUGE_VAL;      ///< That an element may be, if the modes of the tail must be told apart.
  double power = 0;  ///< Of the tail, taken as a power of the length.

  void observe(double new_length, double new_change, double new_tail) {
    const bool has_grown = new_length > length;
    rate = has_grown && new_change > 0 ? std::log(change / new_change) / (new_length - length) : 0;
    power = has_grown && tail * new_tail > 0
                ? std::log(tail / new_tail) / std::log(new_length / length)
                : 0;
    length = new_length;
    change = new_change;
    tail = new_tail;
  }
  /// Where the change will have fallen to a tolerance; 0 if that is not known.
  [[nodiscard]] double length_for(double tolerance) const {
    return rate > 0 ? length + std::log(change / tolerance) / rate : 0;
  }
};

/// The unknowns are the state at each end of an element, and the highest derivatives at its Gauss
/// points. Every lower derivative there is the integral of the one above it.
template <class Real>
struct Iterate {
  std::vector<Real> mesh;    ///< From 0.
  std::size_t order = 0;     ///< Gauss points in an element.
  std::vector<Real> states;  ///< Mesh node by mesh node.
  std::vector<Real> values;  ///< Slot by slot, at every Gauss point.
  std::vector<Real> parameters;
  double lambda = 0;  ///< How far the parameters are along a line of them.
  Decay decay{};
  int orientation = 0;  ///< The side of a fold that it must stay on, or 0 for either.

  [[nodiscard]] std::size_t elements() const { return mesh.size() - 1; }
  [[nodiscard]] std::size_t points() const { return elements() * order; }
  [[nodiscard]] double length() const { return approx(mesh.back()); }
  [[nodiscard]] double width(std::size_t element) const {
    return approx(mesh[element + 1]) - approx(mesh[element]);
  }
  Real* at(std::size_t slot, std::size_t element = 0) {
    return &values[slot * points() + element * order];
  }
  [[nodiscard]] const Real* at(std::size_t slot, std::size_t element = 0) const {
    return &values[slot * points() + element * order];
  }

  template <class Other>
  [[nodiscard]] Iterate<Other> as() const {
    return {converted_all<Other>(mesh),
            order,
            converted_all<Other>(states),
            converted_all<Other>(values),
            converted_all<Other>(parameters),
            lambda,
            decay,
            orientation};
  }
};

/// Works out the lower derivatives at the Gauss points from the unknowns.
template <class Real>
void integrate_down(const Model& model, Iterate<Real>& x);

/// The Legendre series of every slot on one element, order + 1 terms each.
template <class Real>
std::vector<Real> series_on(const Model& model, const Iterate<Real>& x, std::size_t element);

/// Writes every slot's value at eta, from the series of its element.
template <class Real>
void evaluate_series(const std::vector<Real>& series, const Real& begin, const Real& end,
                     const Real& eta, std::span<Real> slots);

/// The same function on another mesh. Beyond its end, each unknown keeps the derivative that is
/// held there.
template <class Real>
Iterate<Real> remeshed(const Model& model, const Iterate<Real>& x, std::vector<Real> mesh,
                       std::size_t order);

/// The size of each slot, against which its errors are measured. None is zero.
template <class Real>
std::vector<double> scales_of(const Model& model, const Iterate<Real>& x);

/// For each element, an estimate of its polynomials' error over the scales, from their last terms.
template <class Real>
std::vector<double> tails_of(const Model& model, const Iterate<Real>& x,
                             const std::vector<double>& scales);

}  // namespace blasius::reference::engine
