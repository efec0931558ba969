#include "buildcheck/target/project.hpp"

#include "buildcheck/host/extract.hpp"
#include "buildcheck/target/reader.hpp"
#include "target/checkout_value.hpp"
#include "value/embedded.hpp"

namespace buildcheck {

namespace {

Target read_target(TableReader& row) {
  Target target{row.get<std::string>("name"), row.get<std::string>("summary"),
                row.get<std::string>("accelerator"), row.get<std::string>("variant"),
                row.get<std::string>("script")};
  row.read("system", target.system);
  row.read("first_release", target.first_release);
  return target;
}

void read_head(TableReader& row, Project& project) {
  const auto release = [&](const std::string& number) {
    const auto version = Version::parse(number);
    if (!version) row.refuse("releases", say("and default_release take numbers, not '{}'", number));
    return *version;
  };
  row.read("name", project.name);
  row.read("title", project.title);
  row.read("repository", project.repository);
  row.read("tag_prefix", project.tag_prefix);
  row.read("package", project.packages);
  row.read("markers", project.markers);
  row.read("is_fallback", project.is_fallback);
  for (const auto& number : row.get<Words>("releases")) project.releases.push_back(release(number));
  if (const auto number = row.get<std::string>("default_release");
      !number.empty() || !project.releases.empty())
    project.default_release = release(number);
  for (const auto& name : row.get<Words>("readers")) {
    if (!all_readers().contains(name))
      row.refuse("readers", say("must name files of readers/, and '{}' is none", name));
    project.readers.push_back(&all_readers().at(name));
  }
  row.each("marked_by", [&](TableReader& value) { project.marks.push_back(read_checkout_value(value)); });
  row.each("release_in",
           [&](TableReader& value) { project.release_values.push_back(read_checkout_value(value)); });
  row.each("target", [&](TableReader& target) { project.targets.push_back(read_target(target)); });
}

using WordTest = std::function<bool(std::string_view)>;

std::optional<std::string> find_word(std::string_view value, const WordTest& is_wanted) {
  const auto is_of_a_word = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '-' || letter == '.';
  };
  for (const char* start = value.begin(); start != value.end();) {
    const char* const end = std::find_if_not(start, value.end(), is_of_a_word);
    if (start != end && is_wanted({start, end})) return std::string(start, end);
    start = std::find_if(end, value.end(), is_of_a_word);
  }
  return std::nullopt;
}

std::optional<std::string> find_word(const Table& table, const WordTest& is_wanted) {
  static const Words for_people = split(
      "because caveat code downloads fix_summary macros name other_symptoms problem purpose question remarks "
      "source summary symptom title version_script");
  for (const auto& [key, entry] : table.entries) {
    if (has(for_people, key)) continue;
    for (const auto& value : entry.values) {
      if (auto word = find_word(value, is_wanted)) return word;
    }
    for (const auto& inner : entry.tables) {
      if (auto word = find_word(inner, is_wanted)) return word;
    }
  }
  return std::nullopt;
}

std::optional<std::string> find_word(const Project& project, const WordTest& is_wanted) {
  for (const auto* reader : project.readers) {
    if (auto word = find_word(join(reader->mentions), is_wanted)) return word;
  }
  return find_word(project.table(), is_wanted);
}

Table with_rows_of(Table table, const std::string& base_file) {
  for (const auto& [key, entry] : parse_toml(embedded_files().at(base_file), base_file).entries) {
    std::vector<Table>& rows = table.entries[key].tables;
    rows.insert(rows.begin(), entry.tables.begin(), entry.tables.end());
  }
  return table;
}

}  // namespace

std::optional<Setting> CheckoutValue::read(const Probes& probes) const {
  if (!probes.checkout() || !pattern) return std::nullopt;
  const auto line_and_value = [&](const std::string& text) {
    const auto found = pattern->find(without_byte_order_mark(text));
    if (!found) return Words{};
    return Words{std::to_string(found->line), suggests.empty() ? join(found->groups, ".") : ""};
  };
  for (const auto& name : files) {
    const Path file = *probes.checkout() / name;
    const ExtractKey key{(suggests.empty() ? "value of " : "line of ") + pattern->expression()};
    const Words found = extract_from<Words>(probes.host(), file, key, line_and_value).value_or({});
    if (found.empty()) continue;
    const int line = static_cast<int>(to_integer(found[0]).value_or(0));
    return Setting{suggests.empty() ? prefix + found.back() : suggests,
                   probes.origin_in(file, line, Supplier::checkout)};
  }
  return std::nullopt;
}

bool CheckoutValue::is_found(const Probes& probes) const {
  return CheckoutValue{files, pattern, "found"}.read(probes).has_value();
}

bool Project::mentions(std::string_view name) const {
  return find_word(*this, [&](std::string_view word) { return word == name; }).has_value();
}

std::optional<std::string> Project::spelling_of(std::string_view name) const {
  return find_word(*this, [&](std::string_view word) {
    return word.size() == name.size() && lowercase(word) == lowercase(name);
  });
}

bool Project::is_fetched_as(const std::string& requirement) const {
  const std::string wanted = requirement.substr(0, requirement.find_first_of("=<>~!["));
  return has(packages, join(split(lowercase(wanted), "-_."), "-")) ||
         (!repository.empty() && requirement == repository);
}

Project parse_project(std::string_view text, const std::string& file) {
  Project project;
  std::string base_file;
  TableReader::read_all(parse_toml(text.substr(0, text.find("\n[[")), file), [&](TableReader& root) {
    root.each("project", [&](TableReader& row) {
      read_head(row, project);
      const auto base = row.get<std::string>("builds_on");
      if (base.empty()) return;
      base_file = say("targets/{}.toml", base);
      if (!embedded_files().contains(base_file)) row.refuse("builds_on", "must name a file of targets/");
    });
    root.ignore_rest();
  });
  project.rows = std::async(std::launch::deferred, [own = std::string(text), file, base_file] {
    Table table = parse_toml(own, file);
    return std::make_shared<const Table>(base_file.empty() ? std::move(table)
                                                           : with_rows_of(std::move(table), base_file));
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
