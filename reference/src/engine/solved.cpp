// The error of a derived number is first-order: each input is moved by its own error in turn, and
// the effects are added.

#include "solved.hpp"

#include <limits>

namespace blasius::reference::engine {
namespace {

/// What the solver measured is multiplied by this. Tests against higher precision bear it out.
constexpr double kSafety = 4;
/// A value has a limit if it moves by less than this many errors over the last fifth of the domain.
constexpr double kStill = 100;
constexpr double kLastFifth = 0.8;
/// Long double leaves about 1e-19 times the conditioning, and double's last bit is 1e-16.
constexpr double kLastBitTolerance = 1e-17;

template <class Real>
double size(const Real& value) {
  return std::abs(approx(value));
}

template <class Real>
Iterate<Real> within_reach(const Model& model, Iterate<Real> x, double reach) {
  if (reach == 0) return x;
  std::vector<Real> mesh = x.mesh;
  std::erase_if(mesh, [&](const Real& node) { return approx(node) > reach; });
  return remeshed(model, x, std::move(mesh), x.order);
}

}  // namespace

template <class Real>
Solved<Real>::Solved(const Problem& problem, Iterate<Real> x, const Accuracy& accuracy, double unit)
    : model_(problem.model),
      length_(problem.flow.length),
      x_(within_reach(*model_, std::move(x), accuracy.reach)),
      scales_(scales_of(*model_, x_)),
      error_(kSafety * (accuracy.total() + 4 * unit)),
      unit_(unit),
      accuracy_(accuracy) {
  for (std::size_t e = 0; e < x_.elements(); ++e) series_.push_back(series_on(*model_, x_, e));
  std::vector<Real> slots(model_->slots.size());
  for (const bool is_wall : {true, false}) {
    const std::size_t e = is_wall ? 0 : x_.elements() - 1;
    const Real& eta = is_wall ? x_.mesh.front() : x_.mesh.back();
    evaluate_series<Real>(series_[e], x_.mesh[e], x_.mesh[e + 1], eta, slots);
    std::vector<Bounded<Real>>& end = is_wall ? wall_ : far_;
    for (std::size_t s = 0; s < slots.size(); ++s) {
      const Model::Slot& slot = model_->slots[s];
      // A highest derivative is extrapolated from the Gauss points, and has not been smoothed by
      // integration.
      if (slot.to_highest == 0)
        scales_[s] *= is_wall ? static_cast<double>(x_.order * x_.order) : 1;
      end.push_back({slot.to_highest == 0
                         ? slots[s]
                         : x_.states[(is_wall ? 0 : x_.elements()) * model_->states() + slot.state],
                     error_ * scales_[s]});
    }
    impose(is_wall ? model_->wall : model_->far, end, eta);
  }
  find_limits();
}

/// A condition "value = number" gives that value exactly.
template <class Real>
void Solved<Real>::impose(const Model::Block& block, std::vector<Bounded<Real>>& slots,
                          const Real& eta) const {
  const std::vector<Model::Block::Entry>& entries = block.entries;
  const Real zero(0);
  std::vector<Real> misses(block.rows);
  Program<Real> program(block.values, model_->graph, 1);
  program.fix(x_.parameters);
  program.run(
      1, [&](const Expressions::Node& leaf) { return leaf.op == Op::eta ? &eta : &zero; },
      misses.data());
  // A slip of 0 leaves such a condition too.
  std::vector<Real> slopes(entries.size());
  Program<Real> partials(block.partials, model_->graph, 1);
  partials.fix(x_.parameters);
  partials.run(
      1, [&](const Expressions::Node& leaf) { return leaf.op == Op::eta ? &eta : &zero; },
      slopes.data());
  const auto is_constant = [&](std::size_t i) {
    return block.partials.steps[block.partials.roots[i]].node.dependence == 0;
  };
  for (std::size_t i = 0; i < entries.size(); ++i) {
    bool is_alone = is_constant(i) && slopes[i] != zero;
    for (std::size_t k = 0; k < entries.size(); ++k)
      is_alone = is_alone && (k == i || entries[k].row != entries[i].row ||
                              (is_constant(k) && slopes[k] == zero));
    if (!is_alone) continue;
    const Real value = zero - misses[entries[i].row] / slopes[i];
    slots[entries[i].slot] = {value, 4 * unit_ * size(value)};
  }
}

template <class Real>
void Solved<Real>::find_limits() {
  settles_.assign(model_->unknowns(), 0);
  if (length_) return;
  const Real earlier = x_.mesh.back() * Real(kLastFifth);
  for (std::size_t u = 0; u < model_->unknowns(); ++u) {
    int& level = settles_[u];
    std::size_t s = model_->first_slot[u];
    for (; s <= model_->highest_slot(u); ++s, ++level) {
      const double drift = size(slot_at(s, earlier) - far_[s].value);
      if (level == model_->held_far[u] && model_->slots[s].to_highest > 0 &&
          far_[s].error <= 4 * unit_ * size(far_[s].value))
        break;
      if (drift > kStill * error_ * scales_[s]) continue;
      // What is still to come of an algebraic tail is several times its last drift.
      far_[s].error += 10 * drift;
      break;
    }
    while (++s <= model_->highest_slot(u)) far_[s] = {Real(0), 0};
  }
}

template <class Real>
std::size_t Solved<Real>::element_of(const Real& eta) const {
  return static_cast<std::size_t>(std::upper_bound(x_.mesh.begin() + 1, x_.mesh.end() - 1, eta) -
                                  x_.mesh.begin()) -
         1;
}

template <class Real>
Bounded<Real> Solved<Real>::beyond(std::size_t slot, const Real& eta) const {
  const auto& [unknown, level, to_highest, state] = model_->slots[slot];
  if (length_) {
    // The length in double can round up.
    if (approx(eta) <= length_->value()) return far_[slot];
    throw InvalidInput({"eta = ", shortest_text(approx(eta)), " is beyond the flow's ",
                        Setting{"length", length_->text()}});
  }
  if (accuracy_.reach > 0) {
    throw InvalidInput({"the flow's tail decays like a power, so it is known only up to eta = ",
                        rounded_text(x_.length(), 4)});
  }
  if (settles_[unknown] > level + to_highest) {
    throw InvalidInput({"'", model_->system->unknowns[unknown].name,
                        "' does not settle to a polynomial, so it is known only up to eta = ",
                        rounded_text(x_.length(), 4)});
  }
  Bounded<Real> sum{Real(0), 0};
  const Real t = eta - x_.mesh.back();
  for (int k = settles_[unknown] - level; k >= 0; --k) {
    const Bounded<Real>& term = far_[slot + static_cast<std::size_t>(k)];
    sum = {term.value + detail::divided(sum.value * t, k + 1),
           term.error + sum.error * approx(t) / (k + 1)};
  }
  return {sum.value, sum.error + error_ * scales_[slot]};
}

template <class Real>
Real Solved<Real>::slot_at(std::size_t slot, const Real& eta) const {
  if (eta == Real(0)) return wall_[slot].value;
  if (is_beyond(eta)) return beyond(slot, eta).value;
  const std::size_t e = element_of(eta);
  const std::size_t terms = x_.order + 1;
  boost::container::small_vector<Real, 32> legendre(terms);
  legendre_values<Real>(
      ((eta - x_.mesh[e]) - (x_.mesh[e + 1] - eta)) / (x_.mesh[e + 1] - x_.mesh[e]),
      {legendre.data(), terms});
  return dot(&series_[e][slot * terms], legendre.data(), terms);
}

template <class Real>
std::vector<Bounded<Real>> Solved<Real>::slots_at(const Real& eta) const {
  if (eta == Real(0)) return wall_;
  std::vector<Real> values(wall_.size());
  const std::size_t e = element_of(eta);
  const bool is_inside = !is_beyond(eta);
  if (is_inside) evaluate_series<Real>(series_[e], x_.mesh[e], x_.mesh[e + 1], eta, values);
  std::vector<Bounded<Real>> slots;
  for (std::size_t s = 0; s < values.size(); ++s) {
    const bool is_hidden = model_->system->unknowns[model_->slots[s].unknown].name.empty();
    slots.push_back(is_inside   ? Bounded<Real>{values[s], error_ * scales_[s]}
                    : is_hidden ? far_[s]
                                : beyond(s, eta));
  }
  return slots;
}

template <class Real>
auto Solved<Real>::evaluate(Id expression, const std::vector<Real>& eta,
                            const std::vector<Real>& slots, const std::vector<double>& errors) const
    -> std::vector<Number> {
  const std::size_t count = eta.size();
  const Listing listing(model_->graph, {&expression, 1});
  std::vector<std::pair<Id, Bounded<Real>>> functionals;
  for (const auto& [node, id] : listing.steps) {
    if (!node.is_functional()) continue;
    const Number known = functional(id);
    if (!known) return std::vector<Number>(count);
    functionals.emplace_back(id, *known);
  }
  Program<Real> program(listing, model_->graph, std::min(count, Program<Real>::kLanes));
  std::vector<Real> moved(count);
  // With one leaf moved by its error, or none.
  const auto run = [&](Id leaf) {
    program.fix(x_.parameters, [&](Id id) {
      const Bounded<Real>& known =
          std::find_if(functionals.begin(), functionals.end(), [&](const auto& one) {
            return one.first == id;
          })->second;
      return known.value + Real(id == leaf ? known.error : 0);
    });
    const bool moves_slot = leaf >= 0 && model_->graph[leaf].op == Op::unknown;
    const std::size_t slot = moves_slot ? model_->slot_of(model_->graph[leaf]) : errors.size();
    for (std::size_t i = 0; moves_slot && i < count; ++i)
      moved[i] = slots[slot * count + i] + Real(errors[slot]);
    std::vector<Real> out(count);
    program.run(
        count,
        [&](const Expressions::Node& node) {
          return node.op == Op::eta              ? eta.data()
                 : model_->slot_of(node) == slot ? moved.data()
                                                 : &slots[model_->slot_of(node) * count];
        },
        out.data());
    return out;
  };
  const std::vector<Real> values = run(-1);
  std::vector<Number> results(count);
  using std::isfinite;
  for (std::size_t i = 0; i < count; ++i) {
    if (isfinite(values[i])) results[i] = {values[i], 4 * unit_ * size(values[i])};
  }
  for (const auto& [node, id] : listing.steps) {
    if (node.op != Op::unknown && !node.is_functional()) continue;
    const std::vector<Real> shifted = run(id);
    for (std::size_t i = 0; i < count; ++i) {
      if (results[i]) results[i]->error += size(shifted[i] - values[i]);
      if (results[i] && !std::isfinite(results[i]->error)) results[i].reset();
    }
  }
  return results;
}

template <class Real>
auto Solved<Real>::evaluate(Id expression, const Real& eta,
                            const std::vector<Bounded<Real>>& slots) const -> Number {
  std::vector<Real> values;
  std::vector<double> errors;
  for (const Bounded<Real>& slot : slots) {
    values.push_back(slot.value);
    errors.push_back(slot.error);
  }
  return evaluate(expression, std::vector{eta}, values, errors)[0];
}

template <class Real>
auto Solved<Real>::value_of(Id expression, const Real& eta) const -> Number {
  return evaluate(expression, eta, slots_at(eta));
}

template <class Real>
auto Solved<Real>::at_far(Id expression) const -> Number {
  Number last = evaluate(expression, x_.mesh.back(), far_);
  if (length_ || !last) return last;
  const Number earlier = value_of(expression, x_.mesh.back() * Real(kLastFifth));
  if (!earlier || size(earlier->value - last->value) > kStill * (earlier->error + last->error))
    return std::nullopt;
  if (last->error > 4 * unit_ * size(last->value))
    last->error += 10 * size(earlier->value - last->value);
  return last;
}

template <class Real>
auto Solved<Real>::integral(Id expression) const -> Number {
  const auto rule = rule_of<Real>(x_.order);
  std::vector<Real> eta;
  for (std::size_t e = 0; e < x_.elements(); ++e) {
    for (const Real& node : rule->nodes)
      eta.push_back(x_.mesh[e] + (x_.mesh[e + 1] - x_.mesh[e]) * node);
  }
  std::vector<double> errors = scales_;
  for (double& error : errors) error *= error_;
  const std::vector<Number> integrand = evaluate(expression, eta, x_.values, errors);
  Bounded<Real> sum{Real(0), 0};
  double last_fifth = 0;
  for (std::size_t e = 0; e < x_.elements(); ++e) {
    // The integrand may be less smooth than the solution, which shows in its own last terms.
    Real last_term(0);
    for (std::size_t i = 0; i < x_.order; ++i) {
      const Number& value = integrand[e * x_.order + i];
      if (!value) return std::nullopt;
      const Real weight = (x_.mesh[e + 1] - x_.mesh[e]) * rule->weights[i];
      sum = {sum.value + weight * value->value, sum.error + approx(weight) * value->error};
      add_product(last_term, rule->to_legendre[(x_.order - 1) * x_.order + i], value->value);
      if (approx(eta[e * x_.order + i]) > kLastFifth * x_.length())
        last_fifth += approx(weight) * size(value->value);
    }
    sum.error += size(last_term) * x_.width(e) / static_cast<double>(x_.order * x_.order);
  }
  if (length_) return sum;
  if (last_fifth > kStill * sum.error || last_fifth > 1e-3 * (size(sum.value) + std::sqrt(error_)))
    return std::nullopt;
  sum.error += 10 * last_fifth;
  return sum;
}

template <class Real>
auto Solved<Real>::functional(Id id) const -> Number {
  const Expressions::Node& node = model_->graph[id];
  return node.op == Op::at_wall  ? value_of(node.a)
         : node.op == Op::at_far ? at_far(node.a)
                                 : integral(node.a);
}

template <class Real>
auto Solved<Real>::constants() const -> std::vector<std::pair<std::string, Number>> {
  const System& system = *model_->system;
  const std::vector<std::string> names = system.components();
  std::vector<std::pair<std::string, Number>> all;
  const auto add = [&](const std::string& name, const Number& number) {
    const auto is_named = [&](const System::Definition& output) { return output.name == name; };
    if (std::none_of(system.outputs.begin(), system.outputs.end(), is_named))
      all.emplace_back(name, number);
  };
  for (std::size_t i = 0; i < names.size(); ++i)
    add(names[i] + "0", wall_[model_->slot_of_state[i]]);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Model::Slot& slot = model_->slots[model_->slot_of_state[i]];
    if (slot.level >= settles_[slot.unknown]) add(names[i] + "inf", far_[model_->slot_of_state[i]]);
  }
  for (const System::Definition& output : system.outputs)
    all.emplace_back(output.name, value_of(output.value));
  return all;
}

