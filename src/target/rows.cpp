#include "target/rows.hpp"

#include "buildcheck/probe/cpu.hpp"
#include "target/checkout_value.hpp"

namespace buildcheck {
namespace {

/// An AND of the keys that are given.
struct Condition {
  VersionRange release;
  Words os;
  Words arch;
  Words accelerator;
  Words variant;
  Words command;
  std::optional<Pattern> typed;
  /// Each must be on PATH, and exist.
  Words program;
  Words file;
  /// Features that must be usable.
  Words cpu;
  /// Each is "NAME=pattern".
  Words variable;
  Words option;
  std::optional<Pattern> builds;
  std::optional<CheckoutValue> checkout;
};

Condition read_condition(TableReader& table) {
  Condition condition{table.get<VersionRange>("release"),
                      table.get<Words>("os"),
                      table.get<Words>("arch"),
                      table.get<Words>("accelerator"),
                      table.get<Words>("variant"),
                      table.get<Words>("command"),
                      table.get<std::optional<Pattern>>("typed"),
                      table.get<Words>("program"),
                      table.get<Words>("file"),
                      table.get<Words>("cpu"),
                      table.get<Words>("variable"),
                      table.get<Words>("option"),
                      table.get<std::optional<Pattern>>("builds")};
  table.each("checkout", [&](TableReader& value) { condition.checkout = read_checkout_value(value); });
  return condition;
}

bool suits(const Condition& condition, const Situation& situation) {
  const auto allows = [](const Words& allowed, const std::string& value) {
    return allowed.empty() || has(allowed, value);
  };
  const auto is_set = [&](const std::string& assignment) {
    const auto [name, pattern] = cut(assignment, '=');
    return situation.variable_matches(name, pattern);
  };
  const auto is_built = [&](const std::string& label) { return condition.builds->find(label).has_value(); };
  const auto is_usable = [&](const std::string& name) {
    return has(decode_cpu(situation.probes.machine()).usable, name);
  };
  const Probes& probes = situation.probes;
  const auto is_of_kind = [&](const std::string& kind) { return has(situation.command_kinds, kind); };
  const auto is_on_path = [&](const std::string& name) {
    return static_cast<bool>(probes.find_program(name, situation.variables));
  };
  const auto exists = [&](const std::string& name) {
    return (probes.checkout() || name.starts_with('/')) &&
           probes.exists(probes.checkout().value_or(probes.path(".")) / name);
  };
  const Platform& platform = probes.machine().platform;
  return condition.release.takes(situation.release) && allows(condition.os, platform.os_name()) &&
         allows(condition.arch, platform.arch) &&
         allows(condition.accelerator, situation.accelerator.empty() ? "none" : situation.accelerator) &&
         allows(condition.variant, situation.variant.empty() ? "none" : situation.variant) &&
         (condition.command.empty() || std::ranges::any_of(condition.command, is_of_kind)) &&
         (!condition.typed || condition.typed->find(situation.command)) &&
         std::ranges::all_of(condition.cpu, is_usable) &&
         std::ranges::all_of(condition.option, situation.has_option) &&
         (!condition.builds || std::ranges::any_of(situation.labels, is_built)) &&
         std::ranges::all_of(condition.variable, is_set) &&
         std::ranges::all_of(condition.program, is_on_path) && std::ranges::all_of(condition.file, exists) &&
         (!condition.checkout || condition.checkout->is_found(situation.probes));
}

}  // namespace

void read_rows(const Project& project, const Situation* situation,
               const std::function<void(const Rows&)>& read) {
  TableReader::read_all(project.table(), [&](TableReader& root) {
    read(Rows(root, situation));
    root.ignore_rest();
  });
}

Obstacle read_obstacle(TableReader& row) {
  Obstacle obstacle;
  row.read("status", obstacle.status);
  row.read("problem", obstacle.problem);
  row.read("symptom", obstacle.symptom);
  row.read("fix_summary", obstacle.fix_summary);
  row.read("fix_options", obstacle.fix_options);
  row.read("fix", obstacle.fix_line);
  row.read("fix_in_checkout", obstacle.fix_in_checkout);
  row.each("when", [&](TableReader& table) {
    for (const auto& test : read_condition(table).variable)
      add_once(obstacle.variables, cut(test, '=').first);
  });
  return obstacle;
}

std::optional<bool> Rows::holds(TableReader& row, const std::string& key) const {
  std::optional<bool> verdict;
  row.each(key, [&](TableReader& table) {
    const Condition condition = read_condition(table);
    if (situation_ != nullptr) verdict = verdict.value_or(false) || suits(condition, *situation_);
  });
  return verdict;
}

void Rows::each(const std::string& key, const TableReader::Body& body) const {
  root_.each(key, [&](TableReader& row) {
    if (holds(row, "when").value_or(true) && !holds(row, "unless").value_or(false)) {
      body(row);
    } else {
      row.ignore_rest();
    }
  });
}

void Rows::read_floor(TableReader& row, const std::string& key, StatedRange& range) const {
  if (!row.has_tables(key)) return row.read(key, range);
  Setting floor;
  read_setting(row, key, floor);
  if (const auto stated = VersionRange::parse(">=" + floor.value)) range = {*stated, floor.origin};
}

void Rows::read_setting(TableReader& row, const std::string& key, Setting& setting) const {
  if (!row.has_tables(key)) {
    const std::string before = setting.value;
    row.read(key, setting.value);
    if (setting.value != before) setting.origin = {.place = "the built-in table"};
    return;
  }
  row.each(key, [&](TableReader& table) {
    const CheckoutValue value = read_checkout_value(table);
    if (situation_ != nullptr) setting = value.read(situation_->probes).value_or(setting);
  });
}

}  // namespace buildcheck
