#include <unsupported/Eigen/NonLinearOptimization>

#include "blasius/neural/registry.hpp"
#include "damped_solver.hpp"
#include "support.hpp"

namespace blasius::neural {
namespace {

/// Every formulation, on a flow in which every term of the equation counts.
template <class Property>
void for_each_formulation(Property property) {
  const Flow general{.beta = 0.4, .wall_velocity = 0.2, .suction = 0.3, .length = 2};
  const std::vector<TrainOptions> all{
      {.solver = "mutuk", .flow = general},
      {.solver = "mutuk", .flow = {.length = 1.5}, .as_printed = true},
      {.solver = "ahmad-bilal", .flow = general},
      {.solver = "ahmad-bilal", .as_printed = true},
      {.flow = general},
      {.flow = {.beta = 0.4, .suction = 0.3}}};
  for (const TrainOptions& options : all) {
    SCOPED_TRACE(options.solver);
    const auto formulation = find_formulation(options.solver)(resolve(options));
    Random random(7);
    property(*formulation, formulation->start(random));
  }
}

template <class Function>
Matrix central_differences(Function function, const Vector& at) {
  constexpr double kStep = 1e-5;
  Matrix result(function(at).size(), at.size());
  for (Eigen::Index j = 0; j < at.size(); ++j) {
    const Vector step = kStep * Vector::Unit(at.size(), j);
    result.col(j) = (function(at + step) - function(at - step)) / (2 * kStep);
  }
  return result;
}

TEST(Derivatives, InEtaMatchDifferences) {
  for_each_formulation([](Formulation& formulation, const Vector& weights) {
    const Network network = formulation.network(weights);
    for (const double eta : {0.0, 0.3, 0.9}) {
      for (std::size_t k = 0; k < 3; ++k) {
        const double expected = (network(eta + 1e-5)[k] - network(eta - 1e-5)[k]) / 2e-5;
        EXPECT_NEAR(network(eta)[k + 1], expected, 1e-6 * (1 + std::abs(expected)));
      }
    }
  });
}

TEST(Derivatives, OfSystemsMatchDifferences) {
  const Flow flow{.flow =
                      "f'''' + f f''' - exp(g) f' = eta; (g g')' + f'' = 0; f(0) = 0.2; f'(0) = "
                      "f''(0)/3; g(0) = 2;"
                      "f'(inf) = 1; f''(inf) = 0; g(inf) = 1",
                  .length = 2};
  for (const char* solver : {"mutuk", "ahmad-bilal", "half-line"}) {
    SCOPED_TRACE(solver);
    const auto formulation = find_formulation(solver)(resolve({.solver = solver, .flow = flow}));
    Random random(7);
    Vector weights = formulation->start(random);
    for (double& weight : weights) weight += uniform(random, -0.1, 0.1);
    Vector residuals;
    Matrix jacobian;
    const Matrix expected = central_differences(
        [&](const Vector& at) -> Vector {
          formulation->evaluate(at, residuals, nullptr);
          return residuals;
        },
        weights);
    formulation->evaluate(weights, residuals, &jacobian);
    EXPECT_LT((jacobian - expected).norm(), 1e-7 * jacobian.norm());
    if (solver == std::string("mutuk")) {
      EXPECT_LT(residuals.tail(6).norm(), 1e-13);
    }

    const Network network = formulation->network(weights);
    const auto jet_at = [&](const Vector& eta) {
      Vector jet(8);
      network.derivatives(eta[0], {jet.data(), 8});
      return jet;
    };
    const Vector eta = Vector::Constant(1, 0.6);
    EXPECT_NEAR(jet_at(eta)[3], network(0.6)[3], 1e-10);
    EXPECT_LT((jet_at(eta).tail(7) - central_differences(jet_at, eta).topRows(7)).norm(),
              1e-6 * jet_at(eta).norm());
  }
}

TEST(Derivatives, JacobiansAndHessiansMatchDifferences) {
  for_each_formulation([](Formulation& formulation, const Vector& weights) {
    Vector residuals;
    Matrix jacobian;
    const auto residuals_at = [&](const Vector& at) -> Vector {
      formulation.evaluate(at, residuals, &jacobian);
      return residuals;
    };
    const auto half_gradient = [&](const Vector& at) -> Vector {
      residuals_at(at);
      return jacobian.transpose() * residuals;
    };
    const Matrix expected_jacobian = central_differences(residuals_at, weights);
    const Matrix expected_hessian = central_differences(half_gradient, weights);
    residuals_at(weights);
    EXPECT_LT((jacobian - expected_jacobian).norm(), 1e-7 * jacobian.norm());
    const Matrix expected_curvature = expected_hessian - jacobian.transpose() * jacobian;
    Matrix curvature = Matrix::Zero(weights.size(), weights.size());
    formulation.add_curvature(weights, curvature);
    EXPECT_LT((curvature - expected_curvature).norm(), 1e-3 * curvature.norm());
    EXPECT_LT((curvature - expected_curvature).norm(), 1e-7 * expected_hessian.norm());
  });
}

TEST(Mutuk, HoldsItsConditionsWhateverTheWeights) {
  const auto formulation =
      make_mutuk(resolve({.solver = "mutuk", .flow = {.wall_velocity = 0.3, .suction = -0.2}}));
  Random random(3);
  for (int i = 0; i < 20; ++i) {
    const Network network = formulation->network(
        formulation->start(random) * uniform(random, 0.5, 2) + Vector::Ones(16));
    EXPECT_NEAR(network(0)[0], -0.2, 1e-15);
    EXPECT_NEAR(network(0)[1], 0.3, 1e-15);
    EXPECT_NEAR(network(9)[1], 1, 1e-13);
  }
}

TEST(DampedSolver, SolvesTallAndWideProblemsByEitherFactorisation) {
  Random random(5);
  const auto draw = [&] { return uniform(random, -1, 1); };
  for (const Eigen::Index rows : {4, 12}) {
    const Matrix j = Matrix::NullaryExpr(rows, 7, draw);
    const Vector right = Vector::NullaryExpr(rows, draw);
    for (const double damping : {0.5, 1e-20}) {
      detail::DampedSolver solver;
      solver.set_matrix(j);
      solver.factorise(damping);
      Vector x;
      solver.solve(right, x);
      EXPECT_LT((j.transpose() * (j * x - right) + damping * x).norm(), 1e-13);
      EXPECT_LT(x.norm(), 10);
    }
  }
}

/// A formulation in the shape that Eigen's MINPACK port wants.
struct MinpackProblem {
  Formulation& formulation;
  int rows;

