#include "buildcheck/probe/installed.hpp"
#include "buildcheck/probe/windows.hpp"

namespace buildcheck {
namespace {

/// Where installers put a program's own folder.
std::vector<Path> install_folders(const Probes& probes) {
  switch (probes.os().os) {
    case Os::linux: return {probes.path("/opt"), probes.path("/usr/local")};
    case Os::windows: return program_folders(probes);
  }
  return {};
}

std::vector<Path> tool_roots(const Probes& probes, const Variables& variables, const std::string& name) {
  // A folder in these places may be anybody's clone, so only those that are named for tools are looked into.
  const Pattern tool_folder(
      say(R"((?i)\.local|.*(cmake|conda|forge|mamba|python|tools|venv|{}).*)", Pattern::escape(name)));
  static const Pattern any(".+");
  std::vector<Path> parents = install_folders(probes);
  std::vector<Path> roots;
  if (const auto home = variables.home()) {
    const Path folder = probes.path(home->value);
    append(parents, {folder, folder / "opt", folder / "work"});
    roots = probes.matching(folder / ".conda/envs", any);
  }
  for (const auto& parent : parents) append(roots, probes.matching(parent, tool_folder));
  return roots;
}

}  // namespace

std::vector<Path> installed_copies(const Probes& probes, const Variables& variables, const std::string& name,
                                   const Setting& companion) {
  std::vector<Path> folders = probes.path_folders(variables);
  // A program that is linked onto PATH leaves its companions beside the real file.
  if (const auto program = probes.find_program(companion, variables))
    folders.push_back(probes.real(program->path).parent());
  append(folders, {probes.path("/usr/local/bin"), probes.path("/usr/bin"), probes.path("/snap/bin")});
  for (const auto& root : tool_roots(probes, variables, name)) folders.push_back(root / "bin");
  std::vector<Path> copies;
  std::vector<Path> seen;
  for (const auto& folder : folders) {
    const Path file = probes.runnable(folder / name).value_or(folder / name);
    if (!probes.is_program(file) || has(seen, probes.real(file)) || probes.may_be_in_checkout(file)) continue;
    seen.push_back(probes.real(file));
    copies.push_back(file);
  }
  return copies;
}

}  // namespace buildcheck
