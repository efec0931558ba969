#include "report/names.hpp"

namespace buildcheck {
namespace {

constexpr std::string_view end_of_name = R"((?![\w.-]*\w))";

/// With either kind of slash.
std::string pattern_for(const Path& folder) {
  Words parts;
  for (const auto& part : split(folder.text(), R"(/\)")) parts.push_back(Pattern::escape(part));
  return (folder.text().starts_with('/') ? "/" : "(?i)") + join(parts, R"([/\\]+)");
}

bool may_be_named_after_someone(const Path& home) {
  static const Pattern of_the_system(R"(/[^/]*|/(usr|var|etc|s?bin|lib\w*)/.*|.*/home)");
  return !of_the_system.matches(home.text());
}

std::string replaced(std::string text, const std::vector<std::pair<Pattern, std::string>>& rules) {
  for (const auto& [pattern, replacement] : rules) text = pattern.replace(text, replacement);
  return text;
}

}  // namespace

Names::Names(const Probes& probes, const Variables& shell)
    : checkout_(probes.checkout().value_or(Path{}).text()) {
  const Variables own = Variables::inherited_from(probes.host());
  Words users;
  std::vector<Path> homes;
  for (const char* variable : {"USER", "LOGNAME", "USERNAME"}) {
    add_once(users, own.text(variable));
    // ada@corp.example, or CORP\ada.
    static const Pattern domain(R"(@.*|.*\\)");
    add_once(users, domain.replace(own.text(variable), ""));
  }
  for (const auto& home : {own.text("HOME"), own.text("USERPROFILE"), shell.text("HOME")}) {
    if (home.size() < 2) continue;
    for (const auto& folder : {probes.path(home), probes.real(probes.path(home))}) {
      homes.push_back(folder);
      if (has(Words{"home", "users"}, lowercase(folder.parent().name()))) add_once(users, folder.name());
      if (folder.name() == "root" || (!has(users, folder.name()) && !may_be_named_after_someone(folder)))
        continue;
      (has(users, folder.name()) ? own_folders_ : other_homes_)
          .emplace_back(say(R"({}[/\\]*\K(?<=[/\\]){}{})", pattern_for(folder.parent()),
                            Pattern::escape(folder.name()), end_of_name),
                        masked_user);
    }
  }
  for (const auto& user : users) {
    if (user.empty() || user == "root") continue;
    add_name(user, masked_user);
    own_folders_.emplace_back(say("(?<=_bazel_){}{}", Pattern::escape(user), end_of_name), masked_user);
    addresses_.emplace_back(say("(?<=~){}{}", Pattern::escape(user), end_of_name), masked_user);
    addresses_.emplace_back(say(R"((?<![\w./-]){}(?=@[A-Za-z<]))", Pattern::escape(user)), masked_user);
  }
  const std::string& host = probes.machine().name;
  for (const auto& name : {host, cut(host, '.').first}) {
    if (name.empty()) continue;
    add_name(name, masked_host);
    addresses_.emplace_back(
        say(R"((?i)(?:(?<=[\w>*]@)|(?<=://)){}(?:\.[\w-]+)*{})", Pattern::escape(name), end_of_name),
        masked_host);
  }
  for (const auto& home : homes)
    homes_.emplace_back(say("{}{}", pattern_for(probes.path(in_paths(home.text()))), end_of_name), "~");
}

void Names::add_name(const std::string& name, std::string_view mask) {
  folder_names_.emplace_back(say(R"((?<=[/\\_.-]){}(?![A-Za-z0-9>]))", Pattern::escape(name)), mask);
}

std::string Names::in_folders(const std::string& text) const {
  if (folder_names_.empty()) return text;
  static const Pattern absolute_path(
      R"((?:(?<![\w./\\@+%}-])|(?<=-[BIL])|(?<=-isystem))[/\\](?!/)[^\s:;,"'=()]+)");
  static const Pattern of_the_system(R"(/(usr|s?bin|lib\w*|etc|proc|sys|dev)(/.*)?)");
  // The checkout's path is known whole, blanks and all.
  const std::string checkout =
      of_the_system.matches(checkout_) ? checkout_ : replaced(checkout_, folder_names_);
  return absolute_path.replace_each(
      contains(checkout_, " ") ? replace_all(text, checkout_, checkout) : text, [&](const std::string& path) {
        if (of_the_system.matches(path)) return path;
        // The names inside the checkout are the project's.
        const bool is_in_checkout = !checkout_.empty() && path.starts_with(checkout_ + '/');
        const std::size_t end = is_in_checkout ? checkout_.size() : path.size();
        return replaced(path.substr(0, end), folder_names_) + path.substr(end);
      });
}

std::string Names::in_text(const std::string& text) const {
  // The checkout is known by its whole path, so the home folder is shortened afterwards.
  return replaced(in_paths(text), homes_);
}

std::string Names::in_paths(const std::string& text) const {
  return replaced(in_own_folders(replaced(in_folders(text), other_homes_)), addresses_);
}

std::string Names::in_own_folders(const std::string& text) const { return replaced(text, own_folders_); }

}  // namespace buildcheck
