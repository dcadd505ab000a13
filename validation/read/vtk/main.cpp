// blasius-read-vtk PATH COLUMNS TIME writes a mesh for the library to take. With exit status 2 it
// writes why it cannot.

#include <cstdio>

#include "blasius/flow/decimal.hpp"
#include "blasius/flow/error.hpp"
#include "fields.hpp"
#include "mesh_transfer.hpp"
#include "sources.hpp"

namespace {

using namespace blasius::validation;

reader::Source open(const std::filesystem::path& path, std::string_view time) {
  const bool is_marker =
      detail::lower_case(path.extension().string()).ends_with("foam") && !is_directory(path);
  if (!is_marker && !is_directory(path)) return reader::open_file(path);
  return reader::open_case(
      is_marker ? absolute(path).parent_path() : path,
      time.empty() ? std::nullopt : std::optional(blasius::Decimal(time).value()));
}

/// Freeing a large mesh would only keep the caller waiting.
[[noreturn]] void finish(int status) { std::_Exit(std::fflush(stdout) == 0 ? status : 1); }

}  // namespace

int main(int argc, char** argv) {
  const auto write = [](const void* bytes, std::size_t count) {
    std::fwrite(bytes, 1, count, stdout);
  };
  try {
    if (argc != 4) throw blasius::InvalidInput("blasius check runs this program itself.\n");
    const reader::Source source = open(argv[1], argv[3]);
    Mesh mesh = reader::to_mesh(source, {.columns = argv[2]});
    write(detail::kTransferMark.data(), detail::kTransferMark.size());
    (detail::Transfer(write))(mesh);
    finish(0);
  } catch (const std::exception& error) {
    std::fputs(error.what(), stdout);
    finish(2);
  }
}
