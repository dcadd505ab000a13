#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace blasius::report {

struct ProcessResult {
  std::string failure;  ///< Empty if the program exited with status 0.
  std::string output;
  std::string errors;
  double seconds = 0;
  bool timed_out = false;
  bool has_started = false;
  int status = -1;  ///< If it exited.
};

/// Runs a program from PATH with no shell. It and its children are killed after `timeout` seconds
/// or `most_bytes` of output.
ProcessResult run_process(const std::vector<std::string>& arguments, std::string_view input,
                          double timeout, std::size_t most_bytes = 256U << 20U);

}  // namespace blasius::report
