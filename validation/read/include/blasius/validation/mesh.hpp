#pragma once

// A solver's own output. VTK reads it in a program of its own, blasius-read-vtk, so that nothing
// else loads VTK, and a damaged file cannot crash the caller.

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "blasius/validation/reading.hpp"

namespace blasius::validation {

/// Three coordinates or components, each with a value for every point.
using Vectors = std::array<std::vector<double>, 3>;

struct Mesh {
  struct Array {
    std::string name;
    std::size_t width = 1;
    std::vector<std::vector<double>> components{};  ///< None, if nothing could need it.
  };

  std::string time{};  ///< Of an OpenFOAM case.
  std::size_t cells = 0;
  bool is_single_precision = false;
  /// The axis along which it is flat, or one cell thick. Nothing has a component along that, and
  /// the nodes are those of one side. It is 3 if there is none.
  std::size_t flat = 3;
  Vectors sites{};  ///< Where the values are: the cells' centres, or the points.
  bool is_in_cells = false;
  Vectors nodes{};  ///< The points, if the values are the cells'.
  std::vector<Array> arrays{};
};

/// In large pages where the system has them: faults on small ones cost more than scoring does.
std::vector<double> large_zeros(std::size_t count);

/// Whether it is a folder, a .foam file, or has one of VTK's endings.
bool is_mesh(const std::filesystem::path& path);

/// An OpenFOAM case is read at `time`, by default its latest. Throws InvalidInput with the cause.
Mesh read_mesh(const std::filesystem::path& path, const ReadOptions& options = {},
               std::optional<double> time = {});

/// The arrays of a mesh that a check needs, each empty if there is none.
struct MeshFlow {
  Vectors velocity{};
  std::vector<double> temperature{}, pressure{}, density{};
  std::string pressure_name{};
  std::vector<std::string> used{}, unused{};  ///< Such as "velocity U", and bare names.
};
/// Takes them out of the mesh. Throws InvalidInput if there is no velocity.
MeshFlow take_flow(Mesh& mesh, const ReadOptions& options);

/// A line, or a wall's surface, as the table that it amounts to; nothing for a mesh that spans a
/// plane.
std::optional<std::vector<Samples>> as_table(const Mesh& mesh, const std::string& name,
                                             const ReadOptions& options);

}  // namespace blasius::validation
