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

constexpr std::size_t kMaxOutput = 256U << 20U;
constexpr int kPipeBytes = 1 << 20;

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
int spawn(const std::vector<std::string>& arguments, const std::vector<std::string>& settings,
          const std::array<int, 3>& streams, pid_t& child) {
  const auto ended = [](std::vector<char*> list, const std::vector<std::string>& more) {
    for (const std::string& text : more) list.push_back(const_cast<char*>(text.c_str()));
    list.push_back(nullptr);
    return list;
  };
  const std::vector<char*> argv = ended({}, arguments);
  std::vector<char*> inherited;
  for (char** entry = environ; *entry != nullptr; ++entry) inherited.push_back(*entry);
  const std::vector<char*> environment = ended(inherited, settings);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, streams.at(i), i);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int code =
      posix_spawnp(&child, argv[0], &actions, &attributes, argv.data(), environment.data());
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

struct Process::State {
  /// The child is in a group of its own, which Ctrl-C does not reach.
  DeferredInterrupts interrupts;
  Pipe output, errors;
  std::array<pollfd, 2> streams{{{output.reader(), POLLIN, 0}, {errors.reader(), POLLIN, 0}}};
  std::chrono::steady_clock::time_point began = std::chrono::steady_clock::now();
  double timeout = 0;
  pid_t child = 0;
  ProcessResult result;

  /// Returns the child's status.
  int end() {
    kill(-child, SIGKILL);
    int status = 0;
    waitpid(std::exchange(child, 0), &status, 0);
    return status;
  }
};

Process::Process(const std::vector<std::string>& arguments, std::string_view input, double timeout,
                 const std::vector<std::string>& settings) {
  const auto close_file = [](std::FILE* file) { return std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close_file)> feed(std::tmpfile(), close_file);
  if (!feed || (!input.empty() && std::fwrite(input.data(), input.size(), 1, feed.get()) != 1) ||
      std::fseek(feed.get(), 0, SEEK_SET) != 0) {
    throw Error("cannot write a temporary file");
  }
  State& state = *(state_ = std::make_unique<State>());
  state.timeout = timeout;
  fcntl(state.output.writer(), F_SETPIPE_SZ, kPipeBytes);
  const int code =
      spawn(arguments, settings, {fileno(feed.get()), state.output.writer(), state.errors.writer()},
            state.child);
  state.result.has_started = code == 0;
  if (code != 0)
    state.result.failure = "could not be started: " + std::generic_category().message(code);
  state.output.close_writer();
  state.errors.close_writer();
}

Process::~Process() {
  if (state_->result.has_started && state_->child != 0) state_->end();
}

std::size_t Process::read(std::span<char> bytes) {
  ProcessResult& result = state_->result;
  std::array<pollfd, 2>& streams = state_->streams;
  std::array<char, 4096> complaint{};
  std::size_t filled = 0;
  while (filled < bytes.size() && result.failure.empty()) {
    const bool exited = has_exited(state_->child);
    const bool open = streams[0].fd >= 0 || streams[1].fd >= 0;
    const int ready = poll(streams.data(), streams.size(), open && !exited ? 10 : 0);
    result.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - state_->began).count();
    if (exited && ready <= 0) break;
    if (!open) std::this_thread::sleep_for(std::chrono::microseconds(50));
    for (pollfd& stream : streams) {
      if (ready <= 0 || stream.revents == 0) continue;
      const bool is_output = &stream == streams.data();
      const std::span<char> room = is_output ? bytes.subspan(filled) : complaint;
      const ssize_t count = ::read(stream.fd, room.data(), room.size());
      if (count > 0 && is_output) filled += static_cast<std::size_t>(count);
      if (count > 0 && !is_output)
        result.errors.append(room.data(), static_cast<std::size_t>(count));
      if (count == 0) stream.fd = -1;
    }
    if (DeferredInterrupts::is_pending()) result.failure = "was interrupted";
    result.timed_out = result.seconds > state_->timeout;
    if (result.timed_out) result.failure = fmt::format("timed out after {:g} s", state_->timeout);
    if (result.output.size() + result.errors.size() > kMaxOutput)
      result.failure = "wrote over 256 MiB";
  }
  return filled;
}

ProcessResult Process::finish() {
  ProcessResult& result = state_->result;
  if (!result.has_started) return result;
  std::string block(1U << 16U, '\0');
  for (std::size_t count = block.size(); count == block.size();)
    result.output.append(block, 0, count = read(block));
  const int status = state_->end();
  if (WIFEXITED(status)) result.status = WEXITSTATUS(status);
  if (result.failure.empty() && WIFSIGNALED(status)) {
    result.failure = fmt::format("was killed by signal {}", WTERMSIG(status));
  } else if (result.failure.empty() && WEXITSTATUS(status) != 0) {
    result.failure = fmt::format("exited with status {}", WEXITSTATUS(status));
  }
  return std::move(result);
}

}  // namespace blasius::report
