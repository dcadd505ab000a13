// A model as stand-alone source text. Only numbers from the model file reach its code.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "blasius/flow/error.hpp"
#include "blasius/neural/model.hpp"
#include "sigmoid.hpp"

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

/// The flow on one line that cannot end a comment.
std::string remark_on(const Model& model) {
  std::string text = model.flow().describe();
  std::replace_if(
      text.begin(), text.end(),
      [](unsigned char c) { return c < ' ' || c == '\\' || c == '?' || c == 0x7f; }, ' ');
  return boost::replace_all_copy(boost::replace_all_copy(text, "*/", "* /"), "/*", "/ *");
}

/// A language's whole text; the tables of one unknown; and the statement that evaluates them.
struct Patterns {
  std::string_view whole, tables, call;
  char open, close;
};

constexpr Patterns kC{
    R"(/* A sigmoid network for
   {equation} */
#include <math.h>

/* For each unknown, two polynomials from the highest power down, and each neuron's output weight,
   slope and bias. */
{tables}
/* Derivative k + 1 of the sigmoid s is s (1 - s) times polynomial k in s. */
static const double blasius_factors[][{width}] = {{{factors}}};

static double blasius_polynomial(const double *c, unsigned n, unsigned derivative, double x) {{
  double sum = 0;
  for (unsigned i = 0; i + derivative < n; ++i) {{
    double term = c[i];
    for (unsigned j = 0; j < derivative; ++j) term *= n - 1 - i - j;
    sum = sum * x + term;
  }}
  return sum;
}}

static void blasius_unknown(const double *offset, unsigned offsets, const double *envelope,
                            unsigned envelopes, const double (*neurons)[3], unsigned count,
                            double eta, unsigned order, double *out) {{
  double sums[{width} + 1] = {{0}};
  for (unsigned i = 0; i < count; ++i) {{
    const double decay = exp(fmin(-(neurons[i][1] * eta + neurons[i][2]), 700));
    const double s = 1 / (1 + decay);
    double term = neurons[i][0] * decay * s * s;
    sums[0] += neurons[i][0] * s;
    for (unsigned k = 1; k < order; ++k) {{
      term *= neurons[i][1];
      sums[k] += term * blasius_polynomial(blasius_factors[k - 1], {width}, 0, s);
    }}
  }}
  for (unsigned k = 0; k < order; ++k) {{
    out[k] = blasius_polynomial(offset, offsets, k, eta);
    for (unsigned j = 0, binomial = 1; j <= k; binomial = binomial * (k - j) / (j + 1), ++j)
      out[k] += binomial * sums[j] * blasius_polynomial(envelope, envelopes, k - j, eta);
  }}
}}

/* Sets out to {names} at eta, or to NaN outside the network's domain. */
void blasius(double eta, double out[{count}]) {{
  for (unsigned i = 0; i < {count}; ++i) out[i] = NAN;
  if (!(eta >= 0)) return;
{beyond}{calls}}}
)",
    R"(static const double blasius_offset{u}[] = {{{offset}}};
static const double blasius_envelope{u}[] = {{{envelope}}};
static const double blasius_neurons{u}[][3] = {{{neurons}}};
)",
    R"(  blasius_unknown(blasius_offset{u}, {offsets}, blasius_envelope{u}, {envelopes}, blasius_neurons{u}, {neurons}, eta, {order},
                  out + {first});
)",
    '{', '}'};

