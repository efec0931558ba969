#include "host/memory_host.hpp"

namespace buildcheck {

MemoryHost::MemoryHost(const Platform& platform)
    : machine_{.platform = platform,
               .working_folder =
                   Path(platform.dialect() == Dialect::windows ? "C:\\" : "/", platform.dialect())},
      variables_(platform.dialect()) {
  add_folder(".");
}

void MemoryHost::set_variable(std::string_view name, std::string value) {
  variables_.set(name, {.value = std::move(value)});
}

void MemoryHost::add(std::string_view path_text, Entry entry) {
  const Path added = path(path_text);
  for (const auto& folder : added.parent().and_ancestors())
    entries_.insert({folder, {.kind = FileKind::folder}});
  entries_.insert_or_assign(added, std::move(entry));
}

void MemoryHost::add_folder(std::string_view folder) { add(folder, {.kind = FileKind::folder}); }
void MemoryHost::add_file(std::string_view file, std::string content) {
  add(file, {.content = std::move(content)});
}
void MemoryHost::add_device(std::string_view file) { add(file, {.kind = FileKind::other}); }
void MemoryHost::forbid_writing(std::string_view path_text) { entries_.at(path(path_text)).writable = false; }
void MemoryHost::mount(std::string_view folder, Volume volume) { volumes_[path(folder)] = volume; }

void MemoryHost::add_program(std::string_view file, Behaviour behaviour, std::string content) {
  add(file, {.content = std::move(content), .behaviour = std::move(behaviour)});
}

void MemoryHost::add_link(std::string_view link, std::string_view destination) {
  add(link, {.link = path(link).parent() / destination});
}

void MemoryHost::remove(std::string_view path_text) {
  const Path removed = path(path_text);
  std::erase_if(entries_, [&](const auto& entry) { return entry.first.is_within(removed); });
}

Words MemoryHost::questions() const {
  const std::scoped_lock lock(mutex_);
  return questions_;
}

std::vector<RunRequest> MemoryHost::runs() const {
  const std::scoped_lock lock(mutex_);
  return runs_;
}

void MemoryHost::note(std::string question) {
  const std::scoped_lock lock(mutex_);
  questions_.push_back(std::move(question));
}

Result<const MemoryHost::Entries::value_type*> MemoryHost::follow(const Path& path, int links_left) const {
  if (links_left == 0) return Failure{Cause::unreadable, say("{} is a loop of links", path)};
  const Failure absent{Cause::absent, say("{} does not exist", path)};
  Path real = path;
  if (path != path.parent()) {
    const auto folder = follow(path.parent(), links_left);
    if (!folder) return folder.is(Cause::absent) ? absent : folder.failure();
    real = (folder.value()->first / path.name()).with_dots_folded();
  }
  const auto found = entries_.find(real);
  if (found == entries_.end()) return absent;
  if (found->second.link) return follow(*found->second.link, links_left - 1);
  return &*found;
}

std::optional<std::string> MemoryHost::variable(const std::string& name) {
  note("variable " + name);
  const auto setting = variables_.find(name);
  return setting ? std::optional(setting->value) : std::nullopt;
}

Result<FileInfo> MemoryHost::inspect(const Path& path) {
  note("inspect " + path.text());
  const auto found = follow(path);
  if (!found) return found.failure();
  const auto& [real_path, entry] = *found.value();
  return FileInfo{entry.kind, real_path, static_cast<bool>(entry.behaviour), entry.writable};
}

Result<std::string> MemoryHost::content_of(const Path& file) const {
  const auto found = follow(file);
  if (!found) return found.failure();
  const Entry& entry = found.value()->second;
  if (entry.kind != FileKind::regular)
    return Failure{Cause::unreadable, say("{} is not a regular file", file)};
  return entry.content;
}

Result<std::string> MemoryHost::read(const Path& file) {
  note("read " + file.text());
  return content_of(file);
}

Result<bool> MemoryHost::search(const Path& file, const std::string& text) {
  note(say("search {} {}", file, text));
  const auto content = content_of(file);
  if (!content) return content.failure();
  return contains(content.value(), text);
}

Result<Words> MemoryHost::list(const Path& folder) {
  note("list " + folder.text());
  const auto found = follow(folder);
  if (!found) return found.failure();
  const Path& real = found.value()->first;
  Words names;
  for (const auto& [path, entry] : entries_) {
    if (path != real && path.parent() == real) names.push_back(path.name());
  }
  return names;
}

Result<Volume> MemoryHost::volume(const Path& folder) {
  note("volume " + folder.text());
  const auto found = follow(folder);
  if (!found) return found.failure();
  for (const auto& above : found.value()->first.and_ancestors()) {
    if (volumes_.contains(above)) return volumes_.at(above);
  }
  return Failure{Cause::unreadable, say("{} is on no volume", folder)};
}

Result<std::string> MemoryHost::registry_value(const std::string& key, const std::string& name) {
  note(say("registry {} {}", key, name));
  if (registry_.contains(key) && registry_.at(key).contains(name)) return registry_.at(key).at(name);
  return Failure{Cause::absent, say("{} has no {}", key, name)};
}

Result<Words> MemoryHost::registry_keys(const std::string& key) {
  note("registry " + key);
  Words names;
  for (const auto& [other, values] : registry_) {
    if (other.starts_with(key + '\\')) add_once(names, cut(other.substr(key.size() + 1), '\\').first);
  }
  return names;
}

Result<RunOutput> MemoryHost::run(const RunRequest& request) {
  std::string question = "run";
  for (const auto& step : request.steps) question += ' ' + join(step);
  for (const auto& [name, text] : request.environment) question += say(" {}={}", name, text);
  for (const auto& [name, text] : request.files) question += say(" {}:{}", name, text);
  note(std::move(question));
  {
    const std::scoped_lock lock(mutex_);
    runs_.push_back(request);
  }
  const auto found = follow(path(request.steps.at(0).at(0)));
  if (!found) return found.failure();
  const auto& [program, entry] = *found.value();
  if (!entry.behaviour) return Failure{Cause::broken, say("{} could not be started", program)};
  return entry.behaviour(request);
}

}  // namespace buildcheck
