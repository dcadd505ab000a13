#include "blasius/validation/compare.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>
#include <set>

#include "blasius/flow/error.hpp"
#include "blasius/flow/grid.hpp"
#include "blasius/report/environment.hpp"
#include "blasius/validation/similarity.hpp"
#include "comparison.hpp"

namespace blasius::validation {
namespace {

using namespace report;

using Published = std::map<double, std::string>;

constexpr std::size_t kMaxRows = 100'000;
/// Of rows times results and sources, which bounds the memory at about 300 MB.
constexpr std::size_t kMaxValues = 1'000'000;

/// Wide enough for a grid built by repeated addition, and far below any printed digit.
double slack(double eta) { return 1e-11 * eta; }

Published published_values(const Source& source, Quantity quantity, const Flow& flow) {
  const auto coefficients = [](const Flow& any) {
    const Equation<double> e = any.equation();
    return std::tuple(e.a, e.b, e.e, e.suction, e.wall_velocity, e.length);
  };
  if (flow.flow || coefficients(source.flow) != coefficients(flow)) {
    throw InvalidInput({"the source ", source.key,
                        " was published for another problem: ", source.flow.describe()});
  }
  Published values;
  for (const PublishedTable& table : published_tables()) {
    for (const PublishedColumn& column : table.columns) {
      const bool is_main = column.key == "paper" || column.source != table.paper;
      if (table.quantity != quantity || column.source != &source || !is_main) continue;
      for (std::size_t row = 0; row < table.eta.size(); ++row)
        values.emplace(table.eta_at(row), column.cells[row]);
    }
  }
  if (values.empty()) {
    throw InvalidInput({"the source ", source.key, " has no published ", key(quantity),
                        ": choose another ", Setting{"quantity"}});
  }
  return values;
}

struct Reading {
  std::optional<double> value{};
  bool interpolated = false;
};

/// Between rows, the cubic through the four nearest. Nothing outside the rows.
Reading read_at(const Similarity& data, Quantity quantity, double eta, bool may_interpolate) {
  const std::vector<double>& at = data.at();
  const auto next = static_cast<std::size_t>(
      std::lower_bound(at.begin(), at.end(), eta - slack(eta)) - at.begin());
  if (next < at.size() && at[next] <= eta + slack(eta)) return {data.samples[quantity][next]};
  if (!may_interpolate || next == 0 || next == at.size()) return {};
  const std::size_t count = std::min<std::size_t>(4, at.size());
  const std::size_t first = std::min(next - std::min<std::size_t>(next, 2), at.size() - count);
  double sum = 0;
  for (std::size_t i = first; i < first + count; ++i) {
    double term = data.samples[quantity][i];
    for (std::size_t j = first; j < first + count; ++j)
      term *= j == i ? 1 : (eta - at[j]) / (at[i] - at[j]);
    sum += term;
  }
  return {sum, true};
}

Similarity prepared(Samples samples, const CheckOptions& options, const Truth& truth) {
  const std::string name = samples.name;
  return concerning(name, [&] {
    Similarity data = to_similarity(std::move(samples), options, truth);
    if (!data.non_finite.empty()) throw InvalidInput(data.non_finite.front().message);
    if (data.axis != Quantity::eta)
      throw InvalidInput("compare takes profiles, not results along a plate");
    for (std::size_t row = 1; row < data.at().size(); ++row) {
      if (data.at()[row] != data.at()[row - 1]) continue;
      throw InvalidInput(fmt::format("{} and {} have the same eta", data.samples.place(row - 1),
                                     data.samples.place(row)));
    }
    return data;
  });
}

Quantity choose_quantity(const std::vector<Similarity>& results, const CompareOptions& options) {
  for (const Quantity quantity : results.front().samples.results()) {
    const auto has = [&](const Similarity& data) { return data.samples.has(quantity); };
    if (options.quantity.value_or(std::string(key(quantity))) == key(quantity) &&
        std::all_of(results.begin(), results.end(), has))
      return quantity;
  }
  throw InvalidInput(options.quantity ? fmt::format("not every file has a profile of {}",
                                                    excerpt(*options.quantity))
                                      : "the files have no quantity in common");
}

std::vector<double> choose_rows(const std::vector<Similarity>& results,
                                const std::vector<Published>& sources,
                                const CompareOptions& options) {
  const std::size_t most = std::min(kMaxRows, kMaxValues / (results.size() + sources.size()));
  const auto require_fits = [&](std::size_t rows) {
    if (rows <= most) return;
    throw InvalidInput(
        {"a comparison has at most 100,000 rows and a million values: choose the rows with ",
         Setting{"eta"}});
  };
  if (options.eta && options.eta != "published") {
    const Grid grid(*options.eta);
    require_fits(grid.size());
    return grid.values();
  }
  if (options.eta && sources.empty())
    throw InvalidInput({Setting{"eta", "published"}, " needs ", Setting{"sources"}});
  std::vector<double> rows;
  for (const Similarity& data : results) {
    require_fits(options.eta ? 0 : data.at().size());
    if (!options.eta) rows.insert(rows.end(), data.at().begin(), data.at().end());
  }
  for (const Published& source : options.eta ? sources : std::vector<Published>{}) {
    for (const auto& entry : source) rows.push_back(entry.first);
  }
  std::sort(rows.begin(), rows.end());
  rows.erase(
      std::unique(rows.begin(), rows.end(), [](double a, double b) { return b - a <= slack(b); }),
      rows.end());
  require_fits(rows.size());
  return rows;
}

/// The file's name without folder and ending, made unique among the table's columns.
std::string label_for(const std::string& name, const Table& table, const CompareOptions& options) {
  // One of several results in a file is named FILE [PART].
  const std::size_t part = name.ends_with(']') ? name.rfind(" [") : std::string::npos;
  const std::string stem = std::filesystem::path(name.substr(0, part)).stem().string() +
                           (part == std::string::npos ? "" : name.substr(part));
  std::string label = stem;
  const auto is_taken = [&] {
    const auto same = [&](const Column& column) {
      return column.key == label || column.key == label + "_error";
    };
    return std::any_of(table.columns.begin(), table.columns.end(), same) ||
           std::count(options.sources.begin(), options.sources.end(), label) > 0;
  };
  for (int number = 2; is_taken(); ++number) label = fmt::format("{}-{}", stem, number);
  return label;
}

}  // namespace

ComparisonTable compare(std::vector<Samples> results, const CompareOptions& options) {
  if (results.empty()) throw InvalidInput("there are no results to compare");
  if (options.decimals < 1 || options.decimals > 15)
    throw InvalidInput({Setting{"decimals"}, " is from 1 to 15"});
  const Flow& flow = options.check.flow;
  options.check.validate();
  const Truth truth = reference::solve(flow);
  std::vector<Similarity> all;
  all.reserve(results.size());
  for (Samples& samples : results)
    all.push_back(
        prepared(std::move(samples), options.check.for_result(all.size(), results.size()), truth));
  const Quantity quantity = choose_quantity(all, options);
  std::vector<Published> sources;
  sources.reserve(options.sources.size());
  for (const std::string& name : options.sources)
    sources.push_back(published_values(find_source(name), quantity, flow));
  const std::vector<double> rows = choose_rows(all, sources, options);

  detail::ComparisonBuilder builder(fmt::format("Comparison of {}(η)", symbol(quantity)), truth,
                                    quantity, rows, options.decimals);
  Table& table = builder.table();
  for (const Similarity& data : all) {
    const std::string label = label_for(data.samples.name, table, options);
    const auto reading = [&](std::size_t row) {
      return read_at(data, quantity, rows[row], options.eta.has_value());
    };
    builder.add_values({label}, [&](std::size_t row) { return reading(row).value; });
    for (const Origin& origin : data.samples.account().columns(Standing::unclear))
      table.notes.push_back(fmt::format("In {}, {} is of unclear meaning, and is not shown.",
                                        data.samples.name, origin.describe()));
    bool any = false;
    for (std::size_t row = 0; row < rows.size(); ++row) any = any || reading(row).interpolated;
    if (!any) continue;
    table.add_column({label + "_interpolated", "interpolated", true}, [&](std::size_t row) {
      return cell::words(reading(row).interpolated ? "yes" : "no");
    });
    table.notes.push_back(fmt::format(
        "Where marked, {} is interpolated by a cubic, whose own error is part of the error shown.",
        label));
  }

  std::set<std::string> entries;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const Source& source = find_source(options.sources[i]);
    builder.add_printed({source.key, source.label}, [&](std::size_t row) {
      const auto found = sources[i].lower_bound(rows[row] - slack(rows[row]));
      return found != sources[i].end() && found->first <= rows[row] + slack(rows[row])
                 ? found->second
                 : "";
    });
    table.notes.push_back(source.label + ": " + source.citation);
    entries.insert(source.bibtex.begin(), source.bibtex.end());
  }
  return {std::move(table), {entries.begin(), entries.end()}};
}

std::string ComparisonTable::bibtex() const { return fmt::to_string(fmt::join(entries, "\n")); }

std::string render(const ComparisonTable& comparison, Format format) {
  if (format == Format::json) {
    Json json = to_json(comparison.table);
    json["bibtex"] = comparison.bibtex();
    return to_text(json);
  }
  std::string text = render(comparison.table, format);
  if (format != Format::latex || comparison.entries.empty()) return text;
  return text + "% " + boost::replace_all_copy(comparison.bibtex(), "\n", "\n% ") + "\n";
}

}  // namespace blasius::validation
