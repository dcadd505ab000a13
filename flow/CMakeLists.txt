blasius_library(flow src/decimal.cpp src/files.cpp src/flow.cpp src/grid.cpp src/interrupts.cpp
                     src/message.cpp src/options.cpp src/threads.cpp src/units.cpp)
target_link_libraries(blasius_flow PRIVATE Threads::Threads $<BUILD_INTERFACE:Boost::headers>)

blasius_tests(flow SOURCES tests/flow_test.cpp LINK blasius::reference)
