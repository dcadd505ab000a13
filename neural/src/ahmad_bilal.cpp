// Ahmad and Bilal's fitness: a bare network, with the boundary conditions as penalties.

#include <cmath>
#include <numbers>

#include "blasius/neural/registry.hpp"
#include "collocation.hpp"
#include "papers.hpp"
#include "system_collocation.hpp"

namespace blasius::neural {
namespace {

using detail::Collocation;

/// The two wall conditions are averaged. As printed (Eq. 8), the far one is u''(1) = 0.
std::vector<Collocation::Condition> penalties(const Equation<double>& equation, bool as_printed) {
  const double length = equation.length.value();
  const double mean_of_two = 1 / std::numbers::sqrt2;
  return {{0, 0, equation.suction, mean_of_two},
          {0, 1, length * equation.wall_velocity, mean_of_two},
          {1, as_printed ? 2 : 1, as_printed ? 0 : length * equation.e, 1}};
}

class AhmadBilal : public Collocation {
 public:
  AhmadBilal(const Settings& settings, const Equation<double>& equation)
      : Collocation(equation, {{}, {}, {1}}, settings.neurons, settings.points,
                    1 / std::sqrt(settings.points), penalties(equation, settings.as_printed)) {}

  Vector start(Random& random) override { return detail::ahmad_bilal_start(neurons(), random); }

  [[nodiscard]] double bound() const override { return detail::kAhmadBilalBound; }
};

}  // namespace

std::unique_ptr<Formulation> make_ahmad_bilal(const Settings& settings) {
  if (is_system(settings.flow)) return detail::make_ahmad_bilal_system(settings);
  return std::make_unique<AhmadBilal>(settings, settings.flow.equation());
}

}  // namespace blasius::neural
