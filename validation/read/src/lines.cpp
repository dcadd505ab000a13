#include "lines.hpp"

#include <fmt/format.h>

#include "blasius/flow/error.hpp"

namespace blasius::validation::detail {
namespace {

constexpr auto kNone = std::string_view::npos;
constexpr std::size_t kMaxLineBytes = 16U << 20U;

}  // namespace

Lines::Lines(std::string_view start, InputFile* rest, Progress progress)
    : unread_(start),
      file_(rest),
      progress_(std::move(progress)),
      size_(rest != nullptr ? rest->size().value_or(0) : start.size()),
      terminator_(start.substr(0, start.size() - 1).find('\n') == kNone && start.find('\r') != kNone
                      ? '\r'
                      : '\n') {}

bool Lines::refill() {
  if (file_ == nullptr || unread_.size() > kMaxLineBytes) return false;
  report_progress(progress_, "reading", fraction());
  const std::string partial(unread_);
  buffer_.assign(partial);
  if (!file_->append_to(buffer_, kBlockBytes + partial.size())) file_ = nullptr;
  unread_ = buffer_;
  return true;
}

bool Lines::next(std::string_view& line) {
  std::size_t end = unread_.find(terminator_);
  while (end == kNone && refill()) end = unread_.find(terminator_);
  if (unread_.empty()) return false;
  line = unread_.substr(0, end);
  ++number_;
  if (line.size() > kMaxLineBytes)
    throw InvalidInput(fmt::format("line {} is longer than 16 MiB", number_));
  const std::size_t taken = std::min(line.size() + 1, unread_.size());
  unread_.remove_prefix(taken);
  consumed_ += taken;
  if (line.ends_with('\n') || line.ends_with('\r')) line.remove_suffix(1);
  if (line.starts_with('\n')) line.remove_prefix(1);
  return true;
}

double Lines::fraction() const {
  return size_ == 0 ? 0 : static_cast<double>(consumed_) / static_cast<double>(size_);
}

}  // namespace blasius::validation::detail
