#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "blasius/report/environment.hpp"
#include "blasius/report/escape.hpp"
#include "embedded.hpp"
#include "study.hpp"

namespace blasius::validation::detail {
namespace {

using namespace report;

/// As an image of its own, so that the ids within one figure cannot clash with another's.
std::string data_address(std::string_view svg) {
  std::string address = "data:image/svg+xml,";
  for (const char c : svg) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain = byte >= ' ' && byte < 0x7f &&
                       std::string_view("\"#%&<>{}").find(c) == std::string_view::npos;
    address += plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return address;
}

}  // namespace

std::string report_page(const std::map<std::string, Table>& tables,
                        const std::map<std::string, std::pair<std::string, std::string>>& figures,
                        bool passed, std::uint64_t seed) {
  std::string page(embedded_file("report.html"));
  const auto fill = [&](const std::string& slot, const std::string& html) {
    boost::replace_first(page, "{{" + slot + "}}", html);
  };
  fill("verdict", passed
                      ? R"(<p class="verdict pass">Every table is reproduced within its bound.</p>)"
                      : R"(<p class="verdict fail">At least one table misses its bound.</p>)");
  const Json host = machine();
  fill("provenance",
       escape_xml(fmt::format(
           "blasius {}, seed {}, on {} with {} cores. Every number is in results.json.", version(),
           seed, host.at("processor").get<std::string>(), host.at("cores").get<int>())));
  for (const auto& [name, table] : tables) fill("table " + name, render(table, Format::html));
  for (const auto& [name, figure] : figures) {
    fill("figure " + name,
         fmt::format("<figure><img alt=\"{}\" src=\"{}\"><figcaption>{}</figcaption></figure>",
                     name, data_address(figure.second), escape_xml(figure.first)));
  }
  return page;
}

}  // namespace blasius::validation::detail
