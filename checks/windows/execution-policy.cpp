#include "buildcheck/check.hpp"
#include "buildcheck/host/extract.hpp"
#include "buildcheck/probe/windows.hpp"

namespace buildcheck::checks::windows_execution_policy {
namespace {

const Signature disabled{.symptom = "running scripts is disabled on this system",
                         .reason = "PowerShell's execution policy forbids the script",
                         .advice = "Run Set-ExecutionPolicy -Scope Process -ExecutionPolicy Bypass",
                         .variants = {".ps1 is not digitally signed"}};

struct Policy {
  /// In lower case.
  std::string name;
  std::string source;
  bool is_group_policy = false;
};

bool is_powershell_7(const Build& build) {
  const std::string& launcher = build.request.command.powershell->launcher;
  return launcher.empty() ? build.probes.machine().parent_program == "pwsh.exe" : launcher == "pwsh";
}

/// In PowerShell's own order of precedence.
std::vector<Policy> policies_of(const Build& build) {
  const auto value = [&](const std::string& key, const char* name) {
    return lowercase(build.probes.host().registry_value(key, name).value_or(""));
  };
  std::vector<Policy> policies;
  for (const char* hive : {"HKLM", "HKCU"}) {
    const std::string key = say(R"({}\SOFTWARE\Policies\Microsoft\{})", hive,
                                is_powershell_7(build) ? "PowerShellCore" : R"(Windows\PowerShell)");
    policies.push_back({value(key, "EnableScripts") == "0" ? "restricted" : value(key, "ExecutionPolicy"),
                        "group policy", true});
  }
  policies.push_back({lowercase(build.request.command.powershell->policy), "the command"});
  policies.push_back({lowercase(build.shell.text("PSExecutionPolicyPreference")), "this process"});
  if (is_powershell_7(build)) {
    policies.push_back({"remotesigned", "the default of PowerShell 7"});
    return policies;
  }
  for (const auto& [hive, scope] : {std::pair{"HKCU", "this user"}, {"HKLM", "this machine"}})
    policies.push_back(
        {value(say(R"({}\SOFTWARE\Microsoft\PowerShell\1\ShellIds\Microsoft.PowerShell)", hive),
               "ExecutionPolicy"),
         scope});
  const bool is_server =
      value(R"(HKLM\SOFTWARE\Microsoft\Windows NT\CurrentVersion)", "InstallationType").starts_with("server");
  policies.push_back({is_server ? "remotesigned" : "restricted", "the default"});
  return policies;
}

Fix allow(const Build& build, const Policy& policy) {
  if (policy.is_group_policy)
    return {
        "Group policy cannot be overridden: ask its administrator, or run the script's Bazel command "
        "yourself"};
  const PowerShellScript& script = *build.request.command.powershell;
  if (script.policy.empty() && shell_in_use(build.probes.host()) == ShellKind::powershell)
    return {"Allow it for this process only",
            {ManualStep{{"Set-ExecutionPolicy", "-Scope", "Process", "-ExecutionPolicy", "Bypass"}}}};
  Words command{is_powershell_7(build) ? "pwsh" : "powershell", "-ExecutionPolicy", "Bypass", "-File"};
  append(command, script.words);
  return {"Allow it for that process only", {SetCommand{command}}};
}

Finding judge_script(const Build& build, const Path& script) {
  const std::vector<Policy> policies = policies_of(build);
  const Policy policy = *std::ranges::find_if(
      policies, [](const Policy& entry) { return !entry.name.empty() && entry.name != "undefined"; });
  Host& host = build.probes.host();
  const bool is_signed = file_holds(host, script, {"powershell.signed"}, Pattern("# SIG # Begin"));
  const bool is_downloaded = file_holds(host, script.parent() / (script.name() + ":Zone.Identifier"),
                                        {"powershell.downloaded"}, Pattern("^ZoneId=[34]"));
  const bool wants_signature = policy.name == "allsigned" || (policy.name == "remotesigned" && is_downloaded);
  Finding finding{.summary = say("PowerShell may run {}", script.name()),
                  .found = policy.name,
                  .evidence = {say("the policy is {}, from {}", policy.name, policy.source)}};
  if (policy.name != "restricted" && (!wants_signature || is_signed)) return finding;

  finding.status = Status::fail;
  finding.summary = say("PowerShell will not run {}{}", script.name(),
                        wants_signature ? ", which is not signed" : ", or any other script");
  finding.symptom = wants_signature ? disabled.variants[0] : disabled.symptom;
  finding.fixes = {allow(build, policy)};
  return finding;
}

Finding judge(const Build& build) {
  const Path script = build.probes.path(build.request.command.powershell->words.at(0));
  Finding finding = judge_script(build, script);
  if (finding.status == Status::pass) finding.status = Status::note;
  finding.summary += ". The script is not read: the documented build command stands in for what it runs";
  finding.not_judged = {{say("what {} runs", script.name()), "PowerShell scripts are not read"}};
  if (!build.probes.exists(script))
    finding.summary = say("{} does not exist yet. {}", script, finding.summary);
  return finding;
}

}  // namespace

Check check() {
  return {.id = "windows.execution-policy",
          .question = "May the planned .ps1 script run?",
          .method =
              "Reads the policy of each scope in PowerShell's order, and whether the script is signed or "
              "downloaded. PowerShell 7's own settings file is not read.",
          .applies = [](const Build& build) { return build.request.command.powershell.has_value(); },
          .run = judge,
          .signatures = {disabled}};
}

}  // namespace buildcheck::checks::windows_execution_policy
