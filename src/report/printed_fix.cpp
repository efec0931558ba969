#include "report/printed_fix.hpp"

#include "report/mask.hpp"

namespace buildcheck {
namespace {

Words install_command(const Install& install) {
  static const std::map<PackageManager, std::string_view> commands{
      {PackageManager::apt, "apt-get install -y"},
      {PackageManager::dnf, "dnf install -y"},
      {PackageManager::pacman, "pacman -S --needed"},
      {PackageManager::zypper, "zypper install -y"},
      {PackageManager::conda, "conda install -y -c conda-forge"},
      {PackageManager::winget, "winget install --exact"}};
  Words command = install.command.empty() ? split(commands.at(install.manager)) : install.command;
  append(command, install.packages);
  return command;
}

struct Printer {
  const Mask& mask;
  Shell shell;
  bool is_root;
  PrintedFix printed;

  void add_lines(const Words& lines, bool needs_root = false) {
    static const Pattern masked_home("(^|[ =])'~/");
    const bool needs_sudo = needs_root && !is_root && shell.kind == ShellKind::posix;
    // The shell expands the home folder's mask only outside quotes.
    for (const auto& line : lines)
      printed.commands.push_back((needs_sudo ? "sudo " : "") +
                                 (mask.hides_home() ? masked_home.replace(line, "$1~/'") : line));
    printed.needs_root = printed.needs_root || needs_root;
  }

  void add_step(Words words, bool needs_root) {
    for (auto& word : words) word = mask.text(word);
    add_lines(shell.command(words), needs_root);
  }

  std::string masked(const Path& path) const { return mask.text(path.text()); }

  void operator()(const SetOption& edit) { printed.build_flags.push_back(mask.words({edit.word})[0]); }
  void operator()(const AddOptions& edit) { append(printed.build_flags, mask.words(edit.words)); }
  void operator()(const RemoveOptions& edit) { append(printed.remove_flags, mask.words(edit.words)); }
  void operator()(const SetCommand& edit) { add_lines(shell.command(mask.words(edit.words))); }
  void operator()(const SetVariable& edit) {
    if (edit.value.empty()) return add_lines({shell.set_variable(edit.name, "")});
    printed.env[edit.name] = mask.text(edit.value);
  }
  void operator()(const PrependToPath& edit) { add_lines({shell.prepend_to_path(masked(edit.folder))}); }
  void operator()(const SetOpenFilesLimit& edit) {
    add_lines({edit.needs_root && !is_root ? say("prlimit --pid $$ --nofile={}", edit.limit)
                                           : say("ulimit -n {}", edit.limit)},
              edit.needs_root);
  }
  void operator()(const SetJobs& edit) { add_step(edit.step, false); }
  void operator()(const SaveAsUtf8& edit) {
    add_lines({shell.save_as_utf_8(masked(edit.file), edit.is_utf_16)});
  }
  void operator()(const ClearCache& edit) { add_lines(shell.remove(masked(edit.file), masked(edit.folder))); }
  void operator()(const MoveFolder& edit) {
    add_lines({shell.move(masked(edit.from), masked(edit.to), edit.keeps_original)});
  }
  void operator()(const Install& edit) {
    add_step(
        install_command(edit),
        !has(std::array{PackageManager::conda, PackageManager::winget, PackageManager::pip}, edit.manager));
  }
  void operator()(const ManualStep& edit) { add_step(edit.words, edit.needs_root); }
  void operator()(const ShellLine& edit) {
    constexpr std::string_view sudo = "sudo ";
    const bool has_sudo = edit.text.starts_with(sudo);
    const Words text = lines(without_credentials(edit.text.substr(has_sudo ? sudo.size() : 0)));
    for (std::size_t index = 0; index < text.size(); ++index)
      add_lines({text[index]}, index == 0 && (has_sudo || edit.needs_root));
  }
};

}  // namespace

Words fix_lines(const PrintedFix& fix, Shell shell) {
  Words text;
  for (const auto& [name, value] : fix.env) text.push_back(shell.set_variable(name, value));
  append(text, fix.commands);
  if (!fix.remove_flags.empty())
    append(text, {"# remove from the build command:", shell.words(fix.remove_flags)});
  if (!fix.build_flags.empty()) append(text, {"# add to the build command:", shell.words(fix.build_flags)});
  return text;
}

PrintedFix print_fix(const Fix& fix, const Mask& mask, Shell shell, bool is_root) {
  Printer printer{mask, shell, is_root, {.summary = mask.text(fix.summary), .verified = fix.verified}};
  for (const auto& edit : fix.edits) std::visit(printer, edit);
  PrintedFix& printed = printer.printed;
  if (printed.needs_root && !is_root && shell.kind != ShellKind::posix)
    printed.summary += ", from an elevated shell";
  if (contains(join(printed.commands) + join(printed.build_flags), masked_secret))
    printed.summary += say(", with your own values in place of {}", masked_secret);
  return printed;
}

}  // namespace buildcheck
