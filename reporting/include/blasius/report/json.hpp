#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace blasius {

using Json = nlohmann::ordered_json;

namespace report {
/// Indented, with a final newline. Bytes that are not UTF-8 are replaced.
std::string to_text(const Json& json);
}  // namespace report

}  // namespace blasius
