#include "blasius/flow/interrupts.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

namespace blasius {
namespace {

/// Those that end a process in ordinary use: Ctrl-C, kill, a closed terminal or pipe, a file quota.
constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXFSZ};

std::mutex installing;
int users = 0;
std::array<struct sigaction, kSignals.size()> saved{};
std::atomic<int> deferrers = 0;
std::atomic<int> pending = 0;
/// More files than this at once are still removed, unless a signal comes first.
std::array<std::atomic<const char*>, 256> temporaries{};

void handle(int signal, siginfo_t* info, void* context) {
  if (deferrers > 0) {
    pending = signal;
    return;
  }
  const struct sigaction& before = saved[static_cast<std::size_t>(
      std::find(kSignals.begin(), kSignals.end(), signal) - kSignals.begin())];
  if ((before.sa_flags & SA_SIGINFO) != 0) return before.sa_sigaction(signal, info, context);
  if (before.sa_handler != SIG_DFL) return before.sa_handler(signal);
  for (const auto& slot : temporaries) {
    if (const char* const path = slot) unlink(path);
  }
  sigaction(signal, &before, nullptr);
  raise(signal);
}

void take_signals() {
  const std::scoped_lock lock(installing);
  if (users++ > 0) return;
  struct sigaction ours {};
  ours.sa_sigaction = handle;
  ours.sa_flags = SA_SIGINFO | SA_RESTART;
  for (std::size_t i = 0; i < kSignals.size(); ++i) {
    sigaction(kSignals.at(i), nullptr, &saved.at(i));
    if (saved.at(i).sa_handler != SIG_IGN) sigaction(kSignals.at(i), &ours, nullptr);
  }
}

void return_signals() {
  const std::scoped_lock lock(installing);
  if (--users > 0) return;
  for (std::size_t i = 0; i < kSignals.size(); ++i)
    sigaction(kSignals.at(i), &saved.at(i), nullptr);
}

void replace_slot(const char* from, const char* to) {
  for (auto& slot : temporaries) {
    const char* expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

}  // namespace

DeferredInterrupts::DeferredInterrupts() {
  ++deferrers;
  take_signals();
}

DeferredInterrupts::~DeferredInterrupts() {
  return_signals();
  if (--deferrers > 0) return;
  if (const int signal = pending.exchange(0)) kill(getpid(), signal);
}

bool DeferredInterrupts::is_pending() { return pending != 0; }

TemporaryPath::TemporaryPath(std::filesystem::path path) : path_(std::move(path)) {
  replace_slot(nullptr, path_.c_str());
  take_signals();
}

TemporaryPath::~TemporaryPath() {
  unlink(path_.c_str());
  replace_slot(path_.c_str(), nullptr);
  return_signals();
}

}  // namespace blasius
