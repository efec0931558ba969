#pragma once

#include <functional>
#include <memory>

#include "listfile/demands.hpp"
#include "listfile/syntax.hpp"
#include "listfile/variables.hpp"

namespace buildcheck::listfile {

/// All that the lists can reach. Paths are absolute, with forward slashes.
class Outside {
 public:
  Outside() = default;
  Outside(const Outside&) = delete;
  Outside& operator=(const Outside&) = delete;
  virtual ~Outside() = default;

  /// Cause::untrusted for a file that is not the project's.
  virtual Result<std::shared_ptr<const Block>> parsed(const std::string& file) = 0;
  virtual Truth exists(const std::string& path) = 0;
  virtual bool is_projects(const std::string& path) = 0;
  /// Nothing if it is no folder.
  virtual std::optional<Words> entries(const std::string& folder) = 0;
  virtual std::string real(const std::string& path) = 0;
  virtual Variables::Value environment(const std::string& name) = 0;
  /// The lists went by this text, as by a word that a condition compared. Such a word is no secret.
  virtual void note_choice(std::string_view text) = 0;
  /// May an error's message show this variable's value?
  virtual bool may_quote(const std::string& name, const std::string& value, bool is_an_option) const = 0;
  /// What a script that starts CMake would give an option.
  virtual Variables::Value passed_on(const std::string& name) = 0;
  /// Nothing if there is no answer, or none yet.
  virtual std::optional<Answer> ask(const Question& question) = 0;
};

/// One argument, once its variables are filled in.
struct Item {
  std::string text;
  bool is_quoted = false;
};

/// Follows a project's lists as CMake would, and runs nothing. Where a condition is not known it follows both
/// ways, and what they disagree on becomes unknown. A way that ends in a fatal error is taken not to happen.
class Reader {
 public:
  explicit Reader(Outside& host) : outside(host) {}

  /// The variables that CMake starts with must have been set.
  void read_project(const std::string& source_folder, const std::string& build_folder);
  /// A toolchain file, a file for -C, or a script.
  void read_script(const std::string& file);

  // The rest is for the commands.
  Site site() const;
  bool is_sure() const { return doubts_ == 0; }
  /// Has the project asked for the policies of that version?
  bool has_policies_of(std::string_view version) const;
  Variables::Value environment(const std::string& name);
  std::string in_source_folder(const std::string& path) const;
  /// Notes a file or folder of the project's that must be there. False if it is not.
  bool require_path(const std::string& path, const std::string& command);
  void include(const std::string& file);
  void add_folder(const std::string& source, const std::string& binary);
  /// What was passed over may have set any variable.
  void pass_over();
  /// The same for a package, or a module of CMake's.
  void pass_over_package();
  void refuse(const std::string& message, bool is_fatal);
  /// Notes something that is required, and takes it as installed, so that the faults after it are found too.
  void miss(Missing missing);
  void spend(std::size_t steps);
  std::string expanded(std::string_view text);
  bool has_command(const std::string& name) const { return commands_.contains(lowercase(name)); }
  /// Reads a variable for a condition.
  Variables::Value consult(const std::string& name);

  Outside& outside;
  Variables variables;
  Patterns patterns;
  Demands demands;
  /// Each with whether it is sure to be there.
  std::map<std::string, bool> targets;
  /// Something unread may have made more of them: a list of the project's, or a package.
  bool may_have_any_target = false;
  bool may_have_imported_targets = false;
  /// What the lists write themselves, and whether they run something that may write anything.
  Words written_paths;
  bool writes_unknown_paths = false;
  std::vector<std::pair<std::string, Site>> absent_sources;
  bool may_have_changed_sources = false;
  /// Something that was not read may supply packages, as vcpkg's toolchain does.
  bool may_supply_packages = false;

  /// Imported targets that are linked, of packages that were not found.
  std::map<std::string, Missing> linked_in_vain;
  std::set<std::string> guarded_files;
  /// By the variable that says so: what was looked for in vain.
  std::map<std::string, Missing> misses;
  std::set<std::string> found_by_host;
  /// The results of check_include_file() and its kin.
  std::set<std::string> tests;
  std::map<std::string, Site> required_in_summary;
  /// Those whose own find modules are being read, the innermost last.
  std::vector<Missing> packages_sought;

 private:
  enum class Exit { none, continuing, breaking, returning, failing };
  struct Flow {
    Exit exit = Exit::none;
    /// The furthest that it may have gone, under a condition that is not known.
    Exit perhaps = Exit::none;
  };
  struct Definition {
    const Statement* statement;
    Words parameters;
    std::string file;
    bool is_sure;
  };
  struct TooMuch {};
  /// The rest of a block or loop, once it may have been left.
  class Remainder;

  void guarded(const std::function<void()>& work);

  void settle_what_waited();
  void enter_folder(const std::string& source, const std::string& binary);
  std::vector<Item> items_in(const Statement& statement);
  Words words_in(const Statement& statement);
  std::string reference(std::string_view text, std::size_t& at, int depth);

  Flow follow(const Block& block);
  Flow follow(const Statement& statement);
  Flow follow_clauses(const Block& clauses, std::size_t first);
  std::pair<Flow, Variables::Changes> follow_in_doubt(const std::function<Flow()>& way);
  Flow follow_perhaps(const std::function<Flow()>& way);
  Flow follow_foreach(const Statement& loop);
  Flow follow_rounds(const Block& body, const std::function<Truth()>& starts_round);
  Flow follow_block_command(const Statement& block);
  Flow leave(const Words& arguments);
  void define(const Statement& statement);
  Flow call(const Definition& definition, const Words& arguments);
  void run_command(const std::string& name, const Words& arguments);

  std::vector<std::shared_ptr<const Block>> files_;
  std::map<std::string, Definition> commands_;
  /// What the macro that is being followed replaces in its text.
  std::map<std::string, std::string> macro_arguments_;
  std::string file_;
  int line_ = 0;
  int doubts_ = 0;
  /// Where the last condition stands that was not known, and was sure to be reached.
  std::pair<std::string, int> first_doubt_;
  int depth_ = 0;
  std::size_t steps_ = 0;
  bool has_failed_ = false;
  /// Set while the words of an error's message are filled in.
  bool is_quoting_ = false;
  /// What the conditions around the statement have read.
  Words consulted_;
};

/// In conditions.cpp.
Truth evaluate_condition(Reader& reader, const std::vector<Item>& items);

/// A command's arguments are its words. It may throw std::out_of_range if there are too few, and
/// std::runtime_error for a pattern; it then counts as a command that is not known.
using Command = void (*)(Reader&, const Words&);
using Commands = std::map<std::string, Command, std::less<>>;

// One for each file of commands.
Commands variable_commands();
Commands text_commands();
Commands file_commands();
Commands project_commands();
Commands find_commands();
Commands target_commands();
Commands check_commands();

/// Does the toolchain file belong to a package manager?
bool fetches_packages(const std::string& toolchain_file);

/// Any of its words may name a variable that it sets, or the start of some.
void follow_unknown_command(Reader& reader, const Words& arguments);

/// With its "." and ".." folded away.
std::string folded_path(const std::string& path);
bool is_absolute_path(std::string_view path);
std::string parent_of(const std::string& path);

/// The words after `keyword`, up to the next that is among `keywords`.
Words words_after(const Words& arguments, std::string_view keyword, const Words& keywords);

}  // namespace buildcheck::listfile
