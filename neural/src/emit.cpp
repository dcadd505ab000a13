// A model as stand-alone source text. Nothing from the model file but numbers reaches it.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "blasius/flow/error.hpp"
#include "blasius/neural/model.hpp"

namespace blasius::neural {
namespace {

std::string literal(double value) { return fmt::format("{:.17e}", value); }

/// "a, b, c," with `per_line` items on each indented line.
std::string lines_of(const std::vector<std::string>& items, std::size_t per_line) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    text += (i % per_line == 0 ? "\n    " : " ") + items[i] + ",";
  }
  return text + "\n";
}

/// An empty polynomial is zero.
std::string polynomial_list(const std::vector<double>& coefficients) {
  std::vector<std::string> items;
  std::transform(coefficients.rbegin(), coefficients.rend(), std::back_inserter(items), literal);
  if (items.empty()) items.emplace_back("0.0");
  return lines_of(items, 3);
}

std::string neuron_list(const Network& network, char open, char close) {
  std::vector<std::string> items;
  for (std::size_t i = 0; i < network.outputs.size(); ++i) {
    items.push_back(fmt::format("{}{}, {}, {}{}", open, literal(network.outputs[i]),
                                literal(network.slopes[i]), literal(network.biases[i]), close));
  }
  return lines_of(items, 1);
}

/// The statement for eta beyond the length, from one of two patterns.
std::string beyond_length(const Model& model, std::string_view asymptote,
                          std::string_view refusal) {
  if (!model.flow().length) return "";
  const double length = model.flow().length->value();
  return fmt::format(fmt::runtime(model.has_asymptote() ? asymptote : refusal),
                     fmt::arg("L", literal(length)), fmt::arg("f", literal(model(length).f)),
                     fmt::arg("e", model.flow().sakiadis ? "0.0" : "1.0"));
}

constexpr std::string_view kC = R"(/* A sigmoid network for
   {equation} */
#include <math.h>

/* Polynomials, from the highest power down. */
static const double blasius_offset[] = {{{offset}}};
static const double blasius_envelope[] = {{{envelope}}};
/* Each neuron's output weight, slope and bias. */
static const double blasius_neurons[][3] = {{{neurons}}};

static void blasius_polynomial(const double *c, unsigned n, double x, double p[3]) {{
  p[0] = p[1] = p[2] = 0;
  for (unsigned i = 0; i < n; ++i) {{
    p[2] = p[2] * x + 2 * p[1];
    p[1] = p[1] * x + p[0];
    p[0] = p[0] * x + c[i];
  }}
}}

/* Sets out to f, f' and f'' at eta, or to NaN outside the network's domain. */
void blasius(double eta, double out[3]) {{
  double p[3], q[3], n[3] = {{0, 0, 0}};
  out[0] = out[1] = out[2] = NAN;
  if (!(eta >= 0)) return;
{beyond}  for (unsigned i = 0; i < sizeof blasius_neurons / sizeof *blasius_neurons; ++i) {{
    const double v = blasius_neurons[i][0], w = blasius_neurons[i][1];
    const double s = 1 / (1 + exp(-(w * eta + blasius_neurons[i][2])));
    n[0] += v * s;
    n[1] += v * w * s * (1 - s);
    n[2] += v * w * w * s * (1 - s) * (1 - 2 * s);
  }}
  blasius_polynomial(blasius_offset, sizeof blasius_offset / sizeof(double), eta, p);
  blasius_polynomial(blasius_envelope, sizeof blasius_envelope / sizeof(double), eta, q);
  out[0] = p[0] + q[0] * n[0];
  out[1] = p[1] + q[1] * n[0] + q[0] * n[1];
  out[2] = p[2] + q[2] * n[0] + 2 * q[1] * n[1] + q[0] * n[2];
}}
)";

constexpr std::string_view kPython = R"("""A sigmoid network for
{equation}
"""

import math

# Polynomials, from the highest power down.
OFFSET = ({offset})
ENVELOPE = ({envelope})
# Each neuron's output weight, slope and bias.
NEURONS = ({neurons})


def _polynomial(coefficients: tuple[float, ...], x: float) -> tuple[float, float, float]:
    p0 = p1 = p2 = 0.0
    for c in coefficients:
        p0, p1, p2 = p0 * x + c, p1 * x + p0, p2 * x + 2 * p1
    return p0, p1, p2


def blasius(eta: float) -> tuple[float, float, float]:
    """Return f, f' and f'' at eta."""
    if not eta >= 0:
        raise ValueError("eta must not be negative")
{beyond}    n0 = n1 = n2 = 0.0
    for v, w, u in NEURONS:
        s = 1 / (1 + math.exp(min(-(w * eta + u), 700)))
        n0 += v * s
        n1 += v * w * s * (1 - s)
        n2 += v * w * w * s * (1 - s) * (1 - 2 * s)
    p0, p1, p2 = _polynomial(OFFSET, eta)
    q0, q1, q2 = _polynomial(ENVELOPE, eta)
    return p0 + q0 * n0, p1 + q1 * n0 + q0 * n1, p2 + q2 * n0 + 2 * q1 * n1 + q0 * n2
)";

