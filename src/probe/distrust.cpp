#include "buildcheck/host/extract.hpp"
#include "buildcheck/probe/probes.hpp"

namespace buildcheck {

Probes Probes::with_repositories() const {
  Probes wider = *this;
  Host& host = host_->for_new_question("whether the checkout lies in a larger repository");
  // Some people keep their home folder in git, and that is no clone.
  const auto home = Variables::inherited_from(host).home();
  for (const Path& start : {checkout_.value_or(folder_), folder_}) {
    const auto info = host.inspect(start);
    for (const auto& folder : (info ? info->real_path : start).and_ancestors()) {
      const bool is_users_own = folder == folder.parent() || (home && folder == path(home->value));
      const auto git = is_users_own ? Failure{} : host.inspect(folder / ".git");
      if (!git) continue;
      add_once(wider.repositories_, folder);
      // A linked work tree is the same clone as the main one.
      static const Pattern link(R"(\Agitdir: (.+)[/\\]\.git[/\\]worktrees[/\\])");
      const Words main = git->kind == FileKind::regular
                             ? groups_in_file(host, folder / ".git", {"git.main-tree"}, link).value_or({})
                             : Words{};
      if (!main.empty()) add_once(wider.repositories_, real(folder / main[0]));
    }
  }
  return wider;
}

std::vector<Path> Probes::distrusted_folders() const {
  std::vector<Path> folders = repositories_;
  for (const auto& folder : {checkout_, other_untrusted_}) {
    if (folder) add_once(folders, real(*folder));
  }
  return folders;
}

bool Probes::passes_through_checkout(const Path& path) const {
  const std::vector<Path> distrusted = distrusted_folders();
  return std::ranges::any_of(path.and_ancestors(), [&](const Path& step) {
    const Path reached = real(step);
    return reached == this->path("/proc") || step == this->path("/dev/fd") ||
           std::ranges::any_of(distrusted, [&](const Path& folder) { return reached.is_within(folder); });
  });
}

/// CMake and others tidy a path before they use it, and need not come out where the kernel does.
bool Probes::has_two_readings(const Path& path) const {
  const Path tidied = Path(replace_all(path.text(), "\\", "/"), path.dialect()).with_dots_folded();
  if (tidied == path) return false;
  const Probes asked = for_new_question("where a path with .. or a backslash leads");
  const Path folded = path.with_dots_folded();
  return asked.passes_through_checkout(tidied) ||
         (folded != path && asked.real(folded) != asked.real(path).with_dots_folded());
}

bool Probes::may_be_in_checkout(const Path& path) const {
  constexpr std::size_t longest_path = 4096;
  return !distrusted_folders().empty() &&
         (path.text().size() > longest_path || passes_through_checkout(path) || has_two_readings(path));
}

bool Probes::is_clones_own(const Path& file) const {
  const Path reached = real(file);
  return !has(reached.and_ancestors(), ".git", &Path::name) &&
         std::ranges::any_of(distrusted_folders(),
                             [&](const Path& folder) { return reached.is_within(folder); });
}

bool Probes::is_only_named_by_clone(const Origin& origin) const {
  return origin.file && origin.supplier == Supplier::checkout && !trusts_checkout_ &&
         !is_clones_own(*origin.file);
}

bool Probes::may_reach_checkout(const Path& folder) const {
  // To some program, any other character may end a folder, quote it, or start a pattern or a placeholder.
  static const Pattern plain(R"(([A-Za-z]:)?[\w\x80-\xFF /\\.+@~=()&'#!-]*(?<! ))");
  const bool has_odd_slash = folder.dialect() == Dialect::posix && contains(folder.text(), "\\");
  if (!distrusted_folders().empty() && (has_odd_slash || !plain.matches(folder.text()))) return true;
  // A wrapper's shell would read "/opt/a b&c" as several words, so such a name must be a real folder's.
  if (!distrusted_folders().empty() && folder.dialect() == Dialect::posix &&
      folder.text().find_first_of(" ()&'#") != std::string::npos &&
      !for_new_question("whether a folder with an odd name exists").exists(folder))
    return true;
  return may_be_in_checkout(folder) || std::ranges::any_of(distrusted_folders(), [&](const Path& distrusted) {
           return distrusted.is_within(real(folder));
         });
}

}  // namespace buildcheck
