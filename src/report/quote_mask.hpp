#pragma once

#include "buildcheck/value/finding.hpp"
#include "report/secrets.hpp"

namespace buildcheck {

/// Masks a message of a build's log, and whatever is said with its words, such as its cause and the fixes.
class QuoteMask {
 public:
  QuoteMask(Secrets secrets, const LogQuote& quote);

  const std::string& message() const { return shown_; }
  /// For a part of the message, or a sentence made from it.
  std::string text(const std::string& text) const;
  /// A fix that would repeat a secret loses its commands, since they could not be pasted.
  Fix fix(Fix fix) const;

 private:
  /// Our own examples, such as -DNAME=86, stay.
  std::string without_words_that_the_message_hides(const std::string& text) const;

  Secrets secrets_;
  std::string shown_;
  /// The message before and after masking, in small letters.
  std::string all_words_;
  std::string shown_words_;
};

/// With the message on one line. A finding that quotes no log stays as it is.
Finding without_secrets_of_its_log(Finding finding, const Build& build);

}  // namespace buildcheck
