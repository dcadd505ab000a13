#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "blasius/flow/progress.hpp"

namespace blasius {

/// The cores that this process may use.
int available_cores();

/// A job asks `cancelled` now and then, and gives up if it is true.
using Job = std::function<void(std::size_t index, const std::function<bool()>& cancelled)>;

/// Runs jobs 0 to count - 1 on up to `threads` threads, the caller's among them. No thread outlives
/// the call, so the process can fork afterwards. The first exception, from a job or from
/// `progress`, cancels the rest and is rethrown.
void share_out(std::size_t count, int threads, std::string_view stage, const Progress& progress,
               const Job& job);

}  // namespace blasius
