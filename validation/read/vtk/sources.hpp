#pragma once

#include <vtkDataObject.h>
#include <vtkSmartPointer.h>

#include "blasius/validation/mesh.hpp"

namespace blasius::validation::reader {

/// The parts of one result, as VTK has them.
struct Source {
  std::vector<vtkSmartPointer<vtkDataObject>> parts;
  std::string time{};
};

/// These throw InvalidInput at the first error that VTK reports.
Source open_file(const std::filesystem::path& path);
Source open_case(const std::filesystem::path& folder, std::optional<double> time);

/// The parts of the highest dimension, joined. Their cells' values are preferred to their points'.
Mesh to_mesh(const Source& source, const ReadOptions& options);

}  // namespace blasius::validation::reader
