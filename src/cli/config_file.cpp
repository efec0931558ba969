#include "cli/config_file.hpp"

#include "buildcheck/command/request.hpp"
#include "buildcheck/target/subject.hpp"
#include "report/mask.hpp"
#include "target/table.hpp"

namespace buildcheck {
namespace {

std::optional<Path> checkout_of(Host& host, const Order& order) {
  try {
    return subject_of(host, builtin_projects(), "", order.source,
                      parse_request(order.command, builtin_projects(), Supplier::user, shell_world_of(host)))
        .checkout;
  } catch (const UsageError&) {
    // The config may name the checkout, and any fault is reported once that is known.
    return std::nullopt;
  }
}

/// A shell line is kept as the plain words that are read the same way.
Words as_plain_words(const Words& command, const ShellWorld& world) {
  if (command.size() != 1 &&
      std::ranges::none_of(command, [](const std::string& word) { return contains(word, " "); }))
    return command;
  const Words plain = parse_request(command, builtin_projects(), Supplier::user, world).line.plain_form;
  return plain.empty() ? command : plain;
}

void censor(Table& table, const Mask& mask, const ShellWorld& world) {
  for (const char* key : {"write", "format"}) table.entries.erase(key);
  for (auto& [key, entry] : table.entries) {
    if (key == "command") entry.values = as_plain_words(entry.values, world);
    // With a mask in it, a pattern would be none.
    if (key == "arguments" || key == "pattern" || key == "forbidden") continue;
    for (auto& value : entry.values) value = without_credentials(value);
    if (key == "command" || key == "flags") entry.values = mask.words(entry.values);
    for (auto& inner : entry.tables) {
      censor(inner, mask, world);
      if (key != "env") continue;
      for (auto& [name, variable] : inner.entries)
        variable.values = {mask.value_of(name, join(variable.values))};
    }
  }
}

void mask_arguments(Table& table) {
  for (auto& [key, entry] : table.entries) {
    if (key == "arguments") entry.values = with_values_masked(entry.values);
    for (auto& inner : entry.tables) mask_arguments(inner);
  }
}

}  // namespace

std::optional<Path> repository_root(Host& host) {
  for (const auto& folder : host.machine().working_folder.and_ancestors()) {
    if (host.inspect(folder / ".git")) return folder;
  }
  return std::nullopt;
}

std::string read_settings_file(Host& host, const Path& file) {
  const auto text = host.read(file);
  if (!text) throw UsageError(text.failure().message);
  if (has(text.value(), '\0')) throw UsageError(say("{} is saved as UTF-16; save it as UTF-8", file));
  return text.value();
}

std::optional<ConfigPlace> locate_config(Host& host, const Order& order) {
  const Path& here = host.machine().working_folder;
  auto checkout = checkout_of(host, order);
  // Some checkouts are known only by the target that their own config file names.
  if (!checkout && !order.source.empty()) {
    if (const auto source = host.inspect(here / order.source)) checkout = source->real_path;
  }
  // Outside a repository, a folder above may be anyone's.
  const Path top = repository_root(host).value_or(checkout && here.is_within(*checkout) ? *checkout : here);
  std::vector<Path> folders = here.and_ancestors();
  std::erase_if(folders, [&](const Path& folder) { return !folder.is_within(top); });
  if (checkout) folders.push_back(*checkout);

  for (const auto& folder : folders) {
    const Path file = folder / config_name;
    if (host.inspect(file).is(Cause::absent)) continue;
    const auto home = Variables::inherited_from(host).home();
    if (home && folder == here / home->value && folder != checkout && !host.inspect(folder / ".git"))
      return ConfigPlace{file};
    if (checkout && folder.is_within(*checkout)) return ConfigPlace{file, checkout};
    return ConfigPlace{file, folder.is_within(top) ? top : folder};
  }
  return std::nullopt;
}

ConfigFile find_config(Host& host, const Order& order, const std::string& named) {
  const auto place =
      named.empty() ? locate_config(host, order) : ConfigPlace{host.machine().working_folder / named};
  if (!place) return {};
  return {.file = place->file.text(),
          .text = read_settings_file(host, place->file),
          .untrusted_folder = place->untrusted_folder ? place->untrusted_folder->text() : ""};
}

ConfigFile censored_config(ConfigFile config, const Mask& mask, Host& host) {
  ShellWorld world = shell_world_of(host);
  if (!config.untrusted_folder.empty()) world.variable = nullptr;
  Table table = parse_toml(config.text, config.file);
  censor(table, mask, world);
  config.text = to_toml(table);
  return config;
}

ConfigFile with_arguments_masked(ConfigFile config) {
  Table table = parse_toml(config.text, config.file);
  mask_arguments(table);
  config.text = to_toml(table);
  return config;
}

}  // namespace buildcheck
