#include "system_residuals.hpp"

namespace blasius::neural::detail {

using Eigen::Index;

Problem::Problem(const Flow& flow)
    : system(flow.system()),
      length(flow.length ? std::optional(flow.length->value()) : std::nullopt),
      leading(system.unknowns()) {
  for (const Decimal& value : flow.parameters(*system.system)) parameters.push_back(value.value());
  parameters.resize(parameters.size() + system.wall.rows);
  for (std::size_t u = 0; u < system.unknowns(); ++u)
    degrees.push_back(system.held_far[u] < system.system->unknowns[u].order ? system.held_far[u]
                                                                            : 1);
  const auto at_zero = [&](const calculus::Listing& listing) {
    static constexpr double kZero = 0;
    std::vector<double> results(listing.roots.size());
    calculus::Program<> program(listing, system.graph, 1);
    program.fix(parameters);
    program.run(
        1, [](const Expressions::Node&) { return &kZero; }, results.data());
    return results;
  };
  const auto& [rows, values, partials, entries] = system.far;
  const std::vector<double> misses = at_zero(values);
  const std::vector<double> slopes = at_zero(partials);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const std::size_t row = entries[i].row;
    const auto& slot = system.slots[entries[i].slot];
    const bool is_alone = std::count_if(entries.begin(), entries.end(),
                                        [&](const auto& one) { return one.row == row; }) == 1;
    if (is_alone && slot.level == degrees[slot.unknown] &&
        partials.steps[partials.roots[i]].node.dependence == 0 && slopes[i] != 0)
      leading[slot.unknown] = -misses[row] / slopes[i] / std::tgamma(slot.level + 1) + 0.0;
  }
}

SystemResiduals::SystemResiduals(const Problem& problem, Eigen::ArrayXd points)
    : eta(std::move(points)), system_(problem.system) {
  Index row = 0;
  for (const auto& [block, first, count] : {std::tuple(&system_.equations, Index{0}, eta.size()),
                                            {&system_.wall, 0, 1},
                                            {&system_.far, eta.size() - 1, 1}}) {
    Rows& rows = rows_.emplace_back(Rows{*block,
                                         row,
                                         first,
                                         count,
                                         {block->values, system_.graph},
                                         {block->partials, system_.graph}});
    rows.values.fix(problem.parameters);
    rows.partials.fix(problem.parameters);
    row += static_cast<Index>(block->rows) * count;
  }
  weights.setOnes(row);
}

Matrix SystemResiduals::run(Rows& rows, bool partials, const Matrix& slots) const {
  Matrix results(rows.points,
                 std::ssize((partials ? rows.block.partials : rows.block.values).roots));
  const auto leaf_at = [&](const Expressions::Node& leaf) {
    return rows.first_point + (leaf.op == Op::eta
                                   ? eta.data()
                                   : slots.col(static_cast<Index>(system_.slot_of(leaf))).data());
  };
  (partials ? rows.partials : rows.values)
      .run(static_cast<std::size_t>(rows.points), leaf_at, results.data());
  return results;
}

void SystemResiduals::evaluate(const Matrix& slots, Vector& residuals) {
  residuals.resize(weights.size());
  for (Rows& rows : rows_) {
    const Matrix values = run(rows, false, slots);
    residuals.segment(rows.first_row, values.size()) = values.reshaped();
  }
  residuals.array() *= weights.array();
}

}  // namespace blasius::neural::detail
