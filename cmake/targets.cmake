# How every target of this project is built.

function(blasius_build_settings target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -ffp-contract=fast -fno-math-errno
                                           -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # These warn falsely inside the standard library, Odeint and the vector intrinsics.
    target_compile_options(${target} PRIVATE -fno-semantic-interposition
                                             -Wno-maybe-uninitialized -Wno-uninitialized -Wno-restrict)
  endif()
  if(BLASIUS_NATIVE AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(${target} PRIVATE -march=native)
  elseif(BLASIUS_NATIVE)
    target_compile_options(${target} PRIVATE -mcpu=native)
  endif()
endfunction()

# blasius::NAME from the sources given, with public headers in include/ of the calling folder.
function(blasius_library name)
  add_library(blasius_${name} STATIC ${ARGN})
  add_library(blasius::${name} ALIAS blasius_${name})
  set_target_properties(blasius_${name} PROPERTIES EXPORT_NAME ${name})
  blasius_build_settings(blasius_${name})
  target_include_directories(blasius_${name} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT BLASIUS_INSTALL)
    set_target_properties(blasius_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    target_compile_options(blasius_${name} PRIVATE -O2)
  endif()
  if(BLASIUS_INSTALL)
    install(DIRECTORY include/ TYPE INCLUDE)
  endif()
endfunction()

# One GoogleTest program, run as one CTest test because its cases share costly fixtures.
function(blasius_tests name)
  if(NOT BLASIUS_TESTS)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LINK")
  add_executable(${name}_tests ${ARG_SOURCES})
  blasius_build_settings(${name}_tests)
  target_compile_options(${name}_tests PRIVATE -O1)
  target_include_directories(${name}_tests PRIVATE src ${PROJECT_SOURCE_DIR}/flow/tests ${PROJECT_SOURCE_DIR}/reporting/tests)
  target_compile_definitions(${name}_tests PRIVATE BLASIUS_TEST_DIR="${CMAKE_CURRENT_SOURCE_DIR}/tests")
  target_link_libraries(${name}_tests PRIVATE ${ARG_LINK} GTest::gmock GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 1200)
endfunction()
