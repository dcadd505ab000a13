#pragma once

// What a check of a whole field adds to that of a profile. Every x is the file's own.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "blasius/validation/quantity.hpp"

namespace blasius::validation {

/// What a verdict is against: the flow asked for, or the layer under the run's own edge velocity.
enum class Against { flow, own_edge };
std::string_view name(Against against);
Against parse_against(std::string_view text);

/// Each is found if it is not given.
struct FieldOptions {
  std::optional<double> edge{};  ///< The x of the leading edge.
  std::optional<double> end{};   ///< And of the trailing edge, if a wake follows.
  std::optional<double> wall{};  ///< The y of the wall.
  std::vector<double> stations{};
  std::string plane{};           ///< Of a three-dimensional field, such as "z=0.5".
  std::optional<double> time{};  ///< Of an OpenFOAM case.
  Against against = Against::flow;
};

using ByQuantity = std::map<Quantity, double>;

/// The layer at one x. Its `values` are in the scaled forms of the nominal flow: C_f sqrt(Re_x),
/// the thicknesses under the local edge velocity, H, and the heat flux.
struct FieldStation {
  /// The boundary-layer equations' solution under the run's own edge velocity.
  struct OwnEdge {
    double edge_velocity = 0;
    ByQuantity values{};
    ByQuantity max_error{};  ///< Of the run against it.
    double error_estimate = 0;
  };

  double x = 0;
  std::optional<double> edge_velocity{};  ///< From u outside the layer, in the file's units.
  std::size_t points_in_layer = 0;
  ByQuantity values{};  ///< Without those that the points do not give.
  ByQuantity max_error{};
  std::optional<OwnEdge> own_edge{};
};

/// The two parts of a field's error, each as the largest over its allowance.
struct Blame {
  double domain = 0;  ///< The layer under the run's edge velocity, against the flow asked for.
  double solver = 0;  ///< The run, against that layer.
};

struct FieldResult {
  std::string source{};  ///< What was read.
  std::string wall{};    ///< Where it is, such as "y = 0".
  std::size_t cells = 0;
  std::size_t columns = 0;  ///< Over the plate; 0 if the points lie in none.
  double height = 0;        ///< Of the highest point over the plate.
  double edge = 0;
  double begin = 0, end = 0;              ///< Of the wall in the file.
  double scored_from = 0, scored_to = 0;  ///< Every point between them is scored.
  std::vector<FieldStation> stations{};
  ByQuantity reference{};  ///< The flow's own `values`.
  std::optional<Blame> blame{};
  std::optional<double> separation{};  ///< Of the marched layer.

  // For figures. A height is y sqrt(Re_x) / x.
  struct Spot {
    double x, height, value;
  };
  std::vector<FieldStation> along{};          ///< At a few hundred places.
  std::vector<std::vector<Spot>> profiles{};  ///< u/U near each station.
  std::vector<Spot> reference_profile{};
  std::vector<Spot> error_map{};  ///< The worst error of u/U in each cell of a coarse grid.
};

/// The name of a station's value in JSON, such as "cf_sqrt_re".
std::string_view station_key(Quantity quantity);

}  // namespace blasius::validation
