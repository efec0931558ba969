#include "systems/cmake/needs.hpp"

#include "target/rows.hpp"

namespace buildcheck {

CmakeNeeds read_cmake_needs(const Rows& rows) {
  CmakeNeeds cmake;
  rows.each("cmake", [&](TableReader& row) {
    rows.read_setting(row, "minimum", cmake.minimum);
    row.read("advised", cmake.advised);
    row.read("source_folder", cmake.source_folder);
    row.read("too_new_versions", cmake.too_new_versions);
    row.each("too_new", [&](TableReader& table) { cmake.too_new = read_obstacle(table); });
  });
  return cmake;
}

CmakeNeeds cmake_needs(const Build& build, const Needs& needs) {
  CmakeNeeds cmake;
  const Situation situation = build.situation_at(needs.release);
  read_rows(*needs.project, &situation, [&](const Rows& rows) { cmake = read_cmake_needs(rows); });
  return cmake;
}

CmakeNeeds all_cmake_needs(const Project& project) {
  CmakeNeeds cmake;
  read_rows(project, nullptr, [&](const Rows& rows) { cmake = read_cmake_needs(rows); });
  return cmake;
}

}  // namespace buildcheck
