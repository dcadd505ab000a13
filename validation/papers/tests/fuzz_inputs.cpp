// Any bytes, as a results file, a model file and a flow, may raise blasius::Error and nothing
// worse.

#include <cstdint>

#include "blasius/flow/error.hpp"
#include "blasius/flow/system.hpp"
#include "blasius/neural/model.hpp"
#include "blasius/validation/check.hpp"

namespace {

using namespace blasius;

void as_results(std::string_view bytes, const validation::CheckOptions& options) {
  const validation::CheckResult result =
      validation::Checker(options)(validation::parse_results(bytes, "input", options.reading()));
  render(result, report::Format::json);
  render(result, report::Format::latex);
  render_junit(result);
}

void as_model(std::string_view bytes) {
  const neural::Model model = neural::Model::from_json(bytes);
  model(0.5);
  emit(model, "latex");
}

template <class Work>
void attempt(Work work) {
  try {
    work();
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer.
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const validation::CheckOptions similarity{.explain = false};
  const validation::CheckOptions physical{
      .velocity = 1, .viscosity = 1, .density = 1, .explain = false};
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  attempt([&] { as_results(bytes, similarity); });
  attempt([&] { as_results(bytes, physical); });
  attempt([&] { as_model(bytes); });
  attempt([&] { System::parse(bytes); });
  return 0;
}
