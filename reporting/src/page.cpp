#include "blasius/report/page.hpp"

#include <fmt/format.h>

#include "blasius/report/escape.hpp"

namespace blasius::report {
namespace {

constexpr std::string_view kStyle = R"(<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #1b1b1b; background: #fff; max-width: 78rem; margin: 2rem auto; padding: 0 1rem; }
p, li, figcaption { max-width: 50rem; }
h2 { margin-top: 2.5rem; border-bottom: 1px solid #ccc; }
nav a { margin-right: 1rem; }
.table { overflow-x: auto; margin: 1.5rem 0 .4rem; }
table { border-collapse: collapse; border-bottom: 2px solid; font-size: .85rem; font-variant-numeric: tabular-nums; }
caption { text-align: left; font-size: 1rem; font-weight: 600; padding-bottom: .3rem; white-space: nowrap; }
th { border-top: 2px solid; border-bottom: 1px solid; vertical-align: bottom; }
th, td { padding: .12rem .42rem; text-align: right; }
td { white-space: nowrap; }
tr:nth-child(odd) td { background: #f4f6f8; }
.note, figcaption { font-size: .85rem; color: #444; margin: .15rem 0; }
figure { margin: 1.5rem 0; }
img { max-width: 100%; }
.verdict { font-size: 1.2rem; font-weight: 600; padding: .5rem 1rem; border-left: 6px solid; }
.pass { color: #005a41; background: #e5f5f0; }
.fail { color: #8a2b00; background: #fcebe0; }
</style>)";

/// As an image of its own, so that the ids within one figure cannot clash with another's.
std::string data_address(std::string_view svg) {
  std::string address = "data:image/svg+xml,";
  for (const char c : svg) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain = byte >= ' ' && byte < 0x7f &&
                       std::string_view("\"#%&<>{}").find(c) == std::string_view::npos;
    address += plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return address;
}

}  // namespace

std::string html_page(std::string_view title, std::string_view body) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title>
{1}
</head>
<body>
<h1>{0}</h1>
{2}</body>
</html>
)",
                     escape_xml(title), kStyle, body);
}

std::string html_verdict(bool passed, std::string_view text) {
  return fmt::format(R"(<p class="verdict {}">{}</p>)", passed ? "pass" : "fail", escape_xml(text));
}

std::string html_figure(std::string_view name, std::string_view svg, std::string_view caption) {
  return fmt::format(R"(<figure><img alt="{}" src="{}"><figcaption>{}</figcaption></figure>)",
                     escape_xml(name), data_address(svg), escape_xml(caption));
}

}  // namespace blasius::report
