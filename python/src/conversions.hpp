#pragma once

// Python values as the library's, and back.

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <functional>
#include <span>

#include "blasius/flow/flow.hpp"
#include "blasius/flow/progress.hpp"
#include "blasius/validation/check.hpp"

namespace blasius::python {

namespace py = pybind11;
using Array = py::array_t<double, py::array::c_style | py::array::forcecast>;

/// As keywords: beta=0.5, scaling="hartree".
std::string spell(std::span<const Setting> settings);

/// Raises TypeError for a keyword that is neither a flow option nor a typed flow's parameter.
Flow flow_from(const py::dict& keywords);

/// Throws once the user has pressed Ctrl-C. For use while the GIL is released.
Progress interrupt_check();

template <class Work>
auto without_gil(Work work) {
  const py::gil_scoped_release release;
  return work();
}

/// An array of shape (rows, *eta.shape). fill(eta, first, stride) writes row k of a run of points
/// at first + k stride.
using Fill = std::function<void(std::span<const double>, double*, std::size_t)>;
Array map_points(const Array& eta, py::ssize_t rows, const Fill& fill);

/// Takes the options of check() out of `keywords`, and the rest as the flow.
validation::CheckOptions check_options_from(const py::dict& keywords);

/// Each item is a path or a mapping of columns. Columns given as keywords are taken out of
/// `keywords` and become one more item.
py::list gather_results(const py::args& items, const py::dict& keywords);
std::vector<validation::Samples> results_from(const py::list& items,
                                              const validation::CheckOptions& options);

/// The same, with the files not yet read.
std::vector<validation::Input> inputs_from(const py::list& items,
                                           const validation::CheckOptions& options);

/// Warns if its script is kept.
void save_picture(const report::Figure& figure, const std::filesystem::path& path);

/// Anything that can be rendered. Its subclasses add what is particular to them.
struct Result {
  std::function<std::string(report::Format)> render;

  [[nodiscard]] py::object to_dict() const;
};

void bind_reference(py::module_& module);
void bind_networks(py::module_& module);
void bind_flows(py::module_& module);
void bind_checks(py::module_& module);
void bind_fields(py::module_& module);

}  // namespace blasius::python
