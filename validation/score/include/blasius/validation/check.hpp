#pragma once

// Scores results against the reference, and explains a failure.

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "blasius/flow/flow.hpp"
#include "blasius/report/figure.hpp"
#include "blasius/report/table.hpp"
#include "blasius/validation/field.hpp"
#include "blasius/validation/grid_study.hpp"
#include "blasius/validation/reading.hpp"
#include "blasius/validation/truth.hpp"

namespace blasius::validation {

/// The rows to score, by the file's own coordinate.
struct Window {
  double from, to;
};
/// Reads "from:to"; either end may be left out.
Window parse_window(std::string_view text);

struct CheckOptions {
  Flow flow{};
  /// Absolute in similarity variables, relative along the plate; v gets ten times as much.
  double tolerance = 1e-3;
  std::optional<double> velocity{}, viscosity{}, density{};  ///< For results in physical units.
  /// The distance from the leading edge: one for all results, or one for each in turn. On a wedge,
  /// `velocity` is the edge velocity there.
  std::vector<double> x{};
  std::optional<double> wall_temperature{}, edge_temperature{};
  std::optional<Window> window{};
  bool explain = true;    ///< Whether to look for the cause of a failure.
  std::string columns{};  ///< For files; see ReadOptions.
  Progress progress{};
  FieldOptions field{};
  std::filesystem::path
      baseline{};  ///< The JSON of an earlier check. A result that is worse fails.

  [[nodiscard]] ReadOptions reading() const;
  /// Throws InvalidInput for a number that is out of range or lacks its partner.
  void validate() const;
  /// With the x of one result out of `count`.
  [[nodiscard]] CheckOptions for_result(std::size_t index, std::size_t count) const;
};

/// How many tolerances a quantity's error may be.
inline double allowance(Quantity quantity) { return quantity == Quantity::v ? 10 : 1; }

struct Score {
  double max_error = 0;
  double where = 0;  ///< eta, or Re_x along the plate.
  std::string place{};
  double rms_error = 0;
  /// That hold in every row, allowing for print rounding; significant digits along the plate.
  int decimals = 0;
  bool within_print_rounding = false;
};

/// A number derived from the results, beside its true value.
struct Comparison {
  enum class Kind { at_wall, at_far_end, wall_shear, thickness, wall_value };
  Kind kind;
  Quantity quantity;  ///< That it was derived from.
  std::string key;
  std::string label;
  double value, reference;
  double uncertainty = 0;  ///< One standard deviation, from the scatter of the rows.
};

enum class Cause {
  scaling,
  truncation,
  wedge,
  branch,
  flow,
  prandtl,
  parameter,
  origin,
  edge_velocity,
  normalised,
  temperature,
  ambiguous,
  factor,
  trivial,
  outlier,
  noise,
  resolution,
  overshoot,
  boundary,
  rounding,
  transition,
  skin_friction,
  domain,
  solver,
  diverged,
  regression,
  non_finite,
  coverage
};
std::string_view name(Cause cause);

struct Finding {
  Cause kind;
  Message message;
};

/// Results in similarity variables and the reference, at a few hundred rows. Most lie in the layer,
/// and the worst is among them.
struct Trace {
  std::vector<double> at, values, reference;
  double layer_edge = 0;  ///< Infinite along the plate.
};

struct FileResult {
  std::string name;
  bool passed = false;
  std::size_t rows = 0;  ///< In the window, those that are not finite included.
  Account account{};
  Quantity axis = Quantity::eta;  ///< Or re_x.
  std::optional<Quantity> window_coordinate{};
  std::map<Quantity, Origin> origins{};
  std::map<Quantity, Score> scores{};
  std::vector<Comparison> derived{};  ///< Wall shear, thicknesses and boundary values.
  std::vector<Finding> findings{};    ///< Empty if it passed.
  std::vector<Message> notes{};
  std::map<Quantity, Trace> traces{};
  double first = 0, last = 0;  ///< The range of the axis.
  std::optional<FieldResult> field{};

  /// The largest error over its allowance.
  [[nodiscard]] double worst_error() const;
};

struct ConvergenceStep {
  std::string coarse, fine;
  Quantity quantity;
  std::optional<double> order;  ///< Withheld once the error has levelled off.
};

/// Of the three fields with the most cells.
struct GridStudy {
  struct Row {
    double x;
    Quantity quantity;
    std::array<double, 3> values{};
    GridConvergence convergence{};
  };

  /// Each from fine to coarse. Only the ratios of the spacings have a meaning.
  std::array<std::string, 3> files{};
  std::array<double, 3> spacings{};
  std::vector<Row> rows{};
  std::string obstacle{};  ///< Why three fields gave no rows.
};

struct CheckResult {
  CheckOptions options;
  std::vector<FileResult> files{};

  [[nodiscard]] bool passed() const;
  /// Indices into `files`, the most accurate first by the quantities that all of them have.
  [[nodiscard]] std::vector<std::size_t> ranking() const;
  /// Empty unless the files cover one range with ever more rows.
  [[nodiscard]] std::vector<ConvergenceStep> convergence() const;
  [[nodiscard]] GridStudy grid_study() const;
};

/// A file, an OpenFOAM case, or columns.
using Input = std::variant<std::filesystem::path, Samples>;

/// Solves the flow once and checks any number of results against it.
class Checker {
 public:
  explicit Checker(CheckOptions options = {});
  /// Throws InvalidInput for results that cannot be scored, or that would pass with a column whose
  /// meaning is unclear. NaN and infinity fail.
  [[nodiscard]] CheckResult operator()(std::vector<Samples> results) const;
  [[nodiscard]] CheckResult operator()(const std::vector<std::filesystem::path>& paths) const;
  [[nodiscard]] CheckResult of(std::vector<Input> inputs) const;
  [[nodiscard]] const Truth& truth() const { return truth_; }

 private:
  void add(CheckResult& result, std::vector<Samples> results) const;
  /// Returns its table instead, if it is only a line or a wall.
  std::vector<Samples> add_mesh(CheckResult& result, const std::filesystem::path& path) const;

  CheckOptions options_;
  Truth truth_;
};

CheckResult check(Samples samples, const CheckOptions& options = {});

/// Points at which to sample a function so that every part of the flow's layer is scored.
std::vector<double> probe_points(const Truth& truth);

/// The reference's own components at those points.
Samples sample_components(const Truth& truth, const std::vector<double>& eta);

/// What was left out of a result and why, and then its other notes.
std::vector<Message> all_notes(const Account& account, std::optional<Quantity> window_coordinate,
                               const std::vector<Message>& notes);
/// A row for each file and quantity.
report::Table scores_table(const CheckResult& result, Spelling spelling = spell_for_cpp);
std::string render(const CheckResult& result, report::Format format,
                   Spelling spelling = spell_for_cpp);
std::string render_junit(const CheckResult& result, Spelling spelling = spell_for_cpp);
/// One page of HTML that stands alone: the verdict in words, figures and tables. It needs gnuplot.
std::string render_report(const CheckResult& result, Spelling spelling = spell_for_cpp);
/// Each scored quantity over the reference, with its error beside it; or a field's figures.
report::Figure plot(const CheckResult& result);

}  // namespace blasius::validation
