#include "blasius/validation/reproduce.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "blasius/report/environment.hpp"
#include "blasius/report/output_folder.hpp"
#include "blasius/validation/audit.hpp"
#include "study.hpp"

namespace blasius::validation {
namespace {

using namespace report;

Json figure_json(const Figure& figure) {
  Json json{{"caption", figure.caption}};
  for (const Panel& panel : figure.panels) {
    for (const Series& series : panel.series) {
      json["series"].push_back(
          {{"label", series.label}, {"x", series.x}, {"y", series.y}, {"z", series.z}});
    }
  }
  return json;
}

}  // namespace

std::vector<std::string> reproduced_files() {
  std::vector<std::string> tables{"summary",    "ahmad-bilal-1", "optimizers",
                                  "as-printed", "audit-digits",  "audit-misprints"};
  for (const PublishedTable& table : published_tables()) tables.push_back(table.name);
  std::vector<std::string> figures = detail::figure_names();
  for (std::string& name : tables) name.insert(0, "tables/");
  for (std::string& name : figures) name.insert(0, "figures/");
  std::vector<std::string> paths = planned_paths(tables, figures);
  paths.insert(paths.end(), {"index.html", "results.json"});
  return paths;
}

Reproduction reproduce(const ReproduceOptions& options) {
  detail::validate(options);
  const OutputFolder folder(options.out, reproduced_files());
  require_gnuplot();
  const detail::Study study = detail::run_study(options);

  std::vector<detail::ReproducedTable> reproduced;
  for (const PublishedTable& table : published_tables())
    reproduced.push_back(detail::reproduce_table(table, study));
  Reproduction result{detail::verdict_table(reproduced, study),
                      std::all_of(reproduced.begin(), reproduced.end(),
                                  [](const auto& one) { return one.passed(); })};

  Files files;
  Json json{{"version", version()},
            {"seed", options.seed},
            {"machine", machine()},
            {"passed", result.passed}};
  std::map<std::string, Table> tables;
  const auto add_table = [&](const Table& table) {
    add_files(files, "tables/" + table.name, table);
    json["tables"][table.name] = to_json(table);
    tables[table.name] = table;
  };
  add_table(result.verdicts);
  for (const detail::ReproducedTable& one : reproduced) add_table(one.table);
  const Audit audited = audit();
  for (const Table& table : {detail::settings_table(study), detail::optimizer_table(study),
                             detail::as_printed_table(study), audited.columns, audited.misprints}) {
    add_table(table);
  }

  std::map<std::string, std::pair<std::string, std::string>> pictures;
  const std::vector<Figure> figures = detail::make_figures(study);
  for (const Figure& figure : figures) {
    report_progress(options.progress, "figures",
                    static_cast<double>(pictures.size()) / static_cast<double>(figures.size()));
    add_files(files, "figures/" + figure.name, figure);
    json["figures"][figure.name] = figure_json(figure);
    pictures[figure.name] = {figure.caption, files.at("figures/" + figure.name + ".svg")};
  }
  for (const ScoredTraining& scored : study.trainings) json["trainings"].push_back(to_json(scored));
  for (const auto& printed : study.as_printed) json["trainings"].push_back(to_json(printed.second));

  files["results.json"] = to_text(json);
  files["index.html"] = detail::report_page(tables, pictures, result.passed, options.seed);
  folder.publish(files);
  return result;
}

}  // namespace blasius::validation
