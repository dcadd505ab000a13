// Tries each column as a coordinate and each other as a quantity. What fits is only ever offered to
// the user: a verdict never rests on it.

#include "remedy.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/math/tools/roots.hpp>

#include "blasius/flow/error.hpp"
#include "blasius/validation/similarity.hpp"

namespace blasius::validation::detail {
namespace {

using enum Quantity;
using Assignment = std::vector<std::pair<Quantity, std::size_t>>;

/// A column resembles a quantity if it is nowhere off by more than this share of its largest value.
constexpr double kResemblance = 0.1;
constexpr std::size_t kFewestRows = 3;

Setting as_setting(const Assignment& assignment) {
  std::vector<std::string> pairs;
  for (const auto& [quantity, position] : assignment)
    pairs.push_back(fmt::format("{}={}", key(quantity), position));
  return {"columns", fmt::to_string(fmt::join(pairs, ","))};
}

bool resembles(Quantity coordinate, const SampleColumn& at, Quantity quantity,
               const SampleColumn& column, const CheckOptions& options, const Truth& truth) {
  Samples pair;
  pair.add(coordinate, {at.values});
  pair.add(quantity, {column.values});
  try {
    const Similarity data = to_similarity(std::move(pair), options, truth);
    if (data.samples.rows() < kFewestRows || data.at().front() == data.at().back()) return false;
    const Errors errors(data, truth.scored_as(quantity), truth);
    double worst = 0;
    double largest = 0;
    bool is_telling = data.axis != eta;
    for (std::size_t row = 0; row < errors.size(); ++row) {
      worst = std::max(worst, std::abs(errors.value(row) - errors.expected(row)));
      largest = std::max(largest, std::abs(errors.expected(row)));
      is_telling = is_telling || truth.is_inside_layer(truth.scored_as(quantity), data.at()[row]);
    }
    return is_telling && worst <= kResemblance * largest;
  } catch (const InvalidInput&) {
    return false;  // It cannot be that coordinate, or the options do not allow it.
  }
}

/// The coordinate and then every column that resembles a quantity against it.
Assignment matches_against(Quantity coordinate, const SampleColumn& at, const Samples& samples,
                           CheckOptions options, const Truth& truth) {
  options.window.reset();
  const std::vector<Quantity> candidates =
      coordinate == eta && options.flow.flow ? truth.components()
      : coordinate == eta                    ? std::vector{f, fp, fpp, theta, thetap, v}
      : coordinate == y                      ? std::vector{u, fp, temperature, v}
                        : std::vector{cf, wall_shear_over_rho, wall_shear, displacement, delta99};
  Assignment found{{coordinate, at.origin.position}};
  for (const SampleColumn& column : samples.preview) {
    const auto fits = [&](Quantity quantity) {
      return resembles(coordinate, at, quantity, column, options, truth);
    };
    const auto quantity = std::find_if(candidates.begin(), candidates.end(), fits);
    if (column.origin.position != at.origin.position && quantity != candidates.end())
      found.emplace_back(*quantity, column.origin.position);
  }
  return found;
}

/// Empty if nothing resembles a result.
Assignment best_assignment(const Samples& samples, const CheckOptions& options,
                           const Truth& truth) {
  Assignment best;
  for (const Quantity coordinate : {eta, y, re_x, x}) {
    for (const SampleColumn& at : samples.preview) {
      Assignment found = matches_against(coordinate, at, samples, options, truth);
      if (found.size() > std::max<std::size_t>(best.size(), 1)) best = std::move(found);
    }
  }
  return best;
}

/// Whether the first column is f, and the others its derivatives.
bool starts_with_f(const Samples& samples, const CheckOptions& options, const Truth& truth) {
  const double far = options.flow.length ? options.flow.length->value() : 1e3;
  SampleColumn at = samples.preview.front();
  for (double& value : at.values) {
    const auto miss = [&, wanted = value](double place) { return truth(f, place) - wanted; };
    if (!(miss(0) <= 0 && miss(far) >= 0)) return false;
    value =
        boost::math::tools::bisect(miss, 0.0, far, boost::math::tools::eps_tolerance<double>(20))
            .first;
  }
  const Assignment found = matches_against(eta, at, samples, options, truth);
  return std::any_of(found.begin(), found.end(), [](const auto& pair) { return pair.first == fp; });
}

}  // namespace

Setting columns_with(const Samples& samples,
                     const std::map<Quantity, std::optional<Quantity>>& changes) {
  Assignment changed;
  for (const auto& [quantity, position] : samples.assigned) {
    const std::optional<Quantity> to = changes.contains(quantity) ? changes.at(quantity) : quantity;
    if (to) changed.emplace_back(*to, position);
  }
  return as_setting(changed);
}

Message how_to_name(const Samples& samples, const CheckOptions& options, const Truth& truth) {
  const Assignment best = best_assignment(samples, options, truth);
  if (best.empty()) return {": say what each holds with ", Setting{"columns"}};
  const auto is_loose = [&](const SampleColumn& column) {
    const auto is_this = [&](const auto& pair) { return pair.second == column.origin.position; };
    const std::vector<double>& values = column.values;
    const auto is_bare = [&](double value) {
      return value == values[0] || value == std::round(value);
    };
    return std::none_of(best.begin(), best.end(), is_this) &&
           !std::all_of(values.begin(), values.end(), is_bare);
  };
  const auto loose = std::find_if(samples.preview.begin(), samples.preview.end(), is_loose);
  return {": say what each holds, as with ", as_setting(best),
          loose == samples.preview.end()
              ? ""
              : ", and add " + loose->origin.describe() + " if it is a result"};
}

void require_positions_plausible(const Samples& samples, const CheckOptions& options,
                                 const Truth& truth) {
  const auto is_by_position = [](const auto& column) {
    return column.second.origin.is_guess && column.second.origin.heading.empty();
  };
  if (samples.preview.empty() ||
      !std::all_of(samples.columns().begin(), samples.columns().end(), is_by_position))
    return;
  const Assignment best = best_assignment(samples, options, truth);
  const auto is_new = [&](const auto& pair) {
    return std::count(samples.assigned.begin(), samples.assigned.end(), pair) == 0;
  };
  const auto is_taken = [&](const auto& pair) {
    return std::any_of(samples.assigned.begin(), samples.assigned.end(),
                       [&](const auto& taken) { return taken.second == pair.second; });
  };
  if (std::any_of(best.begin(), best.end(),
                  [&](const auto& pair) { return is_new(pair) && is_taken(pair); })) {
    throw InvalidInput(
        {"there is no header, and the columns are not in the usual order: say what each holds, as "
         "with ",
         as_setting(best)});
  }
  if (best.empty() && !options.flow.flow && starts_with_f(samples, options, truth))
    throw InvalidInput(
        "η is missing: the columns look like f and its derivatives, with no coordinate");
}

void refuse_unclear(const Samples& samples, const CheckOptions& options, const Truth& truth) {
  const std::vector<Origin> unclear = samples.account().columns(Standing::unclear);
  std::vector<std::string> names;
  names.reserve(unclear.size());
  for (const Origin& origin : unclear) names.push_back(origin.describe());
  Message message{"cannot tell what is in ", excerpt(fmt::to_string(fmt::join(names, ", ")), 200),
                  ", and a pass must score every result: "};
  const Assignment best = best_assignment(samples, options, truth);
  Assignment whole = samples.assigned;
  const bool same_coordinate =
      !best.empty() && std::count(whole.begin(), whole.end(), best.front()) > 0;
  for (const auto& pair : same_coordinate ? best : Assignment()) {
    const auto is_this = [&](const Origin& origin) { return origin.position == pair.second; };
    if (std::any_of(unclear.begin(), unclear.end(), is_this)) whole.push_back(pair);
  }
  if (whole.size() == samples.assigned.size() + unclear.size())
    throw InvalidInput({message, "say what each holds, as with ", as_setting(whole)});
  throw InvalidInput({message, "rename what is a result, or else leave it out with ",
                      as_setting(samples.assigned)});
}

}  // namespace blasius::validation::detail
