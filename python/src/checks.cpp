#include "blasius/flow/files.hpp"
#include "blasius/validation/audit.hpp"
#include "blasius/validation/compare.hpp"
#include "conversions.hpp"

namespace blasius::python {
namespace {

using report::Format;

struct Check : Result {
  validation::CheckResult result;
};

struct Comparison : Result {
  validation::ComparisonTable table;
};

Check check(const py::args& items, double tolerance, const py::kwargs& keywords) {
  const py::list results = gather_results(items, keywords);
  validation::CheckOptions options = check_options_from(keywords);
  options.tolerance = tolerance;
  std::vector<validation::Input> all = inputs_from(results, options);
  const validation::CheckResult result =
      without_gil([&] { return validation::Checker(options).of(std::move(all)); });
  return {{[result](Format format) { return render(result, format, spell); }}, result};
}

Comparison compare(const py::args& items, const std::vector<std::string>& sources,
                   const std::optional<std::string>& quantity,
                   const std::optional<std::string>& rows, int decimals,
                   const py::kwargs& keywords) {
  const py::list results = gather_results(items, keywords);
  const validation::CompareOptions options{check_options_from(keywords), sources, quantity, rows,
                                           decimals};
  std::vector<validation::Samples> all = results_from(results, options.check);
  const auto table = without_gil([&] { return validation::compare(std::move(all), options); });
  return {{[table](Format format) { return render(table, format); }}, table};
}

}  // namespace

void bind_checks(py::module_& module) {
  py::class_<Check, Result>(module, "Check", "Scores and findings; true if everything passed.")
      .def_property_readonly("passed", [](const Check& self) { return self.result.passed(); })
      .def("__bool__", [](const Check& self) { return self.result.passed(); })
      .def_property_readonly(
          "files", [](const Check& self) -> py::object { return self.to_dict()["files"]; })
      .def_property_readonly(
          "grid_study",
          [](const Check& self) -> py::object { return self.to_dict()["grid_study"]; })
      .def(
          "report",
          [](const Check& self, const std::filesystem::path& path) {
            without_gil([&] { write_file(path, render_report(self.result, spell)); });
          },
          py::arg("path"), "Write a page of HTML that stands alone.")
      .def("junit", [](const Check& self) { return render_junit(self.result, spell); })
      .def(
          "plot",
          [](const Check& self, const std::filesystem::path& path) {
            save_picture(plot(self.result), path);
          },
          py::arg("path"), "Draw to an .svg, .pdf or .png file.");
  py::class_<Comparison, Result>(module, "Comparison", "A comparison table for a paper.")
      .def_property_readonly("bibtex", [](const Comparison& self) { return self.table.bibtex(); })
      .def(
          "merge_bibtex",
          [](const Comparison& self, const std::filesystem::path& path) {
            validation::merge_bibtex(path, self.table.entries);
          },
          py::arg("path"), "Add to a bibliography the entries that it lacks.");

  module.def("check", check, py::arg("tol") = validation::CheckOptions().tolerance,
             "Score files, mappings of columns, or arrays given as keywords.");
  module.def("compare", compare, py::arg("sources") = std::vector<std::string>(),
             py::arg("quantity") = py::none(), py::arg("rows") = py::none(),
             py::arg("decimals") = validation::CompareOptions().decimals,
             "Your values beside the reference and published columns.");
  module.def(
      "audit",
      [] {
        return Result{[made = validation::audit()](Format format) { return render(made, format); }};
      },
      "The digits that hold in the published tables, and their misprints.");
}

}  // namespace blasius::python