constexpr Patterns kPython{
    R"("""A sigmoid network."""

# {equation}

import math
from collections.abc import Sequence

# For each unknown, two polynomials from the highest power down, and each neuron's output weight,
# slope and bias.
{tables}
# Derivative k + 1 of the sigmoid s is s (1 - s) times polynomial k in s.
FACTORS = [{factors}]


def _polynomial(coefficients: Sequence[float], derivative: int, x: float) -> float:
    total = 0.0
    for i in range(len(coefficients) - derivative):
        total = total * x + coefficients[i] * math.perm(len(coefficients) - 1 - i, derivative)
    return total


def _unknown(
    offset: Sequence[float],
    envelope: Sequence[float],
    neurons: Sequence[Sequence[float]],
    eta: float,
    order: int,
) -> list[float]:
    sums = [0.0] * order
    for v, w, u in neurons:
        decay = math.exp(min(-(w * eta + u), 700))
        s = 1 / (1 + decay)
        sums[0] += v * s
        for k in range(1, order):
            sums[k] += v * w**k * (decay * s * s) * _polynomial(FACTORS[k - 1], 0, s)
    return [
        _polynomial(offset, k, eta)
        + sum(math.comb(k, j) * sums[j] * _polynomial(envelope, k - j, eta) for j in range(k + 1))
        for k in range(order)
    ]


def blasius(eta: float) -> tuple[float, ...]:
    """Return {names} at eta."""
    if not eta >= 0:
        raise ValueError("eta must not be negative")
{beyond}    return (
{calls}    )
)",
    "OFFSET{u} = [{offset}]\nENVELOPE{u} = [{envelope}]\nNEURONS{u} = [{neurons}]\n",
    "        *_unknown(OFFSET{u}, ENVELOPE{u}, NEURONS{u}, eta, {order}),\n", '[', ']'};

std::string source(const Model& model, const Patterns& patterns, const std::string& beyond) {
  std::string tables;
  std::string calls;
  int first = 0;
  std::size_t width = 1;
  for (std::size_t u = 0; u < model.networks().size(); ++u) {
    const Network& network = model.networks()[u];
    const int order = model.system().unknowns[u].order;
    tables += fmt::format(fmt::runtime(patterns.tables), fmt::arg("u", u),
                          fmt::arg("offset", polynomial_list(network.offset)),
                          fmt::arg("envelope", polynomial_list(network.envelope)),
                          fmt::arg("neurons", neuron_list(network, patterns.open, patterns.close)));
    calls += fmt::format(
        fmt::runtime(patterns.call), fmt::arg("u", u), fmt::arg("offsets", network.offset.size()),
        fmt::arg("envelopes", network.envelope.size()), fmt::arg("neurons", network.outputs.size()),
        fmt::arg("order", order), fmt::arg("first", first));
    first += order;
    width = std::max(width, static_cast<std::size_t>(order - 1));
  }
  std::vector<std::string> factors;
  for (std::size_t k = 1; k <= width; ++k) {
    std::vector<double> factor = detail::sigmoid_factor(k);
    factor.resize(width);
    factors.push_back(fmt::format("{}{}{}", patterns.open,
                                  fmt::join(factor.rbegin(), factor.rend(), ", "), patterns.close));
  }
  return fmt::format(fmt::runtime(patterns.whole), fmt::arg("equation", remark_on(model)),
                     fmt::arg("tables", tables), fmt::arg("calls", calls),
                     fmt::arg("factors", lines_of(factors, 1)), fmt::arg("width", width),
                     fmt::arg("count", first),
                     fmt::arg("names", fmt::to_string(fmt::join(model.components(), ", "))),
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

std::string latex_name(const std::string& name) {
  if (name == "theta" || name == "phi") return "\\" + name;
  return name.size() == 1
             ? name
             : fmt::format("\\mathit{{{}}}", boost::replace_all_copy(name, "_", "\\_"));
}

std::string latex(const Model& model) {
  const auto& length = model.flow().length;
  std::vector<std::string> blocks;
  for (const Network& network : model.networks()) {
    std::vector<std::string> terms;
    for (std::size_t i = 0; i < network.outputs.size(); ++i) {
      terms.push_back(fmt::format("{}\\,\\sigma({}\\,\\eta {})", signed_latex(network.outputs[i]),
                                  without_plus(signed_latex(network.slopes[i])),
                                  signed_latex(network.biases[i])));
    }
    const std::string name = latex_name(model.system().unknowns[blocks.size()].name);
    blocks.push_back(
        fmt::format("\\begin{{align*}}\n  {}(\\eta) ={{}}& P(\\eta) + Q(\\eta)\\,N(\\eta), \\qquad "
                    "\\sigma(z) = 1/(1 + e^{{-z}}), "
                    "\\qquad 0 \\le \\eta {} \\\\\n{}{}  N(\\eta) ={{}}& {}\n\\end{{align*}}",
                    name, length ? "\\le " + length->text() : "< \\infty",
                    latex_polynomial("P", network.offset), latex_polynomial("Q", network.envelope),
                    latex_sum(terms)));
  }
  return fmt::format(
      "% A sigmoid network for {}\n% Needs "
      "\\usepackage{{amsmath}}.\n{{\\footnotesize\\allowdisplaybreaks\n{}}}\n",
      remark_on(model), fmt::join(blocks, "\n"));
}

}  // namespace

std::string emit(const Model& model, std::string_view language) {
  if (language == "c") {
    return source(model, kC,
                  beyond_length(model,
                                "  if (eta > {L}) {{\n    out[0] = {f} + {e} * (eta - {L});\n"
                                "    out[1] = {e};\n    out[2] = 0;\n    return;\n  }}\n",
                                "  if (eta > {L}) return;\n"));
  }
  if (language == "python") {
    return source(
        model, kPython,
        beyond_length(model,
                      "    if eta > {L}:\n        return {f} + {e} * (eta - {L}), {e}, 0.0\n",
                      "    if eta > {L}:\n"
                      "        raise ValueError(\"eta is beyond the network's length\")\n"));
  }
  if (language == "latex") return latex(model);
  throw InvalidInput({"the language is c, python or latex, not '", excerpt(language), "'"});
}

}  // namespace blasius::neural
