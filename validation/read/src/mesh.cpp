// Runs blasius-read-vtk, and takes the mesh from its output.

#include <dlfcn.h>
#include <sys/mman.h>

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
/// As in large_zeros(), for all that VTK allocates.
constexpr const char* kLargePages = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1";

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

std::vector<double> large_zeros(std::size_t count) {
  constexpr std::uintptr_t kPage = 4096;
  std::vector<double> values;
  values.reserve(count);
  const std::size_t skipped = kPage - reinterpret_cast<std::uintptr_t>(values.data()) % kPage;
  if (count * sizeof(double) > 2 * kPage)
    madvise(reinterpret_cast<char*>(values.data()) + skipped,
            (count * sizeof(double) - skipped) / kPage * kPage, MADV_HUGEPAGE);
  values.resize(count);
  return values;
}

bool is_mesh(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored) ||
         detail::is_listed(
             " .vtu .vtp .vts .vtr .vti .vtm .vtk .pvtu .pvts .pvtp .pvtr .pvti .foam .openfoam ",
             detail::lower_case(path.extension().string()));
}

Mesh read_mesh(const fs::path& path, const ReadOptions& options, std::optional<double> time) {
  if (!fs::exists(path)) throw InvalidInput("there is no such file");
  report::Process reader(
      {reader_program(), path.string(), options.columns, time ? shortest_text(*time) : ""}, "",
      kLongestRead, {kLargePages});
  std::string mark(detail::kTransferMark.size(), ' ');
  mark.resize(reader.read(mark));
  Mesh mesh;
  if (mark == detail::kTransferMark) {
    detail::Transfer([&](void* target, std::size_t count) {
      if (reader.read({static_cast<char*>(target), count}) < count)
        throw InvalidInput("VTK's reader " + reader.finish().failure);
    })(mesh);
    return mesh;
  }
  const report::ProcessResult result = reader.finish();
  constexpr int kRefused = 2, kLibraryMissing = 127;
  if (!result.has_started || result.status == kLibraryMissing) {
    throw InvalidInput(
        "VTK files and OpenFOAM cases need VTK 9, and a blasius that was built where VTK was "
        "present. On "
        "Debian, install libvtk9.1 to run it, or libvtk9-dev to build it");
  }
  if (result.status == kRefused)
    throw InvalidInput(report::printable(excerpt(mark + result.output, 500)));
  if (!result.failure.empty())
    throw InvalidInput("it is truncated or damaged: VTK's reader " + result.failure);
  throw InvalidInput({kReader, " is from another release of blasius"});
}

}  // namespace blasius::validation
