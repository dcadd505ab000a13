#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "blasius/flow/error.hpp"
#include "blasius/flow/files.hpp"
#include "blasius/flow/options.hpp"
#include "blasius/neural/assessment.hpp"
#include "blasius/neural/json.hpp"
#include "blasius/neural/model.hpp"

namespace blasius {

Json parse_versioned_json(std::string_view text, std::string_view format, int version) {
  Json json = Json::parse(text, [](int depth, Json::parse_event_t, const Json&) {
    if (depth > 16) throw InvalidInput("the JSON is nested too deeply");
    return true;
  });
  if (!json.is_object() || json.value("format", "") != format) {
    throw InvalidInput(fmt::format("this is not a {} file", format));
  }
  if (!json.at("version").is_number_unsigned() || json.at("version") < 1 ||
      json.at("version") > version) {
    throw InvalidInput(fmt::format(
        "the file has format version {}, and this release reads up to version {}: a newer file "
        "needs a newer blasius",
        excerpt(json.at("version").dump(), 20), version));
  }
  return json;
}

Json flow_to_json(const Flow& flow) {
  Json json;
  for (const FlowOption& option : flow_options()) {
    const std::optional<std::string> text = option.get(flow);
    json[std::string(option.name)] = !text              ? Json()
                                     : option.is_flag() ? Json(text == "true")
                                                        : Json(*text);
  }
  if (!flow.flow) return json;
  json["text"] = flow.flow.system()->text;
  json["set"] = Json::object();
  for (const auto& [name, value] : flow.set) json["set"][name] = value.text();
  return json;
}

Flow flow_from_json(const Json& json) {
  Flow flow;
  if (json.contains("text")) {
    flow.flow = TypedFlow::from_text(json.at("text").get<std::string>());
    for (const auto& item : json.at("set").items())
      flow.set[item.key()] = item.value().get<std::string>();
  }
  for (const FlowOption& option : flow_options()) {
    const Json& value = json.at(std::string(option.name));
    if (value.is_null() && !option.get(flow)) continue;
    option.set(flow, option.is_flag() ? value.dump() : value.get<std::string>());
  }
  flow.validate();
  return flow;
}

namespace neural {
namespace {

constexpr const char* kFormat = "blasius-model";
constexpr std::size_t kMaxFileBytes = 4U << 20U;

template <class Integer>
Integer whole_number(const Json& json) {
  if (!json.is_number_unsigned()) throw InvalidInput("a count or a seed is not a whole number");
  return json.get<Integer>();
}

Network network_from_json(const Json& json) {
  const auto numbers = [&](const char* key) { return json.at(key).get<std::vector<double>>(); };
  Network network{numbers("offset"), numbers("envelope"), numbers("outputs"), numbers("slopes"),
                  numbers("biases")};
  if (network.outputs.empty() || network.slopes.size() != network.outputs.size() ||
      network.biases.size() != network.outputs.size()) {
    throw InvalidInput("its outputs, slopes and biases are empty or differ in number");
  }
  if (network.envelope.empty()) throw InvalidInput("its envelope is empty");
  return network;
}

Json network_to_json(const Network& network) {
  return {{"offset", network.offset},
          {"envelope", network.envelope},
          {"outputs", network.outputs},
          {"slopes", network.slopes},
          {"biases", network.biases}};
}

}  // namespace

// What version 1 can hold is written as that, so that every release reads it.
std::string Model::to_json() const {
  Json weights = Json::array();
  for (const Network& one : networks_) weights.push_back(network_to_json(one));
  const Json json{{"format", kFormat},
                  {"version", is_system(flow_) ? kFormatVersion : 1},
                  {"equation", flow_.describe()},
                  {"flow", flow_to_json(flow_)},
                  {"formulation", provenance_.formulation},
                  {"settings",
                   {{"as_printed", provenance_.as_printed},
                    {"optimizer", provenance_.optimizer},
                    {"neurons", network().outputs.size()},
                    {"points", provenance_.points},
                    {"run", provenance_.run}}},
                  {"seed", provenance_.seed},
                  {"weights", is_system(flow_) ? weights : weights[0]}};
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Model Model::from_json(std::string_view text) {
  try {
    const Json json = parse_versioned_json(text, kFormat, kFormatVersion);
    const Json& settings = json.at("settings");
    std::vector<Network> networks;
    for (const Json& one :
         json.at("version") == 1 ? Json::array({json.at("weights")}) : json.at("weights"))
      networks.push_back(network_from_json(one));
    if (networks.empty() || settings.at("neurons") != networks[0].outputs.size()) {
      throw InvalidInput("its weights are not for the number of neurons that it states");
    }
    return {flow_from_json(json.at("flow")),
            std::move(networks),
            {json.at("formulation"), settings.at("as_printed"), settings.at("optimizer"),
             whole_number<int>(settings.at("points")), whole_number<std::uint64_t>(json.at("seed")),
             whole_number<int>(settings.at("run"))}};
  } catch (const Json::exception& error) {
    throw InvalidInput(std::string("the model is damaged: ") + error.what());
  }
}

void Model::save(const std::filesystem::path& path) const { write_file(path, to_json()); }

Model Model::load(const std::filesystem::path& path) {
  const std::string text = read_file(path, kMaxFileBytes);
  return concerning(path.string(), [&] { return from_json(text); });
}

}  // namespace neural
}  // namespace blasius
