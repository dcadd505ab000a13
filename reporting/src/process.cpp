#include "blasius/report/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <memory>
#include <thread>
#include <utility>

#include "blasius/flow/error.hpp"
#include "blasius/flow/interrupts.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): POSIX leaves it to us.

namespace blasius::report {
namespace {

class Pipe {
 public:
  Pipe() {
    if (pipe2(ends_.data(), O_CLOEXEC) != 0) throw Error("cannot open a pipe");
  }
  ~Pipe() {
    close(ends_[0]);
    close_writer();
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  [[nodiscard]] int reader() const { return ends_[0]; }
  [[nodiscard]] int writer() const { return ends_[1]; }
  void close_writer() {
    if (ends_[1] >= 0) close(std::exchange(ends_[1], -1));
  }

 private:
  std::array<int, 2> ends_{};
};

/// Starts the program as the leader of a new process group. Returns 0 or an error number.
int spawn(const std::vector<std::string>& arguments, const std::array<int, 3>& streams,
          pid_t& child) {
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments) argv.push_back(const_cast<char*>(argument.c_str()));
  argv.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, streams.at(i), i);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int code = posix_spawnp(&child, argv[0], &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return code;
}

bool has_exited(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

}  // namespace

ProcessResult run_process(const std::vector<std::string>& arguments, std::string_view input,
                          double timeout, std::size_t most_bytes) {
  const auto close_file = [](std::FILE* file) { return std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close_file)> feed(std::tmpfile(), close_file);
  if (!feed || (!input.empty() && std::fwrite(input.data(), input.size(), 1, feed.get()) != 1) ||
      std::fseek(feed.get(), 0, SEEK_SET) != 0) {
    throw Error("cannot write a temporary file");
  }
  // The child is in a group of its own, which Ctrl-C does not reach.
  const DeferredInterrupts interrupts;
  Pipe output;
  Pipe errors;
  const auto began = std::chrono::steady_clock::now();
  pid_t child = 0;
  if (const int code =
          spawn(arguments, {fileno(feed.get()), output.writer(), errors.writer()}, child)) {
    return {"could not be started: " + std::generic_category().message(code), "", ""};
  }
  output.close_writer();
  errors.close_writer();

  ProcessResult result;
  result.has_started = true;
  std::array<pollfd, 2> streams{{{output.reader(), POLLIN, 0}, {errors.reader(), POLLIN, 0}}};
  std::string block(1U << 16U, '\0');
  while (result.failure.empty()) {
    const bool exited = has_exited(child);
    const bool open = streams[0].fd >= 0 || streams[1].fd >= 0;
    const int ready = poll(streams.data(), streams.size(), open && !exited ? 10 : 0);
    result.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    if (exited && ready <= 0) break;
    if (!open) std::this_thread::sleep_for(std::chrono::microseconds(50));
    for (pollfd& stream : streams) {
      if (ready <= 0 || stream.revents == 0) continue;
      const ssize_t count = read(stream.fd, block.data(), block.size());
      std::string& text = &stream == streams.data() ? result.output : result.errors;
      if (count > 0) text.append(block, 0, static_cast<std::size_t>(count));
      if (count == 0) stream.fd = -1;
    }
    if (DeferredInterrupts::is_pending()) result.failure = "was interrupted";
    result.timed_out = result.seconds > timeout;
    if (result.timed_out) result.failure = fmt::format("timed out after {:g} s", timeout);
    if (result.output.size() + result.errors.size() > most_bytes)
      result.failure = fmt::format("wrote over {} MiB", most_bytes >> 20U);
  }

  kill(-child, SIGKILL);
  int status = 0;
  waitpid(child, &status, 0);
  if (WIFEXITED(status)) result.status = WEXITSTATUS(status);
  if (result.failure.empty() && WIFSIGNALED(status)) {
    result.failure = fmt::format("was killed by signal {}", WTERMSIG(status));
  } else if (result.failure.empty() && WEXITSTATUS(status) != 0) {
    result.failure = fmt::format("exited with status {}", WEXITSTATUS(status));
  }
  return result;
}

}  // namespace blasius::report
