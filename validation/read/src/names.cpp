#include "names.hpp"

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <span>

#include "fields.hpp"

namespace blasius::validation::detail {
namespace {

using enum Quantity;
using Words = std::vector<std::string>;
constexpr auto kNone = std::string::npos;

struct Spellings {
  Quantity quantity;
  std::string_view names;  ///< Normalised, between spaces.
  Alias alias = Alias::none;
};

// clang-format off
constexpr std::array<Spellings, 35> kSpellings{{
    {eta, " eta similarityvariable "},
    {eta, " i n xi ξ zeta ζ ", Alias::counter},
    {y, " y points1 pointsy ycoordinate coordinatey ycoord cy positiony yposition centroidy cellcenters1 "},
    {y, " distance position height arclength direction curvelength walldistance s ", Alias::distance},
    {y_over_delta99, " y/delta99 y/d99 y/delta y/d yoverdelta99 yoverdelta "},
    {y_over_displacement, " y/delta* y/deltastar y/dstar y/delta1 yoverdisplacement yoverdeltastar "},
    {y_over_momentum, " y/theta y/delta2 yovermomentum yovertheta "},
    {x, " x points0 pointsx xcoordinate coordinatex xcoord cx positionx xposition centroidx cellcenters0 "},
    {re_x, " rex "},
    {re_x, " re reynolds ", Alias::reynolds},
    {f, " f streamfunction "},
    {f, " f0 ", Alias::f0},
    {fp, " f' fp fx feta df fprime df/deta dfdeta df/dx dfdx fd fdot fdash d1f u/u u/ue u/uinf u/u∞ u/u0 "
         "u/uinfty u/uw ubyu uoveru ux/u u/uedge unorm unormalized unormalised "},
    {fp, " g f1 ", Alias::f1},
    {fpp, " f'' fpp fxx fetaeta ddf d2f df2 fdp fdd fddot fdoubleprime fprimeprime fprime2 f2prime "
          "d2f/deta2 d2fdeta2 d2f/dx2 d2fdx2 "},
    {fpp, " h f2 ", Alias::f2},
    {fppp, " f''' fppp fxxx dddf d3f ftripleprime d3f/deta3 d3fdeta3 d3f/dx3 d3fdx3 "},
    {theta, " theta th "},
    {thetap, " theta' thetap thp dtheta thetaprime dtheta/deta dthetadeta dtheta/dx dthetadx thetax "
             "thetaeta t' dt/deta dtdeta "},
    {v, " v u1 uy velocity1 velocityy velocityj yvelocity velocityv vvelocity umean1 umeany vy "
        "velocityfieldycomponent vsqrtre vsqrtrex "},
    {u, " u u0 ux velocity0 velocityx velocityi xvelocity velocityu uvelocity umean0 umeanx vx "
        "velocityfieldxcomponent axialvelocity "},
    {u, " velocity ", Alias::velocity},
    {speed, " speed velocitymagnitude umagnitude umag magu "},
    {v_over_u, " v/u v/ue v/uinf v/u∞ v/u0 v/uinfty voveru "},
    {temperature, " temperature temp statictemperature "},
    {temperature, " t ", Alias::t},
    {cf, " cf cfx skinfriction skinfrictioncoefficient skinfrictioncoefficientx skinfrictioncoefficient0 "
         "skinfrictioncoef frictioncoefficient "},
    {displacement, " displacement displacementthickness delta* deltastar dstar delta1 "},
    {momentum, " momentumthickness delta2 "},
    {delta99, " delta99 d99 delta thickness boundarylayerthickness "},
    {shape_factor, " shapefactor h12 "},
    {nusselt, " nusselt nux nusseltnumber "},
    {nusselt, " nu ", Alias::nu},
    {wall_shear, " wallshear xwallshear wallshearx tauw tauwall wallshearstress wallshearstress0 wallshearstressx "
                 "wallshearstressi xwallshearstress wallshearstressmagnitude "},
    {wall_shear_over_rho, " wallshearoverrho tauw/rho "},
}};

constexpr std::string_view kReferenceWords =
    " exact true truth ref reference analytic analytical theory theoretical blasius howarth expected "
    "target gt groundtruth literature published benchmark ";
constexpr std::string_view kMethodWords =
    " pred predicted prediction hat pinn nn net network ann num numerical numeric model sim simulation "
    "cfd computed calc approx mine ours result solution output present rk4 shooting ";
/// With one of these, a name is of something derived from a quantity.
constexpr std::string_view kDerivedWords =
    " err error errors abserr relerr rmse mse mae uncertainty ";
/// And with one of these, unless other words could make it a method's name, as in "residual network".
constexpr std::string_view kLikelyDerivedWords =
    " residual residuals loss difference rms std stddev variance sigma ";
/// These leave a label's sense as it is.
constexpr std::string_view kNeutralWords = " abs absolute rel relative max mean value values sol of the ";
/// These make a velocity, a temperature or a length another thing: u_tau, T_wall, U:2, y+.
constexpr std::string_view kQualifiers =
    " tau plus + e edge inf infty ∞ w wall max min bulk total y z j k 1 2 prime2mean 'u' ";
/// A name with one of these as a word is unrelated.
constexpr std::string_view kUnrelatedWords =
    " pressure density viscosity vorticity mach energy enthalpy entropy turbulent turbulence tke yplus "
    "index id ids pointid cellid nodeid nodenumber cellnumber time "
    "volume area normal normals courant conductivity omega epsilon strain unnamed conservative "
    "vtkoriginalindices vtkghosttype ";
/// And so is a name that starts with one of these.
constexpr std::string_view kUnrelatedHeads =
    " p cp prgh rho mu nut nutilda k j z w uz cz "
    "note notes comment date pr beta m points2 pointsmagnitude u2 y+ u+ ue uinf ";
// clang-format on

/// Lower case, with one spelling of primes and of Greek letters.
std::string respelled(std::string_view name) {
  std::string text = lower_case(name);
  if (text.size() > 2 && text.front() == '\'' && text.back() == '\'')
    text = text.substr(1, text.size() - 2);
  constexpr std::array<std::pair<std::string_view, std::string_view>, 23> kMarks{
      {{"‴", "'''"},      {"″", "''"},     {"′", "'"},    {"’", "'"},       {"‘", "'"},
       {"”", "''"},       {"\"\"", "''"},  {"\"", "''"},  {"\\prime", "'"}, {"²", "2"},
       {"\u00a0", " "},   {"Η", "eta"},    {"η", "eta"},  {"Θ", "theta"},   {"θ", "theta"},
       {"δ", "delta"},    {"Δ", "delta"},  {"τ", "tau"},  {"₉", "9"},       {"\u0302", " hat "},
       {"\\mathrm", " "}, {"\\text", " "}, {"√", " sqrt"}}};
  for (const auto& [mark, plain] : kMarks) boost::replace_all(text, mark, plain);
  return text;
}

Words words_in(std::string_view text) {
  Words words;
  boost::split(words, text, boost::is_any_of(" \t_-.:,$\\{}^#()[]"));
  std::erase(words, "");
  return words;
}

struct Parts {
  Words words;  ///< Of the name proper.
  Words aside;  ///< Units, arguments and remarks: what stands in brackets or after @.
};

Parts parts_of(std::string_view name) {
  std::string text = respelled(name);
  for (const char* scheme : {"finite", "central", "centred", "centered", "forward", "backward"}) {
    for (const char* gap : {" ", "_", "-"})
      boost::replace_all(text, std::string(scheme) + gap + "difference", "numerical");
  }
  std::string aside;
  // pandas marks a repeated name as u.1.
  if (const std::size_t dot = text.rfind('.');
      dot != kNone && dot + 1 < text.size() &&
      text.find_first_not_of("0123456789", dot + 1) == kNone) {
    aside = text.substr(dot + 1);
    text.erase(dot);
  }
  if (const std::size_t at = text.find('@'); at != kNone) {
    aside += " " + text.substr(at + 1);
    text.erase(at);
  }
  for (std::size_t open = 0; (open = text.find_first_of("([", open + 1)) != kNone;) {
    const std::size_t close = std::min(text.find_first_of(")]", open), text.size());
    const std::string inside = text.substr(open + 1, close - open - 1);
    // A digit is an index or an order, and STAR-CCM+ writes a component as Velocity[i].
    const bool is_attached = text[open - 1] != ' ' && inside.size() == 1;
    if (is_attached && (is_listed(" 0 1 2 3 ", inside) ||
                        (text[open] == '[' && open > 4 && is_listed(" i j k x y z ", inside) &&
                         !text.starts_with("temp"))))
      continue;
    aside += " " + inside;
    text.replace(open, close - open + 1, " ");
  }
  return {words_in(text), words_in(aside)};
}

std::string joined(std::span<const std::string> words) {
  return boost::join(Words(words.begin(), words.end()), "");
}

const Spellings* spelled(const std::string& name) {
  const auto* const found =
      std::find_if(kSpellings.begin(), kSpellings.end(),
                   [&](const Spellings& one) { return is_listed(one.names, name); });
  return found == kSpellings.end() ? nullptr : found;
}

bool has_any(std::span<const std::string> words, std::string_view list) {
  return std::any_of(words.begin(), words.end(),
                     [&](const std::string& word) { return is_listed(list, word); });
}

bool is_digits(const std::string& word) { return word.find_first_not_of("0123456789") == kNone; }

bool is_label(const std::string& word) {
  return is_listed(kReferenceWords, word) || is_listed(kMethodWords, word) ||
         is_listed(kDerivedWords, word) || is_listed(kLikelyDerivedWords, word);
}

/// Parts a label from the name that it is run together with, as in "fExact".
void unglue(Words& words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string word = words[i];
    for (std::size_t cut = 1; cut < word.size() && word.size() < 40 && spelled(word) == nullptr;
         ++cut) {
      const std::string left = word.substr(0, cut);
      const std::string right = word.substr(cut);
      if (!(is_label(right) && spelled(left) != nullptr) &&
          !(is_label(left) && spelled(right) != nullptr))
        continue;
      words[i] = left;
      words.insert(words.begin() + static_cast<std::ptrdiff_t>(++i), right);
      break;
    }
  }
}

/// A quantity's name with other words after it or, failing that, before it.
Meaning with_other_words(const Words& words, const std::string& tag) {
  const std::span all(words);
  for (const bool leads : {true, false}) {
    for (std::size_t size = words.size() - 1; size > 0; --size) {
      const Spellings* const base = spelled(joined(leads ? all.first(size) : all.last(size)));
      const auto others = leads ? all.subspan(size) : all.first(words.size() - size);
      if (base == nullptr) continue;
      const Quantity quantity = base->quantity;
      const bool is_similarity = quantity >= f && quantity <= thetap && base->alias == Alias::none;
      const bool is_numbered = others.size() == 1 && is_digits(others[0]);
      if (is_numbered && !leads) return {};  // Such as 1 - f'.
      if (is_numbered && quantity == eta && base->alias == Alias::none)
        return {Kind::quantity, eta, Alias::none, tag};
      if (!is_similarity && (has_any(others, kQualifiers) || has_any(words, kUnrelatedWords)))
        return {Kind::unrelated};
      const auto is_name = [](const std::string& word) { return spelled(word) != nullptr; };
      if (std::any_of(others.begin(), others.end(), is_name) || has_any(others, " diff res sqrt "))
        return {};
      if (is_coordinate(quantity) && (!leads || base->alias != Alias::none)) {
        // STAR-CCM+ puts the name of a part first.
        if (leads || joined(all.last(size)).size() < 6) return {};
      } else if (base->alias != Alias::none && base->alias != Alias::t &&
                 base->alias != Alias::velocity) {
        return {};
      }
      return {Kind::quantity, quantity, base->alias, joined(others) + tag};
    }
  }
  return {};
}

}  // namespace

