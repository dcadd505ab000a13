cmake_minimum_required(VERSION 3.25)
project(gtest_gate LANGUAGES CXX)

if(NOT TARGET blasius::score)
  find_package(blasius REQUIRED COMPONENTS score)
endif()
find_package(GTest REQUIRED)

add_executable(gtest_gate finite_difference_test.cpp)
target_link_libraries(gtest_gate PRIVATE blasius::score GTest::gmock GTest::gtest_main)

enable_testing()
add_test(NAME gtest_gate COMMAND gtest_gate)
