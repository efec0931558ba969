#include "buildcheck/target/script.hpp"

#include "target/rows.hpp"

namespace buildcheck {

void read_script(const Rows& rows, ScriptNeeds& script) {
  rows.each("script", [&](TableReader& row) {
    row.read("runs", script.runs);
    append(script.added, split(row.get<std::string>("adds")));
    row.read("own_options", script.own_options);
    row.read("argument_variable", script.argument_variable);
    row.read("options_variable", script.options_variable);
    row.read("startup_variable", script.startup_variable);
    row.read("jobs_variable", script.jobs_variable);
    row.read("default_jobs", script.default_jobs);
    row.read("default_cpus_per_job", script.default_cpus_per_job);
    row.read("default_memory_per_job", script.default_memory_per_job);
    row.read("overrides_flags", script.overrides_flags);
    row.read("tool_versions", script.tool_versions);
    row.read("rewrites", script.rewrites);
    row.read("runs_in_checkout", script.runs_in_checkout);
  });
}

void read_configure(const Rows& rows, ConfigureNeeds& configure) {
  rows.each("configure", [&](TableReader& row) {
    row.read("script", configure.script);
    row.read("file", configure.file);
    row.read("configs", configure.configs);
  });
  rows.each_named("answer", configure.answers, "name", &Answer::name, [](TableReader& row, Answer& answer) {
    row.read("variable", answer.variable);
    row.read("programs", answer.programs);
    row.read("fallback", answer.fallback);
    row.read("for_each_word", answer.for_each_word);
    row.read("compiler_version", answer.compiler_version);
    row.read("writes", answer.writes);
    row.read("writes_for_version", answer.writes_for_version);
    row.read("skip_with", answer.skip_with);
  });
}

Words documented_command_of(const Project& project, const Situation& situation) {
  std::string command;
  read_rows(project, &situation, [&](const Rows& rows) {
    rows.each("build", [&](TableReader& row) {
      row.read("command", command);
      row.ignore_rest();
    });
  });
  return split(command);
}

ScriptNeeds script_of(const Project& project, const Situation& situation) {
  ScriptNeeds script;
  read_rows(project, &situation, [&](const Rows& rows) { read_script(rows, script); });
  return script;
}

ConfigureNeeds configure_script_of(const Project& project, const Situation& situation) {
  ConfigureNeeds configure;
  read_rows(project, &situation, [&](const Rows& rows) { read_configure(rows, configure); });
  return configure;
}

}  // namespace buildcheck