  [[nodiscard]] int values() const { return rows; }
  int operator()(const Eigen::VectorXd& weights, Eigen::VectorXd& out) const {
    Vector residuals;
    formulation.evaluate(weights, residuals, nullptr);
    out = residuals;
    return 0;
  }
  int df(const Eigen::VectorXd& weights, Eigen::MatrixXd& out) const {
    Vector residuals;
    Matrix jacobian;
    formulation.evaluate(weights, residuals, &jacobian);
    out = jacobian;
    return 0;
  }
};

TEST(LevenbergMarquardt, FindsTheSameMinimumAsMinpack) {
  const auto formulation =
      make_mutuk(resolve({.solver = "mutuk", .flow = {.length = 5}, .neurons = 1, .points = 30}));
  Eigen::VectorXd weights(4);
  weights << -5, 3, -1, 0;
  const Outcome ours = find_optimizer("lm")(*formulation, weights, {});
  weights = 1.01 * ours.weights;  // There are several minima.
  MinpackProblem problem{*formulation, 30};
  Eigen::LevenbergMarquardt<MinpackProblem> minpack(problem);
  minpack.parameters.maxfev = 10'000;
  minpack.minimize(weights);
  EXPECT_NEAR(ours.loss / minpack.fvec.squaredNorm(), 1, 1e-5);
}

}  // namespace
}  // namespace blasius::neural
