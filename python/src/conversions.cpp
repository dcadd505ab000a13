#include "conversions.hpp"

#include <chrono>

#include "blasius/flow/error.hpp"
#include "blasius/flow/grid.hpp"
#include "blasius/flow/options.hpp"
#include "blasius/flow/system.hpp"

namespace blasius::python {
namespace {

/// By its text, so that 0.1 is a tenth and a string or a decimal.Decimal keeps every digit.
Decimal decimal_from(const py::handle& value) { return py::str(value).cast<std::string>(); }

py::object take(const py::dict& keywords, const char* name) {
  return keywords.attr("pop")(name, py::none());
}

std::optional<double> take_number(const py::dict& keywords, const char* name) {
  const py::object value = take(keywords, name);
  return value.is_none() ? std::nullopt : std::optional(decimal_from(value).value());
}

TypedFlow typed_flow_in(const py::dict& keywords) {
  if (!keywords.contains("flow") || keywords["flow"].is_none()) return {};
  return py::module_::import("os").attr("fspath")(keywords["flow"]).cast<std::string>();
}

/// Takes out the typed flow and its parameters, whose names come before any other keyword's. A name
/// that Python reserves has an underscore: lambda_.
Flow take_typed_flow(const py::dict& keywords) {
  Flow flow{typed_flow_in(keywords)};
  take(keywords, "flow");
  if (const py::object values = take(keywords, "set"); !values.is_none()) {
    for (const auto& [name, value] : py::dict(values))
      flow.set[name.cast<std::string>()] = decimal_from(value);
  }
  if (!flow.flow) return flow;
  for (const System::Parameter& parameter : flow.flow.system()->parameters) {
    for (const std::string& name : {parameter.name, parameter.name + "_"}) {
      if (const py::object value = take(keywords, name.c_str()); !value.is_none())
        flow.set[parameter.name] = decimal_from(value);
    }
  }
  return flow;
}

void set_options(Flow& flow, const py::dict& keywords) {
  for (const auto& [keyword, value] : keywords) {
    const auto name = keyword.cast<std::string>();
    const FlowOption* const option = find_flow_option(name);
    if (option == nullptr && flow.flow)
      std::ignore = flow.with(name, 0);  // Names the nearest parameter.
    if (option == nullptr) throw py::type_error("unexpected keyword argument '" + name + "'");
    if (value.is_none()) continue;
    std::string text = py::str(value);
    if (option->is_flag()) {
      if (text != "True" && text != "False") throw py::type_error(name + " is True or False");
      text = text == "True" ? "true" : "false";
    }
    option->set(flow, text);
  }
}

std::filesystem::path path_from(const py::handle& item) {
  return py::module_::import("os").attr("fspath")(item).cast<std::filesystem::path>();
}

std::vector<double> numbers_from(const py::handle& values) {
  std::vector<double> numbers;
  for (const py::handle one : py::module_::import("numpy").attr("ravel")(values))
    numbers.push_back(decimal_from(one).value());
  return numbers;
}

validation::FieldOptions take_field_options(const py::dict& keywords) {
  validation::FieldOptions field{.edge = take_number(keywords, "edge"),
                                 .end = take_number(keywords, "end"),
                                 .wall = take_number(keywords, "wall"),
                                 .time = take_number(keywords, "time")};
  if (const py::object stations = take(keywords, "stations"); !stations.is_none())
    field.stations = py::isinstance<py::str>(stations)
                         ? Grid::signed_values(stations.cast<std::string>()).values()
                         : numbers_from(stations);
  if (const py::object plane = take(keywords, "plane"); !plane.is_none())
    field.plane = py::str(plane);
  if (const py::object against = take(keywords, "against"); !against.is_none())
    field.against = validation::parse_against(py::str(against).cast<std::string>());
  return field;
}

std::vector<validation::Samples> results_in(const py::handle& item,
                                            const validation::CheckOptions& options) {
  if (!py::hasattr(item, "keys")) {
    const std::filesystem::path path = path_from(item);
    return without_gil([&] { return validation::read_results(path, options.reading()); });
  }
  std::string name = "results";
  std::vector<validation::SampleColumn> columns;
  for (const py::handle keyword : item.attr("keys")()) {
    const auto heading = py::str(keyword).cast<std::string>();
    if (heading == "name") {
      name = py::str(item[keyword]).cast<std::string>();
      continue;
    }
    const Array values(item[keyword]);
    columns.push_back({{values.data(), values.data() + values.size()}, {0, heading}});
  }
  // Our own keys mean what they say; any other names are read as a file's are.
  validation::ReadOptions reading = options.reading();
  const auto all = validation::quantities();
  std::string listed;
  for (const validation::SampleColumn& column : columns) {
    const auto is_key = [&](const validation::QuantityInfo& one) {
      return one.key == column.origin.heading;
    };
    if (std::none_of(all.begin(), all.end(), is_key))
      return interpret_columns(std::move(columns), name, reading);
    listed += (listed.empty() ? "" : ",") + column.origin.heading + "=" + column.origin.heading;
  }
  if (reading.columns.empty()) reading.columns = listed;
  return interpret_columns(std::move(columns), name, reading);
}

}  // namespace

std::string spell(std::span<const Setting> settings) {
  std::string text;
  for (const auto& [name, value] : settings) {
    const bool is_number = value.find_first_not_of("0123456789.+-e") == std::string::npos;
    if (name == "set" && !value.empty()) {
      text += (text.empty() ? "" : ", ") + value;
      continue;
    }
    text += (text.empty() ? "" : ", ") + (name == "eta" ? "rows" : name) + "=" +
            (value == "true" ? "True"
             : is_number     ? value
                             : '"' + value + '"');
  }
  return text;
}

Flow flow_from(const py::dict& keywords) {
  Flow flow = take_typed_flow(keywords);
  set_options(flow, keywords);
  return flow;
}

void save_picture(const report::Figure& figure, const std::filesystem::path& path) {
  const auto note = without_gil([&] { return save(figure, path); });
  if (note) py::module_::import("warnings").attr("warn")(*note);
}

Progress interrupt_check() {
  using Clock = std::chrono::steady_clock;
  return [](std::string_view, double) {
    thread_local Clock::time_point next;
    if (Clock::now() < next) return;
    next = Clock::now() + std::chrono::milliseconds(50);
    const py::gil_scoped_acquire acquire;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  };
}

Array map_points(const Array& eta, py::ssize_t rows, const Fill& fill) {
  std::vector<py::ssize_t> shape{rows};
  shape.insert(shape.end(), eta.shape(), eta.shape() + eta.ndim());
  Array result(shape);
  const std::span points(eta.data(), static_cast<std::size_t>(eta.size()));
  double* const out = result.mutable_data();
  const Progress progress = interrupt_check();
  without_gil([&] {
    constexpr std::size_t kRun = 1U << 16U;
    for (std::size_t first = 0; first < points.size(); first += kRun) {
      if (first > 0) progress("", 0);
      fill(points.subspan(first, std::min(kRun, points.size() - first)), out + first,
           points.size());
    }
  });
  return result;
}

validation::CheckOptions check_options_from(const py::dict& keywords) {
  validation::CheckOptions options{.flow = take_typed_flow(keywords),
                                   .velocity = take_number(keywords, "U"),
                                   .viscosity = take_number(keywords, "nu"),
                                   .density = take_number(keywords, "rho"),
                                   .wall_temperature = take_number(keywords, "wall_temperature"),
                                   .edge_temperature = take_number(keywords, "edge_temperature"),
                                   .progress = interrupt_check(),
                                   .field = take_field_options(keywords)};
  if (const py::object x = take(keywords, "x"); !x.is_none()) options.x = numbers_from(x);
  if (const py::object baseline = take(keywords, "baseline"); !baseline.is_none())
    options.baseline = path_from(baseline);
  if (const py::object window = take(keywords, "window"); !window.is_none()) {
    const auto [from, to] = window.cast<std::pair<double, double>>();
    options.window = {from, to};
  }
  if (const py::object columns = take(keywords, "columns"); !columns.is_none())
    options.columns = columns.cast<std::string>();
  set_options(options.flow, keywords);
  return options;
}

py::list gather_results(const py::args& items, const py::dict& keywords) {
  py::list all(items);
  const py::dict arrays;
  const TypedFlow typed = typed_flow_in(keywords);
  for (const std::string& name :
       typed ? typed.system()->components() : std::vector<std::string>()) {
    if (const py::object value = take(keywords, name.c_str()); !value.is_none())
      arrays[name.c_str()] = value;
  }
  for (const validation::QuantityInfo& one : validation::quantities()) {
    const std::string name(one.key);
    // The keyword x is the station.
    if (one.quantity == validation::Quantity::x || (typed && typed.system()->find_parameter(name)))
      continue;
    if (const py::object value = take(keywords, name.c_str()); !value.is_none())
      arrays[name.c_str()] = value;
  }
  if (const py::object name = take(keywords, "name"); !name.is_none()) arrays["name"] = name;
  if (!arrays.empty()) all.append(arrays);
  if (all.empty())
    throw py::type_error("give a file, a mapping of columns, or arrays such as eta=..., fp=...");
  return all;
}

std::vector<validation::Samples> results_from(const py::list& items,
                                              const validation::CheckOptions& options) {
  std::vector<validation::Samples> all;
  for (const py::handle item : items) {
    for (validation::Samples& samples : results_in(item, options))
      all.push_back(std::move(samples));
  }
  return all;
}

std::vector<validation::Input> inputs_from(const py::list& items,
                                           const validation::CheckOptions& options) {
  std::vector<validation::Input> all;
  for (const py::handle item : items) {
    if (!py::hasattr(item, "keys")) {
      all.emplace_back(path_from(item));
      continue;
    }
    for (validation::Samples& samples : results_in(item, options))
      all.emplace_back(std::move(samples));
  }
  return all;
}

py::object Result::to_dict() const {
  return py::module_::import("json").attr("loads")(render(report::Format::json));
}

}  // namespace blasius::python