std::string normalised(std::string_view name) { return joined(parts_of(name).words); }

std::optional<Aside> aside_of(std::string_view name) {
  const std::string plain = normalised(name);
  if (is_listed(" p pressure staticpressure ppred ", plain)) return Aside::pressure;
  if (is_listed(" rho ρ density conservative1 ", plain)) return Aside::density;
  return std::nullopt;
}

std::optional<Quantity> momentum_of(std::string_view name) {
  const std::string plain = normalised(name);
  if (is_listed(" conservative2 momentumx momentum0 xmomentum rhou rhou0 ", plain)) return u;
  if (is_listed(" conservative3 momentumy momentum1 ymomentum rhov rhou1 ", plain)) return v;
  return std::nullopt;
}

bool is_openfoam_shear(std::string_view name) {
  return lower_case(trimmed(name)).starts_with("wallshearstress");
}

Meaning meaning_of(std::string_view name) {
  constexpr std::size_t kLongestName = 200;
  if (name.size() > kLongestName) return {};
  auto [words, aside] = parts_of(name);
  if (words.empty() && aside.empty()) return {};
  if (joined(words) == "vtkvalidpointmask") return {Kind::mask};
  unglue(words);
  Words labels;
  for (const Words* const some : {&words, &aside})
    std::copy_if(some->begin(), some->end(), std::back_inserter(labels), is_label);
  // Brackets that hold no label hold units.
  Words others = std::any_of(aside.begin(), aside.end(), is_label) ? aside : Words();
  std::erase_if(words, is_label);
  if (has_any(labels, kDerivedWords)) return {Kind::unrelated};
  const bool is_derived = has_any(labels, kLikelyDerivedWords);
  const bool is_reference = has_any(labels, kReferenceWords);
  if (is_derived || is_reference) {
    std::erase_if(others, [](const std::string& word) {
      return is_label(word) || is_digits(word) || is_listed(kNeutralWords, word);
    });
    std::erase_if(words, [](const std::string& word) { return is_listed(kNeutralWords, word); });
    const Meaning rest = words.empty() ? Meaning{} : meaning_of(boost::join(words, " "));
    const auto is_method = [](const std::string& word) {
      return is_listed(kMethodWords, word) && word != "solution";
    };
    const bool is_mixed = !others.empty() || std::any_of(labels.begin(), labels.end(), is_method) ||
                          (rest.names_quantity() && !rest.tag.empty());
    // "f' (std PINN)" and "f_blasius_rk4" could be either, but "f_exact_table" cannot.
    const bool is_plainly_reference =
        has_any(labels, " exact true truth groundtruth analytic analytical howarth ");
    if (is_mixed && !is_plainly_reference && rest.kind != Kind::unrelated)
      return {Kind::unknown, {}, {}, joined(labels)};
    if (is_derived) return {Kind::unrelated};
  }
  if (words.empty())
    return {is_reference     ? Kind::reference
            : labels.empty() ? Kind::unknown
                             : Kind::method,
            {},
            {},
            joined(labels)};

  Meaning meaning;
  const std::string whole = joined(words);
  if (const Spellings* const plain = spelled(whole)) {
    meaning = {Kind::quantity, plain->quantity, plain->alias, joined(labels)};
  } else if (whole.find("heatflux") != kNone || whole.find("heattransfer") != kNone) {
    return {Kind::heat_flux};
  } else if (is_listed(kUnrelatedHeads, whole)) {
    return {Kind::unrelated};
  } else {
    meaning = with_other_words(words, joined(labels));
  }
  if (meaning.kind == Kind::unknown && !has_any(labels, kMethodWords) &&
      (has_any(words, kUnrelatedWords) || is_listed(kUnrelatedHeads, words[0])))
    return {Kind::unrelated};
  if (meaning.quantity == wall_shear && is_openfoam_shear(name))
    meaning.quantity = wall_shear_over_rho;
  // COMSOL's spf.U is the speed, and spf.u a component.
  if (name.starts_with("spf.U")) meaning.quantity = speed;
  if (is_reference && meaning.kind != Kind::unrelated && !meaning.names_coordinate())
    meaning.kind = Kind::reference;
  if (meaning.kind == Kind::unknown && !labels.empty()) meaning.tag = joined(labels);
  return meaning;
}

