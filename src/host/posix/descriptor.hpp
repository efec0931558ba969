#pragma once

#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>

namespace buildcheck {

/// Closes a file descriptor when it goes out of scope.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (is_open()) ::close(number_);
  }

  bool is_open() const { return number_ >= 0; }
  int number() const { return number_; }

 private:
  int number_;
};

inline std::string last_error() { return std::generic_category().message(errno); }

}  // namespace buildcheck
