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

/// The words, with "…" where the user's own value stands.
std::string with_gaps(const Words& masked, Shell shell) {
  Words shown;
  for (const auto& word : masked) {
    const bool is_as_typed = word == "&&" || contains(word, masked_secret);
    shown.push_back(is_as_typed ? replace_all(word, masked_secret, "…") : shell.word(word));
  }
  return join(lines(join(shown)), " ");
}

/// Comment lines that say how one list of masked words becomes the other, and leave out what stays.
Words change_in_words(const std::string& where, const Words& before, const Words& after, Shell shell) {
  Words old_words = split(join(before));
  Words new_words = split(join(after));
  while (!old_words.empty() && !new_words.empty() && old_words.back() == new_words.back()) {
    old_words.pop_back();
    new_words.pop_back();
  }
  const auto [old_rest, new_rest] = std::ranges::mismatch(old_words, new_words);
  const std::string removed = with_gaps({old_rest, old_words.end()}, shell);
  const std::string added = with_gaps({new_rest, new_words.end()}, shell);
  if (added.empty()) return {say("# in {}, remove: {}", where, removed)};
  if (!removed.empty()) return {say("# in {}, replace: {}", where, removed), "# with: " + added};
  if (new_rest == new_words.begin()) return {say("# at the start of {}, add: {}", where, added)};
  return {say("# in {}, after {} add: {}", where, with_gaps({*(new_rest - 1)}, shell), added)};
}

/// Prints the edits that mean the same whatever the build.
struct StepPrinter {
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
                                 (mask.names().hides_home() ? masked_home.replace(line, "$1~/'") : line));
    printed.needs_root = printed.needs_root || needs_root;
  }

  Words named(Words words) const {
    for (auto& word : words) word = mask.names().in_text(word);
    return words;
  }

  void add_step(const Words& words, bool needs_root) { add_lines(shell.command(named(words)), needs_root); }

  void operator()(const Install& edit) {
    add_step(
        install_command(edit),
        !has(std::array{PackageManager::conda, PackageManager::winget, PackageManager::pip}, edit.manager));
  }
  void operator()(const ManualStep& edit) { add_step(edit.words, edit.needs_root); }
};

/// A fix is to be pasted, so it holds no mask. Where an edit would repeat a secret, only the change is given.
struct Printer : StepPrinter {
  const Build& build;

  using StepPrinter::operator();

  std::string masked(const Path& path) const { return mask.names().in_text(path.text()); }

  /// Does the new value carry over a secret from the one that it replaces?
  bool keeps_a_secret(const std::string& name, const std::string& current, const std::string& value) const {
    const Secrets& secrets = mask.secrets();
    const Words shown = split(secrets.value_of(name, current));
    return secrets.are_repeated_in(value) ||
           std::ranges::any_of(split(current), [&](const std::string& word) {
             return (value != word || current != word) && !has(shown, word) && has(split(value), word);
           });
  }

  void add_change_of_value(const std::string& name, const std::string& current, const std::string& value) {
    add_lines(change_in_words(name, {mask.value_of(name, current)}, {mask.value_of(name, value)}, shell));
  }

  void add_options(const Words& words, const char* advice, Words& list) {
    if (!mask.secrets().are_repeated_in(words)) return append(list, named(words));
    add_lines({say("# {} the build command: {}", advice, with_gaps(mask.words(words), shell))});
  }

  void operator()(const SetOption& edit) {
    const auto [name, value] = cut(edit.word, '=');
    const std::string current = build.setup.text(name);
    if (!current.empty() && keeps_a_secret(name, current, value))
      return add_change_of_value(name, current, value);
    add_options({edit.word}, "add to", printed.build_flags);
  }
  void operator()(const AddOptions& edit) { add_options(edit.words, "add to", printed.build_flags); }
  void operator()(const RemoveOptions& edit) {
    if (mask.secrets().words(edit.words) == edit.words)
      return add_options(edit.words, "remove from", printed.remove_flags);
    add_lines({"# remove from the build command: " + with_gaps(mask.words(edit.words), shell)});
  }
  void operator()(const SetCommand& edit) {
    const Words shown = mask.words(edit.words);
    if (!contains(join(shown), masked_secret)) return add_lines(shell.command(shown));
    add_lines(change_in_words("the build command", mask.words(build.request.command.typed()), shown, shell));
  }
  void operator()(const SetVariable& edit) {
    const auto& [name, value] = edit;
    if (value.empty()) return add_lines({shell.set_variable(name, "")});
    const std::string current = build.shell.text(name);
    if (!keeps_a_secret(name, current, value)) {
      printed.env[name] = mask.names().in_text(value);
    } else if (value.starts_with(current) && build.probes.host().variable(name) == current) {
      add_lines({shell.append_to_variable(name, mask.names().in_text(value.substr(current.size())))});
    } else {
      add_change_of_value(name, current, value);
    }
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
  void operator()(const ShellLine& edit) {
    constexpr std::string_view sudo = "sudo ";
    const bool has_sudo = edit.text.starts_with(sudo);
    const Words text = lines(edit.text.substr(has_sudo ? sudo.size() : 0));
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

PrintedFix print_advice(const Fix& fix, const Mask& mask, Shell shell, bool is_root) {
  StepPrinter printer{mask, shell, is_root, {.summary = mask.names().in_text(fix.summary)}};
  for (const auto& edit : fix.edits) {
    if (const auto* install = std::get_if<Install>(&edit)) printer(*install);
    if (const auto* step = std::get_if<ManualStep>(&edit)) printer(*step);
    if (const auto* options = std::get_if<AddOptions>(&edit))
      append(printer.printed.build_flags, options->words);
  }
  return printer.printed;
}

PrintedFix print_fix(const Fix& fix, const Build& build, const Mask& mask, Shell shell) {
  const bool is_root = build.probes.machine().is_root;
  Printer printer{{mask,
                   shell,
                   is_root,
                   {.summary = replace_all(mask.text(fix.summary), masked_secret, "…"),
                    .verified = fix.verified,
                    .is_rehearsed = fix.is_rehearsed,
                    .is_additional = fix.is_additional}},
                  build};
  for (const auto& edit : fix.edits) std::visit(printer, edit);
  PrintedFix& printed = printer.printed;
  if (printed.needs_root && !is_root && shell.kind != ShellKind::posix)
    printed.summary += ", from an elevated shell";
  return printed;
}

}  // namespace buildcheck
