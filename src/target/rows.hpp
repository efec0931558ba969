#pragma once

#include "buildcheck/target/needs.hpp"
#include "target/table.hpp"

namespace buildcheck {

/// Reads those rows of a target file whose `when` and `unless` suit a situation.
class Rows {
 public:
  /// With no situation, every row suits.
  Rows(TableReader& root, const Situation* situation) : root_(root), situation_(situation) {}

  void each(const std::string& key, const TableReader::Body& body) const;

  /// The same, for rows that have a name. A later row of the same name changes only the keys that it gives.
  template <class Item, class Body>
  void each_named(const std::string& key, std::vector<Item>& items, const std::string& name_key,
                  std::string Item::*name, Body body) const {
    each(key, [&](TableReader& row) {
      const auto wanted = row.get<std::string>(name_key);
      auto item = std::ranges::find(items, wanted, name);
      // Where every row is read, each is kept apart, so that none hides another's symptom.
      if (item != items.end() && situation_ == nullptr) item = items.insert(items.end(), Item(*item));
      if (item == items.end()) item = items.emplace(item);
      (*item).*name = wanted;
      body(row, *item);
    });
  }

  /// Does the condition under `key` hold? Nothing if the row has none.
  std::optional<bool> holds(TableReader& row, const std::string& key) const;

  /// Reads a plain value, or a table that says where the checkout states it.
  void read_setting(TableReader& row, const std::string& key, Setting& setting) const;

  /// The same for a range, of which the checkout states the least version.
  void read_floor(TableReader& row, const std::string& key, StatedRange& range) const;

 private:
  TableReader& root_;
  const Situation* situation_;
};

/// Reads some of a project's rows, and passes over the other kinds.
void read_rows(const Project& project, const Situation* situation,
               const std::function<void(const Rows&)>& read);
/// Reads each kind of row that is no build system's own, to find faults in the file.
void read_general_rows(const Rows& rows);

void read_script(const Rows& rows, ScriptNeeds& script);
Obstacle read_obstacle(TableReader& row);
void read_rocm(const Rows& rows, RocmNeeds& rocm);
void read_cuda(const Rows& rows, CudaNeeds& cuda);
void read_declared_checks(const Rows& rows, std::vector<DeclaredCheck>& checks);
/// Throws UsageError, with the line, for a check of a config file that is not whole or whose id is taken.
void refuse_unfit_checks(const Table& table, Words taken_ids);

}  // namespace buildcheck
