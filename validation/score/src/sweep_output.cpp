#include "blasius/validation/sweep_output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "blasius/flow/catalogue.hpp"
#include "blasius/flow/system.hpp"

namespace blasius::validation {
namespace {

using namespace report;
using reference::Status;
using reference::Sweep;
using reference::SweepOptions;
using reference::SweepRow;

constexpr std::size_t kMostPanels = 4;

template <class Number>
std::optional<Number> find(const reference::Named<Number>& named, const std::string& name) {
  const auto found =
      std::find_if(named.begin(), named.end(), [&](const auto& one) { return one.first == name; });
  return found == named.end() ? std::nullopt : found->second;
}

double value_in(const SweepRow& row, const std::string& name) {
  if (const auto digits = find(row.digits, name))
    return std::strtod(digits->value.c_str(), nullptr);
  return find(row.constants, name).value_or(reference::Estimate{std::nan("")}).value;
}

/// As the user wrote it: the family's options have dashes.
std::string key_of(const SweepOptions& options, std::size_t axis) {
  std::string key = options.over[axis].parameter;
  if (!options.flow.flow) std::replace(key.begin(), key.end(), '_', '-');
  return key;
}

std::vector<std::string> constant_names(const SweepOptions& options, const Sweep& sweep,
                                        bool only_telling) {
  std::vector<std::string> names;
  const auto add = [&](const auto& named) {
    for (const auto& entry : named) {
      if (std::count(names.begin(), names.end(), entry.first) == 0) names.push_back(entry.first);
    }
  };
  for (const SweepRow& row : sweep.rows) {
    add(row.constants);
    add(row.digits);
  }
  if (!only_telling || !options.flow.flow) return names;
  const std::vector<System::Definition>& outputs = options.flow.flow.system()->outputs;
  std::erase_if(names, [&](const std::string& name) {
    // Such a value is 0, 1 or a parameter.
    const auto is_imposed = [&](const SweepRow& row) {
      const double value = value_in(row, name);
      const auto is_swept = [&](const Decimal& swept) {
        return std::abs(swept.value()) == std::abs(value);
      };
      return row.status != Status::solved || value == std::round(value) ||
             std::any_of(row.at.begin(), row.at.end(), is_swept);
    };
    return std::none_of(outputs.begin(), outputs.end(),
                        [&](const auto& output) { return output.name == name; }) &&
           std::all_of(sweep.rows.begin(), sweep.rows.end(), is_imposed);
  });
  return names;
}

/// People are shown only the digits that the estimate allows.
Cell cell_of(const reference::Estimate& number, bool is_for_people) {
  if (!is_for_people) return cell::exact(number.value);
  if (number.value == 0) return cell::digits(number.text());
  constexpr double kMostShown = 12;
  const double digits =
      std::clamp(std::floor(std::log10(std::abs(number.value) / number.error)), 1.0, kMostShown);
  return cell::digits(fmt::format("{:#.{}g}", number.value, static_cast<int>(digits)));
}

std::string equation_of(const SweepOptions& options) {
  if (!options.flow.flow) {
    Flow flow = options.flow;
    std::vector<std::string> firsts;
    for (std::size_t k = 0; k < options.over.size(); ++k) {
      flow = flow.with(options.over[k].parameter, options.over[k].values.exact(0));
      firsts.push_back(key_of(options, k) + " = " + options.over[k].values.exact(0).text());
    }
    return fmt::format("{}, as it is at {}", flow.describe(), fmt::join(firsts, ", "));
  }
  const System& system = *options.flow.flow.system();
  std::string text = system.summary;
  const std::vector<Decimal> values = options.flow.parameters(system);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto is_swept = [&](const reference::Axis& axis) {
      return axis.parameter == system.parameters[i].name;
    };
    if (std::none_of(options.over.begin(), options.over.end(), is_swept))
      text += "; " + system.parameters[i].name + " = " + values[i].text();
  }
  return text + (options.flow.length ? "; inf is at " + options.flow.length->text() : "");
}

}  // namespace

Table sweep_table(const SweepOptions& options, const Sweep& sweep, Format format) {
  const bool is_for_people = format != Format::csv && format != Format::json;
  Table table{.title = "Sweep",
              .rows = std::vector<Row>(sweep.rows.size()),
              .equation = equation_of(options)};
  for (std::size_t k = 0; k < options.over.size(); ++k) {
    table.add_column({key_of(options, k)}, [&](std::size_t i) {
      const Decimal& value = sweep.rows[i].at[k];
      return is_for_people ? cell::digits(value.text()) : cell::exact(value.value());
    });
  }
  table.add_column({"branch"}, [&](std::size_t i) { return cell::count(sweep.rows[i].branch); });
  table.add_column({"status"},
                   [&](std::size_t i) { return cell::words(name(sweep.rows[i].status)); });
  const std::vector<std::string> names = constant_names(options, sweep, is_for_people);
  for (const std::string& constant : names) {
    table.add_column({constant}, [&](std::size_t i) {
      if (const auto digits = find(sweep.rows[i].digits, constant))
        return cell::digits(digits->value);
      const auto number = find(sweep.rows[i].constants, constant);
      return number ? cell_of(*number, is_for_people) : Cell{};
    });
  }
  for (const reference::Fold& fold : sweep.folds) {
    std::vector<std::string> parts;
    for (std::size_t k = 0; k < fold.at.size(); ++k)
      parts.push_back(fmt::format("{} = {:.9g}", key_of(options, k), fold.at[k]));
    for (const std::string& constant : names) {
      if (const auto number = find(fold.constants, constant))
        parts.push_back(constant + " = " + cell_of(*number, true).text);
    }
    table.notes.push_back(fmt::format("Branches {} and {} meet at a fold: {}.", fold.branch,
                                      fold.branch + 1, fmt::join(parts, ", ")));
  }
  table.notes.insert(table.notes.end(), sweep.notes.begin(), sweep.notes.end());
  return table;
}

