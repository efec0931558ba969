#pragma once

#include <functional>
#include <mutex>

#include "buildcheck/host/host.hpp"
#include "buildcheck/value/environment.hpp"

namespace buildcheck {

/// A computer of any platform that exists only in memory. Set it up first, then share it between threads.
class MemoryHost final : public Host {
 public:
  /// Answers a request whose first step starts this program.
  using Behaviour = std::function<Result<RunOutput>(const RunRequest&)>;

  explicit MemoryHost(const Platform& platform = {});

  Path path(std::string_view text) const { return machine_.working_folder / text; }
  Machine& edit_machine() { return machine_; }
  void set_variable(std::string_view name, std::string value);
  void unset_variable(std::string_view name) { variables_.erase(name); }
  void set_registry(const std::string& key, const std::string& name, const std::string& value) {
    registry_[key][name] = value;
  }
  void add_folder(std::string_view folder);
  void add_file(std::string_view file, std::string content = "");
  void add_program(std::string_view file, Behaviour behaviour, std::string content = "");
  void add_link(std::string_view link, std::string_view destination);
  void add_device(std::string_view file);
  void forbid_writing(std::string_view path_text);
  void mount(std::string_view folder, Volume volume);
  /// Removes the path and all that is under it.
  void remove(std::string_view path_text);

  /// Every question so far, in the order asked.
  Words questions() const;
  std::vector<RunRequest> runs() const;

  const Machine& machine() override { return machine_; }
  std::optional<std::string> variable(const std::string& name) override;
  Result<FileInfo> inspect(const Path& path) override;
  Result<std::string> read(const Path& file) override;
  Result<bool> search(const Path& file, const std::string& text) override;
  Result<Words> list(const Path& folder) override;
  Result<Volume> volume(const Path& folder) override;
  Result<std::string> registry_value(const std::string& key, const std::string& name) override;
  Result<Words> registry_keys(const std::string& key) override;
  Result<RunOutput> run(const RunRequest& request) override;

 private:
  struct Entry {
    FileKind kind = FileKind::regular;
    std::string content;
    Behaviour behaviour;
    std::optional<Path> link;
    bool writable = true;
  };
  using Entries = std::map<Path, Entry>;

  void add(std::string_view path_text, Entry entry);
  Result<const Entries::value_type*> follow(const Path& path, int links_left = 40) const;
  Result<std::string> content_of(const Path& file) const;
  void note(std::string question);

  Machine machine_;
  Environment variables_;
  Entries entries_;
  std::map<Path, Volume> volumes_;
  std::map<std::string, std::map<std::string, std::string>> registry_;
  mutable std::mutex mutex_;
  Words questions_;
  std::vector<RunRequest> runs_;
};

}  // namespace buildcheck
