#include "report/diff.hpp"

#include "report/fields.hpp"

namespace buildcheck {
namespace {

const std::array<std::string, 2> side_names{"A", "B"};

std::string only_in(Words words, const Words& others) {
  std::erase_if(words, [&](const std::string& word) { return has(others, word); });
  return join(words);
}

bool differ(const StoredCheck& first, const StoredCheck& second) {
  if (first.status != second.status) return true;
  if (first.id == "system.disk" || first.id == "cpu.features") return false;
  const bool is_a_path = first.found.find_first_of("/\\") != std::string::npos;
  return (first.found != second.found && !is_a_path) ||
         (first.is_trouble() && first.summary != second.summary);
}

int gravity(const ReportDiff::Check& check) {
  static const Words order = split("fail error warn note pass skip");
  const bool has_same_status =
      check.sides[0] && check.sides[1] && check.sides[0]->status == check.sides[1]->status;
  std::ptrdiff_t gravest = std::ssize(order);
  for (const auto& side : check.sides) {
    if (side) gravest = std::min(gravest, std::ranges::find(order, side->status) - order.begin());
  }
  return static_cast<int>(2 * gravest) + (has_same_status ? 1 : 0);
}

}  // namespace

ReportDiff compare_reports(const StoredReport& first, const StoredReport& second) {
  ReportDiff diff{{first.file, second.file}, {first.host, second.host}};
  diff.fields = {
      {"verdict", {first.verdict, second.verdict}},
      {"target", {first.target, second.target}},
      {"release", {first.release, second.release}},
      {"system", {first.system, second.system}},
      {"command", {Shell().words(first.command), Shell().words(second.command)}},
      {"cpu_features",
       {only_in(first.cpu_features, second.cpu_features), only_in(second.cpu_features, first.cpu_features)}}};
  std::erase_if(diff.fields,
                [](const ReportDiff::Field& field) { return field.values[0] == field.values[1]; });

  for (const auto& check : first.checks) diff.checks.push_back({check.id, {check, std::nullopt}});
  for (const auto& check : second.checks) {
    auto same = std::ranges::find(diff.checks, check.id, &ReportDiff::Check::id);
    if (same == diff.checks.end()) same = diff.checks.insert(same, {check.id});
    same->sides[1] = check;
  }
  std::erase_if(diff.checks, [](const ReportDiff::Check& check) {
    return check.sides[0] && check.sides[1] && !differ(*check.sides[0], *check.sides[1]);
  });
  std::ranges::stable_sort(diff.checks, {}, gravity);
  return diff;
}

std::string to_text(const ReportDiff& diff, PageStyle style) {
  if (diff.empty()) return "The reports do not differ.\n";
  Page page(style);
  for (const std::size_t side : {0U, 1U})
    page.paragraph(side_names[side] + "  ", Colour::bold, say("{} ({})", diff.hosts[side], diff.files[side]),
                   label_indent);
  const auto add = [&](const std::string& name, const std::array<std::string, 2>& values) {
    page.blank_line();
    page.paragraph(name, Colour::bold, "", 0);
    for (const std::size_t side : {0U, 1U})
      page.paragraph(say("    {}  ", side_names[side]), Colour::dim,
                     values[side].empty() ? "-" : values[side], label_indent + 3);
  };
  for (const auto& [name, values] : diff.fields) add(name, values);
  const auto described = [](const std::optional<StoredCheck>& check) {
    return check ? say("{}: {}", check->status, check->summary) : "does not apply";
  };
  for (const auto& [id, sides] : diff.checks) add(id, {described(sides[0]), described(sides[1])});
  return page.text();
}

}  // namespace buildcheck
