// VTK's data sets as plain arrays.

#include <vtkArrayDispatch.h>
#include <vtkCellData.h>
#include <vtkCompositeDataSet.h>
#include <vtkDataArrayRange.h>
#include <vtkDataSet.h>
#include <vtkGenericCell.h>
#include <vtkIdList.h>
#include <vtkPointData.h>
#include <vtkPointSet.h>
#include <vtkUnsignedCharArray.h>

#include <cmath>
#include <map>

#include "blasius/flow/error.hpp"
#include "mesh_transfer.hpp"
#include "sources.hpp"

namespace blasius::validation::reader {
namespace {

using detail::Use;
using Point = std::array<double, 3>;

std::vector<vtkDataSet*> highest_dimension(const Source& source) {
  std::map<int, std::vector<vtkDataSet*>> by_dimension;
  const vtkNew<vtkGenericCell> cell;
  for (const auto& part : source.parts) {
    for (vtkDataSet* const set : vtkCompositeDataSet::GetDataSets(part)) {
      if (set->GetNumberOfPoints() == 0) continue;
      int dimension = 0;
      // Some files put a boundary's faces before or after the cells.
      for (const vtkIdType end : {vtkIdType{0}, set->GetNumberOfCells() - 1}) {
        if (set->GetNumberOfCells() == 0) break;
        set->GetCell(end, cell);
        dimension = std::max(dimension, cell->GetCellDimension());
      }
      by_dimension[dimension].push_back(set);
    }
  }
  if (by_dimension.empty()) throw InvalidInput("it holds no points: it is empty or truncated");
  return by_dimension.rbegin()->second;
}

void append(vtkDataArray* array, std::span<std::vector<double>> components) {
  const auto copy = [&](auto* typed) {
    const auto tuples = vtk::DataArrayTupleRange(typed);
    for (std::size_t k = 0; k < components.size(); ++k) {
      const std::size_t start = components[k].size();
      components[k].resize(start + static_cast<std::size_t>(tuples.size()));
      double* out = &components[k][start];
      for (const auto tuple : tuples) *out++ = static_cast<double>(tuple[static_cast<int>(k)]);
    }
  };
  if (!vtkArrayDispatch::DispatchByValueType<vtkArrayDispatch::Reals>::Execute(array, copy))
    copy(array);
}

void append_points(vtkDataSet& set, Vectors& points) {
  if (auto* const explicit_set = vtkPointSet::SafeDownCast(&set))
    return append(explicit_set->GetPoints()->GetData(), points);
  for (vtkIdType i = 0; i < set.GetNumberOfPoints(); ++i) {
    for (std::size_t axis = 0; axis < 3; ++axis) points.at(axis).push_back(set.GetPoint(i)[axis]);
  }
}

void drop(std::vector<double>& values, const std::vector<bool>& is_unwanted) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i >= is_unwanted.size() || !is_unwanted[i]) values[kept++] = values[i];
  }
  values.resize(kept);
}

/// A hanging node would draw the mean of a cell's points towards it, so this is the centroid of its
/// outline, seen along the axis in which the mesh is flat.
void centre_on_outline(std::span<const vtkIdType> corners,
                       const std::array<const double*, 3>& nodes, std::size_t flat, Point& centre) {
  const std::size_t a = (flat + 1) % 3, b = (flat + 2) % 3;
  std::vector<std::array<double, 3>> outline;
  outline.reserve(corners.size());
  for (const vtkIdType id : corners) {
    const double along = nodes[a][id] - centre[a], across = nodes[b][id] - centre[b];
    outline.push_back({std::atan2(across, along), along, across});
  }
  std::sort(outline.begin(), outline.end());
  Point sums{};
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const auto& from = outline[i];
    const auto& to = outline[(i + 1) % outline.size()];
    const double area = from[1] * to[2] - to[1] * from[2];
    sums = {sums[0] + 3 * area, sums[1] + area * (from[1] + to[1]),
            sums[2] + area * (from[2] + to[2])};
  }
  if (!(sums[0] > 0)) return;
  centre[a] += sums[1] / sums[0];
  centre[b] += sums[2] / sums[0];
}

/// The set's points are the nodes from `first` on.
void append_centres(vtkDataSet& set, std::size_t first, Mesh& mesh) {
  const auto count = static_cast<std::size_t>(set.GetNumberOfPoints());
  const auto cells = static_cast<std::size_t>(set.GetNumberOfCells());
  std::array<const double*, 3> nodes{};
  std::array<double*, 3> centres{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    nodes[axis] = &mesh.nodes[axis][first];
    mesh.sites[axis].resize(mesh.sites[axis].size() + cells);
    centres[axis] = mesh.sites[axis].data() + (mesh.sites[axis].size() - cells);
  }
  const vtkNew<vtkIdList> ids;
  for (std::size_t cell = 0; cell < cells; ++cell) {
    set.GetCellPoints(static_cast<vtkIdType>(cell), ids);
    const std::span<const vtkIdType> corners(ids->begin(), ids->end());
    Point centre{};
    for (const vtkIdType id : corners) {
      if (static_cast<std::size_t>(id) >= count)
        throw InvalidInput("it is damaged: a cell has a point that does not exist");
      centre = {centre[0] + nodes[0][id], centre[1] + nodes[1][id], centre[2] + nodes[2][id]};
    }
    for (double& coordinate : centre) coordinate /= static_cast<double>(corners.size());
    const int type = set.GetCellType(static_cast<vtkIdType>(cell));
    if (mesh.flat < 3 && (type == VTK_POLYHEDRON || type == VTK_POLYGON))
      centre_on_outline(corners, nodes, mesh.flat, centre);
    for (std::size_t axis = 0; axis < 3; ++axis) centres[axis][cell] = centre[axis];
  }
}

