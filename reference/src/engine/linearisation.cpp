// Condensation (Ascher, Mattheij and Russell, Numerical Solution of Boundary Value Problems for
// Ordinary Differential Equations, 1988, ch. 5 and 7): eliminating each element's highest
// derivatives leaves y[e + 1] = G[e] y[e] + r[e]. With the wall conditions carried along, that
// staircase is eliminated node by node with partial pivoting, so the cost is linear in the
// elements.

#include "linearisation.hpp"

#include <utility>

namespace blasius::reference::engine {

void Linearisation::prepare_powers(std::size_t order) {
  if (std::exchange(order_, order) == order) return;
  const auto rule = rule_of<double>(order);
  int highest = 0;
  for (const Model::Slot& slot : model_.slots) highest = std::max(highest, slot.level);
  const auto integrated = [&](const std::vector<double>& columns) {
    std::vector<double> result(columns.size());
    for (std::size_t at = 0; at < columns.size(); ++at) {
      const std::size_t j = at % order;
      for (std::size_t i = 0; i < order; ++i)
        result[at - j + i] += rule->integral[j * order + i] * columns[at];
    }
    return result;
  };
  powers_ = {{}, rule->integral};
  to_end_ = {{}, rule->weights};
  monomials_ = {std::vector<double>(order, 1)};
  for (int k = 2; k <= highest; ++k) {
    std::vector<double>& row = to_end_.emplace_back(order);
    for (std::size_t j = 0; j < order; ++j)
      row[j] = dot(rule->weights.data(), &powers_.back()[j * order], order);
    powers_.push_back(integrated(powers_.back()));
    monomials_.push_back(integrated(monomials_.back()));
  }
}

bool Linearisation::condense(std::size_t index, std::size_t points,
                             const std::vector<double>& scales) {
  const std::size_t p = order_;
  const std::size_t size = model_.unknowns() * p;
  Element& element = elements_[index];
  Elimination& local = element.local;
  local.reset(size, size + model_.states());
  for (std::size_t entry = 0; entry < model_.equations.entries.size(); ++entry) {
    const auto [row, s] = model_.equations.entries[entry];
    const Model::Slot& slot = model_.slots[s];
    const double* const partial = &partials_.inside[entry * points + index * p];
    const auto depth = static_cast<std::size_t>(slot.to_highest);
    const std::size_t first_row = row * p;
    const auto add = [&](std::size_t column, double factor, const double* shape) {
      double* __restrict const target = local.column(column) + first_row;
      with_order(p, [&](auto order) {
        for (std::size_t i = 0; i < order; ++i) target[i] += factor * partial[i] * shape[i];
      });
    };
    double power = 1;
    for (std::size_t k = 0; k < depth; ++k, power *= element.width)
      add(size + slot.state + k, power, monomials_[k].data());
    for (std::size_t j = 0; j < p; ++j) {
      if (depth == 0) {
        local.column(slot.unknown * p + j)[first_row + j] += partial[j];
      } else {
        add(slot.unknown * p + j, power, &powers_[depth][j * p]);
      }
    }
  }
  column_scales_.resize(size);
  for (std::size_t u = 0; u < model_.unknowns(); ++u)
    std::fill_n(&column_scales_[u * p], p, scales[model_.highest_slot(u)]);
  if (!local.eliminate(size, column_scales_.data(), size)) return false;
  element.response.resize(size * model_.states());
  for (std::size_t state = 0; state < model_.states(); ++state) {
    for (std::size_t k = 0; k < size; ++k)
      element.response[state * size + k] = -local.solved(local.column(size + state), k);
  }
  return true;
}

void Linearisation::carry(const Element& element, const double* highest, double sign,
                          double* state) const {
  double power = 1;
  for (std::size_t i = model_.states(); i-- > 0;) {
    const Model::Slot& slot = model_.slots[model_.slot_of_state[i]];
    power = (slot.to_highest == 1 ? sign : power) * element.width;
    state[i] += power * dot(to_end_[static_cast<std::size_t>(slot.to_highest)].data(),
                            highest + slot.unknown * order_, order_);
  }
}

double Linearisation::through_highest(std::size_t entry, const double* highest) const {
  const Model::Slot& slot = model_.slots[model_.wall.entries[entry].slot];
  if (slot.to_highest > 0) return 0;
  return partials_.at_wall[entry] *
         dot(rule_of<double>(order_)->at_start.data(), highest + slot.unknown * order_, order_);
}

bool Linearisation::factorise_chain(const std::vector<double>& scales) {
  const std::size_t n = model_.states();
  const std::size_t carried = model_.wall.rows;
  const std::size_t size = model_.unknowns() * order_;
  column_scales_.resize(2 * n);
  for (std::size_t i = 0; i < 2 * n; ++i) column_scales_[i] = scales[model_.slot_of_state[i % n]];
  for (std::size_t e = 0; e <= elements_in_use_; ++e) {
    const bool is_last = e == elements_in_use_;
    Elimination& block = is_last ? last_ : elements_[e].chain;
    block.reset(is_last ? n : carried + n, is_last ? n : 2 * n);
    for (std::size_t entry = 0; e == 0 && entry < model_.wall.entries.size(); ++entry) {
      const auto [row, s] = model_.wall.entries[entry];
      if (model_.slots[s].to_highest > 0)
        block.column(model_.slots[s].state)[row] += partials_.at_wall[entry];
      for (std::size_t j = 0; j < n; ++j)
        block.column(j)[row] += through_highest(entry, &elements_[0].response[j * size]);
    }
    for (std::size_t from = 0, to = 0; e > 0 && to < carried; ++from) {
      const Elimination& before = elements_[e - 1].chain;
      if (!before.is_left_over(from)) continue;
      for (std::size_t j = 0; j < n; ++j) block.column(j)[to] = before.column(n + j)[from];
      ++to;
    }
    for (std::size_t entry = 0; is_last && entry < model_.far.entries.size(); ++entry) {
      const auto [row, s] = model_.far.entries[entry];
      block.column(model_.slots[s].state)[carried + row] += partials_.at_far[entry];
    }
    for (std::size_t j = 0; j < n && !is_last; ++j) {
      double* const column = block.column(j) + carried;
      carry(elements_[e], &elements_[e].response[j * size], 1, column);
      double term = 1;
      for (int k = 0; k <= model_.slots[model_.slot_of_state[j]].level;
           term *= elements_[e].width / ++k)
        column[j - static_cast<std::size_t>(k)] += term;
      block.column(n + j)[carried + j] = -1;
    }
    if (!block.eliminate(n, column_scales_.data(), is_last ? n : 2 * n)) return false;
  }
  return true;
}

bool Linearisation::factorise(const Iterate<double>& x, const std::vector<double>& scales,
                              std::size_t kept) {
  prepare_powers(x.order);
  partials_.run(x);
  elements_in_use_ = x.elements();
  if (elements_.size() < x.elements()) elements_.resize(x.elements());
  for (std::size_t e = kept; e < x.elements(); ++e) {
    elements_[e].width = x.width(e);
    if (!condense(e, x.points(), scales)) return false;
  }
  return factorise_chain(scales);
}

int Linearisation::orientation() const {
  // Each element's own -I, moved past the far conditions, gives the first term.
  std::size_t turns =
      elements_in_use_ * model_.states() * model_.wall.rows + (last_.turns_sign() ? 1 : 0);
  for (std::size_t e = 0; e < elements_in_use_; ++e)
    turns += elements_[e].chain.turns_sign() != elements_[e].local.turns_sign() ? 1 : 0;
  return turns % 2 == 0 ? 1 : -1;
}

void Linearisation::solve(const Residual& residual, Correction& change) {
  const std::size_t p = order_;
  const std::size_t n = model_.states();
  const std::size_t carried = model_.wall.rows;
  const std::size_t size = model_.unknowns() * p;
  const std::size_t count = elements_in_use_;
  const std::size_t stride = Elimination::padded(carried + n);
  change.highest.resize(count * size);
  change.states.resize((count + 1) * n);
  change.lambda = 0;
  work_.assign(Elimination::padded(size), 0);
  rights_.assign((count + 1) * stride, 0);

  for (std::size_t e = 0; e < count; ++e) {
    const Element& element = elements_[e];
    double* const highest = &change.highest[e * size];
    for (std::size_t row = 0; row < model_.unknowns(); ++row)
      std::copy_n(&residual.equations[(row * count + e) * p], p, &work_[row * p]);
    element.local.apply(work_.data());
    for (std::size_t k = 0; k < size; ++k) highest[k] = -element.local.solved(work_.data(), k);

    double* const right = &rights_[e * stride];
    for (std::size_t row = 0; e == 0 && row < carried; ++row) right[row] = -residual.wall[row];
    for (std::size_t entry = 0; e == 0 && entry < model_.wall.entries.size(); ++entry)
      right[model_.wall.entries[entry].row] -= through_highest(entry, highest);
    for (std::size_t i = 0; i < n; ++i) right[carried + i] = -residual.jumps[e * n + i];
    carry(element, highest, -1, right + carried);
    element.chain.apply(right);
    for (std::size_t from = 0, to = 0; to < carried; ++from) {
      if (element.chain.is_left_over(from)) right[stride + to++] = right[from];
    }
  }
  double* const end = &rights_[count * stride];
  for (std::size_t row = 0; row < model_.far.rows; ++row) end[carried + row] = -residual.far[row];
  last_.apply(end);
  for (std::size_t k = 0; k < n; ++k) change.states[count * n + k] = last_.solved(end, k);

  for (std::size_t e = count; e-- > 0;) {
    const Element& element = elements_[e];
    double* __restrict const right = &rights_[e * stride];
    for (std::size_t j = 0; j < n; ++j) {
      const double next = change.states[(e + 1) * n + j];
      for (std::size_t i = 0; i < stride; ++i) right[i] -= element.chain.column(n + j)[i] * next;
    }
    double* __restrict const highest = &change.highest[e * size];
    for (std::size_t j = 0; j < n; ++j) {
      const double own = change.states[e * n + j] = element.chain.solved(right, j);
      for (std::size_t k = 0; k < size; ++k) highest[k] += element.response[j * size + k] * own;
    }
  }
}

}  // namespace blasius::reference::engine
