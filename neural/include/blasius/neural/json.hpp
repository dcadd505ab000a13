#pragma once

#include <nlohmann/json_fwd.hpp>

#include "blasius/flow/flow.hpp"

namespace blasius {

using Json = nlohmann::ordered_json;

/// A stored file, whose "format" must be this, and "version" no later. Throws InvalidInput or a
/// Json::exception.
Json parse_versioned_json(std::string_view text, std::string_view format, int version);

/// Numbers are strings, so that they stay exact. Options that are not set are null.
Json flow_to_json(const Flow& flow);
/// Throws InvalidInput or a Json::exception.
Flow flow_from_json(const Json& json);

}  // namespace blasius
