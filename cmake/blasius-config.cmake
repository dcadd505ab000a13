# find_package(blasius [COMPONENTS reference score neural validation benchmarks cli])
#
# blasius::reference needs only MPFR. The others are imported where their dependencies are found,
# and are an error to miss only if they were asked for.

include(CMakeFindDependencyMacro)
find_dependency(PkgConfig)
find_dependency(Threads)
pkg_check_modules(blasius_mpfr QUIET IMPORTED_TARGET mpfr>=4 gmp)
if(NOT blasius_mpfr_FOUND)
  set(blasius_FOUND FALSE)
  set(blasius_NOT_FOUND_MESSAGE "blasius needs MPFR 4 and GMP, which pkg-config did not find")
  return()
endif()
include(${CMAKE_CURRENT_LIST_DIR}/blasius-reference.cmake)

if(NOT "${blasius_FIND_COMPONENTS}" STREQUAL "reference"
   AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/blasius-score.cmake)
  find_package(fmt CONFIG QUIET)
  find_package(nlohmann_json CONFIG QUIET)
  pkg_check_modules(blasius_zip QUIET IMPORTED_TARGET libzip)
  if(fmt_FOUND AND nlohmann_json_FOUND AND blasius_zip_FOUND)
    include(${CMAKE_CURRENT_LIST_DIR}/blasius-score.cmake)
  endif()
endif()

if(TARGET blasius::score AND NOT "${blasius_FIND_COMPONENTS}" STREQUAL "score"
   AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/blasius-rest.cmake)
  find_package(Eigen3 CONFIG QUIET)
  pkg_check_modules(blasius_optimizers QUIET IMPORTED_TARGET nlopt ipopt)
  if(Eigen3_FOUND AND blasius_optimizers_FOUND)
    include(${CMAKE_CURRENT_LIST_DIR}/blasius-rest.cmake)
  endif()
endif()

foreach(blasius_component IN LISTS blasius_FIND_COMPONENTS)
  if(TARGET blasius::${blasius_component})
    set(blasius_${blasius_component}_FOUND TRUE)
  elseif(blasius_FIND_REQUIRED_${blasius_component})
    set(blasius_FOUND FALSE)
    set(blasius_NOT_FOUND_MESSAGE "blasius::${blasius_component} is unknown, or needs one of Eigen, \
fmt, nlohmann_json, libzip, NLopt and Ipopt that was not found")
  endif()
endforeach()
