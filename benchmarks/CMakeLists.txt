blasius_library(benchmarks src/baseline.cpp src/bench.cpp src/measure.cpp src/solvers.cpp)
target_link_libraries(blasius_benchmarks
  PUBLIC blasius::validation
  PRIVATE fmt::fmt $<BUILD_INTERFACE:Boost::headers>)

blasius_tests(benchmarks SOURCES tests/bench_test.cpp LINK blasius::benchmarks Boost::headers)

if(BLASIUS_BENCHMARKS)
  find_package(benchmark REQUIRED)
  add_executable(blasius_micro micro/neural.cpp micro/reader.cpp micro/reference.cpp micro/typed.cpp)
  blasius_build_settings(blasius_micro)
  target_link_libraries(blasius_micro PRIVATE blasius::validation benchmark::benchmark_main)
endif()
