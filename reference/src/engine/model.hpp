#pragma once

#include "blasius/flow/derived_system.hpp"
#include "program.hpp"

namespace blasius::reference::engine {

using Model = calculus::DerivedSystem;

}  // namespace blasius::reference::engine
