#pragma once

#include <memory>
#include <stdexcept>

#include "blasius/flow/message.hpp"

namespace blasius {

/// Base of every exception this project throws. The message is one line that names the cause and
/// the settings that would mend it; what() spells those for C++.
class Error : public std::runtime_error {
 public:
  explicit Error(Message message)
      : std::runtime_error(message.text()),
        message_(std::make_shared<const Message>(std::move(message))) {}

  [[nodiscard]] const Message& message() const { return *message_; }

 private:
  std::shared_ptr<const Message> message_;  ///< Shared, so that a copy cannot throw.
};

/// A bad option, an unreadable file, or a request past a stated limit.
class InvalidInput : public Error {
 public:
  using Error::Error;
};

/// The flow has no solution on the requested branch.
class NoSolution : public InvalidInput {
 public:
  using InvalidInput::InvalidInput;
};

/// A solver could not reach the accuracy it promises, so it returns nothing.
class NotConverged : public Error {
 public:
  using Error::Error;
};

/// Does the work, and puts "NAME: " before the message of any InvalidInput from it.
template <class Work>
auto concerning(std::string_view name, Work work) {
  try {
    return work();
  } catch (const NoSolution&) {
    throw;
  } catch (const InvalidInput& error) {
    throw InvalidInput({name, ": ", error.message()});
  }
}

/// States what the code relies on. It is checked in every build, as a wrong number is worse than
/// none.
inline void invariant(bool holds, const char* statement) {
  if (!holds) throw std::logic_error(std::string("a fault in blasius; expected that ") + statement);
}

}  // namespace blasius
