#include "host/sandbox.hpp"

#include <fstream>

#include "buildcheck/host/host.hpp"
#include "host/filesystem.hpp"
#include "host/posix/mirror.hpp"
#include "host/posix/supervised.hpp"

namespace buildcheck {
namespace {

std::string resolved(const std::string& path) {
  FileError error;
  const std::string real = fs::weakly_canonical(path, error).string();
  return error ? path : real;
}

/// Less those that lie in another.
Words outermost(Words folders) {
  std::ranges::transform(folders, folders.begin(), resolved);
  std::ranges::sort(folders);
  Words kept;
  for (const auto& folder : folders) {
    if (std::ranges::none_of(kept, [&](const std::string& outer) { return is_under(folder, outer); }))
      kept.push_back(folder);
  }
  return kept;
}

std::string text_of(const std::string& file) {
  std::string text;
  FileError error;
  if (fs::is_regular_file(file, error)) std::getline(std::ifstream(file, std::ios::binary), text, '\0');
  return text;
}

/// An overlay over each folder where bubblewrap can make one, and otherwise a copy.
class LinuxSandbox final : public Sandbox {
 public:
  explicit LinuxSandbox(SandboxSpec spec) : spec_(std::move(spec)) {}

  std::optional<Failure> set_up() {
    if (root_.path().empty())
      return Failure{Cause::unreadable, "no temporary folder can be written: set TMPDIR to one"};
    if (has(outermost(spec_.folders), "/"))
      return Failure{Cause::unreadable, "the build runs in /, which cannot be kept apart"};
    FileError error;
    fs::create_directory(own_folder(), error);
    spec_.variables["TMPDIR"] = own_folder();
    // A mount inside /tmp rules its overlay out.
    if (spec_.bubblewrap.empty() || !(try_overlays({"/tmp"}) || try_overlays({}))) {
      is_offline_ = can_go_offline();
      if (auto failure = make_copies()) return failure;
    }
    const auto new_file = [&](const std::string& name) {
      const fs::path file = fs::path(own_folder()) / name;
      fs::create_directories(file.parent_path(), error);
      return file.string();
    };
    for (const auto& [name, text] : spec_.own_files) std::ofstream(new_file(name)) << text;
    for (const auto& [name, target] : spec_.own_links)
      fs::create_symlink(in_sandbox(target), new_file(name), error);
    return std::nullopt;
  }

  Words means() const override {
    return {overlaid_.empty()
                ? "it ran in a throwaway copy of the checkout and the build folder, with another home folder"
                : "it ran in an overlay by bubblewrap, with the rest of the host read-only",
            is_offline_ ? "the network was shut off" : "this host does not let the network be shut off"};
  }

  Result<Ending> run(const Words& command, const std::string& folder, Deadline deadline,
                     const TakeOutput& take) override {
    SupervisedSpec spec{.folder = in_sandbox(folder), .deadline = deadline};
    if (!overlaid_.empty()) spec.command = bubblewrap_in(std::exchange(spec.folder, "/"));
    for (const auto& word : command) spec.command.push_back(in_sandbox(word));
    for (const auto& [name, value] : spec_.variables) spec.variables[name] = in_sandbox(value);
    spec.is_offline = is_offline_ && overlaid_.empty();
    return run_supervised(spec, take);
  }

  std::string read(const std::string& file) const override {
    std::string place = in_sandbox(resolved(file));
    for (std::size_t index = 0; index < overlaid_.size(); ++index) {
      if (is_under(place, overlaid_[index]) && !is_under(place, root_.path()))
        place = layer("upper", index) + place.substr(overlaid_[index].size());
    }
    return with_hosts_paths(text_of(place));
  }

  std::string with_hosts_paths(const std::string& text) const override { return mirror_.unmirrored(text); }

 private:
  std::string own_folder() const { return root_.path() + "/own"; }
  std::string layer(const char* name, std::size_t index) const {
    return say("{}/{}-{}", root_.path(), name, index);
  }

  std::string in_sandbox(const std::string& word) const {
    if (is_under(word, root_.path())) return word;
    // It may name a copied folder through a link.
    const std::string real = word.starts_with('/') && mirror_.mirrored(word) == word ? resolved(word) : word;
    const std::string mirrored = mirror_.mirrored(real);
    return replace_all(mirrored == real ? word : mirrored, scratch, own_folder());
  }

