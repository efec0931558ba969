#pragma once

#include "buildcheck/target/needs.hpp"
#include "host/extract_json.hpp"
#include "starlark/follower.hpp"

namespace buildcheck::readers {

/// What reading the rules met on the way.
struct RuleNotes {
  std::vector<NotJudged> not_judged;
  /// They start with a byte order mark.
  std::vector<Path> marked_files;
};

EXTRACT_FIELDS(RuleNotes, not_judged, marked_files)

/// The folders that hold a third_party/: it has moved between TensorFlow's own, XLA's and TSL's.
Words rule_roots(const Situation& situation);
std::optional<Path> find_rule_file(const Situation& situation, const std::string& name);

/// The Starlark and Python files of a checkout that builds with XLA's rules. `from_rules` hands it out.
class RuleFiles {
 public:
  RuleFiles(const Situation& situation, RuleNotes& notes) : situation_(situation), notes_(notes) {}

  const Situation& situation() const { return situation_; }
  /// A file under third_party/.
  std::optional<Path> find(const std::string& name) const { return find_rule_file(situation_, name); }
  /// Empty if there is none, or if it cannot be read.
  std::string text_of(const std::optional<Path>& file) const;
  std::optional<starlark::File> parse(const std::optional<Path>& file) const;
  /// For a text that was taken from the file.
  std::optional<starlark::File> parse(const Path& file, const std::string& text) const;
  Origin origin_of(const starlark::Place& place) const;
  void give_up_on(const std::string& file, const std::string& why) const;

 private:
  const Situation& situation_;
  RuleNotes& notes_;
};

void take_notes(const RuleNotes& notes, const Probes& probes, Needs& needs);

/// What `read` makes of the rules, as an extract. What cannot be read goes to `needs.not_judged`.
template <class Read>
auto from_rules(const Situation& situation, Needs& needs, ExtractKey key, const Read& read) {
  using Noted = std::pair<std::invoke_result_t<Read, const RuleFiles&>, RuleNotes>;
  append(key.inputs, rule_roots(situation));
  const auto with_notes = [&](Host& host) {
    Situation there = situation;
    there.probes = situation.probes.asked_of(host);
    there.variables = situation.variables.asked_of(host);
    Noted noted;
    noted.first = read(RuleFiles(there, noted.second));
    return noted;
  };
  const Noted noted = extract<Noted>(situation.probes.host(), key, with_notes).value_or({});
  take_notes(noted.second, situation.probes, needs);
  return noted.first;
}

/// The variable that a call reads, if it is one of the ways in which rules read one.
std::optional<std::string> variable_read_by(const starlark::Call& call);

/// What that call gives. Of a variable that is not among `known`, only whether it is set and true is used.
starlark::Value value_of_variable(const starlark::Call& call, const Variables& variables, const Words& known,
                                  starlark::Heap& heap);

}  // namespace buildcheck::readers
