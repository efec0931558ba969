#include "buildcheck/check.hpp"

namespace buildcheck::checks::windows_symlinks {
namespace {

const Signature no_privilege{
    .symptom = "[WinError 1314] A required privilege is not held by the client",
    .reason = "This account may not make symbolic links",
    .advice = "Turn Developer Mode on, or use an elevated shell",
    .variants = {"A required privilege is not held by the client", "symbolic link privilege not held"}};

Finding judge(const Build& build) {
  const std::string key = R"(HKLM\SOFTWARE\Microsoft\Windows\CurrentVersion\AppModelUnlock)";
  const std::string name = "AllowDevelopmentWithoutDevLicense";
  if (build.probes.host().registry_value(key, name).value_or("") == "1")
    return {.summary = "Developer Mode lets the build make symbolic links"};
  if (build.probes.machine().is_root)
    return {.summary = "This shell is elevated, so the build can make symbolic links"};
  return {
      .status = Status::fail,
      .summary =
          "The build makes symbolic links, which takes Developer Mode or an elevated shell; either is enough",
      .symptom = no_privilege.symptom,
      .fixes = {{"Turn Developer Mode on", {set_registry_number(key, name, 1)}}}};
}

}  // namespace

Check check() {
  return {
      .id = "windows.symlinks",
      .question = "May the build make symbolic links, by Developer Mode or elevation?",
      .method =
          "Reads the registry, and the rights of this process. A privilege that a security policy grants is "
          "not seen.",
      .applies =
          [](const Build& build) {
            return build.os().os == Os::windows && build.needs.windows.makes_symlinks;
          },
      .run = judge,
      .signatures = {no_privilege}};
}

}  // namespace buildcheck::checks::windows_symlinks
