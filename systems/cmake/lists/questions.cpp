#include "systems/cmake/lists/questions.hpp"

#include "buildcheck/resolve/toolchain.hpp"
#include "buildcheck/value/secret.hpp"
#include "systems/cmake/system.hpp"
#include "value/embedded.hpp"

namespace buildcheck {
namespace {

std::string quoted_words(const Words& words) {
  Words quoted;
  for (const auto& word : words) quoted.push_back(say("[[{}]]", word));
  return join(quoted);
}

std::string call_for(const listfile::Question& question) {
  using listfile::Sought;
  const Words& arguments = question.arguments;
  if (question.kind == Sought::package)
    return say("find_package({} {} QUIET)", quoted_words(question.names), quoted_words(arguments));
  if (question.kind == Sought::module)
    return say(
        "if(PKG_CONFIG_FOUND)\n{}(RESULT QUIET {})\nelse()\nset(RESULT_NOT_FOUND_MESSAGE \"dependency "
        "PkgConfig\")\nendif()",
        arguments.empty() ? "pkg_check_modules" : "pkg_search_module", quoted_words(question.names));
  if (arguments.at(0) == "TEST" && question.kind == Sought::library)
    return say("include(CheckLibraryExists)\ncheck_library_exists({} \"\" RESULT)",
               quoted_words({question.names.at(0), arguments.at(1)}));
  if (arguments[0] == "TEST")
    return say("include(CheckIncludeFiles)\ncheck_include_files({} RESULT LANGUAGE {})",
               quoted_words({join(question.names, ";")}), arguments.at(1));
  const char* command = question.kind == Sought::program   ? "find_program"
                        : question.kind == Sought::library ? "find_library"
                        : arguments.at(0) == "FOLDER"      ? "find_path"
                                                           : "find_file";
  return say("{}(RESULT {})", command, quoted_words({arguments.begin() + 1, arguments.end()}));
}

std::string code_for(const listfile::Question& question) {
  std::string code;
  for (const auto& [name, value] : question.variables) {
    if (name == "<policies>") {
      code += say("_buildcheck_take_policies({})\n", quoted_words({value}));
    } else if (name.starts_with("ENV{")) {
      code +=
          say("_buildcheck_set_environment({})\n", quoted_words({name.substr(4, name.size() - 5), value}));
    } else {
      code += say("set({})\n", quoted_words({name, value}));
    }
  }
  if (question.kind == listfile::Sought::module) code += "find_package(PkgConfig QUIET)\n";
  return say("{}_buildcheck_begin()\n{}\n", code, call_for(question));
}

/// The build's compilers, with those of its flags that choose a target or its libraries.
Result<Words> compiler_options(const Build& build, const Words& languages) {
  Words options;
  for (const auto& [name, language] : {std::pair{"C", Language::c}, {"CXX", Language::cxx}}) {
    if (!has(languages, name)) continue;
    const auto compiler = selected_compiler(build, language);
    // The gate has then let this compiler be run.
    const auto identity = compiler ? identify(build.probes, compiler.value()) : compiler.failure();
    if (!identity) return identity.failure();
    Flags flags = compile_flags(build, Product::result, language);
    append(flags, link_flags(build, Product::result));
    // A redacted snapshot must ask the same question, so its masks count as letters of a path.
    static const Pattern steers(
        R"((-m(32|64|x32)|(-[IL]|-isystem |--sysroot=|--target=|-stdlib=|--gcc-\w[\w-]*=)([\w.+-]+|[\w.+-]*/([\w/.+-]|<user>|<host>)*)))");
    // Find modules run what they compile, so the flags must be the user's own.
    std::erase_if(flags, [&](const Flag& flag) {
      return !steers.matches(flag.text()) || !is_permitted(build.probes, flag) ||
             (flag.origin.supplier == Supplier::checkout && contains(flag.text(), "/") &&
              !build.probes.trusts_checkout());
    });
    append(options, {say("-DCMAKE_{}_COMPILER={}", name, compiler->program),
                     say("-DCMAKE_{}_FLAGS={}", name, join(texts_of(flags)))});
  }
  return options;
}

Words platform_options(const Build& build) {
  Words options{contains(build.setup.text("-DCMAKE_GENERATOR"), "Ninja") ? "-GNinja" : "-GUnix Makefiles"};
  static const Pattern plain(R"([\w-]+)");
  for (const char* name :
       {"-DCMAKE_SYSTEM_NAME", "-DCMAKE_SYSTEM_PROCESSOR", "-DCMAKE_TRY_COMPILE_TARGET_TYPE"}) {
    if (const auto setting = build.setup.find(name); setting && plain.matches(setting->value))
      options.push_back(say("{}={}", name, *setting));
  }
  if (!build.probes.trusts_checkout()) {
    const Path& root = build.subject.checkout.value();
    options.push_back(say("-DBUILDCHECK_IGNORED={};{};{}", root, root / "cmake", root / "CMake"));
  }
  return options;
}

listfile::Answer answer_from(const listfile::Question& question,
                             std::map<std::string, std::string> variables) {
  const auto text_of = [&](const std::string& name) {
    return variables.contains(name) ? variables.at(name) : "";
  };
  const std::string name = question.kind == listfile::Sought::package ? question.names.at(0) : "RESULT";
  listfile::Answer answer;
  for (const auto& flag : {name + "_FOUND", listfile::uppercase(name) + "_FOUND", std::string("RESULT")})
    answer.is_found = answer.is_found || !listfile::is_off(text_of(flag));
  static const Pattern dependency(R"(dependency (\w[\w+.-]*\w))");
  if (const auto found = dependency.find(text_of(name + "_NOT_FOUND_MESSAGE")))
    answer.lacks = found->groups[0];
  for (const auto& variable : {name + "_CONSIDERED_VERSIONS", name + "_VERSION_STRING",
                               listfile::uppercase(name) + "_VERSION_STRING", name + "_VERSION",
                               listfile::uppercase(name) + "_VERSION"}) {
    const Words versions = split(text_of(variable), ";");
    if (answer.other_versions.empty() && !versions.empty() && Version::parse(versions[0]))
      answer.other_versions = versions[0];
  }
  if (const auto targets = variables.extract("BUILDCHECK_TARGETS");
      targets && listfile::is_known(targets.mapped()))
    answer.targets = split(targets.mapped(), ";");
  std::erase_if(variables, [&](const auto& variable) { return question.variables.contains(variable.first); });
  answer.variables = std::move(variables);
  return answer;
}

CmakeAnswers answers_in(const std::string& output, const std::vector<listfile::Question>& questions) {
  std::vector<std::optional<std::map<std::string, std::string>>> printed;
  for (const auto& line : lines(output)) {
    const auto [name, value] = cut(cut(line, ' ').second, '=');
    if (line.starts_with("-- @asking ")) printed.emplace_back();
    if (printed.empty()) continue;
    if (line.starts_with("-- @answer ")) printed.back().emplace();
    if (printed.back() && line.starts_with("@set "))
      (*printed.back())[name] =
          contains(value, scratch) ? listfile::unknown : replace_all(value, masked_secret, listfile::masked);
    if (printed.back() && line.starts_with("@long ")) (*printed.back())[name] = listfile::unknown;
  }
  CmakeAnswers answers;
  for (std::size_t index = 0; index < std::min(printed.size(), questions.size()); ++index) {
    const auto& variables = printed[index];
    answers.answers[questions[index]] =
        variables ? std::optional(answer_from(questions[index], *variables)) : std::nullopt;
  }
  return answers;
}

}  // namespace

Result<CmakeAnswers> ask_cmake(const Build& build, const std::vector<listfile::Question>& questions,
                               bool may_use_cache) {
  Words languages;
  std::string code;
  for (std::size_t index = 0; index < questions.size(); ++index) {
    for (const auto& language : questions[index].languages) add_once(languages, language);
    code += say("if(_buildcheck_question EQUAL {})\n{}endif()\n", index, code_for(questions[index]));
  }
  std::ranges::sort(languages);
  const auto cmake = selected_cmake(build);
  const auto compilers = cmake ? compiler_options(build, languages) : cmake.failure();
  if (!compilers) return compilers.failure();

  Words arguments{say("-DBUILDCHECK_LANGUAGES={}", languages.empty() ? "NONE" : join(languages, ";")),
                  say("-DBUILDCHECK_LAST={}", questions.size() - 1), "-Wno-dev", "-Wno-deprecated"};
  append(arguments, compilers.value());
  append(arguments, platform_options(build));
  Launch launch{.probe = "cmake.questions",
                .inputs = arguments,
                .program = cmake.value(),
                .usual_name = R"(cmake\d?)",
                .arguments = arguments,
                .files = {{"CMakeLists.txt", std::string(embedded_files().at("data/questions.cmake"))},
                          {"asked.cmake", code}}};
  launch.inputs.push_back(code);
  append(launch.arguments, {say("-H{}", scratch), say("-B{}/build", scratch)});
  if (may_use_cache) {
    launch.caching = {
        toolchain_programs() + R"(|cmake\d?|g?make|ninja|uname|git|([\w.]+-)*(pkg-config|pkgconf|ar|ranlib))",
        // The answer has every variable that a package's own file sets.
        R"(.*/(?!Find)[^/]*(Config|-config)\.cmake)"};
  } else {
    // Within a run too, equal requests get equal answers.
    launch.arguments.emplace_back("-DBUILDCHECK_AFRESH=ON");
  }
  const auto output = build.probes.run(launch, build.shell);
  if (!output) return output.failure();
  CmakeAnswers answers = answers_in(output->out, questions);
  answers.are_cached = output->is_cached;
  if (answers.answers.empty())
    return Failure{Cause::broken, "CMake could not configure a small test project"};
  return answers;
}

}  // namespace buildcheck
