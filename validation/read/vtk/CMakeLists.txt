# VTK's own configuration needs C.
enable_language(C)
set(modules CommonCore CommonDataModel CommonExecutionModel IOGeometry IOLegacy IOXML)
find_package(VTK 9 QUIET COMPONENTS ${modules})
if(NOT VTK_FOUND)
  message(STATUS "blasius: VTK 9 is missing, so VTK files and OpenFOAM cases cannot be read")
  return()
endif()
list(TRANSFORM modules PREPEND VTK::)

add_executable(blasius_read_vtk conversion.cpp main.cpp sources.cpp)
set_target_properties(blasius_read_vtk PROPERTIES
  OUTPUT_NAME blasius-read-vtk VTK_PACKAGE libvtk${VTK_VERSION_MAJOR}.${VTK_VERSION_MINOR})
blasius_build_settings(blasius_read_vtk)
target_include_directories(blasius_read_vtk PRIVATE ../src)
target_link_libraries(blasius_read_vtk PRIVATE blasius::read ${modules})
target_link_options(blasius_read_vtk PRIVATE LINKER:--as-needed)
