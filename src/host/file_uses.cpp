#include "host/file_uses.hpp"

#include "buildcheck/value/pattern.hpp"
#include "host/cache_folder.hpp"

namespace buildcheck {
namespace {

std::string folder_above(const std::string& path) {
  return path.substr(0, std::max<std::size_t>(path.rfind('/'), 1));
}

/// One that tells of the machine, as a GPU's does.
bool is_telling_device(const std::string& path) {
  static const Pattern plain(R"(/dev(/(null|zero|u?random|tty|std(in|out|err)|(fd|pts)(/.*)?))?)");
  return is_under(path, "/dev") && !is_under(path, "/dev/shm") && !plain.matches(path);
}

/// Such a path means another file to each process.
bool leads_through_a_process(const std::string& path) {
  static const Pattern link(R"(/proc/[^/]+/(root|cwd)/.*)");
  return path.starts_with("/proc/") && link.matches(path);
}

class DependencyFinder {
 public:
  DependencyFinder(const std::string& scratch_root, Host& host)
      : scratch_roots_{scratch_root, host.inspect(path_of(scratch_root))->real_path.text()} {}

  void add_looked_up(const std::string& given) {
    std::string path = is_in_scratch(given) ? path_of(given).with_dots_folded().text() : given;
    while (path.size() > 1 && path.ends_with('/')) path.pop_back();
    if (is_own(path)) return;
    if (exists(path)) return static_cast<void>(paths_.insert(path));
    // Whatever lies under something absent comes only with that.
    while (path != "/" && !exists(folder_above(path))) path = folder_above(path);
    absent_[folder_above(path)].insert(path);
  }

  void add_listed(const std::string& folder) {
    if (!is_own(folder)) paths_.insert(folder + '/');
  }

  Words all() {
    // A folder changes when an entry comes, so one look at it can stand for many.
    constexpr std::size_t most_looks = 8;
    for (const auto& [folder, entries] : absent_) {
      const bool is_listed =
          paths_.contains(folder + '/') || (entries.size() > most_looks && !holds_scratch(folder));
      paths_.insert(is_listed ? folder + '/' : folder);
      if (!is_listed) paths_.insert(entries.begin(), entries.end());
    }
    return {paths_.begin(), paths_.end()};
  }

  /// If so, what lies under it may not have been as it is now when a program looked.
  bool has_folder_changed_since(std::chrono::system_clock::time_point start) const {
    std::set<std::string> folders;
    for (std::string path : paths_) {
      do {
        path = folder_above(path);
      } while (folders.insert(path).second);
    }
    return std::ranges::any_of(folders, [&](const std::string& folder) {
      return !holds_scratch(folder) && stamp_of(folder).changed_at > start;
    });
  }

  bool exists(const std::string& path) {
    const auto [known, is_new] = exists_.try_emplace(path);
    if (is_new) known->second = !stamp_of(path).text.empty();
    return known->second;
  }

  /// The run's own files, and the kernel's, of which the cache's key holds what matters.
  bool is_own(const std::string& path) const {
    return is_in_scratch(path) || is_under(path, "/proc") || is_under(path, "/sys") ||
           (is_under(path, "/dev") && !is_under(path, "/dev/shm"));
  }

  /// Such a folder changes all the time.
  bool holds_scratch(const std::string& folder) const {
    return folder != "/" && std::ranges::any_of(scratch_roots_, [&](const std::string& root) {
             return is_under(root, folder);
           });
  }

 private:
  static Path path_of(const std::string& text) { return {text, Dialect::posix}; }

  bool is_in_scratch(const std::string& path) const {
    return std::ranges::any_of(scratch_roots_, [&](const std::string& root) { return is_under(path, root); });
  }

  Words scratch_roots_;
  std::map<std::string, bool> exists_;
  std::set<std::string> paths_;
  /// By the folder that lacks them.
  std::map<std::string, std::set<std::string>> absent_;
};

}  // namespace

bool may_take_part(const std::string& program, const Caching& caching, Host& host) {
  const auto info = host.inspect(Path(program, Dialect::posix));
  return info && (!info->executable ||
                  (Pattern(caching.programs).matches(info->real_path.name()) && is_machine_code(program)));
}

std::optional<Words> dependencies_in(const FileUses& uses, const Caching& caching,
                                     const std::string& scratch_root, Host& host) {
  if (!uses.is_whole || !host.inspect(Path(scratch_root, Dialect::posix))) return std::nullopt;
  // CMake takes either fault for an absent package, and still succeeds.
  if (uses.has_failed_start || !uses.unfinished.empty()) return std::nullopt;
  DependencyFinder finder(scratch_root, host);
  const Pattern private_file(caching.private_files);
  for (const auto& program : uses.started) {
    if (!finder.is_own(program) && host.inspect(Path(program, Dialect::posix)) &&
        !may_take_part(program, caching, host))
      return std::nullopt;
  }
  // CMake makes each folder on the way to its own.
  const auto is_the_runs = [&](const std::string& path) {
    return finder.is_own(path) || finder.holds_scratch(path);
  };
  if (!std::ranges::all_of(uses.handled, is_the_runs)) return std::nullopt;
  for (const auto& path : uses.looked_up) {
    const bool is_private =
        !caching.private_files.empty() && private_file.matches(path) && finder.exists(path);
    if (is_private || is_telling_device(path) || leads_through_a_process(path)) return std::nullopt;
    finder.add_looked_up(path);
  }
  for (const auto& folder : uses.listed) finder.add_listed(folder);
  const Words all = finder.all();
  return finder.has_folder_changed_since(uses.started_at) ? std::nullopt : std::optional(all);
}

}  // namespace buildcheck
