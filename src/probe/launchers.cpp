#include "buildcheck/probe/launchers.hpp"

#include "buildcheck/host/extract.hpp"

namespace buildcheck {

bool is_script(Host& host, const Program& program) {
  static const Pattern first_line(R"(\A#!)");
  return file_holds(host, program.path, {"program.is-script"}, first_line);
}

Words groups_in_script(Host& host, const Program& program, const ExtractKey& key, const Pattern& pattern) {
  static const Pattern comment(R"(^[ \t]*#.*$)");
  const auto groups = [&](const std::string& text) {
    return text.starts_with("#!") ? pattern.find(comment.replace(text, "")).value_or(Match{}).groups
                                  : Words{};
  };
  return extract_from<Words>(host, program.path, key, groups).value_or({});
}

bool is_bazelisk(Host& host, const Program& program) {
  const auto info = host.inspect(program.path);
  if (contains(lowercase((info ? info->real_path : program.path).name()), "bazelisk")) return true;
  static const Pattern its_name("(?i)bazelisk");
  if (is_script(host, program))
    return !groups_in_script(host, program, {"script.names-bazelisk"}, its_name).empty();
  return host.search(program.path, "bazelbuild/bazelisk").value_or(false);
}

bool is_compiler_launcher(const Path& program) {
  static const Pattern name(R"((s?ccache|buildcache|distcc|icecc)(\.exe)?)");
  return name.matches(program.name());
}

Path behind_links(const Probes& probes, const Path& compiler) {
  const Path real = probes.real(compiler);
  return is_compiler_launcher(real) ? real : compiler;
}

Launch without_downloads(Launch launch) {
  launch.environment.insert({{"BAZELISK_HOME", std::string(scratch)},
                             {"BAZELISK_BASE_URL", "offline:"},
                             {"RUSTUP_AUTO_INSTALL", "0"},
                             {"COREPACK_ENABLE_NETWORK", "0"}});
  launch.files[".bazeliskrc"] = "USE_BAZEL_VERSION=/nonexistent/bazelisk\n";
  return launch;
}

}  // namespace buildcheck
