#pragma once

#include "buildcheck/probe/variables.hpp"
#include "buildcheck/value/pattern.hpp"

namespace buildcheck {

struct Program {
  Path path;
  /// Who chose its name, and who chose the folder that it was found in.
  Supplier named_by = Supplier::builtin;
  Supplier located_by = Supplier::builtin;

  std::string text() const { return path.text(); }
};

struct Launch {
  /// Its stable name, and what the build adds to it, as in ProbeKey.
  std::string probe;
  Words inputs;

  Program program;
  /// What such a program is called, as a pattern. The checkout can have only one so named run.
  std::string usual_name;
  Words arguments;
  /// Set for the program, beside the variables that steer tools.
  std::map<std::string, std::string> environment;
  std::map<std::string, std::string> files;
  /// A program that the first one builds in the scratch folder, to be run next.
  std::string then_run;
  /// As in the request.
  std::string input;
  bool inherits_environment = false;
  Caching caching;
  bool is_shortcut = false;
  std::string read_in_errors;
};

/// The host as one build sees it: files, program lookup, and the one gate through which programs are run.
class Probes {
 public:
  /// `folder` is where the build command would be run.
  /// `other_untrusted` is a repository that is trusted no more than the checkout.
  Probes(Host& host, Path folder, std::optional<Path> checkout, bool trusts_checkout,
         std::optional<Path> other_untrusted = {});

  Host& host() const { return *host_; }
  const Machine& machine() const { return host_->machine(); }
  const OsRules& os() const { return machine().platform.rules(); }
  const std::optional<Path>& checkout() const { return checkout_; }
  bool trusts_checkout() const { return trusts_checkout_; }

  Path path(std::string_view text) const { return folder_ / text; }
  bool exists(const Path& path) const { return static_cast<bool>(host_->inspect(path)); }
  bool is_folder(const Path& path) const;
  bool is_program(const Path& path) const;
  /// The program that a path stands for: on Windows, with an ending from PATHEXT if it has none.
  std::optional<Path> runnable(const Path& path) const;
  /// With links resolved, as far as the path exists.
  Path real(const Path& path) const;
  Path nearest_existing(const Path& path) const;
  /// The entries of a folder whose names match, or none if it cannot be read.
  std::vector<Path> matching(const Path& folder, const Pattern& name) const;
  /// Relative to the checkout, if it lies inside.
  std::string shown(const Path& path) const { return checkout_ ? path.text_from(*checkout_) : path.text(); }
  Origin origin_in(const Path& file, int line, Supplier supplier) const;
  Probes asked_of(Host& host) const {
    Probes same = *this;
    same.host_ = &host;
    return same;
  }
  /// The same, for what earlier releases did not ask. See Host::for_new_question.
  Probes for_new_question(const std::string& what) const;

  /// The same, with the whole repositories that hold the checkout and the command's folder distrusted too.
  Probes with_repositories() const;
  /// Does it lead into what is distrusted, by its name or behind a link? What is under /proc or /dev counts,
  /// since that differs for each process, and so does a path that two programs could read differently.
  bool may_be_in_checkout(const Path& path) const;
  /// Is it, behind any link, one of the distrusted files themselves? What lies in .git is the user's.
  bool is_clones_own(const Path& file) const;
  /// Is it a file of the user's that the clone imports? No fix may change that.
  bool is_only_named_by_clone(const Origin& origin) const;
  /// Could a search of this folder find a distrusted file? One that lies above the checkout can.
  bool may_reach_checkout(const Path& folder) const;

  std::vector<Path> path_folders(const Variables& variables) const;
  /// Looks a bare name up on PATH, as a shell would. Any other name is a path.
  Result<Program> find_program(const Setting& name, const Variables& variables) const;
  Result<Program> find_program(const std::string& name, const Variables& variables) const {
    return find_program(Setting{name}, variables);
  }

  /// Refuses, with Cause::untrusted, what the checkout is not allowed to have run.
  Result<RunOutput> run(const Launch& launch, const Variables& variables) const;
  /// Those that the checkout sets, and that `run` leaves out in whole or in part.
  Words withheld_variables(const Variables& variables) const;

 private:
  bool is_suspect(const Setting& setting) const;
  std::vector<Path> distrusted_folders() const;
  bool passes_through_checkout(const Path& path) const;
  bool has_two_readings(const Path& path) const;
  std::optional<Failure> refusal(const Launch& launch) const;
  std::map<std::string, std::string> environment_for(const Variables& variables) const;

  Host* host_;
  Path folder_;
  std::optional<Path> checkout_;
  bool trusts_checkout_;
  std::optional<Path> other_untrusted_;
  std::vector<Path> repositories_;
};

/// Is this one of the variables that are handed on to compilers, Python and other tools?
bool steers_tools(std::string_view variable);

/// Is it a line that a script prints under `set -x`? It may hold any of the script's secrets.
bool is_traced_command(const std::string& line);

/// The line of a failed program's output that says most, or how it ended if it printed nothing.
std::string complaint(const RunOutput& output);

/// A failed run as a Failure: `broken` if the program gave up, `unparsable` if it was killed.
Failure failure_of(const Program& program, const RunOutput& output);

}  // namespace buildcheck
