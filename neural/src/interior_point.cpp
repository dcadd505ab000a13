#include <pthread.h>

#include <IpIpoptApplication.hpp>
#include <IpTNLP.hpp>
#include <algorithm>
#include <chrono>
#include <mutex>

#include "blasius/flow/error.hpp"
#include "nlopt_driver.hpp"

// Present only where Ipopt's linear solver was built with OpenMP.
extern "C" [[gnu::weak]] int omp_get_max_threads();
extern "C" [[gnu::weak]] void omp_set_num_threads(int);

namespace blasius::neural {
namespace {

using Ipopt::Index;
using Ipopt::Number;

/// The loss with bounds on the weights and no other constraint.
class BoundedProblem : public Ipopt::TNLP {
 public:
  explicit BoundedProblem(detail::Objective& objective)
      : objective_(objective), weights_(objective.best().weights) {}

  bool get_nlp_info(Index& n, Index& m, Index& jacobian_entries, Index& hessian_entries,
                    IndexStyleEnum& style) override {
    n = static_cast<Index>(weights_.size());
    m = jacobian_entries = 0;
    hessian_entries = n * (n + 1) / 2;
    style = C_STYLE;
    return true;
  }

  bool get_bounds_info(Index n, Number* lower, Number* upper, Index, Number*, Number*) override {
    const double bound = std::min(objective_.formulation().bound(), 1e20);  // Ipopt's infinity.
    std::fill_n(lower, n, -bound);
    std::fill_n(upper, n, bound);
    return true;
  }

  bool get_starting_point(Index n, bool, Number* x, bool, Number*, Number*, Index, bool,
                          Number*) override {
    Vector::Map(x, n) = objective_.best().weights;
    return true;
  }

  bool eval_f(Index, const Number* x, bool, Number& loss) override {
    loss = evaluate(x, false);
    return std::isfinite(loss);
  }

  bool eval_grad_f(Index, const Number* x, bool, Number* gradient) override {
    const double loss = evaluate(x, true);
    objective_.gradient(gradient);
    return std::isfinite(loss);
  }

  bool eval_g(Index, const Number*, bool, Index, Number*) override { return true; }
  bool eval_jac_g(Index, const Number*, bool, Index, Index, Index*, Index*, Number*) override {
    return true;
  }

  bool eval_h(Index n, const Number* x, bool, Number factor, Index, const Number*, bool, Index,
              Index* rows, Index* columns, Number* values) override {
    if (values != nullptr) {
      evaluate(x, true);
      hessian_.noalias() = objective_.jacobian().transpose() * objective_.jacobian();
      objective_.formulation().add_curvature(weights_, hessian_);
    }
    for (Index row = 0, entry = 0; row < n; ++row) {
      for (Index column = 0; column <= row; ++column, ++entry) {
        if (values != nullptr) {
          values[entry] = 2 * factor * hessian_(row, column);
        } else {
          rows[entry] = row;
          columns[entry] = column;
        }
      }
    }
    return true;
  }

  bool intermediate_callback(Ipopt::AlgorithmMode, Index iteration, Number, Number, Number, Number,
                             Number, Number, Number, Number, Index, const Ipopt::IpoptData*,
                             Ipopt::IpoptCalculatedQuantities*) override {
    if (iteration > 0) objective_.count_iteration();
    return !objective_.limit_reached();
  }

  void finalize_solution(Ipopt::SolverReturn, Index, const Number*, const Number*, const Number*,
                         Index, const Number*, const Number*, Number, const Ipopt::IpoptData*,
                         Ipopt::IpoptCalculatedQuantities*) override {}

 private:
  double evaluate(const Number* x, bool with_jacobian) {
    weights_ = Vector::Map(x, weights_.size());
    return objective_.evaluate(weights_, with_jacobian);
  }

  detail::Objective& objective_;
  Vector weights_;
  Matrix hessian_;
};

/// Ipopt's linear solver keeps global state, so one run has it at a time. It gets one thread: a
/// team would change the rounding, and libgomp hangs in a forked child of a process that had one.
class IpoptTurn {
 public:
  IpoptTurn() : lock_(mutex()) {
    if (omp_get_max_threads == nullptr) return;
    threads_ = omp_get_max_threads();
    omp_set_num_threads(1);
  }
  ~IpoptTurn() {
    if (threads_ > 0) omp_set_num_threads(threads_);
  }
  IpoptTurn(const IpoptTurn&) = delete;
  IpoptTurn& operator=(const IpoptTurn&) = delete;

 private:
  static std::mutex& mutex() {
    static std::mutex turn;
    // A child of fork has none of the other threads, so one of them may not keep the turn there.
    [[maybe_unused]] static const int registered =
        pthread_atfork(nullptr, nullptr, [] { std::construct_at(&turn); });
    return turn;
  }

  std::scoped_lock<std::mutex> lock_;
  int threads_ = 0;
};

Stop run_ipopt(detail::Objective& objective) {
  const Ipopt::SmartPtr<Ipopt::IpoptApplication> solver = IpoptApplicationFactory();
  const auto options = solver->Options();
  options->SetIntegerValue("print_level", 0);
  options->SetStringValue("sb", "yes");  // No banner.
  options->SetIntegerValue("max_iter", objective.limits().iterations);
  options->SetNumericValue("tol", 1e-9);
  options->SetIntegerValue("acceptable_iter", 0);
  options->SetNumericValue("mu_init", 1e-12);  // The start is warm.
  // The empty name stops Ipopt reading ipopt.opt from the working folder.
  if (solver->Initialize(std::string()) != Ipopt::Solve_Succeeded) {
    throw Error("Ipopt could not be initialised");
  }
  const Ipopt::SmartPtr<Ipopt::TNLP> problem = new BoundedProblem(objective);
  switch (solver->OptimizeTNLP(problem)) {
    case Ipopt::Search_Direction_Becomes_Too_Small:
      return Stop::small_step;
    case Ipopt::Maximum_Iterations_Exceeded:
      return Stop::iteration_limit;
    case Ipopt::Solve_Succeeded:
    case Ipopt::Solved_To_Acceptable_Level:
    case Ipopt::User_Requested_Stop:
      return Stop::stalled;
    default:
      return Stop::optimizer_error;
  }
}

}  // namespace

Outcome active_set_interior_point(Formulation& formulation, const Vector& start,
                                  const Limits& limits) {
  detail::Objective objective(formulation, start, limits);
  detail::run_nlopt(NLOPT_LD_LBFGS, objective, (limits.iterations + 1) / 2);
  if (objective.limit_reached()) return objective.finish(Stop::stalled);

  const auto queued = std::chrono::steady_clock::now();
  const IpoptTurn turn;
  const std::chrono::duration<double> waited = std::chrono::steady_clock::now() - queued;
  Outcome outcome = objective.finish(run_ipopt(objective));
  outcome.waited_seconds = waited.count();
  return outcome;
}

}  // namespace blasius::neural