template <class Real>
std::vector<std::string> Solved<Real>::remarks() const {
  if (std::all_of(x_.values.begin(), x_.values.end(),
                  [&](const Real& value) { return size(value) <= error_; }))
    return {
        "Zero everywhere meets the equations and conditions. If another solution is wanted, as in "
        "a jet, put an integral or a wall value that fixes its size in place of a far condition."};
  if (accuracy_.is_one_of_many)
    return {
        "The far conditions admit a continuum of solutions. This is the one that decays fastest "
        "among its neighbours."};
  return {};
}

template <class Real>
auto Solved<Real>::last_departure(std::size_t slot, const Real& distance) const -> Number {
  using std::abs;
  const auto rule = rule_of<Real>(x_.order);
  const Real& far = far_[slot].value;
  Real outer = x_.mesh.back();
  for (std::size_t point = x_.points() + 1; point-- > 0;) {
    const std::size_t e = point == 0 ? 0 : (point - 1) / x_.order;
    Real eta = point == 0 ? Real(0)
                          : x_.mesh[e] +
                                (x_.mesh[e + 1] - x_.mesh[e]) * rule->nodes[(point - 1) % x_.order];
    const Real deviation = (point == 0 ? wall_[slot].value : x_.at(slot)[point - 1]) - far;
    if (approx(abs(deviation) - distance) <= error_ * scales_[slot]) {
      outer = eta;
      continue;
    }
    // Newton's method from within the bracket, which is a small part of an element.
    const Real level = deviation > Real(0) ? far + distance : far - distance;
    const Real inner = eta;
    eta = (inner + outer) / Real(2);
    for (int i = 0; i < 12; ++i)
      eta = std::clamp(eta - (slot_at(slot, eta) - level) / slot_at(slot + 1, eta), inner, outer);
    return Bounded<Real>{eta, (error_ * scales_[slot] + size(slot_at(slot, eta) - level)) /
                                  size(slot_at(slot + 1, eta))};
  }
  return std::nullopt;
}

