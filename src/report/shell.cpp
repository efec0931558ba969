#include "report/shell.hpp"

#include "report/mask.hpp"

namespace buildcheck {
namespace {

Words install_command(const Install& install) {
  static const std::map<PackageManager, std::string_view> commands{
      {PackageManager::apt, "apt-get install -y"},
      {PackageManager::dnf, "dnf install -y"},
      {PackageManager::pacman, "pacman -S --needed"},
      {PackageManager::zypper, "zypper install -y"},
      {PackageManager::conda, "conda install -y -c conda-forge"}};
  Words command = split(commands.at(install.manager));
  append(command, install.packages);
  return command;
}

}  // namespace

std::string shell_word(const std::string& word) {
  static const Pattern plain(R"([A-Za-z0-9_@%+:,./-][A-Za-z0-9_@%+=:,./-]*)");
  return plain.matches(word) ? word : say("'{}'", replace_all(word, "'", R"('\'')"));
}

std::string shell_line(const Words& words) {
  static const Pattern variable_name(R"([A-Za-z_]\w*)");
  Words quoted;
  for (const auto& word : words) {
    // NAME=value sets a variable only if the name is outside the quotes.
    const auto [name, value] = cut(word, '=');
    quoted.push_back(word == "&&"                                    ? word
                     : variable_name.matches(name) && !value.empty() ? name + '=' + shell_word(value)
                                                                     : shell_word(word));
  }
  return join(quoted);
}

PrintedFix print_fix(const Fix& fix, const Mask& mask, bool is_root) {
  PrintedFix printed{.summary = mask.text(fix.summary), .verified = fix.verified};
  const auto add_line = [&](const std::string& line, bool needs_root) {
    printed.commands.push_back((needs_root && !is_root ? "sudo " : "") + line);
    printed.needs_root = printed.needs_root || needs_root;
  };
  const auto masked_word = [&](const std::string& word) {
    const std::string masked = mask.text(word);
    // The shell expands the home folder's mask only outside quotes.
    return masked.starts_with("~/") && masked != word ? "~/" + shell_word(masked.substr(2))
                                                      : shell_word(masked);
  };
  const auto add_step = [&](Words words, bool needs_root) {
    std::ranges::transform(words, words.begin(), masked_word);
    add_line(join(words), needs_root);
  };
  const Overloaded print{
      [&](const SetOption& edit) { printed.build_flags.push_back(mask.words({edit.word})[0]); },
      [&](const AddOptions& edit) { append(printed.build_flags, mask.words(edit.words)); },
      [&](const RemoveOptions& edit) { append(printed.remove_flags, mask.words(edit.words)); },
      [&](const SetCommand& edit) { add_line(shell_line(mask.words(edit.words)), false); },
      [&](const SetVariable& edit) {
        if (edit.value.empty()) return add_step({"unset", edit.name}, false);
        printed.env[edit.name] = mask.text(edit.value);
      },
      [&](const PrependToPath& edit) {
        add_line(say(R"(export PATH={}:"$PATH")", masked_word(edit.folder.text())), false);
      },
      [&](const SetOpenFilesLimit& edit) {
        add_line(edit.needs_root && !is_root ? say("prlimit --pid $$ --nofile={}", edit.limit)
                                             : say("ulimit -n {}", edit.limit),
                 edit.needs_root);
      },
      [&](const ClearCache& edit) {
        add_step({"rm", "-rf", (edit.folder / "CMakeCache.txt").text(), (edit.folder / "CMakeFiles").text()},
                 false);
      },
      [&](const Install& edit) { add_step(install_command(edit), edit.manager != PackageManager::conda); },
      [&](const ManualStep& edit) { add_step(edit.words, edit.needs_root); },
      [&](const ShellLine& edit) {
        constexpr std::string_view sudo = "sudo ";
        const bool needs_root = edit.text.starts_with(sudo);
        add_line(edit.text.substr(needs_root ? sudo.size() : 0), needs_root);
      }};
  for (const auto& edit : fix.edits) std::visit(print, edit);
  if (contains(join(printed.commands) + join(printed.build_flags), masked_secret)) {
    printed.summary += say(", with your own values in place of {}", masked_secret);
  }
  return printed;
}

}  // namespace buildcheck
