#include "blasius/reference/profile.hpp"
#include "blasius/validation/inlet.hpp"
#include "conversions.hpp"

namespace blasius::python {
namespace {

using reference::Profile;
using report::Format;

struct Constants : Result {
  report::Table table;
  bool is_precise;

  [[nodiscard]] py::object get(const std::string& name) const {
    for (const report::Row& row : table.rows) {
      if (row[0].text != name) continue;
      if (row[1].kind == report::Cell::Kind::empty) return py::none();
      const py::str text(row[1].text);
      return is_precise ? py::module_::import("decimal").attr("Decimal")(text) : py::float_(text);
    }
    throw py::key_error(name);
  }
};

reference::Options options_for(const std::string& method) {
  return {.method = reference::parse_method(method), .progress = interrupt_check()};
}

Profile solve(const std::string& method, const py::kwargs& keywords) {
  const Flow flow = flow_from(keywords);
  return without_gil([&] { return reference::solve(flow, options_for(method)); });
}

Array evaluate_named(const Profile& profile, const std::vector<std::string>& names,
                     const Array& eta) {
  std::vector<std::function<double(double)>> functions;
  functions.reserve(names.size());
  for (const std::string& name : names) functions.push_back(profile[name]);
  return map_points(eta, std::ssize(names),
                    [&](std::span<const double> points, double* first, std::size_t stride) {
                      for (std::size_t k = 0; k < functions.size(); ++k)
                        std::transform(points.begin(), points.end(), first + k * stride,
                                       functions[k]);
                    });
}

Array evaluate(const Profile& profile, const Array& eta) {
  if (profile.flow().flow) return evaluate_named(profile, profile.components(), eta);
  return map_points(eta, 3, [&](std::span<const double> points, double* first, std::size_t stride) {
    const std::size_t count = points.size();
    profile.evaluate(points, {first, count}, {first + stride, count}, {first + 2 * stride, count});
  });
}

Array temperature(const Profile& profile, const Array& eta) {
  return map_points(eta, 2, [&](std::span<const double> points, double* first, std::size_t stride) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      const reference::Temperature value = profile.temperature(points[i]);
      first[i] = value.theta;
      first[i + stride] = value.thetap;
    }
  });
}

validation::ReferenceRequest request_for(std::optional<int> digits, const std::string& method,
                                         const validation::CheckOptions& given) {
  validation::ReferenceRequest request{given.flow, options_for(method), digits};
  if (given.x.size() > 1) throw py::type_error("x is one number");
  request.density = given.density;
  if (given.velocity || given.viscosity || !given.x.empty()) {
    request.station = {given.velocity.value_or(0), given.viscosity.value_or(0),
                       given.x.empty() ? 0 : given.x[0]};
  }
  return request;
}

Constants constants(std::optional<int> digits, const std::string& method, std::optional<double> rho,
                    const py::kwargs& keywords) {
  validation::ReferenceRequest request = request_for(digits, method, check_options_from(keywords));
  request.density = rho;
  const report::Table table = without_gil([&] { return validation::constants_table(request); });
  return {{[table](Format format) { return validation::render_constants(table, format); }},
          table,
          digits.has_value()};
}

Result table(const std::optional<std::string>& grid, std::optional<int> digits,
             const std::string& method, const py::kwargs& keywords) {
  const validation::ReferenceRequest request =
      request_for(digits, method, check_options_from(keywords));
  const report::Table made = without_gil([&] {
    return validation::profile_table(request,
                                     grid ? Grid(*grid) : validation::default_grid(request.flow));
  });
  return {[made](Format format) { return render(made, format); }};
}

/// make(request, heights, options), from the keywords.
template <class Make>
auto inlet(Make make, const std::string& heights, const std::string& marker,
           const py::dict& keywords) {
  const validation::CheckOptions given = check_options_from(keywords);
  const validation::ReferenceRequest request = request_for(std::nullopt, "series", given);
  return without_gil([&] {
    return make(request, Grid(heights),
                validation::InletOptions{given.field.edge.value_or(0), marker,
                                         given.wall_temperature, given.edge_temperature});
  });
}

}  // namespace

void bind_reference(py::module_& module) {
  const auto method = py::arg("method") = "series";
  const auto digits = py::arg("digits") = py::none();
  py::class_<Profile>(module, "Profile",
                      "A solved flow. Immutable and safe to share between threads.")
      .def("__call__", evaluate, py::arg("eta"),
           "f, f' and f'', or a typed flow's components, stacked along a new first axis.")
      .def(
          "value",
          [](const Profile& self, const std::string& name, const Array& eta) -> py::object {
            return evaluate_named(self, {name}, eta)[py::int_(0)];
          },
          py::arg("name"), py::arg("eta"), "One component, or an abbreviation of a typed flow.")
      .def_property_readonly("components", &Profile::components)
      .def("temperature", temperature, py::arg("eta"),
           "theta and theta', stacked along a new first axis.")
      .def_property_readonly("error_estimate", &Profile::error_estimate)
      .def_property_readonly("remarks", &Profile::remarks)
      .def_property_readonly("equation", [](const Profile& self) { return self.flow().describe(); })
      .def("__repr__",
           [](const Profile& self) { return "<Profile of " + self.flow().describe() + ">"; });
  py::class_<Constants, Result>(module, "Constants",
                                "By name: floats, or decimal.Decimal with digits.")
      .def("__getitem__", &Constants::get)
      .def("keys", [](const Constants& self) {
        std::vector<std::string> names;
        names.reserve(self.table.rows.size());
        for (const report::Row& row : self.table.rows) names.push_back(row[0].text);
        return names;
      });

  module.def("solve", solve, py::kw_only(), method,
             "Solve a flow once, to evaluate it many times.");
  module.def(
      "reference",
      [](const Array& eta, const std::string& name, const py::kwargs& keywords) {
        return evaluate(solve(name, keywords), eta);
      },
      py::arg("eta"), py::kw_only(), method,
      "The true f, f' and f'', or a typed flow's components, stacked along a new first axis.");
  module.def("constants", constants, digits, py::kw_only(), method, py::arg("rho") = py::none(),
             "Wall shear, thicknesses and the edge of the layer.");
  module.def(
      "su2_inlet",
      [](const std::string& heights, const std::string& marker, const py::kwargs& keywords) {
        return inlet(validation::su2_inlet, heights, marker, keywords);
      },
      py::arg("heights"), py::kw_only(), py::arg("marker") = validation::InletOptions().marker,
      "The text of SU2's inlet file.");
  module.def(
      "write_boundary_data",
      [](const std::filesystem::path& folder, const std::string& heights,
         const py::kwargs& keywords) {
        const report::Files files = inlet(validation::boundary_data, heights, "", keywords);
        report::OutputFolder(folder, {}).publish(files);
      },
      py::arg("folder"), py::arg("heights"),
      "Write an inlet to OpenFOAM's constant/boundaryData/PATCH.");
  module.def("table", table, py::arg("grid") = py::none(), digits, py::kw_only(), method,
             "The profile on a grid such as '0:0.2:8', of heights if U, nu and x are given.");
}

}  // namespace blasius::python
