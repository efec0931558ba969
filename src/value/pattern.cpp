#include "buildcheck/value/pattern.hpp"

#include <boost/regex.hpp>
#include <unordered_map>

namespace buildcheck {
namespace {

constexpr auto line_by_line = boost::match_not_dot_newline;

Words groups_of(const boost::cmatch& found) {
  Words groups;
  for (int group = found.size() > 1 ? 1 : 0; group < static_cast<int>(found.size()); ++group)
    groups.push_back(found[group].str());
  return groups;
}

int line_ends_in(std::string_view text) { return static_cast<int>(std::ranges::count(text, '\n')); }

}  // namespace

struct Pattern::Compiled {
  boost::regex regex;
};

// The rows of a target file are read many times, and compiling their expressions is most of the cost.
Pattern::Pattern(std::string_view expression) {
  constexpr std::size_t most_kept = 2000;
  static std::mutex mutex;
  static std::unordered_map<std::string, std::shared_ptr<const Compiled>> kept;
  const std::string text(expression);
  std::unique_lock lock(mutex);
  if (const auto known = kept.find(text); known != kept.end()) {
    compiled_ = known->second;
    return;
  }
  lock.unlock();
  compiled_ = std::make_shared<Compiled>(Compiled{boost::regex(text)});
  lock.lock();
  if (kept.size() < most_kept) kept.emplace(text, compiled_);
}

bool Pattern::matches(std::string_view whole_text) const {
  boost::cmatch found;
  return boost::regex_match(whole_text.data(), whole_text.data() + whole_text.size(), found, compiled_->regex,
                            line_by_line);
}

std::optional<Match> Pattern::find(std::string_view text) const {
  boost::cmatch found;
  if (!boost::regex_search(text.data(), text.data() + text.size(), found, compiled_->regex, line_by_line)) {
    return std::nullopt;
  }
  return Match{groups_of(found), 1 + line_ends_in({text.data(), found[0].first})};
}

std::vector<Match> Pattern::find_all(std::string_view text) const {
  std::vector<Match> matches;
  int line = 1;
  std::size_t counted = 0;
  for (Span& span : spans_in(text)) {
    // Counting from the match before keeps this linear in the text.
    line += line_ends_in(text.substr(counted, span.begin - counted));
    counted = span.begin;
    matches.push_back({std::move(span.groups), line});
  }
  return matches;
}

std::vector<Span> Pattern::spans_in(std::string_view text) const {
  std::vector<Span> spans;
  for (boost::cregex_iterator at(text.data(), text.data() + text.size(), compiled_->regex, line_by_line), end;
       at != end; ++at) {
    const auto begin = static_cast<std::size_t>((*at)[0].first - text.data());
    spans.push_back({groups_of(*at), begin, begin + at->length(0)});
  }
  return spans;
}

std::string Pattern::replace(const std::string& text, const std::string& replacement) const {
  std::string replaced;
  boost::regex_replace(std::back_inserter(replaced), text.data(), text.data() + text.size(), compiled_->regex,
                       replacement.c_str(), line_by_line);
  return replaced;
}

std::string Pattern::replace_each(const std::string& text,
                                  const std::function<std::string(const std::string&)>& replacement) const {
  std::string replaced;
  boost::regex_replace(
      std::back_inserter(replaced), text.data(), text.data() + text.size(), compiled_->regex,
      [&](const boost::cmatch& found) { return replacement(found.str()); }, line_by_line);
  return replaced;
}

std::string Pattern::expression() const { return compiled_->regex.str(); }

Pattern Pattern::from_glob(std::string_view glob) {
  static const Pattern stars(R"((\\\*)+)");
  return Pattern(replace_all(stars.replace(escape(glob), ".*"), R"(\?)", "."));
}

std::string Pattern::escape(std::string_view text) {
  constexpr std::string_view special = R"(\^$.|?*+()[]{}/)";
  std::string escaped;
  for (const char letter : text) {
    if (has(special, letter)) escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

}  // namespace buildcheck
