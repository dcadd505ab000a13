# Writes a source file that defines embedded_file(name) for the text files given.
function(blasius_embed output)
  set(entries "")
  foreach(path IN LISTS ARGN)
    cmake_path(GET path FILENAME name)
    file(READ ${path} text)
    string(APPEND entries "  if (name == \"${name}\") return R\"embedded(${text})embedded\";\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "embedded.hpp"

#include <stdexcept>

std::string_view blasius::validation::detail::embedded_file(std::string_view name) {
@entries@  throw std::logic_error("no such embedded file");
}
]])
endfunction()