template class Solved<long double>;
template class Solved<BigFloat>;

namespace {

Solved<long double> widen(const Problem& problem, const Iterate<double>& x,
                          const Accuracy& accuracy, double tolerance, const Progress& progress) {
  constexpr double kUnit = std::numeric_limits<double>::epsilon();
  if (tolerance > 0 && accuracy.total() <= 2 * tolerance)
    return {problem, exact_copy<long double>(problem, x), accuracy, kUnit};
  const double wanted = std::max(tolerance, kLastBitTolerance);
  const auto attempt = [&]<class Real>(Iterate<Real> wide) -> std::optional<Solved<long double>> {
    Collocation<Real> solver(*problem.model, !problem.flow.length, progress);
    if (!sharpen(solver, wide, wanted) || solver.accuracy.total() > 10 * wanted)
      return std::nullopt;
    return Solved<long double>(problem, wide.template as<long double>(), solver.accuracy,
                               std::numeric_limits<long double>::epsilon());
  };
  if (auto solved = attempt(exact_copy<long double>(problem, x))) return *std::move(solved);
  const detail::PrecisionScope scope(128);
  if (auto solved = attempt(exact_copy<BigFloat>(problem, x))) return *std::move(solved);
  // A tail that decays like a power may allow no more. The estimate says what was reached.
  return {problem, exact_copy<long double>(problem, x), accuracy, kUnit};
}

}  // namespace

Solved<long double> finish_solving(const Problem& problem, Collocation<double>& solver,
                                   Iterate<double> x, double tolerance, const Progress& progress) {
  if (!sharpen(solver, x, tolerance > 0 ? tolerance / kSafety : kDoubleTolerance)) give_up(solver);
  return widen(problem, x, solver.accuracy, tolerance / kSafety, progress);
}

Solved<long double> solve_flow(const Problem& problem, const Options& options,
                               std::int64_t* evaluations) {
  const double tolerance = options.tolerance;
  const Progress& progress = options.progress;
  Collocation<double> solver(*problem.model, !problem.flow.length, progress);
  const double wanted = tolerance > 0 ? tolerance / kSafety : kDoubleTolerance;
  std::optional<Iterate<double>> x;
  if (options.is_thorough) {
    x = find_solution(problem, solver, wanted);
  } else if (problem.flow.branch == Branch::attached) {
    x = find_directly(solver, problem.parameters<double>(), problem.length(), wanted);
  }
  if (!x) give_up(solver);
  if (evaluations != nullptr) *evaluations = solver.evaluations;
  return widen(problem, *x, solver.accuracy, tolerance / kSafety, progress);
}

}  // namespace blasius::reference::engine
