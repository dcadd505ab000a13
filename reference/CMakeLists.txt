blasius_library(reference
  src/big_float.cpp src/cell_table.cpp src/first_guess.cpp src/inward.cpp src/odeint.cpp
  src/options.cpp src/precise.cpp src/profile.cpp src/search.cpp src/solver.cpp src/thermal.cpp
  src/toepfer.cpp)
target_link_libraries(blasius_reference
  PUBLIC blasius::flow
  PRIVATE PkgConfig::blasius_mpfr $<BUILD_INTERFACE:Boost::headers>)

blasius_tests(reference
  SOURCES tests/kernel_test.cpp tests/known_values_test.cpp
          tests/profile_test.cpp tests/random_flows_test.cpp
  LINK blasius::reference PkgConfig::blasius_mpfr Boost::headers)
