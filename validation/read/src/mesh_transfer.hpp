#pragma once

// What blasius-read-vtk and the library share: which arrays matter, and a mesh as bytes.

#include <concepts>
#include <cstdint>

#include "blasius/validation/mesh.hpp"

namespace blasius::validation::detail {

/// The two programs are of one build, or this differs.
inline constexpr std::string_view kTransferMark = "blasius-mesh 1\n";

enum class Use { none, velocity, u, v, momentum, temperature, pressure, density, wall_shear };
/// By the user's list of columns if that names the use, and otherwise by the array's name.
Use use_of(const Mesh::Array& array, const ReadOptions& options);

/// For each axis, the difference below which two coordinates are the same.
std::array<double, 3> roundings_of(const Vectors& points);
/// For each axis, whether it has more than the two values of a mesh that is one cell thick.
std::array<bool, 3> varying_axes(const Vectors& points);

/// Calls bytes(pointer, count) on each part in turn, which either writes it or reads it.
template <class Bytes>
class Transfer {
 public:
  explicit Transfer(Bytes bytes) : bytes_(bytes) {}

  void operator()(Mesh& mesh) {
    each(mesh.time, mesh.cells, mesh.is_single_precision, mesh.flat, mesh.is_in_cells, mesh.arrays);
    for (std::size_t axis = 0; axis < 3; ++axis) each(mesh.sites.at(axis), mesh.nodes.at(axis));
  }

 private:
  void each(auto&... parts) { (pass(parts), ...); }
  void pass(std::integral auto& number) { bytes_(&number, sizeof number); }
  void pass(Mesh::Array& array) { each(array.name, array.width, array.components); }
  template <std::ranges::range List>
  void pass(List& list) {
    std::size_t size = list.size();
    pass(size);
    if constexpr (std::same_as<List, std::vector<double>>) {
      if (list.size() != size) list = large_zeros(size);
    }
    list.resize(size);
    if constexpr (std::is_arithmetic_v<typename List::value_type>) {
      if (size > 0) bytes_(list.data(), size * sizeof list[0]);
    } else {
      for (auto& item : list) pass(item);
    }
  }

  Bytes bytes_;
};

}  // namespace blasius::validation::detail
