blasius_library(report src/environment.cpp src/escape.cpp src/figure.cpp src/latex.cpp
                       src/output_folder.cpp src/page.cpp src/process.cpp src/table.cpp)
target_link_libraries(blasius_report
  PUBLIC blasius::flow nlohmann_json::nlohmann_json
  PRIVATE fmt::fmt $<BUILD_INTERFACE:Boost::headers>)
set_source_files_properties(src/environment.cpp PROPERTIES COMPILE_DEFINITIONS
  "BLASIUS_VERSION=\"${PROJECT_VERSION}\";BLASIUS_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")

blasius_tests(report SOURCES tests/report_test.cpp LINK blasius::report Boost::headers)
