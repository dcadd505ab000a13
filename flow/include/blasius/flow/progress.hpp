#pragma once

#include <functional>
#include <string_view>

namespace blasius {

/// Called during long work, on the caller's thread, with the stage and its finished fraction.
/// An exception thrown from it cancels the work and reaches the caller.
using Progress = std::function<void(std::string_view stage, double fraction)>;

inline void report_progress(const Progress& progress, std::string_view stage, double fraction) {
  if (progress) progress(stage, fraction);
}

}  // namespace blasius
