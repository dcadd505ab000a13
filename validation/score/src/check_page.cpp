#include <fmt/format.h>

#include "blasius/report/environment.hpp"
#include "blasius/report/escape.hpp"
#include "blasius/report/page.hpp"
#include "field/output.hpp"

namespace blasius::validation {
namespace {

using namespace report;

std::string paragraph(std::string_view text, std::string_view kind = "") {
  return text.empty() ? "" : fmt::format("<p{}>{}</p>\n", kind, escape_xml(text));
}

std::string in_words(const FileResult& file, Spelling spelling) {
  std::string text = fmt::format("{} {}", file.name, file.passed ? "passes" : "fails");
  text += file.scores.empty()
              ? "."
              : fmt::format(", with a largest error of {:.1e}.", file.worst_error());
  for (const Finding& finding : file.findings)
    text.append(" ").append(finding.message.text(spelling));
  return text;
}

}  // namespace

std::string render_report(const CheckResult& result, Spelling spelling) {
  const auto passes = std::count_if(result.files.begin(), result.files.end(),
                                    [](const FileResult& file) { return file.passed; });
  std::string body = html_verdict(
      result.passed(),
      fmt::format("{} within {:g} of {}.",
                  result.files.size() > 1
                      ? fmt::format("{} of {} results pass", passes, result.files.size())
                  : result.passed() ? "The result passes"
                                    : "The result does not pass",
                  result.options.tolerance,
                  result.options.field.against == Against::flow
                      ? "the flow asked for"
                      : "the layer under the run's own edge velocity"));
  const GridStudy study = result.grid_study();
  body += paragraph(detail::grid_summary(study));
  for (const FileResult& file : result.files) body += paragraph(in_words(file, spelling));

  std::vector<Figure> figures = detail::field_figures(result);
  if (figures.empty()) figures.push_back(plot(result));
  for (const Figure& figure : figures)
    body += html_figure(figure.name, draw(figure, "svg"), figure.caption);
  if (!study.rows.empty()) body += render(detail::grid_table(study), Format::html);
  for (const FileResult& file : result.files) {
    if (!file.field || file.field->stations.empty()) continue;
    body += render(detail::stations_table(file), Format::html);
    for (const std::string& line : detail::field_lines(file))
      body += paragraph(line, R"( class="note")");
  }
  body += render(scores_table(result, spelling), Format::html);
  return html_page(
      "Boundary-layer check",
      body + "<hr>\n" + paragraph(fmt::format("blasius {}", version()), R"( class="note")"));
}

}  // namespace blasius::validation
