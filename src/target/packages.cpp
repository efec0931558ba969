#include "buildcheck/target/packages.hpp"

#include "target/table.hpp"
#include "value/embedded.hpp"

namespace buildcheck {

Words packages_for(const std::string& key, PackageManager manager) {
  static const Table table = parse_toml(embedded_files().at("data/packages.toml"), "data/packages.toml");
  static const Words columns{"apt", "dnf", "pacman", "zypper", "conda"};
  const auto [name, version] = cut(key, '@');
  const auto row = table.entries.find(name);
  if (row == table.entries.end()) return {name};
  const auto& cells = row->second.tables.at(0).entries;
  const auto cell = cells.find(columns.at(static_cast<std::size_t>(manager)));
  if (cell == cells.end()) return {};
  return split(replace_all(replace_all(cell->second.values.at(0), "{}", version), "{digits}",
                           replace_all(version, ".", "")));
}

}  // namespace buildcheck
