#pragma once

#include "blasius/validation/check.hpp"

namespace blasius::validation::detail {

/// Fails each result that is worse than in the JSON of an earlier check. Throws InvalidInput if
/// that is of another problem, or has other results.
void hold_to_baseline(CheckResult& result, const std::filesystem::path& path);

}  // namespace blasius::validation::detail
