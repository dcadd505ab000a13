// What fields need beside check(): the marched layer, and the grid study of any three numbers.

#include "blasius/reference/marching.hpp"
#include "conversions.hpp"

namespace blasius::python {
namespace {

using reference::MarchedLayer;
using reference::Section;

/// It keeps the GIL, as it calls m.
MarchedLayer march(const py::function& m, double to, double start, std::optional<double> starting_m,
                   std::optional<double> prandtl, double tolerance) {
  return MarchedLayer({[m](double x) { return m(x).cast<double>(); }, to, start, starting_m,
                       prandtl, tolerance, interrupt_check()});
}

Array evaluate(const Section& section, const Array& eta) {
  return map_points(eta, 3, [&](std::span<const double> points, double* first, std::size_t stride) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      const auto [f, fp, fpp] = section(points[i]);
      first[i] = f;
      first[i + stride] = fp;
      first[i + 2 * stride] = fpp;
    }
  });
}

py::dict grid_convergence(std::array<double, 3> spacings, std::array<double, 3> values) {
  const validation::GridConvergence result = validation::grid_convergence(spacings, values);
  return py::dict(py::arg("trend") = name(result.trend), py::arg("order") = result.order,
                  py::arg("extrapolated") = result.extrapolated, py::arg("gci") = result.gci);
}

}  // namespace

void bind_fields(py::module_& module) {
  py::class_<Section>(module, "Section",
                      "A marched layer at one x, with eta = y sqrt(Ue / (nu x)).")
      .def("__call__", evaluate, py::arg("eta"), "f, f' and f'', stacked along a new first axis.")
      .def("v", py::vectorize(&Section::v), py::arg("eta"), "v sqrt(Ue x / nu) / Ue.")
      .def("theta", py::vectorize(&Section::theta), py::arg("eta"))
      .def_readonly("m", &Section::m)
      .def_readonly("fpp0", &Section::fpp0)
      .def_readonly("displacement", &Section::displacement)
      .def_readonly("momentum", &Section::momentum)
      .def_readonly("thetap0", &Section::thetap0)
      .def_readonly("error_estimate", &Section::error_estimate);
  py::class_<MarchedLayer>(module, "MarchedLayer", "A boundary layer under any edge velocity.")
      .def("at", &MarchedLayer::at, py::arg("x"))
      .def_property_readonly("end", &MarchedLayer::end)
      .def_property_readonly("separation", &MarchedLayer::separation);

  module.def("march", march, py::arg("m"), py::arg("to"), py::kw_only(), py::arg("from_") = 0.0,
             py::arg("starting_m") = py::none(), py::arg("prandtl") = py::none(),
             py::arg("tol") = reference::MarchOptions().tolerance,
             "March the boundary-layer equations under m(x) = x Ue'/Ue, as far as separation.");
  module.def("grid_convergence", grid_convergence, py::arg("spacings"), py::arg("values"),
             "The observed order, extrapolated value and GCI of a value on three grids.");
}

}  // namespace blasius::python
