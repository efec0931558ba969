#pragma once

#include "log/machine.hpp"
#include "log/rules.hpp"
#include "log/signs.hpp"

namespace buildcheck::logs {

/// A message as people are shown it.
struct Quote {
  std::int64_t number = 0;
  /// One line, with the next if it only introduces that.
  std::string text;
  /// The whole message, over all its lines.
  std::string message;
};

/// `line` is the one of the message that tells most.
Quote quote(const Message& message, const Line& line);

struct Cause {
  std::string id;
  Quote quote;
  std::string reason;
  std::string advice;
  Words command;
  /// Compile flags, or a NAME=value, that mend it.
  Words change;
  std::optional<Wanted> missing;
  /// No check knows the missing thing, so the package that has it may be looked up.
  bool is_general = false;
  /// A sound build may print it too, or it may follow from another fault.
  bool is_vague = false;

  /// A check that looks for some programs or modules says nothing of any other that a log names.
  bool is_what_its_check_asks() const { return !is_general || !missing; }
};

/// By a check's signature or by a rule. `before` is the plain_text of the lines just before the message.
std::optional<Cause> cause_in(const Message& message, const std::string& before, const Signs& signs);

/// For the machine that the log shows. `own_manager` stands in where it shows none.
std::vector<Fix> fixes_for(const Cause& cause, const LoggedMachine& machine,
                           std::optional<PackageManager> own_manager);

}  // namespace buildcheck::logs
