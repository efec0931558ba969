#include "buildcheck/invocation/request.hpp"

#include "buildcheck/invocation/bazel.hpp"
#include "buildcheck/invocation/cmake.hpp"
#include "buildcheck/invocation/pip.hpp"
#include "invocation/typed_command.hpp"

namespace buildcheck {
namespace {

constexpr const char* bazel_name = R"((.*[/\\])?(?i:bazel(isk)?)([-_.][\w.-]+)?)";
constexpr const char* cmake_name = R"((.*[/\\])?(?i:cmake\d?(\.exe)?))";

Words scripts_of(const std::vector<Project>& projects) {
  Words scripts;
  for (const auto& project : projects) {
    for (const auto& target : project.targets) {
      if (!target.script.empty()) add_once(scripts, target.script);
    }
  }
  return scripts;
}

[[noreturn]] void refuse(const std::string& reason, const std::vector<Project>& projects) {
  throw UsageError(
      say("{} The accepted forms, after any env and NAME=value, are: bazel|bazelisk ... build|test|run ...; "
          "cmake ... (the configure step); [python -m] pip install|wheel FOLDER; [bash|python] {}; on "
          "Windows, [powershell] SCRIPT.ps1.",
          reason, in_prose(scripts_of(projects), "or")));
}

void refuse_unreadable_cmake(const std::vector<Setting>& command, const std::vector<Project>& projects) {
  if (command.size() > 1 && command[1].value == "--build")
    refuse("'cmake --build FOLDER' configures nothing; give 'cmake FOLDER' to judge that folder's cache.",
           projects);
  // A preset, a toolchain file or a cache script can set anything, and is not read.
  static const Pattern unreadable(
      "--(preset|toolchain|install|workflow)|-[CPE]|-DCMAKE_(TOOLCHAIN_FILE|SYSTEM_NAME)");
  const CmakeCommand parsed = parse_cmake_command(command);
  for (const auto& options : {parsed.options, parsed.unknown}) {
    for (const auto& option : options) {
      const std::string name = option.name.empty() ? option.spelled_name() : option.name;
      if (unreadable.matches(name))
        refuse(say("cannot tell what 'cmake {}' would configure.", name), projects);
    }
  }
}

void refuse_other_package(const PipCommand& command, const std::vector<Project>& projects) {
  static const Pattern folder(R"(\.\.?|(?![\w+]+://).*[/\\].*)");
  const auto is_meant = [&](const Project& project) { return project.is_fetched_as(command.subject); };
  if (!folder.matches(command.subject) && std::ranges::none_of(projects, is_meant))
    refuse("the pip command names neither a folder, such as '.', nor a package that buildcheck knows.",
           projects);
}

std::optional<PowerShellScript> powershell_script(const Words& words) {
  static const Pattern launcher(R"((?i)^(?:.*[/\\])?(powershell|pwsh)(?:\.exe)?$)");
  static const Pattern policy_option("(?i)[-/](ep|ex[a-z]*)");
  const auto file =
      std::ranges::find_if(words, [](const std::string& word) { return lowercase(word).ends_with(".ps1"); });
  const auto named = launcher.find(words.at(0));
  if (file == words.end() || (file != words.begin() && !named)) return std::nullopt;
  PowerShellScript script{.launcher = named ? lowercase(named->groups[0]) : "", .words = {file, words.end()}};
  for (auto word = words.begin(); word != file; ++word) {
    if (policy_option.matches(*word)) script.policy = *(word + 1);
  }
  return script;
}

bool is_assignment(const std::string& word) {
  return contains(word, "=") && is_variable_name(cut(word, '=').first);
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

}  // namespace

void set_command(BuildRequest& request, const Words& typed, Supplier supplier) {
  const auto start = typed.begin() + prefix_length(typed);
  std::vector<Setting> command;
  for (auto word = start; word != typed.end(); ++word) {
    const auto before = std::ranges::find(request.command, *word, &Setting::value);
    command.push_back(before == request.command.end() ? Setting{*word, Origin::in_command(supplier)}
                                                      : *before);
  }
  if (supplier == Supplier::checkout && Words(typed.begin(), start) != request.prefix)
    request.prefix_supplier = supplier;
  request.prefix.assign(typed.begin(), start);
  request.command = std::move(command);
}

Words BuildRequest::words() const {
  Words all = prefix;
  for (const auto& word : command) all.push_back(word.value);
  return all;
}

CommandKind kind_of(const std::vector<Setting>& command) {
  static const Pattern bazel(bazel_name);
  static const Pattern cmake(cmake_name);
  if (bazel.matches(command.at(0).value)) return CommandKind::bazel;
  if (cmake.matches(command[0].value)) return CommandKind::cmake;
  return parse_pip_command(command) ? CommandKind::pip : CommandKind::script;
}

std::vector<Setting> script_words(const std::vector<Setting>& command) {
  static const Pattern shell(R"((.*[/\\])?(ba)?sh(\.exe)?)");
  const bool has_launcher =
      command.size() > 1 && (shell.matches(command[0].value) || is_python_name(command[0].value));
  return {command.begin() + (has_launcher ? 1 : 0), command.end()};
}

BuildRequest parse_request(const Words& typed, const std::vector<Project>& projects, Supplier supplier) {
  BuildRequest request;
  if (typed.empty()) return request;
  set_command(request, typed, supplier);
  if (request.command.empty()) refuse("the build command names no program.", projects);

  request.powershell = powershell_script({typed.begin() + std::ssize(request.prefix), typed.end()});
  if (request.powershell) {
    request.command.clear();
    return request;
  }
  const CommandKind kind = kind_of(request.command);
  if (kind == CommandKind::bazel) {
    const std::string verb = parse_bazel_command(request.command).verb;
    if (!builds_targets(verb)) refuse(say("'bazel {}' builds nothing.", verb), projects);
  } else if (kind == CommandKind::cmake) {
    refuse_unreadable_cmake(request.command, projects);
  } else if (kind == CommandKind::pip) {
    refuse_other_package(parse_pip_command(request.command).value(), projects);
  } else if (const std::string script = script_words(request.command)[0].value;
             !has(scripts_of(projects), Path(script, Dialect::windows).name())) {
    // Only its first word is quoted back: the rest may hold a credential.
    const std::string first = cut(script, ' ').first;
    const bool is_quoted = first != script && (kind_of({{first}}) != CommandKind::script || first == "pip" ||
                                               is_python_name(first));
    refuse(say("cannot tell what the build command '{}' would run.{}", first,
               is_quoted ? " Pass it as separate words, without quotes around it." : ""),
           projects);
  }
  return request;
}

std::string folder_named_by(const BuildRequest& request) {
  if (request.command.empty() || kind_of(request.command) == CommandKind::bazel) return "";
  if (const auto pip = parse_pip_command(request.command)) return pip->subject;
  if (kind_of(request.command) == CommandKind::script) return script_words(request.command)[0].value;
  const CmakeCommand command = parse_cmake_command(request.command);
  const auto source = std::ranges::find(command.options, "-S", &Option::name);
  return source != command.options.end() ? source->value : command.folder.value_or(Setting{}).value;
}

Variables shell_variables(Host& host, const BuildRequest& request) {
  Variables variables = Variables::inherited_from(host);
  for (const auto& [name, setting] : request.exported) variables.set(name, setting);
  for (const auto& folder : request.path_prefixes) {
    variables.set("PATH", {folder.text() + host.machine().platform.list_separator() + variables.text("PATH"),
                           variables.find("PATH").value_or(Setting{}).origin});
  }
  for (auto word = request.prefix.begin(); word != request.prefix.end(); ++word) {
    const auto [name, value] = cut(*word, '=');
    if (clears_environment(*word)) {
      variables = Variables::none(host);
      variables.set("PATH", {"/bin:/usr/bin", Origin::in_command(Supplier::user)});
    } else if (name == "-u" || name == "--unset") {
      variables.set(name == "-u" ? *++word : value, {});
    } else if (is_assignment(*word)) {
      variables.set(name, {value, Origin::in_command(request.prefix_supplier)});
    }
  }
  return variables;
}

}  // namespace buildcheck
