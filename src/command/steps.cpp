#include "command/steps.hpp"

#include "buildcheck/value/secret.hpp"

namespace buildcheck {
namespace {

std::optional<std::string> whole_line(const Words& typed) {
  static const Pattern shell(R"((.*/)?(ba|da|z)?sh)");
  static const Pattern runs_text("-[a-z]*c");
  static const Pattern program_file(R"((?i).*\.(ps1|exe|bat|cmd))");
  if (typed.size() == 1 && typed[0].find_first_of(" \t\n;&") != std::string::npos &&
      !program_file.matches(typed[0]))
    return typed[0];
  const bool runs_a_line =
      typed.size() > 2 && shell.matches(typed[0]) && runs_text.matches(typed[typed.size() - 2]);
  return runs_a_line ? std::optional(typed.back()) : std::nullopt;
}

/// A step that is only written as ":" and a few words stands for what was left out of the line.
ShellStep left_out(const std::string& what, const ShellStep& place) {
  return {{":", what}, "&&", place.subshell};
}

bool is_unread(const std::string& word) { return has(word, unread_part); }

/// An option whose value is not known goes with it.
void add_without_unread_words(ShellStep step, std::vector<ShellStep>& steps) {
  Words kept;
  std::map<std::size_t, std::string> typed;
  for (std::size_t index = 0; index < step.words.size(); ++index) {
    const std::string& word = step.words[index];
    if (!is_unread(word)) {
      kept.push_back(word);
      continue;
    }
    const bool is_a_value = !word.starts_with('-') && !is_assignment(word) && !kept.empty() &&
                            kept.back().starts_with('-') && !contains(kept.back(), "=");
    const std::string name =
        is_a_value ? kept.back() : word.substr(0, std::min(word.find('='), word.find(unread_part)));
    steps.push_back(left_out(name.empty() ? "a word" : name, step));
    if (step.typed.contains(index)) typed[index] = (is_a_value ? name + ' ' : "") + step.typed.at(index);
    if (is_a_value) kept.pop_back();
  }
  step.typed = typed;
  if (kept.empty()) return;
  step.words = kept;
  steps.push_back(step);
}

/// Leaves out what may not run, and what only reads another step's output.
std::vector<ShellStep> steps_that_run(const std::vector<ShellStep>& all) {
  std::vector<ShellStep> steps;
  int open_blocks = 0;
  for (std::size_t index = 0; index < all.size(); ++index) {
    ShellStep step = all[index];
    std::erase_if(step.words, [](const std::string& word) { return word == "{" || word == "}"; });
    if (step.words.empty()) continue;
    const std::size_t first =
        step.words.size() > 1 && has(Words{"then", "do", "else"}, step.words[0]) ? 1 : 0;
    const std::string& name = step.words[first];
    if (has(split("if for while until case"), name) && open_blocks++ == 0)
      steps.push_back({{name}, "&&", step.subshell});
    const bool is_inside = open_blocks > 0;
    if (has(split("fi done esac"), name) && is_inside) --open_blocks;
    const bool only_answers = index > 0 && has(Words{"yes", "echo", "printf"}, all[index - 1].words[0]);
    if (step.after == "|" && only_answers && !steps.empty()) steps.pop_back();
    if (!is_inside && step.after != "||" && (step.after != "|" || only_answers))
      add_without_unread_words(step, steps);
  }
  return steps;
}

Words operands_of(const Words& words) {
  Words operands(words.begin() + 1, words.end());
  std::erase_if(operands, [](const std::string& word) { return word.starts_with('-'); });
  return operands;
}

std::string under(const std::string& folder, const std::string& path) {
  return folder.empty() ? path : (Path(folder, Dialect::posix) / path).text();
}

std::string program_of(Words words) {
  take_wrappers(words);
  const auto program = std::ranges::find_if_not(words, is_assignment);
  return program == words.end() ? "" : *program;
}

void add_plain_step(const Words& words, OtherSteps& line) {
  if (!line.plain_form.empty()) line.plain_form.emplace_back("&&");
  append(line.plain_form, words);
}

/// False if the step is none that only says where and how the next ones run.
bool take_setting_step(const Words& words, Words& exports, BuildRequest& request) {
  OtherSteps& line = request.line;
  const std::string& name = words[0];
  const Words operands = operands_of(words);
  if (name == "export" || std::ranges::all_of(words, is_assignment)) {
    // A plain assignment reaches a program only if the variable is exported already, as PATH is.
    std::ranges::copy_if(words, std::back_inserter(exports), [&](const std::string& word) {
      return is_assignment(word) && (name == "export" || word.starts_with("PATH="));
    });
    return true;
  }
  if (name == ":") {
    line.not_judged.push_back({join(operands.empty() ? Words(words.begin() + 1, words.end()) : operands),
                               "its value comes from a command that is not run, so it is left out"});
    static const Pattern counts_jobs("-j|--jobs|--parallel|MAX_JOBS|CMAKE_BUILD_PARALLEL_LEVEL");
    if (!counts_jobs.matches(words.back())) line.unknown_value = words.back();
  } else if (name == "unset") {
    for (const auto& variable : operands) exports.push_back(variable + '=');
    return true;
  } else if (name == "./configure" && operands.empty()) {
    request.runs_configure = true;
  } else if ((name == "cd" || name == "pushd") && operands.size() == 1) {
    line.folder = under(line.folder, operands[0]);
  } else if (name == "rm") {
    for (const auto& path : operands) line.removed.push_back(under(line.folder, path));
  } else if (name != "mkdir" && name != "set") {
    return false;
  }
  add_plain_step(words, line);
  if (name != ":" && name != "./configure") line.before.push_back(words);
  return true;
}

/// Notes where `git clone` puts the repository, and gives the step less its options.
std::optional<Words> plain_clone(const Words& words, OtherSteps& line) {
  const auto is_an_address = [](const std::string& word) {
    return contains(word, "://") || word.starts_with("git@");
  };
  const auto address = std::ranges::find_if(words, is_an_address);
  if (!has(words, "git") || !has(words, "clone") || address == words.end()) return std::nullopt;
  std::string name = Path(*address, Dialect::posix).name();
  if (name.ends_with(".git")) name.resize(name.size() - 4);
  const std::string folder =
      address + 1 != words.end() && !(address + 1)->starts_with('-') ? *(address + 1) : name;
  line.clones[under(line.folder, folder)] = name;
  return Words{"git", "clone", "https://example.org/" + name, folder};
}

void note_other_step(const Words& words, bool is_before, OtherSteps& line) {
  const std::string program = shown_program(program_of(words));
  if (!has(split("if for while until case :"), program))
    (is_before ? line.before : line.after).push_back(words);
  if (has(split("echo true ls pwd cd mkdir rm export date :"), program) || program.empty()) return;
  add_once(line.not_judged, {"the step " + program, "only the build command of a line is judged"});
  const bool changes_files = has(split("git wget curl tar unzip cp mv sed patch chmod touch cat"), program) ||
                             program.ends_with("configure");
  std::string& first = changes_files ? line.changes_files : line.changes_host;
  if (is_before && first.empty()) first = program;
  const Words plain =
      words.back() == program_of(words) ? Words{program} : Words{program, std::string(masked_secret)};
  add_plain_step(is_before ? plain_clone(words, line).value_or(plain) : plain, line);
}

void keep_unread_words(const ShellStep& step, OtherSteps& line) {
  for (const auto& [index, text] : step.typed) {
    const bool sets_a_variable =
        is_assignment(text) && (step.words[0] == "export" || line.unread_options.empty());
    (sets_a_variable ? line.unread_assignments : line.unread_options).push_back(text);
  }
}

bool is_shells_own(const Words& words) {
  return has(split(": cd pushd export unset set if for while until case"), words[0]) ||
         std::ranges::all_of(words, is_assignment);
}

/// The steps of `sudo sh -c LINE` and the like, each with what stands before the shell.
std::vector<ShellStep> steps_behind(const Words& start, const std::string& line, ShellWorld world) {
  const bool drops_variables = has(start, "sudo") && !has(start, "-E");
  if (drops_variables)
    world.variable = [](const std::string& name) { return name == "PATH" ? std::string(path_of_sudo) : ""; };
  Words before = start;
  std::vector<ShellStep> steps;
  for (ShellStep step : steps_that_run(parse_shell_line(line, world))) {
    if (!start.empty() && step.words[0] == "export" && step.subshell == 0) {
      // It comes after sudo, which would drop it.
      std::ranges::copy_if(step.words, std::back_inserter(before), is_assignment);
      continue;
    }
    if (!is_shells_own(step.words)) step.words.insert(step.words.begin(), before.begin(), before.end());
    steps.push_back(step);
  }
  return steps;
}

/// Nothing if the step is no `sh -c`.
std::optional<std::vector<ShellStep>> inner_steps(const Words& words, const ShellWorld& world) {
  Words rest = words;
  take_wrappers(rest);
  const auto is_a_program = [](const std::string& word) { return word != "env" && !is_assignment(word); };
  rest.erase(rest.begin(), std::ranges::find_if(rest, is_a_program));
  const auto line = rest.size() > 1 ? whole_line(rest) : std::nullopt;
  if (!line) return std::nullopt;
  return steps_behind({words.begin(), words.end() - std::ssize(rest)}, *line, world);
}

/// Each `sh -c` in a line stands for its own line, in a subshell.
std::vector<ShellStep> with_inner_lines(const std::vector<ShellStep>& outer, const ShellWorld& world) {
  std::vector<ShellStep> steps;
  for (const auto& step : outer) {
    const auto inner = inner_steps(step.words, world);
    const int first_number = inner ? -100 * static_cast<int>(steps.size() + 1) : 0;
    for (ShellStep each : inner.value_or(std::vector{step})) {
      each.subshell += first_number;
      steps.push_back(each);
    }
  }
  return steps;
}

}  // namespace

std::vector<ShellStep> steps_of(const Words& typed, const ShellWorld& world) {
  if (const auto line = whole_line(typed))
    return with_inner_lines(steps_that_run(parse_shell_line(*line, world)), world);
  std::vector<ShellStep> steps(1);
  for (const auto& word : typed) {
    if (word == "&&") {
      steps.push_back({.after = word});
    } else {
      steps.back().words.push_back(word);
    }
  }
  std::erase_if(steps, [](const ShellStep& step) { return step.words.empty(); });
  return with_inner_lines(steps, world);
}

Words take_wrappers(Words& words) {
  // Each with its options that take a value.
  static const std::map<std::string, std::string> wrappers{
      {"time", "-o -f"},   {"nohup", ""},   {"nice", "-n"},
      {"ionice", "-c -n"}, {"stdbuf", ""},  {"timeout", "-s -k"},
      {"sudo", "-u -g"},   {"command", ""}, {"conda run", "-n --name -p --prefix"},
      {"exec", ""}};
  Words taken;
  auto word = std::ranges::find_if_not(words, is_assignment);
  while (word != words.end()) {
    const bool runs = word + 1 != words.end() && *(word + 1) == "run";
    const std::string name = Path(*word, Dialect::posix).name() + (runs ? " run" : "");
    if (!wrappers.contains(name)) break;
    auto end = word + (runs ? 2 : 1);
    while (end != words.end() && end->starts_with('-'))
      end += has(split(wrappers.at(name)), *end) && end + 1 != words.end() ? 2 : 1;
    if (name == "timeout" && end != words.end()) ++end;
    *word = name == "sudo" ? name : *word;
    taken.insert(taken.end(), word, end);
    // sudo drops what is assigned before it.
    word = words.erase(name == "sudo" && !has(taken, "-E") ? words.begin() : word, end);
    word = std::find_if_not(word, words.end(), is_assignment);
  }
  return taken;
}

BuildRequest request_for_step(const std::vector<ShellStep>& steps, std::size_t index, Supplier supplier,
                              const std::function<bool(const Words&)>& is_part_of_build) {
  BuildRequest request;
  OtherSteps& line = request.line;
  Words exports;
  for (std::size_t earlier = 0; earlier < index; ++earlier) {
    const ShellStep& step = steps[earlier];
    const bool lasts = step.subshell == 0 || step.subshell == steps[index].subshell;
    if (lasts ? !take_setting_step(step.words, exports, request) : step.words[0] != "cd")
      note_other_step(step.words, true, line);
    if (lasts && step.words[0] == "export" && supplier == Supplier::user) keep_unread_words(step, line);
  }

  if (supplier == Supplier::user) keep_unread_words(steps[index], line);
  Words words = steps[index].words;
  line.wrappers = take_wrappers(words);
  if (has(line.wrappers, "run")) line.changes_host = "conda run";
  if (has(line.wrappers, "sudo") && !has(line.wrappers, "-E")) exports.clear();
  words.insert(words.begin(), exports.begin(), exports.end());
  for (++index; index < steps.size() && is_part_of_build(steps[index].words); ++index) {
    words.emplace_back("&&");
    append(words, steps[index].words);
  }
  request.command = parse_command(words, supplier);
  words.insert(words.begin(), line.wrappers.begin(), line.wrappers.end());
  add_plain_step(words, line);
  for (; index < steps.size(); ++index) note_other_step(steps[index].words, false, line);
  return request;
}

}  // namespace buildcheck
