#include "buildcheck/value/path.hpp"

namespace buildcheck {

Path::Path(std::string_view text, Dialect dialect) : dialect_(dialect) {
  const std::string_view separators = dialect == Dialect::windows ? "\\/" : "/";
  const auto is_separator_at = [&](std::size_t at) { return at < text.size() && has(separators, text[at]); };
  Words parts = split(text, separators);
  if (dialect == Dialect::windows && !parts.empty() && parts[0].size() == 2 && text[1] == ':') {
    root_ = parts[0] + '\\';
    parts.erase(parts.begin());
  } else if (dialect == Dialect::windows && is_separator_at(0) && is_separator_at(1) && parts.size() >= 2) {
    root_ = say(R"(\\{}\{}\)", parts[0], parts[1]);
    parts.erase(parts.begin(), parts.begin() + 2);
  } else if (is_separator_at(0)) {
    root_ = separator();
  }
  std::erase(parts, ".");
  parts_ = std::move(parts);
}

Path Path::operator/(std::string_view other) const {
  Path tail(other, dialect_);
  if (tail.is_absolute()) {
    // On Windows "\tools" stays on the current drive.
    if (tail.root_ == separator() && is_absolute()) tail.root_ = root_;
    return tail;
  }
  Path joined = *this;
  append(joined.parts_, tail.parts_);
  return joined;
}

Path Path::parent() const {
  Path above = *this;
  if (!above.parts_.empty()) above.parts_.pop_back();
  return above;
}

std::vector<Path> Path::and_ancestors() const {
  std::vector<Path> chain{*this};
  while (!chain.back().parts_.empty()) chain.push_back(chain.back().parent());
  return chain;
}

bool Path::is_within(const Path& folder) const {
  Path start = with_dots_folded();
  const Path whole = folder.with_dots_folded();
  if (start.parts_.size() < whole.parts_.size()) return false;
  start.parts_.resize(whole.parts_.size());
  return start == whole;
}

std::string Path::text_from(const Path& folder) const {
  if (*this == folder || has(parts_, "..") || has(folder.parts_, "..") || !is_within(folder)) return text();
  return join({parts_.begin() + std::ssize(folder.parts_), parts_.end()}, separator());
}

std::string Path::text() const {
  return root_.empty() && parts_.empty() ? "." : root_ + join(parts_, separator());
}

Path Path::with_dots_folded() const {
  Path folded = *this;
  folded.parts_.clear();
  for (const auto& part : parts_) {
    if (part == ".." && !folded.parts_.empty() && folded.parts_.back() != "..") {
      folded.parts_.pop_back();
    } else if (part != ".." || !is_absolute()) {
      folded.parts_.push_back(part);
    }
  }
  return folded;
}

std::string Path::key() const { return dialect_ == Dialect::windows ? lowercase(text()) : text(); }

}  // namespace buildcheck
