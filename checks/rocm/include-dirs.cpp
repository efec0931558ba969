#include "buildcheck/check.hpp"
#include "buildcheck/resolve/rocm.hpp"

namespace buildcheck::checks::rocm_include_dirs {
namespace {

const Signature undeclared{
    .symptom = "this rule is missing dependency declarations for the following files included by",
    .reason =
        "The compiler took headers from a folder that its toolchain does not declare: that of ROCm's Clang, "
        "one behind a link, or that of a compiler that was upgraded",
    .advice =
        "After an upgrade of the compiler, run bazel clean --expunge. For ROCm, set ROCM_PATH to the "
        "versioned folder, and add the folder of its Clang to rocm_configure.bzl",
    .variants = {"undeclared inclusion(s) in rule"}};

Path listing_file(const Build& build) {
  return build.subject.checkout.value() / build.needs.rocm.clang_folders_file;
}

std::vector<Match> listed_versions(const Build& build) {
  if (!build.subject.checkout || build.needs.rocm.clang_folders_file.empty()) return {};
  static const Pattern listed(R"(/llvm/lib/clang/([\d.]+)/include)");
  return listed.find_all(build.probes.host().read(listing_file(build)).value_or(""));
}

Finding judge(const Build& build) {
  const Rocm rocm = selected_rocm(build);
  const std::vector<Match> listed = listed_versions(build);
  const Path folders =
      find_in_rocm(build.probes, rocm, {"llvm/lib/clang"}).value_or(rocm.roots.front() / "llvm/lib/clang");
  static const Pattern version_name(R"([\d.]+)");
  const auto installed = build.probes.matching(folders, version_name);
  const auto is_listed = [&](const Path& folder) {
    return has(listed, Words{folder.name()}, &Match::groups);
  };
  if (installed.empty() || std::ranges::any_of(installed, is_listed)) {
    return {.summary = "The checkout declares the header folder of ROCm's Clang", .basis = Basis::checkout};
  }

  const std::string version = installed.back().name();
  const Match& last = listed.back();
  const std::string duplicate = say("{}{}p;s|/clang/[0-9.]*/|/clang/{}/|{}", last.line, "{", version, "}");
  return {
      .status = Status::fail,
      .summary = say("The checkout does not declare the header folder of ROCm's Clang {}, so Bazel rejects "
                     "what it includes",
                     version),
      .found = version,
      .required = last.groups[0] + " or earlier",
      .basis = Basis::checkout,
      .evidence = {say("{}:{} is the last of the folders that it lists",
                       build.probes.shown(listing_file(build)), last.line)},
      .symptom = undeclared.symptom,
      .fixes = {{"Add it to the list", {ManualStep{{"sed", "-i", duplicate, listing_file(build).text()}}}}}};
}

}  // namespace

Check check() {
  return {
      .id = "rocm.include-dirs",
      .question = "Does the checkout declare the header folder of ROCm's Clang?",
      .method =
          "Older releases list those folders by Clang's version. Compares the list with the folder that is "
          "installed.",
      .prerequisites = {"rocm.install"},
      .applies = [](const Build& build) { return uses_host_rocm(build) && !listed_versions(build).empty(); },
      .run = judge,
      .signatures = {undeclared}};
}

}  // namespace buildcheck::checks::rocm_include_dirs
