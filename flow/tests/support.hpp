#pragma once

// What the tests of every component share.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <random>

#include "blasius/flow/error.hpp"
#include "blasius/flow/files.hpp"
#include "blasius/flow/flow.hpp"

namespace blasius::testing_support {

/// Seeded choices that are the same with every standard library.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  int below(int count) { return static_cast<int>(engine_() % static_cast<unsigned>(count)); }
  bool chance(double probability) { return between(0, 1) < probability; }
  double between(double low, double high) {
    return low + (high - low) * 0x1p-32 * static_cast<double>(engine_());
  }
  /// Four digits, and one time in five an end of the range.
  Decimal decimal(double low, double high) {
    const int kind = below(10);
    return rounded_text(kind == 0 ? low : kind == 1 ? high : between(low, high), 4);
  }

 private:
  std::mt19937 engine_;
};

/// A new folder that is removed afterwards.
class Scratch {
 public:
  Scratch() {
    std::string pattern = testing::TempDir() + "blasius-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw Error("cannot make a scratch folder");
    path_ = pattern;
  }
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  std::string operator/(std::string_view name) const { return (path_ / name).string(); }
  [[nodiscard]] std::string read(std::string_view name) const {
    return read_file(path_ / name, 1U << 28U);
  }
  /// Returns the file's path.
  std::string write(std::string_view name, std::string_view text) const {
    write_file(path_ / name, text);
    return *this / name;
  }

 private:
  std::filesystem::path path_;
};

/// A message with each setting as --name value.
inline std::string dashed(const Message& message) {
  return message.text([](std::span<const Setting> settings) {
    std::string text;
    for (const auto& [name, value] : settings)
      text.append(text.empty() ? "--" : " --")
          .append(name)
          .append(value.empty() ? "" : " " + value);
    return text;
  });
}

/// Matches a callable that throws InvalidInput with this in its dashed() message.
inline auto Refuses(const std::string& cause) {
  return testing::Throws<InvalidInput>(
      testing::ResultOf([](const InvalidInput& error) { return dashed(error.message()); },
                        testing::HasSubstr(cause)));
}

}  // namespace blasius::testing_support
