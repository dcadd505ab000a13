#pragma once

// What Ctrl-C, a hang-up or a termination may not cut in half. While one of these objects lives the
// signals come here first, and then go where they would have gone.

#include <filesystem>
#include <string>

namespace blasius {

/// Holds interrupts back while it lives. Blocking them would not do: another thread could take
/// them.
class DeferredInterrupts {
 public:
  DeferredInterrupts();
  ~DeferredInterrupts();
  DeferredInterrupts(const DeferredInterrupts&) = delete;
  DeferredInterrupts& operator=(const DeferredInterrupts&) = delete;

  static bool is_pending();
};

/// A path whose file is removed when this object ends, or when a signal ends the process.
class TemporaryPath {
 public:
  explicit TemporaryPath(std::filesystem::path path);
  ~TemporaryPath();
  TemporaryPath(const TemporaryPath&) = delete;
  TemporaryPath& operator=(const TemporaryPath&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace blasius
