#include "blasius/report/escape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <map>

namespace blasius::report {
namespace {

using boost::locale::conv::utf_to_utf;

std::u32string characters(std::string_view text) {
  std::u32string result = utf_to_utf<char32_t>(text.data(), text.data() + text.size());
  const auto is_control = [](char32_t c) {
    return c < 0x20 || (c >= 0x7f && c < 0xa0) || c == 0x2028 || c == 0x2029 || c == 0xfffe ||
           c == 0xffff;
  };
  std::replace_if(result.begin(), result.end(), is_control, U' ');
  return result;
}

/// Copies printable(text), with replace(c) in place of each character that is in `special`.
template <class Replace>
std::string replacing(std::string_view text, std::string_view special, Replace replace) {
  std::string result;
  for (const char c : printable(text)) {
    if (special.find(c) == std::string_view::npos) {
      result += c;
    } else {
      result += replace(c);
    }
  }
  return result;
}

const std::map<char32_t, std::string_view>& latex_spellings() {
  // clang-format off
  static const std::map<char32_t, std::string_view> spellings{
      {'#', R"(\#)"}, {'$', R"(\$)"}, {'%', R"(\%)"}, {'&', R"(\&)"}, {'_', R"(\_)"},
      {'{', R"(\{)"}, {'}', R"(\})"}, {'[', "{[}"}, {']', "{]}"}, {'*', "{*}"}, {'`', R"(\`{})"},
      {'\\', R"(\textbackslash{})"}, {'^', R"(\textasciicircum{})"}, {'~', R"(\textasciitilde{})"},
      {'<', R"(\textless{})"}, {'>', R"(\textgreater{})"}, {'|', R"(\textbar{})"},
      {U'η', R"($\eta$)"}, {U'θ', R"($\theta$)"}, {U'β', R"($\beta$)"}, {U'ν', R"($\nu$)"},
      {U'δ', R"($\delta$)"}, {U'ω', R"($\omega$)"}, {U'′', "$'$"}, {U'″', "$''$"}, {U'−', "$-$"},
      {U'±', R"($\pm$)"}, {U'√', R"($\surd$)"}, {U'∞', R"($\infty$)"}, {U'–', "--"}};
  // clang-format on
  return spellings;
}

bool is_letter(char32_t c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

}  // namespace

std::string printable(std::string_view text) { return utf_to_utf<char>(characters(text)); }

std::size_t display_width(std::string_view text) {
  return static_cast<std::size_t>(std::count_if(
      text.begin(), text.end(), [](unsigned char byte) { return (byte & 0xc0U) != 0x80U; }));
}

std::string escape_xml(std::string_view text) {
  return replacing(text, "&<>\"", [](char c) {
    return c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&quot;";
  });
}

std::string escape_markdown(std::string_view text) {
  return replacing(text, "\\`*_[]<>|&$~", [](char c) {
    return c == '<' || c == '>' || c == '&' ? escape_xml({&c, 1}) : std::string{'\\', c};
  });
}

std::string escape_latex(std::string_view text) {
  const std::u32string all = characters(text);
  std::string result;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const char32_t c = all[i];
    // The default font encoding has Latin-1's accented letters, but not eth and thorn.
    const bool accented = c >= 0xc0 && c <= 0xff && (c | 0x20U) != 0xf0 && (c | 0x20U) != 0xfe;
    if (const auto known = latex_spellings().find(c); known != latex_spellings().end()) {
      result += known->second;
    } else if (c == '\'' && !is_letter(all[i + 1])) {
      result += "$'$";
    } else if (c < 0x80 || accented) {
      result += utf_to_utf<char>(&c, &c + 1);
    } else {
      result += fmt::format("{{[}}U+{:04X}{{]}}", static_cast<unsigned>(c));
    }
  }
  return result;
}

std::string csv_field(std::string_view text) {
  std::string field = replacing(text, "\"", [](char) { return "\"\""; });
  const std::size_t first = field.find_first_not_of(' ');
  if (first != std::string::npos && field.find_first_of("=+-@") == first) field.insert(0, 1, '\'');
  return field.find_first_of(",\";") == std::string::npos ? field : '"' + field + '"';
}

std::string json_string(std::string_view text) {
  return '"' + replacing(text, "\"\\", [](char c) { return std::string{'\\', c}; }) + '"';
}

// gnuplot runs what is in backquotes even within a string, but not once they are octal escapes.
// An escape would swallow a digit that follows it, so such a digit is escaped too.
std::string gnuplot_string(std::string_view text) {
  std::string result = "\"";
  bool escaped = false;
  for (const char c : printable(text)) {
    escaped = std::string_view("\"'`\\@#").find(c) != std::string_view::npos ||
              (escaped && c >= '0' && c <= '9');
    result += escaped ? fmt::format("\\{:03o}", static_cast<int>(c)) : std::string(1, c);
  }
  return result + '"';
}

}  // namespace blasius::report
