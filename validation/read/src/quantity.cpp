#include "blasius/validation/quantity.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <deque>
#include <mutex>
#include <vector>

#include "blasius/flow/error.hpp"

namespace blasius::validation {
namespace {

using enum Quantity;
using enum Part;

constexpr std::array<QuantityInfo, 26> kQuantities{{
    {eta, "eta", "η", across},
    {y, "y", "y", across, eta},
    {y_over_delta99, "y_over_delta99", "y/δ99", across, eta},
    {y_over_displacement, "y_over_displacement", "y/δ*", across, eta},
    {y_over_momentum, "y_over_momentum", "y/θ", across, eta},
    {x, "x", "x", along, re_x},
    {re_x, "re_x", "Re_x", along},
    {f, "f", "f", profile},
    {fp, "fp", "f'", profile},
    {fpp, "fpp", "f''", profile},
    {fppp, "fppp", "f'''", profile},
    {theta, "theta", "θ", profile},
    {thetap, "thetap", "θ'", profile},
    {v, "v", "v", profile},
    {u, "u", "u", profile, fp},
    {speed, "speed", "speed", profile, fp},
    {v_over_u, "v_over_u", "v/U", profile, v},
    {temperature, "temperature", "T", profile, theta},
    {cf, "cf", "C_f", plate},
    {displacement, "displacement", "δ*", plate},
    {momentum, "momentum", "momentum thickness", plate},
    {delta99, "delta99", "δ99", plate},
    {shape_factor, "shape_factor", "H", plate},
    {nusselt, "nusselt", "Nu_x", plate},
    {wall_shear, "wall_shear", "wall shear stress", plate, cf},
    {wall_shear_over_rho, "wall_shear_over_rho", "kinematic wall shear", plate, cf},
}};

constexpr bool is_in_order() {
  for (std::size_t i = 0; i < kQuantities.size(); ++i) {
    if (kQuantities.at(i).quantity != static_cast<Quantity>(i)) return false;
  }
  return true;
}
static_assert(is_in_order() && kQuantities.size() == static_cast<std::size_t>(first_own));

/// Every name that a typed flow has had. Entries are never moved or removed.
struct Own {
  std::string name;
  QuantityInfo info{};
};
std::mutex own_mutex;
std::deque<Own> own_names;

}  // namespace

std::span<const QuantityInfo> quantities() { return kQuantities; }

const QuantityInfo& info(Quantity quantity) {
  if (quantity < first_own) return kQuantities.at(static_cast<std::size_t>(quantity));
  const std::scoped_lock lock(own_mutex);
  return own_names.at(static_cast<std::size_t>(quantity) - kQuantities.size()).info;
}

Quantity own_quantity(std::string_view name) {
  for (const Quantity shared : {f, fp, fpp, fppp, theta, thetap}) {
    if (key(shared) == name) return shared;
  }
  const std::scoped_lock lock(own_mutex);
  for (const Own& own : own_names) {
    if (own.name == name) return own.info.quantity;
  }
  Own& own = own_names.emplace_back(Own{std::string(name)});
  own.info = {static_cast<Quantity>(kQuantities.size() + own_names.size() - 1), own.name, own.name,
              profile};
  return own.info.quantity;
}

Quantity parse_quantity(std::string_view text) {
  std::vector<std::string_view> keys;
  for (const QuantityInfo& one : kQuantities) {
    if (one.key == text) return one.quantity;
    keys.push_back(one.key);
  }
  throw InvalidInput(
      fmt::format("'{}' is not one of the quantities {}", excerpt(text), fmt::join(keys, ", ")));
}

bool is_thermal(Quantity quantity) {
  return info(quantity).scored_as == theta || quantity == thetap || quantity == nusselt;
}

}  // namespace blasius::validation
