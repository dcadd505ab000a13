blasius_library(read
  src/blocks.cpp src/fields.cpp src/header.cpp src/lines.cpp src/mesh.cpp src/mesh_arrays.cpp
  src/names.cpp src/numpy_reader.cpp src/quantity.cpp src/reading.cpp src/results.cpp src/roles.cpp
  src/samples.cpp src/sheet.cpp src/tecplot_reader.cpp src/text_reader.cpp)
target_link_libraries(blasius_read
  PUBLIC blasius::flow
  PRIVATE blasius::report fmt::fmt PkgConfig::blasius_zip ${CMAKE_DL_LIBS} $<BUILD_INTERFACE:Boost::headers>)

blasius_tests(read SOURCES tests/reader_test.cpp LINK blasius::read fmt::fmt Boost::headers PkgConfig::blasius_zip)

if(BLASIUS_VTK)
  add_subdirectory(vtk)
endif()
