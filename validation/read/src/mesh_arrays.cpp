// Which of a mesh's arrays holds what.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <map>
#include <utility>

#include "blasius/flow/error.hpp"
#include "fields.hpp"
#include "mesh_transfer.hpp"
#include "names.hpp"

namespace blasius::validation {
namespace {

using detail::is_listed;
using detail::Use;

/// The array that the user names for each use.
std::map<Use, std::string> listed_uses(const ReadOptions& options) {
  static const std::map<std::string, Use> uses{{"u", Use::u},
                                               {"v", Use::v},
                                               {"p", Use::pressure},
                                               {"rho", Use::density},
                                               {"t", Use::temperature},
                                               {"temperature", Use::temperature},
                                               {"momentum", Use::momentum}};
  std::map<Use, std::string> listed;
  if (options.columns.empty()) return listed;
  detail::Fields entries;
  detail::split(options.columns, ',', entries);
  for (const std::string_view entry : entries) {
    const std::size_t equals = entry.find('=');
    const auto use = uses.find(detail::lower_case(detail::trimmed(entry.substr(0, equals))));
    if (equals == std::string_view::npos || use == uses.end())
      throw InvalidInput({"for a mesh, ", Setting{"columns"},
                          " names the arrays of u, v, momentum, p, rho and T, as in ",
                          Setting{"columns", "u=UMean"}});
    listed[use->second] = detail::trimmed(entry.substr(equals + 1));
  }
  return listed;
}

Use use_by_name(const Mesh::Array& array) {
  const std::string name = detail::normalised(array.name);
  const detail::Meaning meaning = detail::meaning_of(array.name);
  const bool is_plain = meaning.kind == detail::Kind::quantity;
  if (is_plain && info(*meaning.quantity).scored_as == Quantity::cf) return Use::wall_shear;
  if (array.width == 2 || array.width == 3) {
    return is_listed(" u v vel velocity uvw uv velocityvector velocityfield ", name) ? Use::velocity
           : is_listed(" momentum rhou rhov ", name)                                 ? Use::momentum
                                                                                     : Use::none;
  }
  if (array.width != 1) return Use::none;
  const std::optional<Aside> aside = detail::aside_of(array.name);
  if (aside) return aside == Aside::pressure ? Use::pressure : Use::density;
  if (!is_plain || !meaning.tag.empty() || meaning.alias == detail::Alias::velocity)
    return Use::none;
  return meaning.quantity == Quantity::u             ? Use::u
         : meaning.quantity == Quantity::v           ? Use::v
         : meaning.quantity == Quantity::temperature ? Use::temperature
                                                     : Use::none;
}

std::string names_of(const Mesh& mesh) {
  std::vector<std::string_view> names;
  for (const Mesh::Array& array : mesh.arrays) names.emplace_back(array.name);
  return names.empty() ? "it has no arrays"
                       : "its arrays are " + excerpt(fmt::to_string(fmt::join(names, ", ")), 300);
}

}  // namespace

std::array<double, 3> detail::roundings_of(const Vectors& points) {
  constexpr std::size_t kSampled = 1000;
  std::array<double, 3> sizes{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (const std::size_t i : spread_rows(points.at(axis).size(), kSampled))
      sizes.at(axis) = std::max(sizes.at(axis), std::abs(points.at(axis)[i]));
  }
  const double largest = *std::max_element(sizes.begin(), sizes.end());
  for (double& size : sizes) size = 1e-6 * size + 1e-9 * largest;
  return sizes;
}

std::array<bool, 3> detail::varying_axes(const Vectors& points) {
  const std::array<double, 3> roundings = roundings_of(points);
  std::array<bool, 3> varying{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::vector<double>& values = points.at(axis);
    const auto differ = [&](double a, double b) { return std::abs(a - b) > roundings.at(axis); };
    const auto second = std::find_if(values.begin(), values.end(),
                                     [&](double value) { return differ(value, values[0]); });
    varying.at(axis) = std::any_of(second, values.end(), [&](double value) {
      return differ(value, values[0]) && differ(value, *second);
    });
  }
  return varying;
}

Use detail::use_of(const Mesh::Array& array, const ReadOptions& options) {
  const std::map<Use, std::string> listed = listed_uses(options);
  for (const auto& [use, name] : listed) {
    if (name == array.name) return use == Use::u && array.width > 1 ? Use::velocity : use;
  }
  const Use use = use_by_name(array);
  const bool is_replaced =
      listed.contains(use) || (use >= Use::velocity && use <= Use::momentum && use != Use::v &&
                               (listed.contains(Use::u) || listed.contains(Use::momentum)));
  return is_replaced ? Use::none : use;
}

MeshFlow take_flow(Mesh& mesh, const ReadOptions& options) {
  for (const auto& listed : listed_uses(options)) {
    if (std::none_of(mesh.arrays.begin(), mesh.arrays.end(),
                     [&](const Mesh::Array& array) { return array.name == listed.second; }))
      throw InvalidInput(
          {Setting{"columns"}, " names '", excerpt(listed.second), "', but ", names_of(mesh)});
  }
  MeshFlow flow;
  const auto take = [&](Use use, const char* role) {
    std::vector<std::vector<double>> components;
    for (Mesh::Array& array : mesh.arrays) {
      if (array.components.empty() || detail::use_of(array, options) != use) continue;
      if (!components.empty() && use == Use::pressure) continue;
      if (!components.empty())
        throw InvalidInput({"several arrays could be the ", role, ": ", names_of(mesh),
                            ". Choose with ", Setting{"columns"}});
      components = std::exchange(array.components, {});
      flow.used.push_back(fmt::format("{} {}", role, excerpt(array.name)));
      if (use == Use::pressure) flow.pressure_name = array.name;
      array.width = 0;
    }
    return components;
  };
  const auto scalar = [&](Use use, const char* role) {
    std::vector<std::vector<double>> components = take(use, role);
    return components.empty() ? std::vector<double>() : std::move(components[0]);
  };
  std::vector<std::vector<double>> velocity = take(Use::velocity, "velocity");
  if (velocity.empty()) velocity = take(Use::u, "u");
  if (velocity.size() == 1) velocity.push_back(scalar(Use::v, "v"));
  const bool is_momentum = velocity.empty();
  if (is_momentum) velocity = take(Use::momentum, "momentum");
  flow.pressure = scalar(Use::pressure, "pressure");
  flow.density = scalar(Use::density, "density");
  if (options.thermal) flow.temperature = scalar(Use::temperature, "temperature");
  if (velocity.empty() || (is_momentum && flow.density.empty())) {
    throw InvalidInput({"there is no velocity, nor a momentum with a density: ", names_of(mesh),
                        ". ", Setting{"columns", "u=NAME"}, " names one"});
  }
  for (std::size_t axis = 0; axis < std::min<std::size_t>(velocity.size(), 3); ++axis) {
    std::vector<double>& component = flow.velocity.at(axis) = std::move(velocity[axis]);
    for (std::size_t i = 0; is_momentum && i < component.size(); ++i)
      component[i] /= flow.density[i];
  }
  for (const Mesh::Array& array : mesh.arrays) {
    if (array.width > 0) flow.unused.push_back(array.name);
  }
  return flow;
}

std::optional<std::vector<Samples>> as_table(const Mesh& mesh, const std::string& name,
                                             const ReadOptions& options) {
  const std::array<bool, 3> is_varying = detail::varying_axes(mesh.sites);
  if (std::count(is_varying.begin(), is_varying.end(), true) > 1) return std::nullopt;
  if (mesh.flat == 0 || (mesh.flat == 1 && !is_varying[0]))
    throw InvalidInput({name, ": a line or a wall must lie along x or y"});
  const PrintPrecision precision{.significant = mesh.is_single_precision ? 7 : 17};
  std::vector<SampleColumn> columns{{mesh.sites[0], {0, "x"}, precision}};
  const bool is_along_wall = is_varying[0];
  if (!is_along_wall) columns.push_back({mesh.sites[1], {0, "y"}, precision});
  for (const Mesh::Array& array : mesh.arrays) {
    const Use use = detail::use_of(array, options);
    if (use == Use::none || (use == Use::wall_shear) != is_along_wall) continue;
    for (std::size_t k = 0;
         k < std::min<std::size_t>(array.components.size(), is_along_wall ? 1 : 2); ++k) {
      const std::string stem = use == Use::velocity && !options.columns.empty() ? "U" : array.name;
      columns.push_back({array.components[k],
                         {0, array.width == 1 ? stem : fmt::format("{}:{}", stem, k)},
                         precision});
    }
  }
  if (columns.size() == 1)
    throw InvalidInput({name, ": it lies along the wall, but has no wall shear or skin friction: ",
                        names_of(mesh)});
  ReadOptions by_name = options;
  by_name.columns.clear();
  return interpret_columns(std::move(columns), name, by_name);
}

}  // namespace blasius::validation
