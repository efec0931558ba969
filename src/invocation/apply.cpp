#include "buildcheck/invocation/bazel.hpp"
#include "buildcheck/invocation/cmake.hpp"
#include "invocation/typed_command.hpp"

namespace buildcheck {
namespace {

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
  const auto ends_options = [](const Setting& word) { return word.value == "--" || word.value == "&&"; };
  for (const auto& word : words) {
    command.insert(std::ranges::find_if(command, ends_options), {word, Origin::in_command(supplier)});
  }
}

/// A fix may repeat what a config file gave, which must not become trusted by that.
bool holds_checkouts_text(const BuildRequest& request) {
  const auto is_checkouts = [](const Setting& setting) {
    return setting.origin.supplier == Supplier::checkout;
  };
  return request.untrusted_folder && (std::ranges::any_of(request.command, is_checkouts) ||
                                      std::ranges::any_of(request.exported, [&](const auto& variable) {
                                        return is_checkouts(variable.second);
                                      }));
}

void set_option(std::vector<Setting>& command, const std::string& word, Supplier supplier) {
  const bool is_cmake = kind_of(command) == CommandKind::cmake;
  const std::string key =
      is_cmake ? parse_cmake_command({command[0], {word}}).options.at(0).name : parse_option(word).key();
  for (const auto& option :
       is_cmake ? parse_cmake_command(command).options : parse_bazel_command(command).options) {
    if (option.key() == key) erase_words(command, option.spelled);
  }
  add_options(command, {word}, supplier);
}

}  // namespace

bool is_applicable(const Fix& fix) {
  return !fix.edits.empty() && std::ranges::none_of(fix.edits, [](const Edit& edit) {
    if (const auto* limit = std::get_if<SetOpenFilesLimit>(&edit)) return limit->needs_root;
    return std::holds_alternative<SaveAsUtf8>(edit) || std::holds_alternative<Install>(edit) ||
           std::holds_alternative<MoveFolder>(edit) || std::holds_alternative<ManualStep>(edit) ||
           std::holds_alternative<ShellLine>(edit);
  });
}

BuildRequest apply_fix(BuildRequest request, const Fix& fix) {
  const Supplier supplier = holds_checkouts_text(request) ? Supplier::checkout : fix.supplier;
  const Origin exported{supplier, "the environment"};
  const Overloaded apply{
      [&](const SetOption& set) { set_option(request.command, set.word, supplier); },
      [&](const AddOptions& add) { add_options(request.command, add.words, supplier); },
      [&](const RemoveOptions& remove) { erase_words(request.command, remove.words); },
      [&](const SetCommand& set) { set_command(request, set.words, supplier); },
      [&](const SetVariable& set) {
        request.exported.emplace_back(set.name, Setting{set.value, exported});
      },
      [&](const PrependToPath& prepend) { request.path_prefixes.push_back(prepend.folder); },
      [&](const SetOpenFilesLimit& set) { request.open_files = set.limit; },
      [&](const SetJobs& set) { request.jobs = set.count; },
      [&](const ClearCache& /*unused*/) { request.is_cache_cleared = true; },
      [](const auto& /*left_to_the_user*/) {}};
  for (const auto& edit : fix.edits) std::visit(apply, edit);
  return request;
}

}  // namespace buildcheck
