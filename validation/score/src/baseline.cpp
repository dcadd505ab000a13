#include "baseline.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "blasius/flow/error.hpp"
#include "blasius/flow/files.hpp"

namespace blasius::validation::detail {
namespace {

constexpr std::size_t kMaxBytes = 256U << 20U;
/// An error is worse once it is this many times what it was, plus the noise of a profile in double
/// or of a field in single precision.
constexpr double kWorse = 1.1, kProfileNoise = 1e-14, kFieldNoise = 2e-6;

void compare(FileResult& file, const Json& old) {
  const auto worse = [&](std::string text) {
    file.findings.push_back({Cause::regression, std::move(text)});
    file.passed = false;
  };
  const auto require_no_worse = [&](std::string_view what, std::optional<double> now,
                                    const Json& before) {
    if (before.is_null()) return;
    if (!now) return worse(fmt::format("The baseline has {}, which is no longer scored.", what));
    if (!(*now <= kWorse * before.get<double>() + (file.field ? kFieldNoise : kProfileNoise)))
      worse(fmt::format("It has got worse: {} is {:.2e}, and was {:.2e}.", what, *now,
                        before.get<double>()));
  };
  if (old.at("max_error").empty())
    throw InvalidInput({"it has no errors for ", file.name, " to compare with"});
  for (const auto& item : old.at("max_error").items()) {
    std::optional<double> now;
    for (const auto& [quantity, score] : file.scores)
      now = key(quantity) == item.key() ? score.max_error : now;
    require_no_worse("the error of " + excerpt(item.key()), now, item.value());
  }
  if (!old.contains("stations") || file.scores.empty()) return;
  const std::vector<FieldStation> stations =
      file.field ? file.field->stations : std::vector<FieldStation>();
  const auto is_same = [](const FieldStation& station, const Json& one) {
    return station.x == one.at("x").get<double>();
  };
  if (!std::equal(stations.begin(), stations.end(), old.at("stations").begin(),
                  old.at("stations").end(), is_same))
    throw InvalidInput({"it has other stations than ", file.name, ": give the same ",
                        Setting{"stations"}, " to both"});
  if (old.at("blame").is_object())
    require_no_worse(
        "the solver's part of the error",
        file.field && file.field->blame ? std::optional(file.field->blame->solver) : std::nullopt,
        old.at("blame").at("solver"));
}

void compare(CheckResult& result, const Json& old) {
  if (old.at("equation") != result.options.flow.describe())
    throw InvalidInput(
        {"it is of another flow: ", excerpt(old.at("equation").get<std::string>(), 200)});
  if (old.value("against", "flow") != name(result.options.field.against))
    throw InvalidInput({"it was scored with another ", Setting{"against"}});
  const Json& files = old.at("files");
  if (files.size() != result.files.size())
    throw InvalidInput(
        fmt::format("it has {} results, and this check has {}", files.size(), result.files.size()));
  // By name if the names are the same, and otherwise in order.
  std::map<std::string, const Json*> by_name;
  for (const Json& file : files) by_name[file.at("name")] = &file;
  const bool has_names =
      by_name.size() == files.size() &&
      std::all_of(result.files.begin(), result.files.end(),
                  [&](const FileResult& file) { return by_name.contains(file.name); });
  for (std::size_t i = 0; i < files.size(); ++i)
    compare(result.files[i], has_names ? *by_name[result.files[i].name] : files.at(i));
}

}  // namespace

void hold_to_baseline(CheckResult& result, const std::filesystem::path& path) {
  const std::string text = read_file(path, kMaxBytes);
  concerning(path.string(), [&] {
    try {
      compare(result, Json::parse(text));
    } catch (const Json::exception&) {
      throw InvalidInput("a baseline is the JSON of an earlier check, and this is not");
    }
  });
}

}  // namespace blasius::validation::detail
