#include "buildcheck/resolve/cuda_architectures.hpp"

#include "buildcheck/probe/nvidia_driver.hpp"
#include "buildcheck/resolve/fixes.hpp"

namespace buildcheck {
namespace {

std::string spelled(const CudaArchitectures& needs, int number) {
  const std::string plain = std::to_string(number);
  return needs.well_formed.value().matches(plain) ? plain : say("{}.{}", number / 10, number % 10);
}

std::string detected_architectures(const Build& build) {
  const CudaArchitectures& needs = build.needs.cuda.architectures;
  Words numbers;
  for (const auto& gpu : ask_nvidia_driver(build.probes, build.shell).value_or({}).gpus) {
    if (gpu.capability) numbers.push_back(spelled(needs, *gpu.capability));
  }
  return join(numbers, needs.separator);
}

/// The name itself, unless it is that of a family.
Words members_of(const CudaArchitectures& needs, const std::string& name) {
  const auto family =
      needs.family_variable.empty() ? needs.families.find(cut(name, '+').first) : needs.families.end();
  return family == needs.families.end() ? Words{name} : split(family->second);
}

}  // namespace

Result<PlannedArchitectures> planned_architectures(const Build& build) {
  const CudaArchitectures& needs = build.needs.cuda.architectures;
  const bool is_before_12 = cuda_version(build) < Version{12} && !needs.all_before_12.value.empty();
  const Setting& all = is_before_12 ? needs.all_before_12 : needs.all;
  const auto listed = [&](const std::string& list, Supplier supplier, const std::string& place) {
    PlannedArchitectures planned{.origin = {supplier, place}};
    for (const auto& match : needs.name_in_list.value().find_all(list)) {
      for (const auto& name : members_of(needs, match.groups[0])) add_once(planned.names, name);
    }
    return planned;
  };

  const Setting family = build.setup.find(needs.family_variable).value_or(Setting{"Auto"});
  const std::string family_place = say("{}={} in {}", needs.family_variable, family, family.origin.place);
  if (family.value == "All") return listed(all.value, all.origin.supplier, family_place);
  if (needs.families.contains(family.value))
    return listed(needs.families.at(family.value), family.origin.supplier, family_place);
  if (family.value != "Auto" && family.value != "Manual") return Failure{Cause::broken, family.value};

  const auto given = build.setup.find_first(needs.variables);
  const bool asks_for_detection = given && given->second.value == needs.detection_word;
  if (given && !asks_for_detection && (needs.family_variable.empty() || family.value == "Manual")) {
    const auto& [name, list] = *given;
    const bool is_passed_on = name == "-D" + list.origin.variable;
    return listed(list.value, list.origin.supplier,
                  is_passed_on ? list.origin.place : say("{} in {}", name, list.origin.place));
  }
  if (const std::string here = (needs.detects_gpus || asks_for_detection) && family.value == "Auto"
                                   ? detected_architectures(build)
                                   : "";
      !here.empty())
    return listed(here, Supplier::user, "the GPUs that are here");
  PlannedArchitectures planned = listed(all.value, all.origin.supplier, "the project's default list");
  planned.is_fallback = true;
  planned.wanted_a_gpu = needs.detects_gpus || asks_for_detection;
  return planned;
}

std::optional<int> architecture_number(const std::string& name) {
  static const Pattern form(
      R"(^\s*(?:sm_|compute_)?(\d{1,2})\.?(\d)[af]?(?:\+PTX|-real|-virtual|\(\d+\.\d\))?\s*$)");
  const auto found = form.find(name);
  return found ? std::optional(Version::parse(join(found->groups, "")).value().part(0)) : std::nullopt;
}

Fix choose_architectures(const Build& build, const std::string& summary, const std::vector<int>& numbers) {
  const CudaArchitectures& needs = build.needs.cuda.architectures;
  Words names;
  names.reserve(numbers.size());
  for (const int number : numbers) names.push_back(spelled(needs, number));
  return {summary, option_edits(build, needs.select, join(names, needs.separator))};
}

}  // namespace buildcheck
