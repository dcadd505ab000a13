#include "blasius/reference/options.hpp"

#include <string>

#include "blasius/flow/error.hpp"

namespace blasius::reference {

std::string_view name(Method method) { return method == Method::series ? "series" : "shooting"; }

Method parse_method(std::string_view text) {
  for (const Method method : {Method::series, Method::shooting}) {
    if (text == name(method)) return method;
  }
  throw InvalidInput({Setting{"method"}, " is series or shooting, not '", excerpt(text), "'"});
}

}  // namespace blasius::reference
