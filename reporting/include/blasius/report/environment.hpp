#pragma once

#include <string_view>

#include "blasius/report/json.hpp"

namespace blasius::report {

std::string_view version();
/// The processor, cores, system, compiler and vector instructions behind a measurement.
Json machine();

}  // namespace blasius::report
