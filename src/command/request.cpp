#include "buildcheck/command/request.hpp"

namespace buildcheck {

Variables shell_variables(Host& host, const BuildRequest& request) {
  Variables variables = Variables::inherited_from(host);
  for (const auto& [name, setting] : request.exported) variables.set(name, setting);
  for (const auto& folder : request.path_prefixes) {
    variables.set("PATH", {folder.text() + host.machine().platform.list_separator() + variables.text("PATH"),
                           variables.find("PATH").value_or(Setting{}).origin});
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
