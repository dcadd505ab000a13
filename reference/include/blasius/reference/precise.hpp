#pragma once

// The reference to a requested number of significant digits. A value is rounded only once its
// estimated error cannot change a digit. The estimate is the difference between two precisions or,
// for the flat plate's constants, a tested multiple of the working tolerance. By collocation, a
// value far below its neighbours gets the digits that it has, and 0e-90 is zero to 90 places.

#include <functional>
#include <string>
#include <vector>

#include "blasius/flow/flow.hpp"
#include "blasius/reference/constants.hpp"
#include "blasius/reference/options.hpp"

namespace blasius::reference {

/// The most digits available: 1000 for the flat plate by series, otherwise 100.
int max_digits(const Flow& flow, Method method);

/// These throw as solve() does, and InvalidInput for digits outside 1 to max_digits().
Digits precise_wall_shear(const Flow& flow, int digits, const Options& options = {});
Named<Digits> precise_named_constants(const Flow& flow, int digits, const Options& options = {});
PreciseConstants precise_constants(const Flow& flow, int digits, const Options& options = {});

/// Raises its own precision when a value needs it, so one object serves one thread at a time.
class PreciseProfile {
 public:
  static constexpr double kMaxEta = 1e6;

  PreciseProfile(const Flow& flow, int digits, const Options& options = {});

  /// Each of Profile::components().
  std::vector<Digits> at(const Decimal& eta);

 private:
  std::function<std::vector<Digits>(const Decimal&)> at_;
};

/// The first integers A_k of Blasius's series, exactly: 1, 1, 11, 375, ... At most 300.
std::vector<std::string> series_integers(int count);

}  // namespace blasius::reference
