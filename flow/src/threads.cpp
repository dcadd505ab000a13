#include "blasius/flow/threads.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <future>
#include <vector>

namespace blasius {

int available_cores() {
  cpu_set_t allowed{};
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void share_out(std::size_t count, int threads, std::string_view stage, const Progress& progress,
               const Job& job) {
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> finished = 0;
  std::atomic<bool> cancelled = false;
  std::exception_ptr failure;
  const auto guarded = [&](const auto& work) {
    try {
      if (!cancelled) work();
    } catch (...) {
      if (!cancelled.exchange(true)) failure = std::current_exception();
    }
  };
  const std::function<bool()> look = [&] { return cancelled.load(); };
  const std::function<bool()> report_and_look = [&] {
    guarded([&] {
      report_progress(progress, stage, static_cast<double>(finished) / static_cast<double>(count));
    });
    return look();
  };
  const auto take_jobs = [&](const std::function<bool()>& ask) {
    for (std::size_t index = 0; (index = next++) < count; ++finished)
      guarded([&] { job(index, ask); });
  };

  std::vector<std::future<void>> helpers;
  for (std::size_t i = 1; i < std::min(count, static_cast<std::size_t>(threads)); ++i)
    helpers.push_back(std::async(std::launch::async, take_jobs, std::cref(look)));
  take_jobs(report_and_look);
  for (const std::future<void>& helper : helpers) {
    while (helper.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready)
      report_and_look();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace blasius
