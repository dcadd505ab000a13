#pragma once

// A field in the frame of its wall: x along the stream, and y from the wall.

#include "blasius/validation/check.hpp"
#include "blasius/validation/mesh.hpp"

namespace blasius::validation::detail {

struct Run {
  Samples samples;
  bool is_mesh = false;
  std::vector<double> wall_nodes{};     ///< Their x in order, if the values are the cells'.
  std::optional<Finding> divergence{};  ///< If so, nothing else was sought.
  std::optional<double>
      slips_from{};     ///< Where the wall stops sticking, if that was not taken for its end.
  FieldResult field{};  ///< With what was read, the wall and the edge.
};

/// Whether a table spans a plane, with nothing in it but what a field has.
bool is_field(const Samples& samples, const CheckOptions& options, const Truth& truth);

/// These throw InvalidInput if there is no plane, no velocity or no wall.
Run run_of(Samples table, const CheckOptions& options, const Truth& truth);
Run run_of(Mesh mesh, const std::string& name, const CheckOptions& options, const Truth& truth);

/// Sets where the wall begins and ends, and the edge. Returns false if no stretch of y = 0 holds
/// the fluid back.
bool find_plate(Run& run, const FieldOptions& options, bool is_wall_at_rest);

/// Nine tenths of the values are no larger.
double typical_size(const std::vector<double>& values);

FileResult judge_field(Run run, const CheckOptions& options, const Truth& truth);

}  // namespace blasius::validation::detail
