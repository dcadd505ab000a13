#include "blasius/flow/error.hpp"
#include "blasius/flow/options.hpp"
#include "blasius/report/environment.hpp"
#include "blasius/report/escape.hpp"
#include "conversions.hpp"

namespace blasius::python {
namespace {

/// Raises it with its settings spelled as keywords, and listed under `settings`.
template <class Kind>
py::handle add_exception(py::module_& module, const char* name, const py::handle& bases) {
  static py::handle type;
  type = py::exception<Kind>(module, name, bases).release();
  py::register_local_exception_translator(
      [](std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param)
        try {
          if (thrown) std::rethrow_exception(thrown);
        } catch (const Kind& error) {
          const py::object raised = type(report::printable(error.message().text(spell)));
          const py::dict settings;
          for (const auto& [key, value] : error.message().settings())
            settings[key.c_str()] =
                value.empty() ? py::object(py::none()) : py::str(report::printable(value));
          raised.attr("settings") = settings;
          PyErr_SetObject(type.ptr(), raised.ptr());
        }
      });
  return type;
}

}  // namespace
}  // namespace blasius::python

PYBIND11_MODULE(_core, module) {
  using namespace blasius;
  using namespace blasius::python;
  using report::Format;
  module.attr("__version__") = std::string(report::version());

  py::list options;
  for (const FlowOption& option : flow_options()) options.append(option.name);
  module.attr("FLOW_OPTIONS") = py::tuple(options);

  const py::handle error = add_exception<Error>(module, "Error", PyExc_Exception);
  const py::handle invalid = add_exception<InvalidInput>(
      module, "InvalidInput", py::make_tuple(error, py::handle(PyExc_ValueError)));
  add_exception<NoSolution>(module, "NoSolution", invalid);
  add_exception<NotConverged>(module, "NotConverged", error);

  py::class_<Result>(module, "Result", "Shows as a table in a terminal or a notebook.")
      .def(
          "render",
          [](const Result& self, const std::string& format) {
            return self.render(report::parse_format(format));
          },
          py::arg("format") = "text", "As text, csv, json, markdown, latex or html.")
      .def("to_dict", &Result::to_dict, "The JSON form, parsed.")
      .def("__repr__", [](const Result& self) { return self.render(Format::text); })
      .def("_repr_html_", [](const Result& self) { return self.render(Format::html); });

  bind_reference(module);
  bind_networks(module);
  bind_checks(module);
  bind_fields(module);
  bind_flows(module);
}
