file(GLOB flows CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/flows/*.flow)
blasius_embed(${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp embedded_flows ${flows})

blasius_library(flow
  ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp
  src/catalogue.cpp src/decimal.cpp src/derived_system.cpp src/expressions.cpp
  src/files.cpp src/flow.cpp src/grid.cpp
  src/interrupts.cpp src/message.cpp src/options.cpp src/parser.cpp src/system.cpp src/threads.cpp
  src/tokens.cpp src/units.cpp)
target_link_libraries(blasius_flow PRIVATE Threads::Threads $<BUILD_INTERFACE:Boost::headers>)

blasius_tests(flow SOURCES tests/flow_test.cpp tests/system_test.cpp LINK blasius::reference)
