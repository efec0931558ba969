#include "buildcheck/invocation/request.hpp"

#include "buildcheck/invocation/bazel.hpp"
#include "buildcheck/value/pattern.hpp"

namespace buildcheck {
namespace {

constexpr const char* accepted_forms =
    "The accepted form is: [env] [NAME=value]... bazel|bazelisk [startup options] build|test|run [options] "
    "TARGET";

Origin command_origin(Supplier supplier) { return {supplier, "the command"}; }

bool is_assignment(const std::string& word) {
  static const Pattern name(R"([A-Za-z_]\w*)");
  return contains(word, "=") && name.matches(cut(word, '=').first);
}

bool clears_environment(std::string_view word) { return word == "-i" || word == "--ignore-environment"; }

std::ptrdiff_t prefix_length(const Words& typed) {
  bool in_env = false;
  std::size_t length = 0;
  for (; length < typed.size(); ++length) {
    const std::string& word = typed[length];
    if (word == "env" || word.ends_with("/env")) {
      in_env = true;
    } else if (in_env && word == "-u" && length + 1 < typed.size()) {
      ++length;
    } else if (!is_assignment(word) &&
               !(in_env && (clears_environment(word) || word.starts_with("--unset=")))) {
      break;
    }
  }
  return static_cast<std::ptrdiff_t>(length);
}

void erase_words(std::vector<Setting>& command, const Words& words) {
  const auto is_same = [](const Setting& given, const std::string& word) { return given.value == word; };
  while (!words.empty()) {
    const auto found = std::search(command.begin(), command.end(), words.begin(), words.end(), is_same);
    if (found == command.end()) return;
    command.erase(found, found + std::ssize(words));
  }
}

void add_options(std::vector<Setting>& command, const Words& words, Supplier supplier) {
  erase_words(command, words);
  for (const auto& word : words) {
    // What follows "--" is not an option.
    command.insert(std::ranges::find(command, "--", &Setting::value), {word, command_origin(supplier)});
  }
}

void set_option(std::vector<Setting>& command, const std::string& word, Supplier supplier) {
  const std::string key = parse_option(word).key();
  for (const auto& option : parse_bazel_command(command).options) {
    if (option.key() == key) erase_words(command, option.spelled);
  }
  add_options(command, {word}, supplier);
}

void set_command(BuildRequest& request, const Words& typed, Supplier supplier) {
  const auto start = typed.begin() + prefix_length(typed);
  std::vector<Setting> command;
  for (auto word = start; word != typed.end(); ++word) {
    const auto before = std::ranges::find(request.command, *word, &Setting::value);
    command.push_back(before == request.command.end() ? Setting{*word, command_origin(supplier)} : *before);
  }
  request.prefix.assign(typed.begin(), start);
  request.command = std::move(command);
}

}  // namespace

Words BuildRequest::words() const {
  Words all = prefix;
  for (const auto& word : command) all.push_back(word.value);
  return all;
}

BuildRequest parse_request(const Words& typed) {
  BuildRequest request;
  if (typed.empty()) return request;
  set_command(request, typed, Supplier::user);
  if (request.command.empty())
    throw UsageError(say("the build command names no program. {}", accepted_forms));

  const std::string& program = request.command.front().value;
  static const Pattern bazel(R"((.*[/\\])?bazel(isk)?([-_.][\w.-]+)?)");
  if (!bazel.matches(program)) {
    // Only its first word is quoted back: the rest may hold a credential.
    const std::string first = cut(program, ' ').first;
    const char* const hint =
        bazel.matches(first) ? "Pass it as separate words, without quotes around it. " : "";
    throw UsageError(
        say("cannot tell what the build command '{}' would run. {}{}", first, hint, accepted_forms));
  }
  const std::string verb = parse_bazel_command(request.command).verb;
  if (!builds_targets(verb)) throw UsageError(say("'bazel {}' builds nothing. {}", verb, accepted_forms));
  return request;
}

Variables shell_variables(Host& host, const BuildRequest& request) {
  Variables variables = Variables::inherited_from(host);
  for (const auto& [name, setting] : request.exported) variables.set(name, setting);
  for (auto word = request.prefix.begin(); word != request.prefix.end(); ++word) {
    const auto [name, value] = cut(*word, '=');
    if (clears_environment(*word)) {
      variables = Variables::none(host);
      variables.set("PATH", {"/bin:/usr/bin", command_origin(Supplier::user)});
    } else if (name == "-u" || name == "--unset") {
      variables.set(name == "-u" ? *++word : value, {});
    } else if (is_assignment(*word)) {
      variables.set(name, {value, command_origin(Supplier::user)});
    }
  }
  return variables;
}

bool is_applicable(const Fix& fix) {
  return !fix.edits.empty() && std::ranges::all_of(fix.edits, [](const Edit& edit) {
    return std::holds_alternative<SetOption>(edit) || std::holds_alternative<AddOptions>(edit) ||
           std::holds_alternative<RemoveOptions>(edit) || std::holds_alternative<SetCommand>(edit) ||
           std::holds_alternative<SetVariable>(edit);
  });
}

BuildRequest apply_fix(BuildRequest request, const Fix& fix) {
  const Origin exported{fix.supplier, "the environment"};
  for (const auto& edit : fix.edits) {
    std::visit(
        Overloaded{[&](const SetOption& set) { set_option(request.command, set.word, fix.supplier); },
                   [&](const AddOptions& add) { add_options(request.command, add.words, fix.supplier); },
                   [&](const RemoveOptions& remove) { erase_words(request.command, remove.words); },
                   [&](const SetCommand& set) { set_command(request, set.words, fix.supplier); },
                   [&](const SetVariable& set) {
                     request.exported.push_back({set.name, {set.value, exported}});
                   },
                   [](const auto& /*left_to_the_user*/) {}},
        edit);
  }
  return request;
}

}  // namespace buildcheck
