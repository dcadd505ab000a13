// Mutuk's trial function, which holds the boundary conditions whatever the weights.

#include <cmath>

#include "blasius/neural/registry.hpp"
#include "collocation.hpp"
#include "papers.hpp"
#include "system_collocation.hpp"

namespace blasius::neural {
namespace {

using detail::Collocation;

/// u = S + W L x + q x^2 + p x^3 + x^2 (x - 1)^2 N, where 2q + 3p = L (e - W) gives f'(L) = e.
/// q is trained: fixing it would pin f(L), a fourth condition on a third-order equation.
Collocation::Trial corrected_trial(const Equation<double>& equation) {
  const double length = equation.length.value();
  const double rise = length * (equation.e - equation.wall_velocity);
  // At a free weight of zero the cubic also has f''(L) = 0.
  return {{equation.suction, equation.wall_velocity * length, rise, -rise / 3},
          {0, 0, 1, -2.0 / 3},
          {0, 0, 1, -2, 1}};
}

/// Eq. 35: eta^3 + eta^2 + eta^2 (eta - 6)^2 N, with N rescaled by 1 / L^2.
Collocation::Trial printed_trial(double length) {
  const double square = length * length;
  return {{0, 0, square, square * length}, {}, {0, 0, 36, -12 * length, square}};
}

class Mutuk : public Collocation {
 public:
  Mutuk(const Settings& settings, const Equation<double>& equation)
      : Collocation(equation,
                    settings.as_printed ? printed_trial(equation.length.value())
                                        : corrected_trial(equation),
                    settings.neurons, settings.points, std::pow(equation.length.value(), -3), {}),
        free_weights_(settings.as_printed ? 0 : 1) {}

  Vector start(Random& random) override {
    Vector weights = Vector::Zero(3 * neurons() + free_weights_);
    weights.head(3 * neurons()) = detail::mutuk_start(neurons(), random);
    return weights;
  }

 private:
  int free_weights_;
};

}  // namespace

std::unique_ptr<Formulation> make_mutuk(const Settings& settings) {
  if (is_system(settings.flow)) return detail::make_mutuk_system(settings);
  return std::make_unique<Mutuk>(settings, settings.flow.equation());
}

}  // namespace blasius::neural
