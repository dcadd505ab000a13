#pragma once

// One figure model, drawn by gnuplot.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace blasius::report {

struct Series {
  enum class Style { line, dashed, points, line_and_points, bars, map };
  std::string label;
  Style style = Style::line;
  std::vector<double> x{}, y{};
  std::vector<double>
      z{};  ///< The colour of a map's points; otherwise it makes the panel three-dimensional.
  int colour = -1;  ///< Index into the palette; by default the series' own place.

  void add(double at, double value) {
    x.push_back(at);
    y.push_back(value);
  }
};

struct Axis {
  std::string label{};
  bool logarithmic = false;
  std::vector<std::string> categories{};  ///< Names for the positions 1, 2, ...
};

struct Panel {
  Axis x, y;
  std::vector<Series> series{};
  Axis z{};
};

struct Figure {
  std::string name;
  std::string caption;
  std::vector<Panel> panels;  ///< In reading order.
  std::size_t panels_across = 1;
};

/// A script, with its data inside, that draws NAME.svg and NAME.pdf.
std::string gnuplot_script(const Figure& figure);
/// The picture's bytes. The format is "svg", "pdf" or "png".
std::string draw(const Figure& figure, std::string_view format);
/// Writes the picture in the format of the path's ending, and its script at script_path(). A script
/// that the user has edited is kept instead, and the note that says so is returned.
[[nodiscard]] std::optional<std::string> save(const Figure& figure,
                                              const std::filesystem::path& path);
/// PATH.gp.
std::filesystem::path script_path(const std::filesystem::path& picture);

/// These throw InvalidInput, for use before long work.
void require_gnuplot();
void require_drawable(const std::filesystem::path& path);

}  // namespace blasius::report
