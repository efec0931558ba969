#include "buildcheck/target/packages.hpp"

#include "target/table.hpp"
#include "value/embedded.hpp"

namespace buildcheck {
namespace {

using Cells = std::map<std::string, std::string>;

std::optional<Cells> row_of(const std::string& name) {
  static const Table table = parse_toml(embedded_files().at("data/packages.toml"), "data/packages.toml");
  const auto row = table.entries.find(name);
  if (row == table.entries.end()) return std::nullopt;
  Cells cells;
  for (const auto& [column, entry] : row->second.tables.at(0).entries) cells[column] = entry.values.at(0);
  return cells;
}

}  // namespace

Words packages_for(const std::string& key, PackageManager manager) {
  static const Words columns{"apt", "dnf", "pacman", "zypper", "conda", "winget"};
  const auto [name, version] = cut(key, '@');
  auto row = row_of(name);
  if (!row) return manager == PackageManager::winget ? Words{} : Words{name};
  const std::string& names = (*row)[columns.at(static_cast<std::size_t>(manager))];
  return split(
      replace_all(replace_all(replace_all(names, "{}", version), "{digits}", replace_all(version, ".", "")),
                  "{dashed}", replace_all(version, ".", "-")));
}

bool is_offered(const std::string& key, const std::string& release) {
  const auto [name, version] = cut(key, '@');
  const auto row = row_of(release);
  return !row || !row->contains(name) || has(split(row->at(name)), version);
}

}  // namespace buildcheck
