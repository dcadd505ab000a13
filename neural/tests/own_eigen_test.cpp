#include <gtest/gtest.h>

#include <Eigen/Cholesky>

#include "blasius/neural/registry.hpp"

namespace blasius::neural {
namespace {

static_assert(EIGEN_MAX_ALIGN_BYTES == EIGEN_IDEAL_MAX_ALIGN_BYTES,
              "the library leaves Eigen's settings alone");

TEST(OwnEigen, SharesMatricesWithTheLibrary) {
  const auto damped_newton = [](Formulation& formulation, Vector weights, const Limits&) {
    Vector residuals;
    Matrix jacobian;
    for (int i = 0; i < 5; ++i) {
      formulation.evaluate(weights, residuals, &jacobian);
      Eigen::MatrixXd gram = jacobian.transpose() * jacobian;
      gram.diagonal().array() += 1e-10;
      weights -= Eigen::LLT<Eigen::MatrixXd>(gram).solve(jacobian.transpose() * residuals);
    }
    return Outcome{weights, residuals.squaredNorm()};
  };
  EXPECT_LT(train(resolve({.neurons = 24}), make_half_line, damped_newton)
                .best()
                .assessment.error_estimate,
            1e-5);
  EXPECT_LT(train().best().assessment.error_estimate, 1e-12);
}

}  // namespace
}  // namespace blasius::neural
