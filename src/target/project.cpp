#include "buildcheck/target/project.hpp"

#include "target/checkout_value.hpp"
#include "value/embedded.hpp"

namespace buildcheck {

std::optional<Setting> CheckoutValue::read(const Probes& probes) const {
  if (!probes.checkout() || !pattern) return std::nullopt;
  for (const auto& name : files) {
    const Path file = *probes.checkout() / name;
    const auto text = probes.host().read(file);
    const auto found = text ? pattern->find(without_byte_order_mark(text.value())) : std::nullopt;
    if (found)
      return Setting{suggests.empty() ? join(found->groups, ".") : suggests,
                     probes.origin_in(file, found->line, Supplier::checkout)};
  }
  return std::nullopt;
}

bool Project::mentions(std::string_view variable) const {
  static const Pattern variable_name("[A-Z][A-Z0-9_]*");
  return variable_name.matches(variable) && Pattern(say(R"(\b{}\b)", variable)).find(text);
}

Words Project::check_ids() const {
  constexpr std::string_view start = "\nid = \"";
  Words ids;
  for (auto at = text.find(start); at != std::string_view::npos; at = text.find(start, at)) {
    at += start.size();
    add_once(ids, std::string(text.substr(at, text.find('"', at) - at)));
  }
  return ids;
}

Project parse_project(std::string_view text, const std::string& file) {
  Project project{.text = text};
  project.rows = std::async(std::launch::deferred,
                            [text, file] { return std::make_shared<const Table>(parse_toml(text, file)); });
  const auto release = [&](const std::string& number) {
    const auto version = Version::parse(number);
    if (!version) throw UsageError(say("{}: '{}' is not a release", file, number));
    return *version;
  };
  TableReader::read_all(parse_toml(text.substr(0, text.find("\n[[")), file), [&](TableReader& root) {
    root.each("project", [&](TableReader& row) {
      row.read("name", project.name);
      row.read("title", project.title);
      row.read("repository", project.repository);
      row.read("markers", project.markers);
      project.default_release = release(row.get<std::string>("default_release"));
      for (const auto& number : row.get<Words>("releases")) project.releases.push_back(release(number));
      row.each("release_in",
               [&](TableReader& value) { project.release_values.push_back(read_checkout_value(value)); });
      row.each("target", [&](TableReader& target) {
        project.targets.push_back({target.get<std::string>("name"), target.get<std::string>("summary"),
                                   target.get<std::string>("accelerator"), target.get<std::string>("variant"),
                                   target.get<std::string>("script")});
        target.read_choice("system", project.targets.back().system, {"bazel", "cmake"});
      });
    });
    root.ignore_rest();
  });
  return project;
}

const std::vector<Project>& builtin_projects() {
  static const std::vector<Project> projects = [] {
    std::vector<Project> parsed;
    for (const auto& [file, text] : embedded_files()) {
      if (file.starts_with("targets/")) parsed.push_back(parse_project(text, std::string(file)));
    }
    return parsed;
  }();
  return projects;
}

}  // namespace buildcheck
