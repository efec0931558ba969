#include "buildcheck/resolve/apply.hpp"

#include "buildcheck/resolve/build_tool.hpp"

namespace buildcheck {
namespace {

/// A fix may repeat what a config file gave, which must not become trusted by that.
bool holds_checkouts_text(const BuildRequest& request) {
  const auto is_checkouts = [](const Setting& setting) {
    return setting.origin.supplier == Supplier::checkout;
  };
  return request.untrusted_folder && (std::ranges::any_of(request.command.words, is_checkouts) ||
                                      std::ranges::any_of(request.exported, [&](const auto& variable) {
                                        return is_checkouts(variable.second);
                                      }));
}

void set_option(Command& command, const std::string& word, Supplier supplier) {
  for (const auto& option : tool_for(command).options_replaced_by(command, word))
    command.remove(option.spelled);
  command.add({word}, supplier);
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
  Command& command = request.command;
  const Overloaded apply{
      [&](const SetOption& set) { set_option(command, set.word, supplier); },
      [&](const AddOptions& add) { command.add(add.words, supplier); },
      [&](const RemoveOptions& remove) { command.remove(remove.words); },
      [&](const SetCommand& set) { command.retype(set.words, supplier); },
      [&](const SetVariable& set) {
        request.exported.emplace_back(set.name, Setting{set.value, {supplier, "the environment"}});
      },
      [&](const PrependToPath& prepend) { request.path_prefixes.push_back(prepend.folder); },
      [&](const SetOpenFilesLimit& set) { request.open_files = set.limit; },
      [&](const SetJobs& set) { request.jobs = set.count; },
      [&](const ClearCache& /*unused*/) { request.is_cache_cleared = true; },
      [](const auto& /*left_to_the_user*/) {}};
  for (const auto& edit : fix.edits) std::visit(apply, edit);
  return request;
}

Fix with_prefix_edited(const Command& command, Fix fix) {
  Command edited = command;
  for (const auto& edit : fix.edits) {
    if (const auto* set = std::get_if<SetCommand>(&edit)) edited.retype(set->words, fix.supplier);
  }
  const auto is_taken_into_prefix = [&](const Edit& edit) {
    const auto* set = std::get_if<SetVariable>(&edit);
    return set != nullptr && edited.reassign(set->name, set->value);
  };
  if (std::erase_if(fix.edits, is_taken_into_prefix) == 0) return fix;

  std::erase_if(fix.edits, [](const Edit& edit) { return std::holds_alternative<SetCommand>(edit); });
  // A new command would undo the edits of options that came before it.
  fix.edits.insert(std::ranges::find_if(fix.edits, edits_options), SetCommand{edited.typed()});
  return fix;
}

}  // namespace buildcheck
