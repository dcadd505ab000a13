blasius_library(reference
  src/big_float.cpp src/cell_table.cpp src/first_guess.cpp src/inward.cpp src/marching.cpp src/odeint.cpp
  src/options.cpp src/precise.cpp src/profile.cpp src/search.cpp src/solver.cpp src/thermal.cpp
  src/sweep.cpp src/toepfer.cpp
  src/engine/branches.cpp src/engine/collocation.cpp src/engine/digits.cpp src/engine/iterate.cpp
  src/engine/linearisation.cpp src/engine/path.cpp src/engine/rule.cpp
  src/engine/solved.cpp src/engine/survey.cpp)
target_link_libraries(blasius_reference
  PUBLIC blasius::flow
  PRIVATE PkgConfig::blasius_mpfr $<BUILD_INTERFACE:Boost::headers>)

blasius_tests(reference
  SOURCES tests/engine_test.cpp tests/kernel_test.cpp tests/known_values_test.cpp
          tests/marching_test.cpp tests/profile_test.cpp tests/random_flows_test.cpp
  LINK blasius::reference PkgConfig::blasius_mpfr Boost::headers)
