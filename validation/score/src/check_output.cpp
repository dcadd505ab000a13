#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "blasius/report/environment.hpp"
#include "blasius/report/escape.hpp"
#include "blasius/validation/similarity.hpp"
#include "field/output.hpp"

namespace blasius::validation {
namespace {

using namespace report;

std::string_view verdict(bool passed) { return passed ? "PASS" : "FAIL"; }

std::string tolerance_text(const CheckResult& result) {
  const auto has_v = [](const FileResult& file) { return file.scores.contains(Quantity::v); };
  return fmt::format(
      "Tolerance: {:g}, absolute in similarity variables and relative along the plate{}.{}",
      result.options.tolerance,
      std::any_of(result.files.begin(), result.files.end(), has_v)
          ? "; ten times that for " + scaled_symbol(Quantity::v)
          : "",
      result.options.field.against == Against::flow
          ? ""
          : " Errors are against the layer under each run's own edge velocity.");
}

std::string indented(const std::string& text) {
  std::string result;
  for (const char c : text)
    result.append(result.empty() || result.back() == '\n' ? 2 : 0, ' ').push_back(c);
  return result;
}

const std::vector<Column>& score_columns() {
  static const std::vector<Column> columns{{"quantity"},
                                           {"max_error", "largest error"},
                                           {"where", "at"},
                                           {"rms_error", "RMS error"},
                                           {"decimals", "decimals that hold"}};
  return columns;
}

std::vector<std::string> notes_of(const FileResult& file, Spelling spelling) {
  std::vector<std::string> notes;
  for (const Message& note : all_notes(file.account, file.window_coordinate, file.notes))
    notes.push_back(note.text(spelling));
  return notes;
}

Row score_cells(const FileResult& file, Quantity quantity, Format format) {
  const Score& score = file.scores.at(quantity);
  return {cell::words(format == Format::csv ? key(quantity) : symbol(quantity)),
          cell::scientific(score.max_error),
          cell::fixed(score.where, file.axis == Quantity::re_x ? 0 : 3),
          cell::scientific(score.rms_error), cell::count(score.decimals)};
}

std::string file_text(const FileResult& file, Spelling spelling) {
  std::vector<std::string> origins;
  for (const auto& [quantity, origin] : file.origins) {
    if (origin.position > 0)
      origins.push_back(fmt::format("{} = {}", key(quantity), origin.describe()));
  }
  std::string text =
      origins.empty() ? "" : printable(fmt::format("Read: {}", fmt::join(origins, ", "))) + "\n";
  for (const std::string& line :
       file.field ? detail::field_lines(file) : std::vector<std::string>())
    text.append(printable(line)).append("\n");
  Table scores{.columns = score_columns()};
  scores.columns.push_back({"remark", " "});
  for (const auto& [quantity, score] : file.scores) {
    scores.rows.push_back(score_cells(file, quantity, Format::text));
    scores.rows.back().push_back(cell::words(
        score.within_print_rounding ? "all, to print rounding" : "worst at " + score.place));
  }
  if (!scores.rows.empty()) text += render(scores, Format::text);
  Table derived{
      .columns = {{"derived"}, {"value"}, {"reference"}, {"difference"}, {"uncertainty", " "}}};
  for (const Comparison& item : file.derived) {
    const double difference = item.value - item.reference;
    const bool relative =
        item.kind >= Comparison::Kind::wall_shear && std::abs(item.reference) > 1e-12;
    derived.rows.push_back(
        {cell::words(item.label), cell::fixed(item.value, 7), cell::fixed(item.reference, 7),
         relative ? cell::digits(fmt::format("{:+.3g}%", 100 * difference / item.reference))
                  : cell::scientific(difference),
         // Shown where it reaches the last printed place and a tenth of the difference.
         cell::words(item.uncertainty > std::max(1e-7, std::abs(difference) / 10)
                         ? fmt::format("± {:.1e} from scatter", item.uncertainty)
                         : "")});
  }
  if (file.field && !file.field->stations.empty()) {
    derived = detail::stations_table(file);
    derived.title.clear();
  }
  if (!derived.rows.empty()) text += render(derived, Format::text);
  for (const Finding& finding : file.findings)
    text += fmt::format("[{}] {}\n", name(finding.kind), printable(finding.message.text(spelling)));
  for (const std::string& note : notes_of(file, spelling)) text += printable(note) + "\n";
  return fmt::format("{} {} ({} {})\n{}", verdict(file.passed), printable(file.name),
                     file.field ? file.account.rows_read : file.rows,
                     file.field ? "points" : "rows", indented(text));
}

std::vector<std::string> order_lines(const CheckResult& result) {
  std::vector<std::string> lines;
  for (const ConvergenceStep& step : result.convergence()) {
    lines.push_back(
        step.order
            ? fmt::format("Observed order of {} from {} to {}: {:.2f}", symbol(step.quantity),
                          step.coarse, step.fine, *step.order)
            : fmt::format("From {} to {} the error of {} has levelled off, so it shows no order.",
                          step.coarse, step.fine, symbol(step.quantity)));
  }
  if (std::string summary = detail::grid_summary(result.grid_study()); !summary.empty())
    lines.push_back(std::move(summary));
  return lines;
}

std::string as_text(const CheckResult& result, Spelling spelling) {
  std::string text =
      fmt::format("Equation: {}.\n{}\n", result.options.flow.describe(), tolerance_text(result));
  for (const FileResult& file : result.files) text += "\n" + file_text(file, spelling);
  if (result.files.size() < 2) return text;
  if (const GridStudy study = result.grid_study(); !study.rows.empty())
    text += "\n" + render(detail::grid_table(study), Format::text);
  Table ranking{.title = "Ranking",
                .columns = {{"rank"}, {"file"}, {"verdict"}, {"largest error"}},
                .notes = order_lines(result)};
  for (const std::size_t index : result.ranking()) {
    const FileResult& file = result.files[index];
    ranking.rows.push_back({cell::count(ranking.rows.size() + 1), cell::words(file.name),
                            cell::words(verdict(file.passed)),
                            cell::scientific(file.worst_error())});
  }
  return text + "\n" + render(ranking, Format::text);
}

Json file_json(const FileResult& file, Spelling spelling) {
  Json json{{"name", file.name}, {"passed", file.passed}, {"rows", file.rows}};
  for (const char* name : {"columns", "max_error", "scores", "derived"})
    json[name] = Json::object();
  for (const auto& [quantity, origin] : file.origins)
    json["columns"][std::string(key(quantity))] = origin.describe();
  for (const auto& [quantity, score] : file.scores) {
    const std::string name(key(quantity));
    json["max_error"][name] = score.max_error;
    json["scores"][name] = {{"where", score.where},
                            {"place", score.place},
                            {"rms_error", score.rms_error},
                            {"decimals", score.decimals},
                            {"within_print_rounding", score.within_print_rounding}};
  }
  for (const Comparison& item : file.derived)
    json["derived"][item.key] = {
        {"value", item.value}, {"reference", item.reference}, {"uncertainty", item.uncertainty}};
  json["findings"] = Json::array();
  for (const Finding& finding : file.findings)
    json["findings"].push_back(
        {{"kind", name(finding.kind)}, {"message", finding.message.text(spelling)}});
  json["notes"] = notes_of(file, spelling);
  json["window_coordinate"] = file.window_coordinate ? Json(key(*file.window_coordinate)) : Json();
  Json& account = json["account"] = {{"rows_read", file.account.rows_read},
                                     {"rows_left_out", Json::object()},
                                     {"columns_left_out", Json::array()}};
  for (const auto& [reason, count] : file.account.rows_left_out)
    account["rows_left_out"][std::string(name(reason))] = count;
  for (const auto& [origin, standing] : file.account.columns_left_out)
    account["columns_left_out"].push_back(
        {{"position", origin.position}, {"name", origin.heading}, {"reason", name(standing)}});
  if (file.field) detail::add_field(json, *file.field);
  return json;
}

std::string as_json(const CheckResult& result, Spelling spelling) {
  Json json{{"equation", result.options.flow.describe()},
            {"tolerance", result.options.tolerance},
            {"against", name(result.options.field.against)},
            {"passed", result.passed()}};
  for (const FileResult& file : result.files) json["files"].push_back(file_json(file, spelling));
  for (const std::size_t index : result.ranking())
    json["ranking"].push_back(result.files[index].name);
  json["convergence"] = Json::array();
  for (const ConvergenceStep& step : result.convergence()) {
    if (!step.order) continue;
    json["convergence"].push_back({{"coarse", step.coarse},
                                   {"fine", step.fine},
                                   {"quantity", key(step.quantity)},
                                   {"order", *step.order}});
  }
  json["grid_study"] = detail::grid_json(result.grid_study());
  return to_text(json);
}

Table scores_for(const CheckResult& result, Format format, Spelling spelling) {
  Table table{.title = "Errors against the reference",
              .columns = {{"file"}, {"verdict"}},
              .notes = {tolerance_text(result)},
              .equation = result.options.flow.describe()};
  table.columns.insert(table.columns.end(), score_columns().begin(), score_columns().end());
  for (const std::size_t index : result.ranking()) {
    const FileResult& file = result.files[index];
    const auto add = [&](Row cells) {
      cells.insert(cells.begin(), {cell::words(file.name), cell::words(verdict(file.passed))});
      table.rows.push_back(std::move(cells));
    };
    if (file.scores.empty()) add(Row(score_columns().size()));
    for (const auto& score : file.scores) add(score_cells(file, score.first, format));
    for (const Finding& finding : file.findings)
      table.notes.push_back(fmt::format("In {}: {}", file.name, finding.message.text(spelling)));
    for (const std::string& note : notes_of(file, spelling))
      table.notes.push_back(fmt::format("In {}: {}", file.name, note));
  }
  for (std::string& line : order_lines(result)) table.notes.push_back(std::move(line));
  return table;
}

}  // namespace

std::vector<Message> all_notes(const Account& account, std::optional<Quantity> window_coordinate,
                               const std::vector<Message>& notes) {
  std::vector<Message> all;
  const auto left_out = [&](Omission reason) {
    return account.rows_left_out.contains(reason) ? account.rows_left_out.at(reason) : 0;
  };
  if (window_coordinate)
    all.emplace_back(fmt::format("The window is on {}. Rows outside it: {}.",
                                 symbol(*window_coordinate), left_out(Omission::outside_window)));
  for (const auto& [reason, words] :
       {std::pair(Omission::masked, "masked as outside the mesh"),
        {Omission::ahead_of_edge, "at or ahead of the leading edge"},
        {Omission::off_wall, "off the wall"},
        {Omission::near_ends, "ahead of the first station or behind the last"},
        {Omission::outside_layer, "in the stream outside the layer"}}) {
    if (left_out(reason) > 0)
      all.emplace_back(fmt::format("Rows {}, not scored: {}.", words, left_out(reason)));
  }
  const std::array<std::pair<Standing, Message>, 5> reasons{
      {{Standing::unclear, "Columns of unclear meaning, not scored"},
       {Standing::reference, "Columns labelled as a reference, not scored"},
       {Standing::needs_prandtl, {"Columns not scored without ", Setting{"prandtl"}}},
       {Standing::not_chosen, "Columns not chosen"},
       {Standing::unrelated, "Columns not used"}}};
  for (const auto& [standing, words] : reasons) {
    std::vector<std::string> names;
    for (const Origin& origin : account.columns(standing))
      names.push_back(origin.heading.empty() ? origin.describe() : origin.heading);
    if (!names.empty())
      all.push_back({words, ": ", excerpt(fmt::to_string(fmt::join(names, ", ")), 400), "."});
  }
  all.insert(all.end(), notes.begin(), notes.end());
  return all;
}

Table scores_table(const CheckResult& result, Spelling spelling) {
  return scores_for(result, Format::text, spelling);
}

std::string render(const CheckResult& result, Format format, Spelling spelling) {
  if (format == Format::text) return as_text(result, spelling);
  if (format == Format::json) return as_json(result, spelling);
  std::vector<Table> tables{scores_for(result, format, spelling)};
  if (format == Format::csv) return render(tables[0], format);
  for (const FileResult& file : result.files) {
    if (file.field && !file.field->stations.empty()) tables.push_back(detail::stations_table(file));
  }
  if (const GridStudy study = result.grid_study(); !study.rows.empty())
    tables.push_back(detail::grid_table(study));
  std::string text;
  for (const Table& table : tables)
    text.append(text.empty() ? "" : "\n").append(render(table, format));
  return text;
}

std::string render_junit(const CheckResult& result, Spelling spelling) {
  const std::string study = detail::grid_summary(result.grid_study());
  std::string cases;
  int failures = 0;
  for (const FileResult& file : result.files) {
    std::string details;
    const std::string text = file_text(file, spelling);
    for (std::size_t start = 0, end = 0; (end = text.find('\n', start)) != std::string::npos;
         start = end + 1) {
      details += escape_xml(text.substr(start, end - start)) + "\n";
    }
    const std::string message =
        fmt::format("Largest error {:.2e}. {} {}", file.worst_error(), tolerance_text(result),
                    file.findings.empty() ? "" : file.findings.front().message.text(spelling));
    failures += file.passed ? 0 : 1;
    cases += fmt::format(
        "    <testcase classname=\"blasius.check\" name=\"{}\">\n      {}\n    </testcase>\n",
        escape_xml(file.name),
        file.passed
            ? fmt::format("<system-out>{}</system-out>", details)
            : fmt::format("<failure message=\"{}\">{}</failure>", escape_xml(message), details));
  }
  return fmt::format(
      R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="{0}" failures="{1}">
  <testsuite name="blasius check" tests="{0}" failures="{1}" errors="0">
    <properties>
      <property name="equation" value="{2}"/>
      <property name="tolerance" value="{3:g}"/>{5}
    </properties>
{4}  </testsuite>
</testsuites>
)",
      result.files.size(), failures, escape_xml(result.options.flow.describe()),
      result.options.tolerance, cases,
      study.empty()
          ? ""
          : fmt::format("\n      <property name=\"grid study\" value=\"{}\"/>", escape_xml(study)));
}

}  // namespace blasius::validation
