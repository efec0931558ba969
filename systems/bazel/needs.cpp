#include "systems/bazel/needs.hpp"

#include "target/rows.hpp"

namespace buildcheck {

BazelNeeds read_bazel_needs(const Rows& rows) {
  BazelNeeds bazel;
  rows.each("bazel", [&](TableReader& row) {
    rows.read_setting(row, "pin", bazel.pin);
    rows.read_setting(row, "tested", bazel.tested);
    rows.read_setting(row, "minimum", bazel.minimum);
    rows.read_setting(row, "maximum", bazel.maximum);
    row.read("lift_maximum", bazel.lift_maximum);
    row.read("other_major", bazel.other_major);
    row.read("advised", bazel.advised);
  });
  return bazel;
}

BazelNeeds bazel_needs(const Project& project, const Situation& situation) {
  BazelNeeds bazel;
  read_rows(project, &situation, [&](const Rows& rows) { bazel = read_bazel_needs(rows); });
  return bazel;
}

RcStandIns read_rc_stand_ins(const Rows& rows) {
  RcStandIns stand_ins;
  rows.each("bazelrc", [&](TableReader& row) {
    append(stand_ins.project_lines, lines(row.get<std::string>("lines")));
    append(stand_ins.configs, split(row.get<std::string>("configs")));
    row.read("legacy_file", stand_ins.legacy_file);
  });
  return stand_ins;
}

}  // namespace buildcheck
