#include "blasius/reference/options.hpp"

#include "blasius/flow/error.hpp"

namespace blasius::reference {

std::string_view name(Method method) {
  return method == Method::series     ? "series"
         : method == Method::shooting ? "shooting"
                                      : "collocation";
}

Method parse_method(std::string_view text) {
  for (const Method method : {Method::series, Method::shooting, Method::collocation}) {
    if (text == name(method)) return method;
  }
  throw InvalidInput(
      {Setting{"method"}, " is series, shooting or collocation, not '", excerpt(text), "'"});
}

}  // namespace blasius::reference
