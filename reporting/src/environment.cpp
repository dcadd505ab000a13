#include "blasius/report/environment.hpp"

#include <sys/utsname.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

namespace blasius::report {
namespace {

/// The widest that this build may use everywhere.
constexpr const char* kVectorInstructions =
#if defined(__AVX512F__)
    "AVX512";
#elif defined(__AVX2__)
    "AVX2";
#elif defined(__SSE2__)
    "SSE2";
#elif defined(__ARM_NEON)
    "NEON";
#else
    "none";
#endif

std::string processor_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "unknown";
}

}  // namespace

std::string_view version() { return BLASIUS_VERSION; }

Json machine() {
  utsname system{};
  uname(&system);
  return {{"processor", processor_name()},
          {"cores", std::thread::hardware_concurrency()},
          {"system", std::string(system.sysname) + " " + system.machine},
          {"compiler", BLASIUS_COMPILER},
          {"vector_instructions", kVectorInstructions}};
}

}  // namespace blasius::report
