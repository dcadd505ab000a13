#include "blasius/flow/catalogue.hpp"
#include "blasius/flow/error.hpp"
#include "blasius/validation/sweep_output.hpp"
#include "conversions.hpp"

namespace blasius::python {
namespace {

struct Sweep : Result {
  reference::SweepOptions options;
  std::shared_ptr<const reference::Sweep> result;
};

/// A grid's text, or any sequence of numbers.
Grid grid_from(const py::handle& values) {
  if (py::isinstance<py::str>(values)) return Grid::signed_values(values.cast<std::string>());
  std::string list;
  for (const py::handle value : py::module_::import("numpy").attr("ravel")(values))
    list += (list.empty() ? "" : ",") + std::string(py::str(value));
  return Grid::signed_values(list);
}

Sweep sweep(const py::dict& over, const std::optional<std::string>& branches, double tolerance,
            std::optional<int> digits, std::optional<int> threads, const py::kwargs& keywords) {
  if (branches && branches != "all")
    throw InvalidInput(
        {Setting{"branches"}, " takes only 'all'; ", Setting{"branch"}, " picks one"});
  reference::SweepOptions options{
      flow_from(keywords), {}, branches.has_value(), tolerance, digits, threads, interrupt_check()};
  for (const auto& [name, values] : over)
    options.over.push_back({name.cast<std::string>(), grid_from(values)});
  const auto result = std::make_shared<const reference::Sweep>(
      without_gil([&] { return reference::sweep(options); }));
  return {{[options, result](report::Format format) {
            return validation::render(options, *result, format);
          }},
          options,
          result};
}

}  // namespace

void bind_flows(py::module_& module) {
  py::class_<Sweep, Result>(module, "Sweep", "Constants against parameters.")
      .def_property_readonly("rows",
                             [](const Sweep& self) -> py::object { return self.to_dict()["rows"]; })
      .def_property_readonly(
          "folds", [](const Sweep& self) -> py::object { return self.to_dict()["folds"]; })
      .def(
          "plot",
          [](const Sweep& self, const std::filesystem::path& path) {
            save_picture(validation::plot(self.options, *self.result), path);
          },
          py::arg("path"), "Draw to an .svg, .pdf or .png file.");
  module.def("sweep", sweep, py::arg("over"), py::kw_only(), py::arg("branches") = py::none(),
             py::arg("tol") = 0.0, py::arg("digits") = py::none(), py::arg("threads") = py::none(),
             "Solve at every combination of the values, given by parameter as grids or sequences.");
  module.def(
      "flows",
      [] {
        py::dict all;
        for (const CatalogueEntry& entry : catalogue()) all[entry.name.c_str()] = entry.text;
        return all;
      },
      "The text of each flow in the catalogue, by its name.");
}

}  // namespace blasius::python
