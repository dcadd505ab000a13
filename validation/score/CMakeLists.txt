blasius_library(score
  src/baseline.cpp src/check.cpp src/check_output.cpp src/check_page.cpp src/check_plot.cpp
  src/derived.cpp src/grid_study.cpp src/identification.cpp src/inlet.cpp src/inspection.cpp
  src/listings.cpp src/plate_trends.cpp src/ranking.cpp src/remedy.cpp src/similarity.cpp src/statistics.cpp
  src/sweep_output.cpp src/thicknesses.cpp src/truth.cpp
  src/field/causes.cpp src/field/figures.cpp src/field/judge.cpp src/field/layer.cpp
  src/field/output.cpp src/field/own_edge.cpp src/field/plate.cpp src/field/run.cpp
  src/field/slices.cpp)
target_link_libraries(blasius_score
  PUBLIC blasius::read blasius::reference blasius::report
  PRIVATE fmt::fmt $<BUILD_INTERFACE:Boost::headers>)

blasius_tests(score
  SOURCES tests/cases_test.cpp tests/check_test.cpp tests/field_test.cpp tests/mutation_test.cpp
          tests/output_test.cpp
  LINK blasius::score fmt::fmt Boost::headers PkgConfig::blasius_zip)
if(BLASIUS_TESTS)
  target_include_directories(score_tests PRIVATE ../read/tests)
endif()
if(BLASIUS_TESTS AND TARGET blasius_read_vtk)
  blasius_tests(mesh SOURCES tests/mesh_test.cpp LINK blasius::score fmt::fmt)
  add_dependencies(mesh_tests blasius_read_vtk)
endif()
