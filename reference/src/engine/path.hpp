#pragma once

// A branch of solutions, followed as the parameters move along a line.

#include "collocation.hpp"

namespace blasius::reference::engine {

class Path {
 public:
  /// Enough to place a fold to about twice as many digits, and to start Newton's method anywhere.
  static constexpr double kTolerance = 1e-7;

  /// Bounds the error of a fold and of the solution there, over their scales.
  static constexpr double kFoldError = 1e-9;

  struct Station {
    Iterate<double> x;
    Correction tangent;  ///< Of unit size, in the direction of travel.
    Plane plane;         ///< Across the tangent.
    bool is_fold = false;
  };

  enum class End {
    not_yet,
    bound,     ///< Lambda has reached one of its bounds.
    blow_off,  ///< Lambda has reached a limit while the layer moves ever further from the wall.
    gave_up
  };

  /// Sets out from a solution, with lambda rising or, if `sign` is negative, falling.
  Path(Collocation<double>& solver, Iterate<double> start, std::vector<double> direction,
       double sign, double lowest, double highest);

  /// Takes a step, and returns false if the path has ended instead. A step ends at any fold.
  bool advance();

  [[nodiscard]] const Station& here() const { return here_; }
  [[nodiscard]] const Station& before() const { return before_; }
  [[nodiscard]] End end() const { return end_; }
  [[nodiscard]] int folds() const { return folds_; }
  /// The lambda that a blow-off tends to, and a bound on its error.
  [[nodiscard]] double limit() const { return limit_; }
  [[nodiscard]] double doubt() const { return 3 * std::abs(limit_ - here_.x.lambda); }
  /// The limit plus an offset, to the places that hold.
  [[nodiscard]] std::string limit_text(double offset = 0) const;

  /// The solution at a lambda between two neighbouring stations.
  static std::optional<Iterate<double>> between(Collocation<double>& solver, const Station& from,
                                                const Station& to, double lambda);

 private:
  std::optional<Station> station_at(Iterate<double> x, const Plane& plane, double sign);
  std::optional<Station> try_step();
  std::optional<Station> locate_fold(const Station& beyond);
  void watch_for_blow_off();

  Collocation<double>& solver_;
  double lowest_, highest_;
  Station before_, here_;
  std::optional<Station> after_fold_;
  std::vector<double> first_scales_;
  double step_, limit_ = 0;
  int steps_ = 0, folds_ = 0, stalled_steps_ = 0;
  std::pair<double, double> first_stalled_{};  ///< Lambda and its slope.
  End end_ = End::not_yet;
};

}  // namespace blasius::reference::engine
