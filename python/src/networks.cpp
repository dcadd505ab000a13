#include "blasius/flow/error.hpp"
#include "blasius/validation/scored_training.hpp"
#include "conversions.hpp"

namespace blasius::python {
namespace {

using neural::Model;

struct Training : Result {
  std::shared_ptr<const validation::ScoredTraining> scored;

  [[nodiscard]] Model model() const {
    if (scored->training.converged_count() == 0)
      throw NotConverged("not converged (" + scored->rejections() + ")");
    return scored->training.best().model;
  }
};

Array evaluate(const Model& model, const Array& eta) {
  if (neural::is_system(model.flow())) {
    return map_points(eta, std::ssize(model.components()),
                      [&](std::span<const double> points, double* first, std::size_t stride) {
                        for (std::size_t i = 0; i < points.size(); ++i) {
                          const std::vector<double> values = model.values(points[i]);
                          for (std::size_t k = 0; k < values.size(); ++k)
                            first[i + k * stride] = values[k];
                        }
                      });
  }
  return map_points(eta, 3, [&](std::span<const double> points, double* first, std::size_t stride) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      const State state = model(points[i]);
      first[i] = state.f;
      first[i + stride] = state.fp;
      first[i + 2 * stride] = state.fpp;
    }
  });
}

using Count = std::optional<int>;

Training train(const std::string& solver, const std::optional<std::string>& optimizer,
               Count neurons, Count points, Count runs, Count max_iterations,
               std::optional<double> loss_target, bool as_printed, std::uint64_t seed,
               Count threads, const py::kwargs& keywords) {
  const neural::TrainOptions options{solver,  flow_from(keywords), optimizer,   neurons,    points,
                                     runs,    max_iterations,      loss_target, as_printed, seed,
                                     threads, interrupt_check()};
  const auto scored = std::make_shared<const validation::ScoredTraining>(
      without_gil([&] { return validation::train_and_score(options); }));
  const auto show = [scored](report::Format format) {
    return format == report::Format::html ? render(summary_table(*scored), format)
                                          : render(*scored, format);
  };
  return {{show}, scored};
}

}  // namespace

void bind_networks(py::module_& module) {
  py::class_<Model>(module, "Model", "A trained network with its flow.")
      .def("__call__", evaluate, py::arg("eta"), "The components, stacked along a new first axis.")
      .def_property_readonly("components", &Model::components)
      .def("save", &Model::save, py::arg("path"))
      .def(
          "emit",
          [](const Model& self, const std::string& language) { return emit(self, language); },
          py::arg("language"), "The network as stand-alone c, python or latex.")
      .def_property_readonly("equation", [](const Model& self) { return self.flow().describe(); })
      .def("__repr__",
           [](const Model& self) { return "<Model of " + self.flow().describe() + ">"; });
  py::class_<Training, Result>(module, "Training", "Every run, scored against the reference.")
      .def_property_readonly("model", &Training::model,
                             "The best converged run; raises NotConverged if there is none.")
      .def_property_readonly(
          "converged", [](const Training& self) { return self.scored->training.converged_count(); })
      .def_property_readonly(
          "runs", [](const Training& self) -> py::object { return self.to_dict()["runs"]; });

  const auto unset = [](const char* name) { return py::arg(name) = py::none(); };
  module.def("train", train, py::arg("solver") = "half-line", py::kw_only(), unset("optimizer"),
             unset("neurons"), unset("points"), unset("runs"), unset("max_iterations"),
             unset("loss_target"), py::arg("as_printed") = false, py::arg("seed") = 1,
             unset("threads"), "Train mutuk, ahmad-bilal or half-line.");
  module.def("load", &Model::load, py::arg("path"), "Read a saved model.");
}

}  // namespace blasius::python
