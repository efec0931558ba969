#include "buildcheck/probe/probes.hpp"

#include "buildcheck/value/secret.hpp"

namespace buildcheck {

Probes::Probes(Host& host, Path folder, std::optional<Path> checkout, bool trusts_checkout,
               std::optional<Path> other_untrusted)
    : host_(&host),
      folder_(std::move(folder)),
      checkout_(std::move(checkout)),
      trusts_checkout_(trusts_checkout),
      other_untrusted_(std::move(other_untrusted)) {}

Probes Probes::for_new_question(const std::string& what) const {
  Probes lenient = *this;
  lenient.host_ = &host_->for_new_question(what);
  return lenient;
}

bool Probes::is_folder(const Path& path) const {
  const auto info = host_->inspect(path);
  return info && info->kind == FileKind::folder;
}

bool Probes::is_program(const Path& path) const {
  const auto info = host_->inspect(path);
  return info && info->executable;
}

Path Probes::nearest_existing(const Path& path) const {
  Path existing = path;
  while (!exists(existing) && existing != existing.parent()) existing = existing.parent();
  return existing;
}

Path Probes::real(const Path& path) const {
  if (const auto info = host_->inspect(path)) return info->real_path;
  return path == path.parent() ? path : real(path.parent()) / path.name();
}

std::vector<Path> Probes::matching(const Path& folder, const Pattern& name) const {
  std::vector<Path> entries;
  for (const auto& entry : host_->list(folder).value_or({})) {
    if (name.matches(entry)) entries.push_back(folder / entry);
  }
  return entries;
}

Origin Probes::origin_in(const Path& file, int line, Supplier supplier) const {
  return {supplier, say("{}:{}", shown(file), line), OriginKind::file, "", file, line};
}

std::vector<Path> Probes::path_folders(const Variables& variables) const {
  const std::string separator(1, machine().platform.list_separator());
  std::vector<Path> folders;
  for (const auto& entry : split(variables.text("PATH"), separator)) {
    // Windows lets an entry stand in quotes.
    folders.push_back(path(os().dialect == Dialect::windows ? replace_all(entry, "\"", "") : entry));
  }
  return folders;
}

std::optional<Path> Probes::runnable(const Path& path) const {
  Words endings{""};
  if (machine().platform.dialect() == Dialect::windows) {
    append(endings, split(host_->variable("PATHEXT").value_or(".COM;.EXE;.BAT;.CMD"), ";"));
  }
  for (const auto& ending : endings) {
    const Path file = path.parent() / (path.name() + lowercase(ending));
    if (is_program(file)) return file;
  }
  return std::nullopt;
}

Result<Program> Probes::find_program(const Setting& name, const Variables& variables) const {
  const Supplier named_by = name.origin.supplier;
  const Path named = path(name.value);
  if (named.name() != name.value) {
    if (const auto file = runnable(named)) return Program{*file, named_by, named_by};
    const auto info = host_->inspect(named);
    return info ? Failure{Cause::broken, say("{} is not an executable file", named)} : info.failure();
  }
  for (const auto& folder : path_folders(variables)) {
    if (const auto file = runnable(folder / name.value)) {
      return Program{*file, named_by, variables.find("PATH").value().origin.supplier};
    }
  }
  return Failure{Cause::absent, say("{} is not on PATH", name)};
}

bool is_traced_command(const std::string& line) { return line.starts_with("+ ") || line.starts_with("++"); }

std::string complaint(const RunOutput& output) {
  if (output.signal < 0) return say("it ended with exception {}", static_cast<std::uint32_t>(output.signal));
  if (output.signal != 0) return say("it was killed by signal {}", output.signal);
  static const Pattern telling(R"((?i)error|cannot |not found|no such|undefined|unrecognized|invalid)");
  static const Pattern only_a_summary(
      R"(^collect2: error: ld returned|linker command failed|errors? generated)");
  static const Pattern colour_code(R"(\x1b\[[\d;]*[mK])");
  Words printed = lines(output.err + '\n' + output.out);
  std::erase_if(printed, is_traced_command);
  if (printed.empty()) return say("it exited with code {} and printed nothing", output.exit_code);
  constexpr std::size_t longest = 400;
  const auto line = std::ranges::find_if(printed, [](const std::string& text) {
    return telling.find(text.substr(0, longest)) && !only_a_summary.find(text.substr(0, longest));
  });
  std::string chosen = line == printed.end() ? printed.front() : *line;
  // Half of a secret would no longer be known for one.
  if (chosen.size() > longest) chosen.resize(std::min(chosen.rfind(' ', longest), longest));
  return without_secrets_by_form(
      std::string(trim(replace_all(colour_code.replace(chosen, ""), say("{}/", scratch), ""))));
}

Failure failure_of(const Program& program, const RunOutput& output) {
  if (output.signal != 0) return {Cause::unparsable, say("{} crashed: {}", program, complaint(output))};
  return {Cause::broken, say("{} does not work: {}", program, complaint(output))};
}

}  // namespace buildcheck
