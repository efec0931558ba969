#include "buildcheck/target/project.hpp"
#include "target/rows.hpp"

namespace buildcheck {
namespace {

/// The key that a check of its kind cannot do without, if it is missing.
std::optional<std::string> missing_key(const DeclaredCheck& check) {
  static const Words keys{"program", "file", "variable", "module", "code", "forbidden"};
  const CheckKind kind = check.kind.value();
  const bool is_given = kind == CheckKind::compile ? !check.code.empty()
                        : kind == CheckKind::flag  ? check.forbidden.has_value()
                                                   : !check.subject.empty();
  return is_given ? std::nullopt : std::optional(keys.at(static_cast<std::size_t>(kind)));
}

bool is_for_another_kind(const std::string& key, CheckKind kind) {
  static const Words keys_by_kind{
      "program arguments version pattern forbidden", "file macros version pattern forbidden",
      "variable version pattern forbidden",          "module version",
      "code language flags in_tools pattern",        "forbidden"};
  return has(split(join(keys_by_kind)), key) &&
         !has(split(keys_by_kind.at(static_cast<std::size_t>(kind))), key);
}

std::vector<DeclaredCheck> read_checks(const Table& table, const Situation* situation) {
  std::vector<DeclaredCheck> checks;
  TableReader::read_all(table,
                        [&](TableReader& root) { read_declared_checks(Rows(root, situation), checks); });
  return checks;
}

}  // namespace

bool is_check_id(std::string_view id) {
  static const Pattern form(R"([a-z0-9_-]+(\.[a-z0-9_-]+)*)");
  return form.matches(id);
}

bool is_reserved_id(std::string_view id) {
  return id.starts_with("config.") || id.starts_with("snapshot.") || id == "host.files";
}

void refuse_unfit_checks(const Table& table, Words taken_ids) {
  for (const auto& row : table.entries.at("check").tables) {
    const auto checks = read_checks({.entries = {{"check", {.tables = {row}}}}}, nullptr);
    const auto refuse = [&](const std::string& reason) {
      throw UsageError(say("{}:{}: this check {}", row.file, row.line, reason));
    };
    if (checks.empty()) refuse("needs a kind: program, file, variable, module, compile or flag");
    const DeclaredCheck& check = checks[0];
    if (!is_check_id(check.id)) refuse("needs an id in lower case, such as site.ccache");
    if (has(taken_ids, check.id) || is_reserved_id(check.id))
      refuse(say("has the id {}, which is taken", check.id));
    if (const auto key = missing_key(check)) refuse(say("needs the key '{}'", *key));
    for (const auto& [key, entry] : row.entries) {
      if (is_for_another_kind(key, check.kind.value()))
        throw UsageError(say("{}:{}: '{}' has no use in this kind of check", row.file, entry.line, key));
    }
    taken_ids.push_back(check.id);
  }
}

void add_site_checks(const SiteChecks& site, const Situation* situation, std::vector<DeclaredCheck>& checks) {
  for (auto& check : read_checks(*site.table, situation)) {
    check.supplier = site.supplier;
    const bool is_a_path =
        check.kind == CheckKind::file ||
        (check.kind == CheckKind::program && (site.folder / check.subject).name() != check.subject);
    if (is_a_path) check.subject = (site.folder / check.subject).text();
    for (auto& flag : check.flags) {
      if (flag.starts_with("-I") && flag.size() > 2) flag = say("-I{}", site.folder / flag.substr(2));
    }
    if (check.question.empty()) check.question = "A check of this site's own.";
    // A team's target may give a check of the whole file anew.
    std::erase_if(checks, [&](const DeclaredCheck& other) { return other.id == check.id; });
    checks.push_back(check);
  }
}

}  // namespace buildcheck