std::string render(const SweepOptions& options, const Sweep& sweep, Format format) {
  const Table table = sweep_table(options, sweep, format);
  if (format != Format::json) return render(table, format);
  Json json = to_json(table);
  json["seconds"] = sweep.seconds;
  json["folds"] = Json::array();
  for (const reference::Fold& fold : sweep.folds) {
    Json& entry = json["folds"].emplace_back();
    for (std::size_t k = 0; k < fold.at.size(); ++k) entry[key_of(options, k)] = fold.at[k];
    entry["branch"] = fold.branch;
    for (const auto& [constant, number] : fold.constants)
      entry[constant] = number ? Json(number->value) : Json();
  }
  return to_text(json);
}

Figure plot(const SweepOptions& options, const Sweep& sweep) {
  std::vector<std::string> names =
      options.flow.flow ? std::vector<std::string>() : std::vector<std::string>{"fpp0", "thetap0"};
  if (options.flow.flow) {
    for (const System::Definition& output : options.flow.flow.system()->outputs)
      names.push_back(output.name);
  }
  const std::vector<std::string> telling = constant_names(options, sweep, true);
  std::erase_if(names, [&](const std::string& one) {
    return std::count(telling.begin(), telling.end(), one) == 0;
  });
  if (names.empty()) names = telling;
  names.resize(std::min(names.size(), kMostPanels));

  const std::size_t along = sweep.followed;
  const std::vector<double> places = options.over[along].values.values();
  const auto ends = std::minmax_element(places.begin(), places.end());
  // A list that spans decades, as Prandtl numbers do, is spread out by them.
  const bool is_logarithmic = *ends.first > 0 && *ends.second > 99 * *ends.first &&
                              places[places.size() / 2] < *ends.second / 9;
  const auto label_of = [&](const auto& value_at) {
    std::vector<std::string> parts;
    for (std::size_t k = 0; k < options.over.size(); ++k) {
      if (k != along) parts.push_back(fmt::format("{} = {:g}", key_of(options, k), value_at(k)));
    }
    return fmt::to_string(fmt::join(parts, ", "));
  };
  Figure figure{"sweep", "Constants against " + key_of(options, along), {}};
  for (const std::string& constant : names) {
    std::map<std::string, int> colours;
    std::map<std::pair<int, int>, std::multimap<double, double>> curves;  // By colour and branch.
    std::vector<std::string> labels;
    for (const SweepRow& row : sweep.rows) {
      const auto [entry, is_new] =
          colours.try_emplace(label_of([&](std::size_t k) { return row.at[k].value(); }),
                              static_cast<int>(labels.size()));
      if (is_new) labels.push_back(entry->first);
      if (row.status == Status::solved)
        curves[{entry->second, row.branch}].emplace(row.at[along].value(), value_in(row, constant));
    }
    Series folds{.label = "fold", .style = Series::Style::points, .colour = 6};
    for (const reference::Fold& fold : sweep.folds) {
      const double value =
          find(fold.constants, constant).value_or(reference::Estimate{std::nan("")}).value;
      folds.add(fold.at[along], value);
      for (const int branch : {fold.branch, fold.branch + 1}) {
        const auto curve =
            curves.find({colours.at(label_of([&](std::size_t k) { return fold.at[k]; })), branch});
        if (curve != curves.end()) curve->second.emplace(fold.at[along], value);
      }
    }
    Panel& panel =
        figure.panels.emplace_back(Panel{{key_of(options, along), is_logarithmic}, {constant}});
    for (const auto& [which, points] : curves) {
      const std::string& label = labels[static_cast<std::size_t>(which.first)];
      const std::string branch = which.second > 1 || curves.size() > labels.size()
                                     ? fmt::format("branch {}", which.second)
                                     : "";
      Series series{.label = fmt::format("{}{}{}", label,
                                         label.empty() || branch.empty() ? "" : ", ", branch),
                    .style = points.size() == 1  ? Series::Style::points
                             : which.second == 1 ? Series::Style::line
                                                 : Series::Style::dashed,
                    .colour = which.first};
      for (const auto& [at, value] : points) series.add(at, value);
      panel.series.push_back(std::move(series));
    }
    panel.series.push_back(folds);
  }
  if (figure.panels.empty()) figure.panels.emplace_back();
  return figure;
}

Table catalogue_table() {
  Table table{.title = "Flows", .columns = {{"name"}, {"parameters"}, {"title"}}};
  for (const CatalogueEntry& entry : catalogue()) {
    std::vector<std::string> names;
    for (const System::Parameter& parameter : System::parse(entry.text).parameters)
      names.push_back(parameter.name);
    table.rows.push_back({cell::words(entry.name),
                          cell::words(fmt::to_string(fmt::join(names, " "))),
                          cell::words(entry.title)});
  }
  return table;
}

}  // namespace blasius::validation
