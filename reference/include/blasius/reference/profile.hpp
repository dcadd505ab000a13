#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "blasius/flow/flow.hpp"
#include "blasius/flow/solution.hpp"
#include "blasius/reference/constants.hpp"
#include "blasius/reference/options.hpp"

namespace blasius::reference {

struct Temperature {
  double theta = 0;
  double thetap = 0;
};

/// A solved flow in double precision. Immutable, cheap to copy, and safe to share between threads.
/// Evaluation does not allocate. It throws InvalidInput for an eta that is negative, not finite, or
/// beyond the flow's length.
class Profile {
 public:
  /// Of a typed flow, its first unknown and two derivatives.
  State operator()(double eta) const;
  /// All spans have the same size.
  void evaluate(std::span<const double> eta, std::span<double> f, std::span<double> fp,
                std::span<double> fpp) const;
  /// Throws InvalidInput if the flow has no Prandtl number.
  [[nodiscard]] Temperature temperature(double eta) const;

  /// The names of the columns: f, fp, fpp, theta and thetap, or a typed flow's own.
  [[nodiscard]] std::vector<std::string> components() const;
  /// A component, or an abbreviation of a typed flow, as a function of eta. Throws InvalidInput if
  /// there is none of that name.
  [[nodiscard]] std::function<double(double eta)> operator[](std::string_view name) const;

  /// Of any flow, and of the family as members.
  [[nodiscard]] Named<Estimate> named_constants() const;
  [[nodiscard]] Constants constants() const;
  /// Bounds the error of f, f', f'' and theta, relative to the largest size that each has between
  /// the wall and eta + 1, or to 1 if that is larger.
  [[nodiscard]] double error_estimate() const;
  /// Why a typed flow's solution may not be the one that was meant: it is zero, or one of a
  /// continuum.
  [[nodiscard]] std::vector<std::string> remarks() const;
  [[nodiscard]] const Flow& flow() const;
  /// How far out it was solved. Beyond, on the half-line, it follows its asymptote.
  [[nodiscard]] double extent() const;
  /// Series expansions, Odeint right-hand sides or collocation residuals that the final iteration's
  /// precision took.
  [[nodiscard]] std::int64_t evaluations() const;

 private:
  struct Data;
  struct Collocated;
  Profile(std::shared_ptr<const Data> data, std::shared_ptr<const Collocated> collocated)
      : data_(std::move(data)), collocated_(std::move(collocated)) {}
  friend Profile solve(const Flow& flow, const Options& options);

  // One of these is set.
  std::shared_ptr<const Data> data_;
  std::shared_ptr<const Collocated> collocated_;
};

/// Solves a flow with no first guess and no cut-off. Throws InvalidInput for a bad flow, NoSolution
/// if it is past a fold or a blow-off, and NotConverged rather than return a doubtful profile.
Profile solve(const Flow& flow = {}, const Options& options = {});

/// f''(0) alone, which is quicker.
Estimate wall_shear(const Flow& flow = {}, const Options& options = {});

}  // namespace blasius::reference
