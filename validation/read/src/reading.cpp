#include "blasius/validation/reading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "blasius/flow/error.hpp"
#include "blasius/validation/mesh.hpp"
#include "lines.hpp"
#include "names.hpp"
#include "roles.hpp"

namespace blasius::validation {
namespace {

using detail::Sheet;

/// More columns than this in a sheet are not results.
constexpr std::size_t kMaxColumns = 2000;

bool is_binary(std::string_view start) {
  return start.starts_with("\x93NUMPY") || start.starts_with("PK\x03\x04");
}

/// `start` is the whole of a binary file.
std::vector<Sheet> sheets_in(std::string_view start, InputFile* rest, const ReadOptions& options) {
  if (is_binary(start))
    return start.starts_with("PK") ? detail::read_npz(start) : detail::read_npy(start);
  if (start.substr(0, 4096).find('\0') != std::string_view::npos) {
    throw InvalidInput(
        "this is not UTF-8 text: it is binary, a workbook or UTF-16. Save it as CSV in UTF-8");
  }
  if (start.starts_with("\xEF\xBB\xBF")) start.remove_prefix(3);
  detail::Lines lines(start, rest, options.progress);
  return detail::is_tecplot(start) ? detail::read_tecplot(lines, options)
                                   : detail::read_delimited(lines, options);
}

void name_as_openfoam_does(Sheet& sheet, const std::filesystem::path& file,
                           const ReadOptions& options) {
  if (sheet.has_header || (file.extension() != ".xy" && !options.dimensional)) return;
  const std::vector<std::string> names =
      detail::openfoam_names(file.stem().string(), sheet.columns.size());
  for (std::size_t i = 0; i < names.size(); ++i) sheet.columns[i].origin.heading = names[i];
  sheet.has_header = !names.empty();
}

/// A sheet of nothing but coordinates and unrelated columns, such as a history of the loss, joins
/// the account of the file's results.
void fold_in_asides(std::vector<Samples>& results) {
  const auto is_result = [](const Samples& one) {
    return !one.results().empty() || !one.account().is_whole();
  };
  const auto asides = std::stable_partition(results.begin(), results.end(), is_result);
  if (asides == results.begin()) return;
  for (auto aside = asides; aside != results.end(); ++aside) {
    for (const auto& [origin, standing] : aside->account().columns_left_out)
      results.front().add_unscored(origin, standing);
  }
  results.erase(asides, results.end());
}

std::vector<Samples> results_in(std::vector<Sheet> read, const std::string& name,
                                const ReadOptions& options) {
  std::vector<Sheet> sheets;
  std::vector<Origin> not_chosen;
  const auto is_left_out = [&](const Sheet& sheet) {
    return sheet.is_optional && !options.columns.empty() && !is_chosen(sheet, options);
  };
  const bool has_choice = !std::all_of(read.begin(), read.end(), is_left_out);
  for (Sheet& sheet : read) {
    if (has_choice && is_left_out(sheet)) {
      for (const detail::SheetColumn& column : sheet.columns) not_chosen.push_back(column.origin);
      continue;
    }
    name_as_openfoam_does(sheet, name, options);
    detail::turn_if_sideways(sheet);
    if (sheet.columns.size() > kMaxColumns)
      throw InvalidInput("there are more than 2000 columns: save the transpose");
    for (Sheet& piece : detail::split_at_restarts(std::move(sheet)))
      sheets.push_back(std::move(piece));
  }
  if (options.dimensional) detail::join_if_pieces(sheets);
  std::multiset<std::string> labels;
  for (const Sheet& sheet : sheets) labels.insert(sheet.label);
  std::vector<Samples> results;
  for (std::size_t i = 0; i < sheets.size(); ++i) {
    const std::string& label = sheets[i].label;
    const std::string own = sheets.size() == 1 ? name
                            : label.empty() || labels.count(label) > 1
                                ? fmt::format("{} [{}]", name, i + 1)
                                : fmt::format("{} [{}]", name, excerpt(label));
    for (Samples& samples : detail::results_of(std::move(sheets[i]), own, options))
      results.push_back(std::move(samples));
    detail::require_few_sheets(results.size());
  }
  fold_in_asides(results);
  for (const Origin& origin : not_chosen)
    results.front().add_unscored(origin, Standing::not_chosen);
  if (results.size() == 1) results.front().name = name;
  return results;
}

}  // namespace

std::vector<Samples> parse_results(std::string_view bytes, const std::string& name,
                                   const ReadOptions& options) {
  return concerning(name,
                    [&] { return results_in(sheets_in(bytes, nullptr, options), name, options); });
}

std::vector<Samples> read_results(const std::filesystem::path& path, const ReadOptions& options) {
  if (is_mesh(path))
    throw InvalidInput({path.string(), " is a folder or a mesh, which only check takes"});
  InputFile file(path, kMaxFileBytes);
  std::string start;
  file.append_to(start, detail::Lines::kBlockBytes);
  if (is_binary(start)) {
    start.reserve(file.size().value_or(0) + detail::Lines::kBlockBytes);
    while (file.append_to(start, detail::Lines::kBlockBytes)) {
    }
  }
  const std::string name = path == "-" ? "standard input" : path.string();
  return concerning(name,
                    [&] { return results_in(sheets_in(start, &file, options), name, options); });
}

std::vector<Samples> interpret_columns(std::vector<SampleColumn> columns, const std::string& name,
                                       const ReadOptions& options) {
  return concerning(name, [&] {
    std::vector<Sheet> sheets{
        {.has_header = true, .rows = columns.empty() ? 0 : columns[0].values.size()}};
    for (SampleColumn& column : columns) {
      if (column.values.size() != sheets[0].rows)
        throw InvalidInput("the columns differ in length");
      column.origin.position = sheets[0].columns.size() + 1;
      sheets[0].columns.push_back({std::move(column)});
    }
    return results_in(std::move(sheets), name, options);
  });
}

}  // namespace blasius::validation
