blasius_library(neural
  src/ahmad_bilal.cpp src/assessment.cpp src/collocation.cpp src/damped_solver.cpp src/emit.cpp
  src/fixed_layer.cpp src/gradient_descent.cpp src/graded_layer.cpp src/half_line.cpp
  src/half_line_system.cpp src/interior_point.cpp
  src/levenberg_marquardt.cpp src/model.cpp src/model_file.cpp src/mutuk.cpp src/network.cpp
  src/nlopt_driver.cpp src/registry.cpp src/sqp.cpp src/system_assessment.cpp
  src/system_collocation.cpp src/system_residuals.cpp src/training.cpp)
target_link_libraries(blasius_neural
  PUBLIC blasius::flow Eigen3::Eigen nlohmann_json::nlohmann_json
  PRIVATE fmt::fmt PkgConfig::blasius_optimizers
          $<BUILD_INTERFACE:Boost::headers>)
# The library's Eigen lives in a namespace of its own. Otherwise the linker would merge its templates
# with a user's, which may be built for other instructions and align their memory differently.
target_compile_definitions(blasius_neural PRIVATE Eigen=BlasiusEigen EIGEN_DONT_PARALLELIZE)
target_compile_options(blasius_neural PRIVATE -include ${CMAKE_CURRENT_SOURCE_DIR}/src/aligned_storage.hpp)

# No true value may reach training: the build fails if this library can see the reference.
get_target_property(linked blasius_neural LINK_LIBRARIES)
if(linked MATCHES "blasius(::|_)(reference|score|papers|validation)")
  message(FATAL_ERROR "blasius::neural must not link the reference")
endif()

blasius_tests(neural
  SOURCES tests/derivatives_test.cpp tests/model_test.cpp tests/training_test.cpp
  LINK blasius::neural Boost::headers)

# A program whose own Eigen code is built for other instructions than the library.
blasius_tests(own_eigen SOURCES tests/own_eigen_test.cpp LINK blasius::neural)
if(BLASIUS_TESTS AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(own_eigen_tests PRIVATE -O0 $<IF:$<BOOL:${BLASIUS_NATIVE}>,-march=x86-64,-march=native>)
endif()
if(BLASIUS_TESTS)
  # These reach into the library, so they use its Eigen.
  target_compile_definitions(neural_tests PRIVATE Eigen=BlasiusEigen)
endif()
