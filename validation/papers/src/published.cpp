#include "blasius/validation/published.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <nlohmann/json.hpp>

#include "blasius/flow/error.hpp"
#include "blasius/report/json.hpp"
#include "embedded.hpp"

namespace blasius::validation {
namespace {

const Json& catalogue() {
  static const Json json = Json::parse(detail::embedded_file("index.json"));
  return json;
}

using Rows = std::vector<std::vector<std::string>>;

Rows csv_rows(const std::string& name) {
  std::vector<std::string> lines;
  boost::split(lines, detail::embedded_file(name + ".csv"), boost::is_any_of("\r\n"));
  std::erase(lines, "");
  Rows rows;
  for (const std::string& line : lines)
    boost::split(rows.emplace_back(), line, boost::is_any_of(","));
  return rows;
}

std::string citation(const std::string& work) {
  const Json& fields = catalogue().at("works").at(work);
  const auto field = [&](const char* name) { return fields.value(name, ""); };
  std::string pages = field("pages");
  if (!pages.empty())
    pages = " " + field("volume") + ", " + pages.replace(pages.find("--"), 2, "–");
  return fmt::format("{} ({}). {}. {}{}.", field("author"), field("year"), field("title"),
                     field("journal"), pages);
}

std::string bibtex(const std::string& work) {
  std::string entry = "@article{" + work;
  for (const auto& field : catalogue().at("works").at(work).items()) {
    // A second pair of braces keeps the capitals of a title.
    const auto value = field.value().get<std::string>();
    entry += fmt::format(",\n  {} = {{{}}}", field.key(),
                         field.key() == "title" ? "{" + value + "}" : value);
  }
  return entry + "\n}\n";
}

Source source_from(const std::string& key, const Json& json) {
  Source source{key, json.at("label"), citation(json.at("work")), {bibtex(json.at("work"))}, {}};
  if (json.at("problem") == "unit-interval")
    source.flow = {.scaling = Scaling::hartree, .length = 1};
  if (json.contains("quoted_by")) {
    const Json& quoting = catalogue().at("sources").at(json.at("quoted_by").get<std::string>());
    source.citation += fmt::format(" As quoted by {}.", quoting.at("label").get<std::string>());
    source.bibtex.push_back(bibtex(quoting.at("work")));
  }
  return source;
}

PublishedTable table_from(const Json& json) {
  const auto text = [](const Json& object, const char* name) { return object.value(name, ""); };
  const Rows rows = csv_rows(text(json, "name"));
  const auto cells = [&](const std::string& heading) {
    const auto index = static_cast<std::size_t>(std::find(rows[0].begin(), rows[0].end(), heading) -
                                                rows[0].begin());
    std::vector<std::string> column;
    for (std::size_t row = 1; row < rows.size(); ++row) column.emplace_back(rows[row].at(index));
    return column;
  };
  PublishedTable table{text(json, "name"), &find_source(text(json, "paper")),
                       json.at("number"),  parse_quantity(text(json, "quantity")),
                       cells("eta"),       {}};
  for (const Json& column : json.at("columns")) {
    using Kind = PublishedColumn::Kind;
    const std::string kind = text(column, "kind");
    table.columns.push_back({text(column, "key"),
                             kind == "value"      ? Kind::value
                             : kind == "relative" ? Kind::relative
                                                  : Kind::spread,
                             &find_source(text(column, "source")), text(column, "against"),
                             cells(text(column, "key"))});
  }
  return table;
}

}  // namespace

const PublishedColumn& PublishedTable::column(std::string_view key) const {
  for (const PublishedColumn& candidate : columns) {
    if (candidate.key == key) return candidate;
  }
  throw InvalidInput(fmt::format("the table {} has no column '{}'", name, key));
}

const std::vector<Source>& published_sources() {
  static const std::vector<Source> sources = [] {
    std::vector<Source> all;
    for (const auto& item : catalogue().at("sources").items())
      all.push_back(source_from(item.key(), item.value()));
    return all;
  }();
  return sources;
}

const Source& find_source(std::string_view key) {
  std::vector<std::string_view> known;
  for (const Source& source : published_sources()) {
    if (boost::iequals(source.key, key)) return source;
    known.push_back(source.key);
  }
  throw InvalidInput(fmt::format("'{}' is not one of the published sources {}", excerpt(key),
                                 fmt::join(known, ", ")));
}

const std::vector<PublishedTable>& published_tables() {
  static const std::vector<PublishedTable> tables = [] {
    std::vector<PublishedTable> all;
    for (const Json& table : catalogue().at("tables")) all.push_back(table_from(table));
    return all;
  }();
  return tables;
}

std::vector<std::pair<std::string, std::string>> published_settings() {
  const Rows rows = csv_rows("ahmad-bilal-1");
  std::vector<std::pair<std::string, std::string>> settings;
  for (std::size_t row = 1; row < rows.size(); ++row)
    settings.emplace_back(rows[row][0], rows[row][1]);
  return settings;
}

}  // namespace blasius::validation
