#include "blasius/flow/files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <boost/crc.hpp>
#include <cerrno>
#include <fstream>

#include "blasius/flow/error.hpp"
#include "blasius/flow/interrupts.hpp"

namespace blasius {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const char* action, const fs::path& path, int code) {
  throw InvalidInput(
      {"cannot ", action, " ", path.string(), ": ", std::generic_category().message(code)});
}

void write_in_place(const fs::path& path, const fs::path& shown, std::ios::openmode mode,
                    const std::function<void(std::ostream&)>& write) {
  std::ofstream out(path, std::ios::binary | mode);
  if (out) write(out);
  out.close();
  if (!out) fail("write", shown, errno);
}

fs::path temporary_beside(const fs::path& path) {
  static std::atomic<unsigned> count = 0;
  return path.parent_path() /
         (".blasius-" + std::to_string(getpid()) + "-" + std::to_string(count++) + ".tmp");
}

/// A device, a pipe or an open descriptor is written to, never replaced.
bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored) || path.string().starts_with("/dev/std") ||
         path.string().starts_with("/dev/fd/");
}

/// The file that a path stands for, whether or not it exists, so that a link keeps pointing at it.
fs::path resolved(const fs::path& path) {
  constexpr int kMaxLinks = 40;  // Linux's own limit.
  std::error_code code;
  fs::path target = fs::absolute(path, code);
  for (int links = 0; links < kMaxLinks && fs::is_symlink(target, code); ++links)
    target = target.parent_path() / fs::read_symlink(target, code);
  const fs::path canonical = fs::weakly_canonical(target, code);
  return code ? target : canonical;
}

void require_permitted(const fs::path& target, const fs::path& shown) {
  if (access(target.c_str(), W_OK) != 0 && errno != ENOENT) fail("write", shown, errno);
}

}  // namespace

InputFile::InputFile(fs::path path, std::size_t max_bytes)
    : path_(std::move(path)),
      max_bytes_(max_bytes),
      file_(path_ == "-" ? stdin : std::fopen(path_.c_str(), "rb"),
            [](std::FILE* file) { return file == stdin ? 0 : std::fclose(file); }) {
  if (!file_) fail("read", path_, errno);
  opened_ = version();
  require_fits(size().value_or(0));
}

std::optional<InputFile::Version> InputFile::version() const {
  struct stat status {};
  if (fstat(fileno(file_.get()), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return Version{static_cast<std::size_t>(status.st_size), status.st_mtim.tv_sec,
                 status.st_mtim.tv_nsec};
}

std::optional<std::size_t> InputFile::size() const {
  return opened_ ? std::optional(opened_->bytes) : std::nullopt;
}

void InputFile::require_fits(std::size_t bytes) const {
  if (bytes <= max_bytes_) return;
  throw InvalidInput({path_.string(), " is larger than the limit of ",
                      max_bytes_ < (1U << 20U) ? std::to_string(max_bytes_ >> 10U) + " KiB"
                                               : std::to_string(max_bytes_ >> 20U) + " MiB"});
}

bool InputFile::append_to(std::string& text, std::size_t count) {
  const std::size_t before = text.size();
  text.resize(before + count);
  const std::size_t got = std::fread(text.data() + before, 1, count, file_.get());
  text.resize(before + got);
  if (std::ferror(file_.get()) != 0) fail("read", path_, errno);
  require_fits(bytes_read_ += got);
  if (got < count && version() != opened_) {
    throw InvalidInput(
        {path_.string(), " changed while it was read: wait until it has been written"});
  }
  return got > 0;
}

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  constexpr std::size_t kBlock = 1U << 16U;
  InputFile file(path, max_bytes);
  std::string text;
  text.reserve(file.size().value_or(0) + kBlock);
  while (file.append_to(text, kBlock)) {
  }
  return text;
}

void write_file(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  if (is_stream(path)) return write_in_place(path, path, std::ios::app, write);
  const fs::path target = resolved(path);
  require_permitted(target, path);
  const TemporaryPath temporary(temporary_beside(target));
  write_in_place(temporary.path(), path, std::ios::trunc, write);
  std::error_code code;
  if (fs::exists(target)) fs::permissions(temporary.path(), fs::status(target).permissions(), code);
  fs::rename(temporary.path(), target, code);
  if (code) fail("write", path, code.value());
}

void write_file(const fs::path& path, std::string_view text) {
  write_file(path, [&](std::ostream& out) { out << text; });
}

void require_writable(const fs::path& path) {
  if (is_stream(path)) return;
  std::error_code ignored;
  if (!path.has_filename() || fs::is_directory(path, ignored)) fail("write", path, EISDIR);
  const fs::path target = resolved(path);
  require_permitted(target, path);
  const TemporaryPath probe(temporary_beside(target));
  write_in_place(probe.path(), path, std::ios::trunc, [](std::ostream&) {});
}

std::string fingerprint(std::string_view contents) {
  boost::crc_32_type crc;
  crc.process_bytes(contents.data(), contents.size());
  return std::to_string(contents.size()) + "-" + std::to_string(crc.checksum());
}

void FilePlan::reads(const fs::path& path) { add({path == "-" ? "/dev/stdin" : path, false}); }

void FilePlan::writes(const fs::path& path) { add({path == "-" ? "/dev/stdout" : path, true}); }

void FilePlan::add(Use use) {
  std::error_code absent;
  if (fs::is_other(use.path, absent)) return;  // A terminal or a pipe loses nothing.
  for (const Use& other : uses_) {
    if (!use.is_output && !other.is_output) continue;
    const bool both_append = is_stream(use.path) && use.path == other.path;
    if (both_append || (!fs::equivalent(use.path, other.path, absent) &&
                        resolved(use.path) != resolved(other.path)))
      continue;
    const fs::path shown = !is_stream(use.path)     ? use.path
                           : !is_stream(other.path) ? other.path
                                                    : resolved(use.path);
    throw InvalidInput({shown.string(), use.is_output && other.is_output
                                            ? " would be written twice, and one output lost"
                                            : " is an input, and would be overwritten"});
  }
  uses_.push_back(std::move(use));
}

}  // namespace blasius
