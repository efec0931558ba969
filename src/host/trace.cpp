#include "host/trace.hpp"

#include <set>

#include "buildcheck/value/pattern.hpp"

namespace buildcheck {
namespace {

std::string folder_of(const std::string& path) { return path.substr(0, path.find_last_of("/\\")); }

/// Each from its "#" to the end of its last continued line.
std::vector<std::string_view> directives_in(std::string_view code) {
  std::vector<std::string_view> directives;
  for (std::size_t start = code.find('#'); start != std::string::npos;) {
    std::size_t end = code.find('\n', start);
    while (end != std::string::npos && contains(code.substr(end < 2 ? 0 : end - 2, 2), "\\"))
      end = code.find('\n', end + 1);
    directives.push_back(code.substr(start, end - start));
    start = code.find('#', end);
  }
  return directives;
}

void add_included_names(const std::vector<std::string_view>& directives, std::set<std::string>& names) {
  static const Pattern include(R"(\A#[ \t]*include(?:_next)?[ \t]*[<"]([^>"]+))");
  for (const std::string_view line : directives) {
    const auto found = contains(line, "include") ? include.find(line) : std::nullopt;
    if (found) names.insert(found->groups[0]);
  }
}

class TraceReader {
 public:
  TraceReader(std::string_view trace, const RunRequest& request, Host& host)
      : trace_(trace), request_(request), host_(host) {}

  std::optional<Words> read() {
    if (!add_programs() || meets_a_cmake_package() || may_read_any_file()) return std::nullopt;
    add_libraries();
    add_driver_searches();
    add_headers();
    add_cmake_searches();
    for (const auto& path : found(R"(^uses (?!all in )(.+)$)")) add(path);
    return Words(paths_.begin(), paths_.end());
  }

 private:
  Words found(std::string_view expression) const {
    Words texts;
    for (const auto& match : Pattern(expression).find_all(trace_)) texts.push_back(join(match.groups, ""));
    return texts;
  }

  Path path(const std::string& text) const { return {text, host_.machine().platform.dialect()}; }

  Words folders_in(const std::string& variable) const {
    const auto list = request_.environment.find(variable);
    return list == request_.environment.end()
               ? Words{}
               : split(list->second, std::string(1, host_.machine().platform.list_separator()));
  }

  /// What is not absolute lies in the scratch folder.
  void add(const std::string& text) {
    if (path(text).is_absolute()) paths_.insert(path(text).text());
  }

  /// A new neighbour may hide the file, or be read beside it.
  void add_with_folder(const std::string& file) {
    add(file);
    add(folder_of(file));
  }

  /// A script shows as its interpreter, and a shim by its real name.
  bool add_programs() {
    const Pattern allowed(say("(?i)({})(\\.exe)?", request_.tracing.programs));
    const Words started = found(R"(^(?: *\d+:\t)?initialize program: (.+)$)");
    if (!has(started, path(request_.steps[0][0]), [&](const std::string& name) { return path(name); }))
      return false;
    const Words search = folders_in("PATH");
    for (const auto& folder : search) add(folder);
    for (const auto& name : started) {
      // The first is built by the run itself, and the second is how one program starts another.
      if (name.starts_with(scratch) || name == "sh") continue;
      if (!allowed.matches(path(name).name())) return false;
      for (const auto& folder : path(name).is_absolute() ? Words{""} : search) {
        const Path program = path(folder) / name;
        const auto info = host_.inspect(program);
        if (!info) continue;
        if (!allowed.matches(info->real_path.name())) return false;
        for (const auto& file : {program, info->real_path}) add_with_folder(file.text());
        add((info->real_path.parent() / "nvcc.profile").text());
        for (const auto& file : {program, info->real_path}) prefixes_.insert(file.parent().parent().text());
      }
    }
    return true;
  }

  /// The loader's, then those that the linker lists.
  void add_libraries() {
    for (const char* file : {"/etc/ld.so.cache", "/etc/ld.so.preload"}) add(file);
    for (const auto& file : found(R"(^ *\d+:\t *(?:trying file=|calling init: )(/.*)$)")) add(file);
    for (const auto& file : found(R"(^(?:-l\S+ \((/.+)\)|\((/.+)\).+|(/.+)\(.+\)|(/.+))$)"))
      add_with_folder(file);
    // Only --verbose shows the libraries that those need in turn.
    for (const auto& file : found(R"(^attempt to open (/.+) (?:failed|succeeded)$|^found \S+ at (/.+)$)"))
      add(file);
  }

  Words config_files() const { return found(R"(^(?:Configuration file:|Reading specs from) (.+)$)"); }

  /// Does a compiler's config file include another, or could Python not tell what it read as it started?
  bool may_read_any_file() const {
    static const Pattern includes(R"((?<!\S)["']?(@|--config|--?specs)|^%include(?!_noerr <\w+\.spec>))");
    return contains(trace_, "\nmay use any file\n") ||
           std::ranges::any_of(config_files(), [&](const std::string& file) {
             return includes.find(host_.read(path(file)).value_or("")).has_value();
           });
  }

  /// A driver does not name the folders of its own that are not there yet, such as x86_64-linux-gnu/bin. Each
  /// would appear in one of these.
  void add_toolchain_folders(const Path& folder, int depth) {
    static const Pattern of_a_toolchain(
        R"(bin|lib(32|64|x32|exec)?|usr|sysroot|gcc(-cross)?|clang|linux|\d[\d.]*|\w+(-\w+)?-(linux(-\w+)?|elf|eabi\w*))");
    add(folder.text());
    if (depth == 0 || folder.name() == "bin") return;
    for (const auto& name : host_.list(folder).value_or({})) {
      if (of_a_toolchain.matches(name)) add_toolchain_folders(folder / name, depth - 1);
    }
  }

  /// What -v prints.
  void add_driver_searches() {
    for (const auto& list : found(R"(^(?:COMPILER_PATH|LIBRARY_PATH)=(.*)$)")) {
      for (const auto& folder : split(list, ":")) add(folder);
    }
    // The driver leaves out a folder that is not there yet.
    for (const char* variable : {"LIBRARY_PATH", "COMPILER_PATH"}) {
      for (const auto& folder : folders_in(variable)) add(folder);
    }
    for (const auto& folder : found(R"-( "-L(/[^"]+)"| '-L(/[^']+)'| -L(/\S+))-")) add(folder);
    for (const auto& file : config_files()) add_with_folder(file);
    for (const auto& folder : found(R"(^\w+ configuration file directory: (.+)$)")) add_with_folder(folder);
    if (contains(trace_, "COLLECT_GCC=") || contains(trace_, "InstalledDir: ")) {
      constexpr int deepest = 5;
      for (const auto& root : found(R"(--sysroot=(/[^\s"']+))")) prefixes_.insert(root);
      for (const auto& prefix : prefixes_) add_toolchain_folders(path(prefix), deepest);
    }
    for (const auto& folder : found(R"(^install: (.+)$|^COMPILER_PATH=([^:\n]+))")) add(folder + "/specs");
    // Clang takes the newest whole GCC installation beside it or in the system.
    for (const auto& folder : found(R"(^InstalledDir: (.+)$)")) {
      for (const auto& root : {folder + "/../lib/gcc", std::string("/usr/lib/gcc"), std::string("/opt/rh")})
        add_tree(root, 2);
    }
    for (const auto& folder : found(R"(^Found candidate GCC installation: (.+)$)"))
      add_tree(folder_of(folder_of(folder)), 2);
  }

  void add_tree(const std::string& folder, int depth) {
    add(folder);
    for (const auto& name : depth > 0 ? host_.list(path(folder)).value_or({}) : Words{})
      add_tree(say("{}/{}", folder, name), depth - 1);
  }

  /// A package's own files may look anywhere, and a folder that is named like one may come to hold them at
  /// any depth.
  bool meets_a_cmake_package() const {
    if (!contains(trace_, "CMake Debug Log")) return false;
    static const Pattern loaded(R"(was found at\s+/(?!.*/Modules/Find\w+\.cmake$).*\.cmake$)");
    static const Pattern in_own_folder(R"((?i)^    .*/([\w+-]+)[^/\n]*/(?:.*/)?\1-config\.cmake$)");
    return loaded.find(trace_) || in_own_folder.find(trace_);
  }

  /// What --debug-find prints. It lists no folder that is not there yet, so each prefix's usual ones are
  /// added.
  void add_cmake_searches() {
    if (!contains(trace_, "CMake Debug Log")) return;
    const Words places = found(R"(^    (/[^(\n]*))");
    for (const auto& place : std::set(places.begin(), places.end())) {
      add(place);
      if (place.ends_with(".cmake")) add(folder_of(place));
      const auto info = host_.inspect(path(place));
      if (info && info->kind == FileKind::folder) add_cmake_prefix(place);
    }
    // A module may read the headers that lie beside the one that it found.
    const Words files = found(R"(was found at\s+(/.*\.(?:h|hpp))$)");
    for (const auto& file : std::set(files.begin(), files.end())) add_tree(folder_of(file), 1);
    for (const auto& folder : found(R"(^uses all in (.+)$)")) add_tree(folder, 1);
  }

  void add_cmake_prefix(const std::string& prefix) {
    for (const auto& name : host_.list(path(prefix)).value_or({})) {
      if (name != "share" && !name.starts_with("lib")) continue;
      const std::string folder = say("{}/{}", prefix, name);
      for (const auto& part : {folder, say("{}/{}-linux-gnu", folder, host_.machine().platform.arch)}) {
        add(part);
        add(part + "/cmake");
      }
    }
  }

  /// From the rule that -MD writes.
  Words included_files() const {
    static const Pattern word(R"((?:\\.|[^\s\\])+)");
    static const Pattern escaped(R"(\\([ #])|\$(\$))");
    Words files;
    for (const auto& rule : found(R"(^traced ?:((?:.*\\\n)*+.*))")) {
      for (const auto& match : word.find_all(rule)) files.push_back(escaped.replace(match.groups[0], "$1$2"));
    }
    return files;
  }

  /// No trace shows what __has_include looked for, and it may be called through a macro. So every name in
  /// brackets or quotes in a condition or a definition counts.
  void add_names_asked_about(const std::vector<std::string_view>& directives, const std::string& folder,
                             std::set<std::string>& searched_names) {
    static const Pattern directive(R"(\A#[ \t]*(?:if|elif|define)\b)");
    // Other whole paths, such as "/tmp", are no headers and change all the time.
    static const Pattern header_name(
        R"([<"]((?!/)[^<>"\n]+/[^<>"/\n]+|/[^<>"\n]+\.h\w*)(?=[>"])|\(([\w.+/-]+/[\w.+-]+)\))");
    for (const std::string_view line : directives) {
      if (line.find('/') == std::string_view::npos || !directive.find(line)) continue;
      for (const auto& match : header_name.find_all(line)) {
        const std::string name = join(match.groups, "");
        if (path(name).is_absolute())
          add(name);
        else
          searched_names.insert(name);
        if (!folder.empty() && !contains(line, '<' + name)) add(say("{}/{}", folder, name));
      }
    }
  }

  /// GCC names a system header by its real path, which does not show a link on the way that could be turned.
  void add_links_to_headers(const std::string& folder, const Words& entries,
                            const std::set<std::string>& names) {
    const auto place = host_.inspect(path(folder));
    if (!place) return;
    for (const auto& name : names) {
      const std::string first = cut(name, '/').first;
      if (first != ".." && !std::ranges::binary_search(entries, first)) continue;
      const auto header = host_.inspect(place->real_path / name);
      if (header && header->real_path != place->real_path / name) add(say("{}/{}", folder, name));
    }
  }

  /// A new bits/x.h hides the old one if it appears in the bits/ of any folder that is searched.
  void add_headers() {
    Words searched = found(R"-(^ignoring nonexistent directory "(.+)"$)-");
    for (const auto& block : found(R"(search starts here:\n((?: .+\n)+))")) {
      for (const auto& line : lines(block)) searched.emplace_back(trim(line));
    }
    std::set<std::string> subfolders{""};
    std::set<std::string> included_names;
    const auto take_names = [&](const std::string& code, const std::string& folder) {
      const auto directives = directives_in(code);
      add_names_asked_about(directives, folder, subfolders);
      add_included_names(directives, included_names);
    };
    for (const auto& [name, code] : request_.files) take_names(code, "");
    for (const auto& header : included_files()) {
      add_with_folder(header);
      // A name in quotes is first looked for beside the file that gives it.
      if (path(header).is_absolute()) searched.push_back(folder_of(header));
      if (path(header).is_absolute()) take_names(host_.read(path(header)).value_or(""), folder_of(header));
      // GCC may name a header by its real path, so every end of that may be what the code asked for.
      const Words parts = split(folder_of(header), "/");
      constexpr std::ptrdiff_t deepest_name = 3;
      for (std::ptrdiff_t depth = 1; depth <= std::min(deepest_name, std::ssize(parts)); ++depth)
        subfolders.insert(join({parts.end() - depth, parts.end()}, "/"));
    }
    for (const auto& folder : std::set(searched.begin(), searched.end())) {
      const Words entries = host_.list(path(folder)).value_or({});
      add_links_to_headers(folder, entries, included_names);
      for (const auto& subfolder : subfolders) {
        if (subfolder.empty() || subfolder.starts_with('.') || has(entries, cut(subfolder, '/').first))
          add(say("{}/{}", folder, subfolder));
      }
    }
  }

  std::string_view trace_;
  const RunRequest& request_;
  Host& host_;
  std::set<std::string> paths_;
  /// The folders above those of the programs that were started.
  std::set<std::string> prefixes_;
};

}  // namespace

RunRequest traced(RunRequest request) {
  append(request.steps.at(0), request.tracing.arguments);
  request.environment["LD_DEBUG"] = "libs";
  request.environment["LD_DEBUG_OUTPUT"] = say("{}/{}loader", scratch, trace_prefix);
  return request;
}

std::optional<Words> dependencies_in(std::string_view trace, const RunRequest& request, Host& host) {
  return TraceReader(trace, request, host).read();
}

}  // namespace buildcheck
