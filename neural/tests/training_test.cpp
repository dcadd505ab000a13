#include "blasius/neural/training.hpp"

#include <cmath>

#include "blasius/neural/registry.hpp"
#include "support.hpp"

namespace blasius::neural {
namespace {

using testing_support::Refuses;

TEST(Training, EveryOptimiserServesThePapersFormulations) {
  for (const char* solver : {"mutuk", "ahmad-bilal"}) {
    for (const char* optimizer : {"gd", "sqp", "ast-inp", "lm"}) {
      const Training training = train({.solver = solver,
                                       .optimizer = optimizer,
                                       .neurons = 5,
                                       .runs = 3,
                                       .max_iterations = 3000});
      EXPECT_TRUE(training.best().assessment.converged()) << solver << " by " << optimizer;
      EXPECT_GT(training.best().effort.iterations, 0);
    }
  }
}

// The half-line's survey has converged before the optimiser starts, so the optimiser is held to
// what it gains from there, and to converging from the rough guess with no survey.
TEST(Training, EveryOptimiserServesTheHalfLine) {
  for (const char* name : {"gd", "sqp", "ast-inp", "lm"}) {
    const Settings settings = resolve({.optimizer = name, .neurons = 24, .max_iterations = 60'000});
    const Optimizer optimizer = find_optimizer(name);
    const auto idle = [](Formulation&, const Vector& start, const Limits&) {
      return Outcome{start, 1};
    };
    const double gain = train(settings, make_half_line, idle).best().loss.total() /
                        train(settings, make_half_line, optimizer).best().loss.total();
    EXPECT_GT(gain, 10) << name;

    Random random(1);
    const std::unique_ptr<Formulation> rough = make_half_line(settings);
    const Vector start = rough->start(random);
    EXPECT_FALSE(assess({}, rough->network(start)).converged());
    const Assessment reached =
        assess({}, rough->network(optimizer(*rough, start, settings.limits).weights));
    EXPECT_TRUE(reached.converged()) << name << ": " << reached.error_estimate;
  }
}

TEST(Training, ThreadsDoNotChangeANumberButSeedsDo) {
  for (const char* optimizer : {"gd", "sqp", "ast-inp", "lm"}) {
    TrainOptions options{.solver = "ahmad-bilal",
                         .optimizer = optimizer,
                         .runs = 5,
                         .max_iterations = 100,
                         .threads = 1};
    const Training alone = train(options);
    options.threads = 3;
    const Training together = train(options);
    for (std::size_t i = 0; i < alone.runs.size(); ++i)
      EXPECT_EQ(alone.runs[i].weights, together.runs[i].weights) << optimizer;
    options.seed = 2;
    EXPECT_NE(train(options).runs[0].weights, alone.runs[1].weights);
  }
}

TEST(Training, ReportsWhyItStopped) {
  for (const char* optimizer : {"gd", "sqp", "ast-inp", "lm"}) {
    const neural::Run cut =
        train({.solver = "ahmad-bilal", .optimizer = optimizer, .runs = 1, .max_iterations = 6})
            .best();
    EXPECT_EQ(cut.stop, Stop::iteration_limit) << optimizer;
    EXPECT_EQ(cut.effort.iterations, 6);
    const neural::Run done =
        train({.solver = "ahmad-bilal", .optimizer = optimizer, .runs = 1, .loss_target = 1e-4})
            .best();
    EXPECT_EQ(done.stop, Stop::loss_target) << optimizer;
    EXPECT_LE(done.loss.total(), 1e-4);
    EXPECT_GT(std::min({done.loss.equation, done.loss.wall, done.loss.far}), 0);
  }
}

/// The minimum, at (30, 1), lies outside the bounds.
class PullsOutward : public Formulation {
  Vector start(Random&) override { return Vector::Zero(2); }
  void evaluate(const Vector& weights, Vector& residuals, Matrix* jacobian) override {
    residuals = weights - Eigen::Vector2d(30, 1);
    if (jacobian != nullptr) jacobian->setIdentity(2, 2);
  }
  [[nodiscard]] Network network(const Vector&) const override { return {}; }
  [[nodiscard]] double bound() const override { return 20; }
};

TEST(Training, EveryOptimiserKeepsTheBounds) {
  for (const char* optimizer : {"gd", "sqp", "ast-inp", "lm"}) {
    PullsOutward problem;
    const Outcome outcome = find_optimizer(optimizer)(problem, Vector::Zero(2), {});
    EXPECT_LE(outcome.weights[0], 20) << optimizer;
    EXPECT_NEAR(outcome.loss, 100, 1e-4) << optimizer;
  }
}

/// The loss is finite, but its gradient is not.
class BrokenJacobian : public PullsOutward {
  void evaluate(const Vector& weights, Vector& residuals, Matrix* jacobian) override {
    residuals = weights - Eigen::Vector2d(3, 1);
    if (jacobian != nullptr) jacobian->setConstant(2, 2, std::nan(""));
  }
};

TEST(Training, ALibrarysErrorIsNotCalledAStall) {
  for (const char* optimizer : {"sqp", "ast-inp"}) {
    BrokenJacobian problem;
    EXPECT_EQ(name(find_optimizer(optimizer)(problem, Vector::Zero(2), {}).stop), "optimiser error")
        << optimizer;
  }
}

TEST(Training, ProgressCanCancelWithinARun) {
  int calls = 0;
  const auto stop_soon = [&](std::string_view, double) {
    if (++calls == 5) throw std::range_error("stop");
  };
  EXPECT_THROW(train({.solver = "ahmad-bilal", .runs = 1, .progress = stop_soon}),
               std::range_error);
  EXPECT_EQ(calls, 5);
}

TEST(Training, FlowOptionsChangeOnlyWhatTheyName) {
  EXPECT_EQ(resolve({.solver = "ahmad-bilal", .flow = {.suction = 1}}).flow,
            (Flow{.scaling = Scaling::hartree, .suction = 1, .length = 1}));
  EXPECT_EQ(resolve({.solver = "mutuk", .flow = {.beta = 1}}).flow, (Flow{.beta = 1, .length = 9}));
}

TEST(Training, RefusesBadOptionsByName) {
  const auto resolving = [](const TrainOptions& options) {
    return [options] { resolve(options); };
  };
  EXPECT_THAT(resolving({.neurons = 0}), Refuses("--neurons"));
  EXPECT_THAT(resolving({.solver = "pinn"}), Refuses("half-line"));
  EXPECT_THAT(resolving({.optimizer = "adam"}), Refuses("ast-inp"));
  EXPECT_THAT(resolving({.solver = "mutuk", .flow = {.prandtl = 1}, .as_printed = true}),
              Refuses("--prandtl"));
  EXPECT_THAT(resolving({.as_printed = true}), Refuses("--as_printed"));
  EXPECT_THAT(resolving({.solver = "mutuk", .flow = {.beta = -0.1, .branch = Branch::reversed}}),
              Refuses("--branch"));
}

// Each of the next three functions satisfies its equation almost exactly.

TEST(Assessment, SeesTheWrongBranch) {
  const Flow attached{.beta = -0.1};
  const Flow reversed{.beta = -0.1, .branch = Branch::reversed};
  const Network back_flow = train({.flow = reversed}).best().model.network();
  EXPECT_EQ(assess(reversed, back_flow).verdict, Verdict::converged);
  EXPECT_EQ(assess(attached, back_flow).verdict, Verdict::wrong_branch);
  EXPECT_EQ(assess(reversed, train({.flow = attached}).best().model.network()).verdict,
            Verdict::wrong_branch);
}

TEST(Assessment, SeesADomainThatIsTooShort) {
  const neural::Run cut_off = train({.flow = {.length = 5}}).best();
  ASSERT_LT(cut_off.loss.total(), 1e-20);
  EXPECT_EQ(assess({}, cut_off.model.network(), 5, 200).verdict, Verdict::short_domain);
}

TEST(Assessment, SeesASlowlyDecayingTail) {
  // For beta < 0, too little wall shear still reaches f' = 1, but algebraically.
  std::vector<Jet> path{{0, 0, 0.3, 0.1}};
  constexpr double kStep = 1e-4;
  for (int i = 0; i < 120'000; ++i) {
    Jet y = path.back();
    y = {y[0] + kStep * (y[1] + kStep / 2 * y[2]), y[1] + kStep * (y[2] + kStep / 2 * y[3]),
         y[2] + kStep * y[3], 0};
    y[3] = -y[0] * y[2] + 0.1 * (1 - y[1] * y[1]);
    path.push_back(y);
  }
  const auto impostor = [&](double eta) {
    return path[static_cast<std::size_t>(std::lround(eta / kStep))];
  };
  EXPECT_EQ(assess({.beta = -0.1}, impostor, 12, 200).verdict, Verdict::slow_tail);
}

TEST(Assessment, NeverPassesNaN) {
  EXPECT_EQ(assess(
                {}, [](double) { return Jet{std::nan("")}; }, 10, 50)
                .verdict,
            Verdict::non_finite);
}

}  // namespace
}  // namespace blasius::neural
