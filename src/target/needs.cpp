#include "target/rows.hpp"

namespace buildcheck {
namespace {

Obstacle read_obstacle(TableReader& row) {
  Obstacle obstacle;
  row.read("status", obstacle.status);
  row.read("problem", obstacle.problem);
  row.read("symptom", obstacle.symptom);
  row.read("fix_summary", obstacle.fix_summary);
  row.read("fix_options", obstacle.fix_options);
  row.read("fix", obstacle.fix_line);
  row.read("fix_in_checkout", obstacle.fix_in_checkout);
  return obstacle;
}

void read_build(const Rows& rows, Needs& needs) {
  rows.each("build", [&](TableReader& row) {
    if (const auto command = row.get<std::string>("command"); !command.empty())
      needs.command = split(command);
    row.read("submodules", needs.submodules);
    row.read("memory_base", needs.resources.memory_base);
    row.read("memory_per_job", needs.resources.memory_per_job);
    row.read("least_memory", needs.resources.least_memory);
    row.read("disk", needs.resources.disk);
    row.read("open_files", needs.resources.open_files);
  });
  rows.each("accelerator", [&](TableReader& row) {
    needs.accelerators.push_back(
        {row.get<std::string>("name"), rows.holds(row, "on").value_or(false), row.get<Words>("options")});
  });
  rows.each("platform_obstacle",
            [&](TableReader& row) { needs.platform_obstacles.push_back(read_obstacle(row)); });
  rows.each("command_obstacle",
            [&](TableReader& row) { needs.command_obstacles.push_back(read_obstacle(row)); });
  rows.each_named("tool", needs.tools, "name", &Tool::name, [](TableReader& row, Tool& tool) {
    row.read("purpose", tool.purpose);
    row.read("status", tool.status);
    row.read("on_system_path", tool.on_system_path);
    row.read("symptom", tool.symptom);
  });
  rows.each("bad_path", [&](TableReader& row) {
    BadPath& path = needs.bad_paths.emplace_back();
    row.read("pattern", path.pattern);
    row.read("in_output", path.in_output);
    row.read("status", path.status);
    row.read("problem", path.problem);
    row.read("symptom", path.symptom);
  });
}

void read_bazel(const Rows& rows, BazelNeeds& bazel) {
  rows.each("bazel", [&](TableReader& row) {
    rows.read_setting(row, "pin", bazel.pin);
    rows.read_setting(row, "tested", bazel.tested);
    rows.read_setting(row, "minimum", bazel.minimum);
    rows.read_setting(row, "maximum", bazel.maximum);
    row.read("lift_maximum", bazel.lift_maximum);
    row.read("advised", bazel.advised);
    row.read("legacy_rc", bazel.legacy_rc);
    append(bazel.rc_lines, lines(row.get<std::string>("rc")));
    append(bazel.configs, split(row.get<std::string>("configs")));
  });
  rows.each("renamed_label", [&](TableReader& row) {
    bazel.renamed_labels[row.get<std::string>("from")] = row.get<std::string>("to");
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

void read_compiler(const Rows& rows, CompilerNeeds& compiler) {
  rows.each("compiler", [&](TableReader& row) {
    row.read("standard", compiler.standard);
    row.read("gcc_required", compiler.gcc.required);
    row.read("gcc_tested", compiler.gcc.tested);
    row.read("clang_required", compiler.clang.required);
    row.read("clang_tested", compiler.clang.tested);
    if (const auto advised = row.get<std::string>("advised"); !advised.empty()) {
      std::tie(compiler.advised_family, compiler.advised_version) = cut(advised, ' ');
    }
    row.read("named_by", compiler.named_by);
  });
  rows.each("compiler_route", [&](TableReader& row) {
    CompilerRoute& route = compiler.routes.emplace_back();
    route.is_in_use = rows.holds(row, "in_use").value_or(true);
    row.read("downloads", route.downloads);
    row.read("family", route.family);
    row.read("variable", route.variable);
    row.read("program", route.program);
    row.read("because", route.because);
    row.read("linker", route.linker);
    row.read("linkers_tried", route.linkers_tried);
    row.read("select", route.select);
    row.read("leave", route.leave);
  });
  rows.each_named("instruction_set", compiler.instruction_sets, "name", &InstructionSet::name,
                  [](TableReader& row, InstructionSet& set) {
                    row.read("instruction", set.instruction);
                    row.read("status", set.status);
                    row.read("disable_with", set.disable_with);
                  });
}

void read_python(const Rows& rows, PythonNeeds& python) {
  rows.each("python", [&](TableReader& row) {
    row.read("hermetic", python.is_hermetic);
    row.read("variables", python.variables);
    row.read("programs", python.programs);
    row.read("select", python.select);
    if (const auto versions = row.get<std::string>("versions"); !versions.empty())
      python.versions = split(versions);
    rows.read_setting(row, "fallback", python.fallback);
    row.read("lock_files", python.lock_files);
    row.read("own_lock_variable", python.own_lock_variable);
  });
  rows.each_named("python_package", python.packages, "name", &PythonPackage::name,
                  [](TableReader& row, PythonPackage& package) {
                    row.read("version", package.version);
                    row.read("status", package.status);
                  });
}

void read_rocm(const Rows& rows, RocmNeeds& rocm) {
  rows.each("rocm", [&](TableReader& row) {
    row.read("root_variable", rocm.root_variable);
    row.read("default_root", rocm.default_root);
    row.read("roots_variable", rocm.roots_variable);
    row.read("llvm_variable", rocm.llvm_variable);
    row.read("download_variable", rocm.download_variable);
    row.read("programs", rocm.programs);
    row.read("tested", rocm.tested);
    row.read("targets_variable", rocm.targets_variable);
    row.read("default_targets", rocm.default_targets);
    rows.read_setting(row, "supported_targets", rocm.supported_targets);
    row.read("clang_folders_file", rocm.clang_folders_file);
  });
  rows.each_named("rocm_component", rocm.components, "name", &RocmComponent::name,
                  [](TableReader& row, RocmComponent& component) {
                    row.read("package", component.package);
                    row.read("headers", component.headers);
                    row.read("macros", component.macros);
                    row.read("library", component.library);
                    row.read("rocm", component.rocm);
                    row.read("status", component.status);
                    row.each("obstacle",
                             [&](TableReader& table) { component.obstacle = read_obstacle(table); });
                    if (component.package.empty()) component.package = lowercase(component.name);
                  });
}

Needs read_needs(const Project& project, const Situation* situation) {
  Needs needs;
  TableReader::read_all(*project.table, [&](TableReader& root) {
    root.each("project", [](TableReader& row) { row.ignore_rest(); });
    const Rows rows(root, situation);
    read_build(rows, needs);
    read_bazel(rows, needs.bazel);
    read_configure(rows, needs.configure);
    read_compiler(rows, needs.compiler);
    read_python(rows, needs.python);
    read_rocm(rows, needs.rocm);
    read_declared_checks(rows, needs.checks);
  });
  return needs;
}

}  // namespace

Needs needs_of(const Project& project, const Situation& situation) { return read_needs(project, &situation); }

Needs all_needs_of(const Project& project) { return read_needs(project, nullptr); }

}  // namespace buildcheck
