// Runs blasius-read-vtk, and takes the mesh from its output.

#include <dlfcn.h>

#include <cstring>

#include "blasius/flow/decimal.hpp"
#include "blasius/flow/error.hpp"
#include "blasius/report/escape.hpp"
#include "blasius/report/process.hpp"
#include "fields.hpp"
#include "mesh_transfer.hpp"

namespace blasius::validation {
namespace {

namespace fs = std::filesystem;

constexpr const char* kReader = "blasius-read-vtk";
constexpr double kLongestRead = 1800;
constexpr std::size_t kLargestMesh = std::size_t{8} << 30U;

/// Beside the Python module or the program that holds this code, or else on the PATH.
std::string reader_program() {
  Dl_info place{};
  dladdr(kReader, &place);
  std::error_code ignored;
  for (const fs::path holder :
       {place.dli_fname != nullptr ? place.dli_fname : "", "/proc/self/exe"}) {
    const fs::path beside = fs::canonical(holder, ignored).replace_filename(kReader);
    if (holder.is_absolute() && fs::exists(beside, ignored)) return beside;
  }
  return kReader;
}

}  // namespace

bool is_mesh(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored) ||
         detail::is_listed(
             " .vtu .vtp .vts .vtr .vti .vtm .vtk .pvtu .pvts .pvtp .pvtr .pvti .foam .openfoam ",
             detail::lower_case(path.extension().string()));
}

Mesh read_mesh(const fs::path& path, const ReadOptions& options, std::optional<double> time) {
  if (!fs::exists(path)) throw InvalidInput("there is no such file");
  const report::ProcessResult result = report::run_process(
      {reader_program(), path.string(), options.columns, time ? shortest_text(*time) : ""}, "",
      kLongestRead, kLargestMesh);
  constexpr int kRefused = 2, kLibraryMissing = 127;
  if (!result.has_started || result.status == kLibraryMissing) {
    throw InvalidInput(
        "VTK files and OpenFOAM cases need VTK 9, and a blasius that was built where VTK was "
        "present. On "
        "Debian, install libvtk9.1 to run it, or libvtk9-dev to build it");
  }
  std::string_view rest = result.output;
  if (result.status == kRefused) throw InvalidInput(report::printable(excerpt(rest, 500)));
  if (!result.failure.empty())
    throw InvalidInput("it is truncated or damaged: VTK's reader " + result.failure);
  if (!rest.starts_with(detail::kTransferMark))
    throw InvalidInput({kReader, " is from another release of blasius"});
  rest.remove_prefix(detail::kTransferMark.size());
  Mesh mesh;
  detail::Transfer([&](void* target, std::size_t count) {
    invariant(count <= rest.size(), "the reader sends a whole mesh");
    std::memcpy(target, rest.data(), count);
    rest.remove_prefix(count);
  })(mesh);
  return mesh;
}

}  // namespace blasius::validation