/// Drops all that lies along the flat axis.
void flatten(Mesh& mesh) {
  const double rounding = detail::roundings_of(mesh.nodes).at(mesh.flat);
  const std::vector<double> depth = std::move(mesh.nodes.at(mesh.flat));
  std::vector<bool> is_behind(depth.size());
  for (std::size_t i = 0; i < depth.size(); ++i)
    is_behind[i] = std::abs(depth[i] - depth[0]) > rounding;
  mesh.nodes.at(mesh.flat).clear();
  for (std::vector<double>& coordinate : mesh.nodes) drop(coordinate, is_behind);
  mesh.sites.at(mesh.flat).clear();
  for (Mesh::Array& array : mesh.arrays) {
    if (array.components.size() == 3) array.components[mesh.flat].clear();
  }
}

std::vector<Mesh::Array> arrays_of(vtkDataSetAttributes& data) {
  std::vector<Mesh::Array> arrays;
  for (int i = 0; i < data.GetNumberOfArrays(); ++i) {
    vtkDataArray* const array = data.GetArray(i);
    if (array != nullptr && array->GetName() != nullptr)
      arrays.push_back(
          {array->GetName(), static_cast<std::size_t>(array->GetNumberOfComponents())});
  }
  return arrays;
}

}  // namespace

Mesh to_mesh(const Source& source, const ReadOptions& options) {
  const std::vector<vtkDataSet*> sets = highest_dimension(source);
  const auto has_flow = [&](const std::vector<Mesh::Array>& arrays) {
    return std::any_of(arrays.begin(), arrays.end(), [&](const Mesh::Array& array) {
      const Use use = detail::use_of(array, options);
      return use == Use::wall_shear || (use >= Use::velocity && use <= Use::momentum);
    });
  };
  Mesh mesh{.time = source.time, .arrays = arrays_of(*sets[0]->GetCellData())};
  const std::vector<Mesh::Array> at_points = arrays_of(*sets[0]->GetPointData());
  const bool in_cells = has_flow(mesh.arrays) || (!has_flow(at_points) && !mesh.arrays.empty());
  if (!in_cells) mesh.arrays = at_points;
  for (Mesh::Array& array : mesh.arrays) {
    if (detail::use_of(array, options) != Use::none) array.components.resize(array.width);
  }
  mesh.is_in_cells = in_cells;
  Vectors& points = in_cells ? mesh.nodes : mesh.sites;
  for (vtkDataSet* const set : sets) append_points(*set, points);
  const std::array<bool, 3> is_varying = detail::varying_axes(points);
  for (std::size_t axis = 0; axis < 3; ++axis) mesh.flat = is_varying.at(axis) ? mesh.flat : axis;
  // A parallel solver's copies of its neighbours' values, and blanked ones.
  std::vector<bool> is_ghost;
  std::size_t first_point = 0;
  std::size_t sites = 0;
  for (vtkDataSet* const set : sets) {
    if (vtkUnsignedCharArray* const ghosts =
            in_cells ? set->GetCellGhostArray() : set->GetPointGhostArray()) {
      is_ghost.resize(sites);
      for (const auto mark : vtk::DataArrayValueRange<1>(ghosts)) is_ghost.push_back(mark != 0);
    }
    if (in_cells) append_centres(*set, first_point, mesh);
    mesh.cells += static_cast<std::size_t>(set->GetNumberOfCells());
    first_point += static_cast<std::size_t>(set->GetNumberOfPoints());
    sites = in_cells ? mesh.cells : first_point;
    vtkFieldData& data =
        *set->GetAttributesAsFieldData(in_cells ? vtkDataObject::CELL : vtkDataObject::POINT);
    for (Mesh::Array& array : mesh.arrays) {
      if (array.components.empty()) continue;
      vtkDataArray* const values = data.GetArray(array.name.c_str());
      if (values != nullptr &&
          static_cast<std::size_t>(values->GetNumberOfComponents()) == array.width) {
        append(values, array.components);
        mesh.is_single_precision |= values->GetDataType() == VTK_FLOAT;
      }
      if (array.components[0].size() != sites)
        throw InvalidInput({"it is truncated or damaged: ", excerpt(array.name),
                            " does not cover the whole mesh"});
    }
  }
  if (!is_ghost.empty()) {
    for (std::vector<double>& coordinate : mesh.sites) drop(coordinate, is_ghost);
    for (Mesh::Array& array : mesh.arrays) {
      for (std::vector<double>& component : array.components) drop(component, is_ghost);
    }
  }
  if (mesh.sites[0].empty()) throw InvalidInput("it holds no values");
  if (mesh.flat < 3) flatten(mesh);
  return mesh;
}

}  // namespace blasius::validation::reader
