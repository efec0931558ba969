#include "buildcheck/check.hpp"

namespace buildcheck::checks::source_path {
namespace {

Signatures signatures_in(const Needs& needs) {
  Signatures signatures;
  for (const auto& bad : needs.bad_paths)
    signatures.push_back({bad.symptom, "The path of the checkout " + bad.problem, "Move the checkout"});
  return signatures;
}

Fix move_checkout(const Build& build, const Pattern& unfit) {
  const Path& checkout = build.subject.checkout.value();
  Path parent = checkout.parent();
  while (unfit.find(parent.text()) && parent != parent.parent()) parent = parent.parent();
  Path destination = parent / build.subject.project->name;
  if (build.probes.exists(destination)) destination = parent / (build.subject.project->name + "-source");
  return {"Move the checkout", {MoveFolder{checkout, destination}}};
}

Finding judge(const Build& build) {
  std::vector<Finding> findings{
      {.summary = "The paths of the checkout and the output suit this build", .basis = Basis::table}};
  for (const auto& bad : build.needs.bad_paths) {
    if (!bad.in_output && !build.subject.checkout) continue;
    const Path path = bad.in_output
                          ? build.probes.real(build.probes.path(build.system().output_folder(build).value))
                          : *build.subject.checkout;
    if (!bad.pattern.value().find(path.text())) continue;
    findings.push_back(
        {.status = bad.status,
         .summary =
             say("The path of the {}, {}, {}", bad.in_output ? "output" : "checkout", path, bad.problem),
         .found = path.text(),
         .basis = Basis::table,
         .symptom = bad.symptom,
         .fixes = {bad.in_output
                       ? build.system().move_output(
                             build, build.probes.path(build.os().has_drive_letters() ? "/" : "/var/tmp"))
                       : move_checkout(build, *bad.pattern)}});
  }
  return gravest(findings);
}

}  // namespace

Check check() {
  return {.id = "source.path",
          .question = "Does the path of the checkout or output hold something that this build cannot take?",
          .method =
              "Matches both paths, with links resolved, against the patterns that the target file gives for "
              "this release.",
          .run = judge,
          .signatures_in = signatures_in};
}

}  // namespace buildcheck::checks::source_path
