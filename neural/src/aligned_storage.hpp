#pragma once

// Compiled ahead of each source of the library.
//
// Vector and Matrix promise no alignment, but those that the library makes get the widest all the
// same. That is quicker, and Eigen's loops round by address, so a seed would otherwise not fix the
// numbers. Such memory is released by free(), as Eigen does for these types.

#include <Eigen/Core>
#include <cstdlib>
#include <new>

namespace Eigen::internal {  // NOLINT(readability-identifier-naming)

template <>
inline double* conditional_aligned_new_auto<double, false>(std::size_t size) {
  constexpr std::size_t kCacheLine = 64;
  void* memory = nullptr;
  if (size > 0 && posix_memalign(&memory, kCacheLine, size * sizeof(double)) != 0)
    throw std::bad_alloc();
  return static_cast<double*>(memory);
}

}  // namespace Eigen::internal
