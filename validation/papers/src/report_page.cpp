#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "blasius/report/environment.hpp"
#include "blasius/report/escape.hpp"
#include "blasius/report/page.hpp"
#include "embedded.hpp"
#include "study.hpp"

namespace blasius::validation::detail {

using namespace report;

std::string report_page(const std::map<std::string, Table>& tables,
                        const std::map<std::string, std::pair<std::string, std::string>>& figures,
                        bool passed, std::uint64_t seed) {
  std::string page(embedded_file("report.html"));
  const auto fill = [&](const std::string& slot, const std::string& html) {
    boost::replace_first(page, "{{" + slot + "}}", html);
  };
  fill("verdict", html_verdict(passed, passed ? "Every table is reproduced within its bound."
                                              : "At least one table misses its bound."));
  const Json host = machine();
  fill("provenance",
       escape_xml(fmt::format(
           "blasius {}, seed {}, on {} with {} cores. Every number is in results.json.", version(),
           seed, host.at("processor").get<std::string>(), host.at("cores").get<int>())));
  for (const auto& [name, table] : tables) fill("table " + name, render(table, Format::html));
  for (const auto& [name, figure] : figures) {
    fill("figure " + name, html_figure(name, figure.second, figure.first));
  }
  return html_page("Two neural solutions of the Blasius equation, reproduced", page);
}

}  // namespace blasius::validation::detail
