#include "blasius/report/figure.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>

#include "blasius/flow/error.hpp"
#include "blasius/flow/files.hpp"
#include "blasius/report/escape.hpp"
#include "blasius/report/process.hpp"

namespace blasius::report {
namespace {

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
constexpr std::array kPalette{"#0072B2", "#D55E00", "#009E73", "#CC79A7",
                              "#E69F00", "#56B4E9", "#000000", "#999999"};
constexpr std::array kMarkers{7, 5, 9, 13, 11, 15, 6, 4, 8};

/// A script ends with this and the fingerprint of all that is above it.
constexpr std::string_view kSeal = "# Once you edit this script, blasius leaves it alone. ";

std::size_t panels_down(const Figure& figure) {
  return (figure.panels.size() + figure.panels_across - 1) / figure.panels_across;
}

std::string terminal(const Figure& figure, std::string_view format) {
  const std::size_t width = 300 + 420 * figure.panels_across;
  const std::size_t height = 140 + 300 * panels_down(figure);
  if (format == "pdf") {
    return fmt::format("set terminal pdfcairo size {:g}in,{:.2f}in font 'sans,10'\n",
                       static_cast<double>(width) / 120, static_cast<double>(height) / 120);
  }
  if (format != "svg" && format != "png") {
    throw InvalidInput(
        fmt::format("a figure's name ends in .svg, .pdf or .png, not '.{}'", format));
  }
  return fmt::format("set terminal {} size {},{} font 'sans,{}' background 'white'\n",
                     format == "svg" ? "svg" : "pngcairo", width, height,
                     format == "svg" ? 13 : 10);
}

std::string axis_settings(char name, const Axis& axis) {
  std::string text = fmt::format("set {}label {} noenhanced\n", name, gnuplot_string(axis.label));
  text += fmt::format(
      axis.logarithmic
          ? fmt::runtime("set logscale {0}; set format {0} '10^{{%T}}'; unset m{0}tics\n")
          : fmt::runtime("unset logscale {0}; set format {0} '%g'\n"),
      name);
  if (axis.categories.empty()) return text;
  std::vector<std::string> tics;
  for (const std::string& category : axis.categories) {
    tics.push_back(fmt::format("{} {}", gnuplot_string(category), tics.size() + 1));
  }
  return text + fmt::format("set {0}tics ({1}); set {0}range [0.5:{2}.5]\n", name,
                            fmt::join(tics, ", "), tics.size());
}

std::string style(const Series& series, std::size_t place) {
  constexpr std::array kStyles{"lines lw 2", "lines lw 2 dt 2", "points ps 0.6",
                               "linespoints lw 1.5 ps 0.6", "boxes"};
  if (series.style == Series::Style::map) return "with points pt 5 ps 0.9 palette";
  const std::size_t colour = series.colour < 0 ? place : static_cast<std::size_t>(series.colour);
  const bool marked =
      series.style == Series::Style::points || series.style == Series::Style::line_and_points;
  return fmt::format("with {}{} {} rgb '{}'", kStyles.at(static_cast<std::size_t>(series.style)),
                     marked ? fmt::format(" pt {}", kMarkers.at(colour % kMarkers.size())) : "",
                     series.z.empty() ? "lc" : "fc", kPalette.at(colour % kPalette.size()));
}

/// The rows that the axes can show.
std::string data_rows(const Panel& panel, const Series& series) {
  const auto fits = [](const Axis& axis, double value) {
    return std::abs(value) < 1e100 && (!axis.logarithmic || value > 1e-100);
  };
  std::string rows;
  for (std::size_t i = 0; i < series.x.size(); ++i) {
    if (!fits(panel.x, series.x[i]) || !fits(panel.y, series.y[i])) continue;
    rows += fmt::format("{} {}", series.x[i], series.y[i]);
    rows += series.z.empty() ? "\n" : fmt::format(" {}\n", series.z[i]);
  }
  return rows;
}

struct Script {
  std::string data, commands;
};

Script compose(const Figure& figure) {
  Script script{"set encoding utf8\n",
                "set grid lc rgb '#dddddd' lt 1\nset style fill solid 0.85\nset boxwidth 0.25\n"
                "set key below Left reverse samplen 2 height 0.6 noenhanced\n"};
  const bool stacked = figure.panels.size() > 1;
  if (stacked)
    script.commands += fmt::format("set multiplot layout {},{}\nset lmargin 11\n",
                                   panels_down(figure), figure.panels_across);
  int blocks = 0;
  for (const Panel& panel : figure.panels) {
    const bool is_map = !panel.series.empty() && panel.series.front().style == Series::Style::map;
    const bool solid = !panel.series.empty() && !panel.series.front().z.empty() && !is_map;
    if (is_map)
      script.commands += fmt::format(
          "set palette defined (0 '#ffffe5', 1 '#fec44f', 2 '#cc4c02', 3 '#331205')\nset cblabel "
          "{} noenhanced; set format cb '%.2g'; set cbrange [0:*]\n",
          gnuplot_string(panel.z.label));
    script.commands += axis_settings('x', panel.x) + axis_settings('y', panel.y);
    if (solid) {
      script.commands +=
          axis_settings('z', panel.z) +
          "set boxwidth 0.5; set boxdepth 0.3; set xyplane at 0; set view 62,28,1.1\n"
          "set pm3d depthorder base lighting border lc 'black' lw 0.3; unset key\n"
          "set zlabel rotate parallel; set xtics 1 offset 0,-0.3; set ytics offset 1,0\n";
    }
    std::vector<std::string> plots;
    for (std::size_t i = 0; i < panel.series.size(); ++i) {
      const Series& series = panel.series[i];
      const std::string rows = data_rows(panel, series);
      if (rows.empty()) continue;
      script.data += fmt::format("$data{} << END\n{}END\n", ++blocks, rows);
      plots.push_back(fmt::format("$data{} {} title {}", blocks, style(series, i),
                                  gnuplot_string(series.label)));
    }
    if (plots.empty()) plots.emplace_back("[1:10] [1:10] NaN title 'nothing to show'");
    script.commands +=
        fmt::format("{} {}\n", solid ? "splot" : "plot", fmt::join(plots, ", \\\n  "));
  }
  if (stacked) script.commands += "unset multiplot\n";
  return script;
}

std::string run_gnuplot(const std::string& script) {
  const ProcessResult result = run_process({"gnuplot", "--default-settings"}, script, 120);
  if (result.failure.empty()) return result.output;
  throw InvalidInput(printable("figures need gnuplot 5.4 or later, which " + result.failure + " " +
                               excerpt(result.errors, 300)));
}

std::string format_of(const std::filesystem::path& path) {
  return path.has_extension() ? path.extension().string().substr(1) : "";
}

bool is_as_written(const std::filesystem::path& script) {
  constexpr std::size_t kLargestScript = 1U << 28U;
  if (!is_regular_file(script) || file_size(script) > kLargestScript) return false;
  const std::string text = read_file(script, kLargestScript);
  const std::size_t seal = text.rfind(kSeal);
  return seal != std::string::npos &&
         text.substr(seal + kSeal.size()) == fingerprint(text.substr(0, seal)) + "\n";
}

}  // namespace

std::string gnuplot_script(const Figure& figure) {
  const Script script = compose(figure);
  std::string text = script.data;
  for (const std::string_view format : {"svg", "pdf"}) {
    // The leading ./ keeps gnuplot from running a name that starts with a bar.
    text += "\n" + terminal(figure, format) + "set output " +
            gnuplot_string(fmt::format("./{}.{}", figure.name, format)) + "\n" + script.commands;
  }
  // gnuplot copies "]]>" into an SVG, where it is not allowed; a word joiner does not show.
  boost::replace_all(text, "]]>", "]]\u2060>");
  return fmt::format("{}{}{}\n", text, kSeal, fingerprint(text));
}

std::string draw(const Figure& figure, std::string_view format) {
  const Script script = compose(figure);
  std::string picture = run_gnuplot(script.data + terminal(figure, format) + script.commands);
  if (format == "svg") boost::replace_all(picture, "]]>", "]]&gt;");
  return picture;
}

std::filesystem::path script_path(const std::filesystem::path& picture) {
  return picture.string() + ".gp";
}

std::optional<std::string> save(const Figure& figure, const std::filesystem::path& path) {
  write_file(path, draw(figure, format_of(path)));
  const std::filesystem::path script = script_path(path);
  if (exists(symlink_status(script)) && !is_as_written(script)) {
    return script.string() + " is not as blasius wrote it, so it is kept, with its earlier data.";
  }
  Figure renamed = figure;
  renamed.name = path.stem().string();
  write_file(script, gnuplot_script(renamed));
  return std::nullopt;
}

void require_gnuplot() { run_gnuplot("set boxdepth 1\n" + terminal({}, "pdf")); }

void require_drawable(const std::filesystem::path& path) {
  terminal({}, format_of(path));
  require_writable(path);
}

}  // namespace blasius::report
