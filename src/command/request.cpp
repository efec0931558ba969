#include "buildcheck/command/request.hpp"
#include "buildcheck/probe/probes.hpp"

namespace buildcheck {

ShellWorld shell_world_of(Host& host) {
  const Machine& machine = host.machine();
  return {[&host](const std::string& name) { return host.variable(name).value_or(""); },
          machine.working_folder.text(), machine.usable_cpus, machine.platform.os == Os::windows,
          [&host](const std::string& name) {
            const auto found = Probes(host, host.machine().working_folder, {}, false)
                                   .find_program({name}, Variables::inherited_from(host));
            return found ? found->path.text() : "";
          }};
}

Variables shell_variables(Host& host, const BuildRequest& request) {
  Variables variables = Variables::inherited_from(host);
  for (const auto& [name, setting] : request.exported) variables.set(name, setting);
  for (const auto& folder : request.path_prefixes) {
    variables.set("PATH", {folder.text() + host.machine().platform.list_separator() + variables.text("PATH"),
                           variables.find("PATH").value_or(Setting{}).origin});
  }
  if (const Words& wrappers = request.line.wrappers; has(wrappers, "sudo")) {
    if (!has(wrappers, "-E") && !has(wrappers, "--preserve-env")) variables = Variables::none(host);
    variables.set("PATH", {std::string(path_of_sudo), {Supplier::user, "sudo's own PATH"}});
  }
  for (auto word = request.command.prefix.begin(); word != request.command.prefix.end(); ++word) {
    const auto [name, value] = cut(*word, '=');
    if (clears_environment(*word)) {
      variables = Variables::none(host);
      variables.set("PATH", {"/bin:/usr/bin", Origin::in_command(Supplier::user)});
    } else if (name == "-u" || name == "--unset") {
      variables.set(name == "-u" ? *++word : value, {});
    } else if (is_assignment(*word)) {
      variables.set(name, {value, Origin::in_command(request.command.prefix_supplier)});
    }
  }
  return variables;
}

}  // namespace buildcheck
