#pragma once

#include "log/diagnosis.hpp"
#include "log/excerpt.hpp"

namespace buildcheck::logs {

/// The words of the quoted messages that the log elsewhere gives to a name like DB_PWD. A compiler repeats a
/// macro's value without its name, a line after make has printed both.
Words repeated_secrets(const std::vector<Passage>& passages, const Diagnosis& diagnosis);

}  // namespace buildcheck::logs
