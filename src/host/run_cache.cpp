#include "host/run_cache.hpp"

#include <fstream>
#include <random>
#include <thread>

#include "host/filesystem.hpp"

namespace buildcheck {
namespace {

/// Raise it whenever an entry's fields, or what its paths are taken to mean, change.
constexpr const char* format = "buildcheck-cache 7";

/// The longest step of the clock that a file system stamps changes with, unless it counts whole seconds.
constexpr std::chrono::milliseconds tick{10};

std::string digest_of(std::string_view text) { return std::to_string(std::hash<std::string_view>()(text)); }

/// Each field follows its length, so it may hold any byte.
std::string packed(const Words& fields) {
  std::string text;
  for (const auto& field : fields) text.append(std::to_string(field.size())).append(":").append(field);
  return text;
}

/// Empty if the text was cut short.
Words unpacked(std::string_view text) {
  Words fields;
  while (!text.empty()) {
    const std::size_t colon = text.find(':');
    const auto size = static_cast<std::size_t>(to_integer(text.substr(0, colon)).value_or(-1));
    if (colon == std::string_view::npos || size >= text.size() - colon) return {};
    fields.emplace_back(text.substr(colon + 1, size));
    text.remove_prefix(colon + 1 + size);
  }
  return fields;
}

enum Field { key_field, out_field, err_field, paths_field, state_field, field_count };

}  // namespace

RunCache::RunCache(Host& host, const std::string& folder, std::string circumstances)
    : host_(host),
      folder_(folder, host.machine().platform.dialect()),
      circumstances_(std::move(circumstances)) {
  // -march=native answers by the CPU. Leaf 1's EBX only says which core was asked.
  CpuRegisters cpu = host.machine().cpu;
  cpu.cpuid[{1, 0}][1] = 0;
  for (const auto& [leaf, registers] : cpu.cpuid) {
    for (const std::uint32_t word : registers) circumstances_ += ' ' + std::to_string(word);
  }
  circumstances_ += say(" {} {} {} {}", cpu.xcr0, cpu.hwcap, host.machine().usable_cpus, format);
}

std::string RunCache::key_of(const RunRequest& request) const {
  Words parts{circumstances_, request.input, request.caching.programs};
  for (const auto& step : request.steps) parts.push_back(packed(step));
  for (const auto* table : {&request.environment, &request.files}) {
    Words entries;
    for (const auto& [name, value] : *table) append(entries, {name, value});
    parts.push_back(packed(entries));
  }
  return packed(parts);
}

Path RunCache::file_of(const std::string& key) const { return folder_ / (digest_of(key) + ".run"); }

const Stamp& RunCache::stamp(const std::string& path) {
  const auto [entry, is_new] = stamps_.try_emplace(path);
  if (!is_new) return entry->second;
  entry->second = stamp_of(path);
  // Of a folder that was only passed through, the entries do not matter.
  if (!path.ends_with('/') && !entry->second.identity.empty()) entry->second = {entry->second.identity};
  return entry->second;
}

std::string RunCache::state_of(const Words& paths) {
  const std::scoped_lock lock(mutex_);
  std::string stamps;
  for (const auto& path : paths) stamps.append(stamp(path).text).append("\n");
  return digest_of(stamps);
}

/// A file that changed during the run, or may yet change within one tick of its file system's clock, could
/// differ from what was read and still have this stamp. No run starts until a tick after opening.
bool RunCache::is_settled(const std::string& path) {
  using namespace std::chrono_literals;
  const std::scoped_lock lock(mutex_);
  const auto changed_at = stamp(path).changed_at;
  const bool counts_whole_seconds = changed_at.time_since_epoch() % 1s == 0s;
  return changed_at + (counts_whole_seconds ? 2000ms : tick) < opened_at_ + tick;
}

std::optional<RunOutput> RunCache::find(const RunRequest& request) {
  auto known = read_entry(request);
  if (!known) std::this_thread::sleep_until(steady_opened_at_ + tick);
  return known;
}

std::optional<RunOutput> RunCache::read_entry(const RunRequest& request) {
  const std::string key = key_of(request);
  const Words sealed = unpacked(host_.read(file_of(key)).value_or(""));
  if (sealed.size() != 2 || sealed[0] != digest_of(sealed[1])) return std::nullopt;
  const Words fields = unpacked(sealed[1]);
  if (fields.size() != field_count || fields[key_field] != key ||
      fields[state_field] != state_of(unpacked(fields[paths_field])))
    return std::nullopt;
  return RunOutput{.step = request.steps.size() - 1,
                   .out = fields[out_field],
                   .err = fields[err_field],
                   .is_cached = true};
}

void RunCache::keep(const RunRequest& request, const RunOutput& output, const Words& dependencies) {
  if (!std::ranges::all_of(dependencies, [&](const std::string& path) { return is_settled(path); })) return;
  const std::string key = key_of(request);
  const std::string entry =
      packed({key, output.out, output.err, packed(dependencies), state_of(dependencies)});
  if (entry.size() > largest_entry) return;
  make_room();
  const fs::path draft = native_path(say("{}.{}", file_of(key), std::random_device()()));
  std::ofstream(draft.c_str(), std::ios::binary) << packed({digest_of(entry), entry});
  FileError error;
  fs::rename(draft, native_path(file_of(key).text()), error);
  if (error) fs::remove(draft, error);
}

/// Removes the older half, and so also the drafts of runs that were killed.
void RunCache::make_room() {
  const Words names = host_.list(folder_).value_or({});
  if (names.size() < most_entries) return;
  std::multimap<std::chrono::system_clock::time_point, std::string> by_age;
  for (const auto& name : names) {
    const std::string file = (folder_ / name).text();
    if (contains(name, ".run")) by_age.emplace(stamp_of(file).changed_at, file);
  }
  for (FileError ignored; by_age.size() > most_entries / 2; by_age.erase(by_age.begin()))
    fs::remove(native_path(by_age.begin()->second), ignored);
}

}  // namespace buildcheck