  Words bubblewrap_in(const std::string& folder) const {
    Words words{spec_.bubblewrap};
    append(words, split("--ro-bind / / --dev-bind /dev /dev --tmpfs /dev/shm --proc /proc --unshare-pid "
                        "--unshare-net --die-with-parent"));
    for (std::size_t index = 0; index < overlaid_.size(); ++index)
      append(words, {"--overlay-src", overlaid_[index], "--overlay", layer("upper", index),
                     layer("work", index), overlaid_[index]});
    for (const auto& writable : {own_folder(), mirror_.place_of("")})
      append(words, {"--bind", writable, writable});
    append(words, {"--chdir", folder, "--"});
    return words;
  }

  bool try_overlays(Words wanted) {
    FileError error;
    append(wanted, spec_.borrowed);
    append(wanted, spec_.only_overlaid);
    wanted.push_back(spec_.home);
    std::erase_if(
        wanted, [&](const std::string& folder) { return folder == "/" || !fs::is_directory(folder, error); });
    Words new_in_root;
    for (const auto& folder : outermost(spec_.folders)) {
      fs::path existing = folder;
      while (!fs::is_directory(existing, error) && existing.has_relative_path())
        existing = existing.parent_path();
      (existing.has_relative_path() ? wanted : new_in_root)
          .push_back(existing.has_relative_path() ? existing.string() : folder);
    }
    overlaid_ = outermost(wanted);
    fs::create_directory(mirror_.place_of(""), error);
    for (std::size_t index = 0; index < overlaid_.size(); ++index) {
      for (const char* name : {"upper", "work"}) fs::create_directory(layer(name, index), error);
    }
    const auto trial = run({"/bin/sh", "-c", ":"}, "/", spec_.deadline, [](std::string_view /*piece*/) {});
    is_offline_ = trial && !trial->is_timed_out && trial->exit_code == 0;
    if (!is_offline_) overlaid_.clear();
    // The root itself takes no overlay.
    for (const auto& folder : is_offline_ ? new_in_root : Words{}) mirror_.copy(folder, spec_.deadline);
    return is_offline_;
  }

  std::optional<Failure> make_copies() {
    for (const auto& folder : outermost(spec_.folders)) {
      if (auto failure = mirror_.copy(folder, spec_.deadline)) return failure;
    }
    for (const auto& folder : outermost(spec_.borrowed)) {
      if (auto failure = mirror_.borrow(folder, spec_.deadline)) return failure;
    }
    const std::string home = resolved(spec_.home);
    mirror_.copy_settings(home);
    mirror_.link_neighbours();
    for (const auto& file : spec_.files_with_paths) {
      const std::string place = mirror_.place_of(resolved(file));
      const std::string text = text_of(place);
      FileError error;
      if (!text.empty() && fs::remove(place, error))
        std::ofstream(place, std::ios::binary) << mirror_.mirrored(text);
    }
    // What is installed in the real home folder is still used, and is not written to.
    for (const auto& [name, below] :
         {std::pair{"PYTHONUSERBASE", "/.local"}, {"RUSTUP_HOME", "/.rustup"}, {"PYENV_ROOT", "/.pyenv"}}) {
      if (std::getenv(name) == nullptr) spec_.variables.emplace(name, home + below);
    }
    spec_.variables["HOME"] = mirror_.place_of(home);
    spec_.variables["XDG_CACHE_HOME"] = mirror_.place_of(home) + "/.cache";
    return std::nullopt;
  }

  SandboxSpec spec_;
  SelfRemovingFolder root_;
  Mirror mirror_{root_.path() + "/copy"};
  Words overlaid_;
  bool is_offline_ = false;
};

}  // namespace

Result<std::shared_ptr<Sandbox>> make_sandbox(const SandboxSpec& spec) {
  const auto sandbox = std::make_shared<LinuxSandbox>(spec);
  if (const auto failure = sandbox->set_up()) return *failure;
  return std::shared_ptr<Sandbox>(sandbox);
}

}  // namespace buildcheck
