# A new table is listed in index.json, and a change there configures again.
file(GLOB published ${PROJECT_SOURCE_DIR}/data/*.csv)
blasius_embed(${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp embedded_papers ${published}
  ${PROJECT_SOURCE_DIR}/data/index.json ${CMAKE_CURRENT_SOURCE_DIR}/src/report.html)

blasius_library(papers
  ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp
  src/audit.cpp src/bibliography.cpp src/compare.cpp src/paper_figures.cpp src/paper_tables.cpp
  src/published.cpp src/report_page.cpp src/reproduce.cpp src/scored_training.cpp src/study.cpp)
target_link_libraries(blasius_papers
  PUBLIC blasius::score blasius::neural
  PRIVATE fmt::fmt $<BUILD_INTERFACE:Boost::headers>)

blasius_tests(papers
  SOURCES tests/compare_test.cpp tests/networks_test.cpp tests/papers_test.cpp
  LINK blasius::papers fmt::fmt Boost::headers)

# Without libFuzzer it is still compiled, so that it keeps up with the code.
if(BLASIUS_FUZZ)
  add_executable(fuzz_inputs tests/fuzz_inputs.cpp)
  target_link_options(fuzz_inputs PRIVATE -fsanitize=fuzzer)
elseif(BLASIUS_TESTS)
  add_library(fuzz_inputs OBJECT tests/fuzz_inputs.cpp)
endif()
if(TARGET fuzz_inputs)
  blasius_build_settings(fuzz_inputs)
  target_link_libraries(fuzz_inputs PRIVATE blasius::papers)
endif()
