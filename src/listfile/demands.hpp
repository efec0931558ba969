#pragma once

#include <map>
#include <set>

#include "buildcheck/value/finding.hpp"

namespace buildcheck::listfile {

/// Where a demand is made, and how sure it is to be reached.
struct Site {
  std::string file;
  int line = 0;
  bool is_sure = true;
  /// The switches that the conditions around it read, the innermost last, each with its value.
  std::vector<std::pair<std::string, bool>> switches;
  /// If it is not sure: the outermost condition around it that is not known.
  std::string doubt_file;
  int doubt_line = 0;
};

enum class Sought { package, module, program, library, header };

/// Something that only the host's CMake can say.
struct Question {
  Sought kind;
  /// A package's name, or the modules or file names that are asked for.
  Words names;
  /// The rest of the call's arguments, less REQUIRED and QUIET.
  Words arguments;
  /// The variables that steer the search. One of the environment is called ENV{NAME}.
  std::map<std::string, std::string> variables;
  /// Those that are enabled.
  Words languages;

  auto fields() const { return std::tie(kind, names, arguments, variables, languages); }
  bool operator<(const Question& other) const { return fields() < other.fields(); }
};

struct Answer {
  bool is_found = false;
  /// The versions that were seen and did not do.
  std::string other_versions;
  /// Another package, for want of which this one was not found.
  std::string lacks;
  /// The targets that it imported, if CMake can list them.
  std::optional<Words> targets;
  /// What the search set. "RESULT" stands for the variable or the prefix that the call names.
  std::map<std::string, std::string> variables;
};

struct Missing {
  Sought kind = Sought::package;
  Words names;
  /// The version and the components, as they were asked for.
  std::string detail;
  std::string other_versions;
  Site site;
  std::string lacks;
  /// The project's own words, if it stops by a message of its own.
  std::string message;
  /// What the package's find module, one of the project's own, looked for in vain.
  std::optional<std::pair<Sought, std::string>> part;
};

struct Refusal {
  std::string message;
  Site site;
};

struct AbsentPath {
  std::string path;
  std::string command;
  Site site;
};

struct MinimumVersion {
  std::string version;
  /// The version whose policies it asks for, if it is cmake_minimum_required() and nothing raises that.
  std::string policies;
  /// Empty, or what needs that version: "C++20".
  std::string reason;
  Site site;
};

/// What a project's lists demand, with the planned options.
struct Demands {
  std::vector<Missing> missing;
  /// Required, but the host could not be asked.
  std::vector<Missing> unasked;
  /// The packages that the host has.
  Words found;
  std::vector<Refusal> refusals;
  std::vector<AbsentPath> absent_paths;
  std::vector<MinimumVersion> minimums;
  std::vector<std::pair<std::string, Site>> downloads;
  bool has_project = false;
  std::map<std::string, Site> languages;
  /// The newest C++ standard that a target needs, such as 20.
  int cxx_standard = 0;
  std::string cuda_architectures;
  Site cuda_site;
  /// What the lists set before project(), by name: CMAKE_CXX_COMPILER.
  std::map<std::string, std::pair<std::string, Site>> compilers;
  /// The C++ files that are sure to be compiled.
  Words sources;
  std::set<std::string> header_folders;
  /// The names of option() and set(CACHE).
  std::set<std::string> options;
  /// The variables that were given, and that no list has read.
  std::set<std::string> unread;
  /// The results of tests on which an error turns. A pass starts with those of the one before.
  std::set<std::string> decisive_tests;
  std::vector<NotJudged> not_judged;
  /// Files were passed over that could read any variable.
  bool is_partial = false;
  /// What message() prints other than errors, which tests hold against `cmake -P`.
  Words printed;
};

}  // namespace buildcheck::listfile