std::string source(const Model& model, std::string_view pattern, char open, char close,
                   const std::string& beyond) {
  const Network& network = model.network();
  return fmt::format(fmt::runtime(pattern), fmt::arg("equation", model.flow().describe()),
                     fmt::arg("offset", polynomial_list(network.offset)),
                     fmt::arg("envelope", polynomial_list(network.envelope)),
                     fmt::arg("neurons", neuron_list(network, open, close)),
                     fmt::arg("beyond", beyond));
}

/// "+ 1.5 \times 10^{-7}", with every digit.
std::string signed_latex(double value) {
  std::string size = shortest_text(std::abs(value));
  if (const std::size_t marker = size.find('e'); marker != std::string::npos) {
    size = fmt::format("{} \\times 10^{{{}}}", size.substr(0, marker),
                       std::stoi(size.substr(marker + 1)));
  }
  return (value < 0 ? "- " : "+ ") + size;
}

std::string without_plus(const std::string& sum) {
  return sum.starts_with('+') ? sum.substr(2) : sum;
}

/// One term a line.
std::string latex_sum(const std::vector<std::string>& terms) {
  return without_plus(fmt::to_string(fmt::join(terms, " \\\\\n  & ")));
}

std::string latex_polynomial(std::string_view name, const std::vector<double>& coefficients) {
  std::vector<std::string> terms;
  for (std::size_t k = 0; k < coefficients.size(); ++k) {
    if (coefficients[k] == 0) continue;
    const std::string power = k == 0 ? "" : k == 1 ? "\\,\\eta" : fmt::format("\\,\\eta^{{{}}}", k);
    terms.push_back(signed_latex(coefficients[k]) + power);
  }
  if (terms.empty()) terms.emplace_back("0");
  return fmt::format("  {}(\\eta) ={{}}& {} \\\\\n", name, latex_sum(terms));
}

std::string latex(const Model& model) {
  const Network& network = model.network();
  std::vector<std::string> terms;
  for (std::size_t i = 0; i < network.outputs.size(); ++i) {
    terms.push_back(fmt::format("{}\\,\\sigma({}\\,\\eta {})", signed_latex(network.outputs[i]),
                                without_plus(signed_latex(network.slopes[i])),
                                signed_latex(network.biases[i])));
  }
  const auto& length = model.flow().length;
  return fmt::format(
      "% A sigmoid network for {}\n% Needs \\usepackage{{amsmath}}.\n"
      "{{\\footnotesize\\allowdisplaybreaks\n\\begin{{align*}}\n"
      "  f(\\eta) ={{}}& P(\\eta) + Q(\\eta)\\,N(\\eta), \\qquad \\sigma(z) = 1/(1 + e^{{-z}}), "
      "\\qquad 0 \\le \\eta {} \\\\\n{}{}  N(\\eta) ={{}}& {}\n\\end{{align*}}}}\n",
      model.flow().describe(), length ? "\\le " + length->text() : "< \\infty",
      latex_polynomial("P", network.offset), latex_polynomial("Q", network.envelope),
      latex_sum(terms));
}

}  // namespace

std::string emit(const Model& model, std::string_view language) {
  if (language == "c") {
    return source(model, kC, '{', '}',
                  beyond_length(model,
                                "  if (eta > {L}) {{\n    out[0] = {f} + {e} * (eta - {L});\n"
                                "    out[1] = {e};\n    out[2] = 0;\n    return;\n  }}\n",
                                "  if (eta > {L}) return;\n"));
  }
  if (language == "python") {
    return source(
        model, kPython, '(', ')',
        beyond_length(model,
                      "    if eta > {L}:\n        return {f} + {e} * (eta - {L}), {e}, 0.0\n",
                      "    if eta > {L}:\n"
                      "        raise ValueError(\"eta is beyond the network's length\")\n"));
  }
  if (language == "latex") return latex(model);
  throw InvalidInput({"the language is c, python or latex, not '", excerpt(language), "'"});
}

}  // namespace blasius::neural
