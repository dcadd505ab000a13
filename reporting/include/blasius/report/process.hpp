#pragma once

#include <memory>
#include <span>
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

/// A program from PATH, run with no shell, whose output is read as it comes. It and its children
/// are killed after `timeout` seconds, on an interrupt, or when this object goes.
class Process {
 public:
  /// Each of `settings`, such as "NAME=value", serves unless the environment has that name.
  Process(const std::vector<std::string>& arguments, std::string_view input, double timeout,
          const std::vector<std::string>& settings = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// Returns how many bytes it put there, which is fewer only at the end of the output.
  std::size_t read(std::span<char> bytes);
  /// With the rest of the output. The program is killed after 256 MiB of that.
  ProcessResult finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

inline ProcessResult run_process(const std::vector<std::string>& arguments, std::string_view input,
                                 double timeout) {
  return Process(arguments, input, timeout).finish();
}

}  // namespace blasius::report
