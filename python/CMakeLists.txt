find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

pybind11_add_module(blasius_python NO_EXTRAS
  src/checks.cpp src/conversions.cpp src/fields.cpp src/flows.cpp src/module.cpp
  src/networks.cpp src/reference.cpp)
blasius_build_settings(blasius_python)
target_link_libraries(blasius_python PRIVATE blasius::validation)
set_target_properties(blasius_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/blasius)
configure_file(blasius/__init__.py blasius/__init__.py COPYONLY)

if(SKBUILD)
  install(TARGETS blasius_python LIBRARY DESTINATION blasius)
  install(TARGETS blasius_cli RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR})
  if(TARGET blasius_read_vtk)
    install(TARGETS blasius_read_vtk RUNTIME DESTINATION blasius)
    install(TARGETS blasius_read_vtk RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR})
  endif()
endif()

if(BLASIUS_TESTS)
  add_test(NAME python COMMAND Python::Interpreter -B -m pytest -q -p no:cacheprovider
                               ${CMAKE_CURRENT_SOURCE_DIR}/tests)
  set_tests_properties(python PROPERTIES TIMEOUT 1200 ENVIRONMENT
    "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR};PATH=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}:$ENV{PATH}")
endif()