bool is_own_name(std::string_view name, const ReadOptions& options) {
  return std::count(options.components.begin(), options.components.end(), name) +
             std::count(options.abbreviations.begin(), options.abbreviations.end(), name) >
         0;
}

// A name such as dphi_pred is read as the same name with f in place of the unknown, df_pred.
Meaning meaning_of(std::string_view name, const ReadOptions& options) {
  if (options.components.empty()) return meaning_of(name);
  std::string text(trimmed(name));
  for (const auto& [letter, spelled_out] : {std::pair("θ", "theta"),
                                            {"φ", "phi"},
                                            {"ϕ", "phi"},
                                            {"χ", "chi"},
                                            {"ψ", "psi"},
                                            {"ω", "omega"},
                                            {"ρ", "rho"},
                                            {"\\", ""},
                                            {"$", ""}})
    boost::replace_all(text, letter, spelled_out);
  if (is_own_name(text, options)) return {Kind::quantity, own_quantity(text)};
  Words own = options.components;
  own.insert(own.end(), options.abbreviations.begin(), options.abbreviations.end());
  std::stable_sort(own.begin(), own.end(),
                   [](const std::string& a, const std::string& b) { return a.size() > b.size(); });
  for (const bool keeps_case : {true, false}) {
    for (const std::string& base : own) {
      for (const std::string prefix : {"", "d", "dd", "d2"}) {
        const std::string start = text.substr(0, prefix.size() + base.size());
        // A single letter in the other case, such as t or h, is usually something else.
        if (keeps_case ? start != prefix + base
                       : base.size() == 1 || lower_case(start) != lower_case(prefix + base))
          continue;
        const std::string rest = text.substr(start.size());
        if (!rest.empty() && std::isalnum(static_cast<unsigned char>(rest[0])) != 0 &&
            !is_label(lower_case(rest)))
          continue;
        Meaning meaning = meaning_of(std::string(prefix).append("f").append(rest));
        if (!meaning.quantity || meaning.quantity < f || meaning.quantity > fppp)
          return meaning.kind == Kind::quantity ? Meaning{} : meaning;
        const std::string wanted = base + std::string(static_cast<std::size_t>(*meaning.quantity) -
                                                          static_cast<std::size_t>(f),
                                                      'p');
        if (!is_own_name(wanted, options))
          return meaning.kind == Kind::reference ? Meaning{Kind::reference} : Meaning{};
        return {meaning.kind, own_quantity(wanted), Alias::none, meaning.tag};
      }
    }
  }
  Meaning meaning = meaning_of(name);
  const bool is_of_family = meaning.kind == Kind::quantity && is_component(*meaning.quantity);
  return is_of_family &&
                 (meaning.alias != Alias::none || !is_own_name(key(*meaning.quantity), options))
             ? Meaning{}
             : meaning;
}

std::vector<std::string> openfoam_names(std::string_view file_stem, std::size_t count) {
  Words fields;
  boost::split(fields, boost::replace_all_copy(std::string(file_stem), "p_rgh", "prgh"),
               boost::is_any_of("_"));
  Words names;
  for (std::size_t i = fields.size() - 1; i > 0; --i) {
    const std::string& field = fields[i];
    if (is_listed(" U UMean wallShearStress vorticity ", field)) {
      names.insert(names.begin(), {field + "_x", field + "_y", field + "_z"});
    } else if (is_listed(" p prgh pMean T k nut nuTilda omega epsilon rho yPlus wallHeatFlux ",
                         field)) {
      names.insert(names.begin(), field);
    } else {
      break;
    }
    if (names.size() + 1 == count) break;
  }
  if (names.empty() || (names.size() + 1 != count && names.size() + 3 != count)) return {};
  const Words coordinates = names.size() + 1 == count ? Words{"distance"} : Words{"x", "y", "z"};
  names.insert(names.begin(), coordinates.begin(), coordinates.end());
  return names;
}

}  // namespace blasius::validation::detail
