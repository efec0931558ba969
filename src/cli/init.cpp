#include "cli/command.hpp"
#include "cli/config_file.hpp"
#include "cli/first_config.hpp"
#include "cli/write_file.hpp"
#include "cli/yaml_edits.hpp"
#include "host/native.hpp"
#include "value/embedded.hpp"

namespace buildcheck {
namespace {

/// What is to become of one file.
struct FileEdit {
  Path file;
  /// Nothing if the file stays as it is.
  std::optional<std::string> text;
  std::string report;
};

/// A link in a clone must not get a file of the user's changed.
void refuse_links_out(Host& host, const Path& file, const Path& root) {
  for (const auto& path : file.and_ancestors()) {
    const auto info = host.inspect(path);
    if (!info) continue;
    if (info->real_path.is_within(root / ".git"))
      throw UsageError(say("{} is a link that leads into .git, so nothing was written", path));
    if (info->real_path.is_within(root)) return;
    throw UsageError(say("{} is a link that leads out of {}, so nothing was written", path, root));
  }
}

/// Works out the files that go into one repository, for one of its projects.
class RepositoryFiles {
 public:
  RepositoryFiles(Host& host, Path root, const Path& config_folder) : host_(host), root_(std::move(root)) {
    if (config_folder == root_ || !config_folder.is_within(root_)) return;
    const std::string folder = replace_all(config_folder.text_from(root_), "\\", "/");
    // It goes into YAML and a shell line alike, so only a plain name will do.
    if (!Pattern(R"([\w./+@ -]+)").matches(folder))
      throw UsageError(
          say("a hook or job cannot name the folder {}. Run init in {}, with --source", folder, root_));
    options_ = " --source " + Shell().word(folder);
    name_ += '-' + Pattern(R"(\W)").replace(folder, "-");
  }

  FileEdit hook() const {
    const Path file = root_ / ".pre-commit-config.yaml";
    const std::string old = text_of(file);
    if (Pattern(say(R"(^[^#\n]*\bid["']? *: *["']?{}["']?(?![\w-]))", name_)).find(old))
      return {file, std::nullopt, "it has the hook already"};
    const std::string item = filled_in("hook.yaml");
    return added(file, with_list_item(old, "repos", item), item, "the hook " + name_);
  }

  FileEdit github_job(bool is_forced) const {
    const Path file = root_ / say(".github/workflows/{}.yml", name_);
    if (host_.inspect(file) && !is_forced) return {file, std::nullopt, "it is there already"};
    return {file, filled_in("github.yml"), "a job for each push and pull request"};
  }

  FileEdit gitlab_job() const {
    const Path file = root_ / ".gitlab-ci.yml";
    const std::string old = text_of(file);
    const auto has_key = [&](const std::string& key) {
      return Pattern(say(R"(^["']?{}["']? *:)", key)).find(without_byte_order_mark(old)).has_value();
    };
    if (has_key(name_)) return {file, std::nullopt, "it has the job already"};
    // A list of stages may lack test. Every pipeline has .pre, but GitLab starts none that has nothing else.
    const std::string job = replace_all(filled_in("gitlab.yml"), "{stage}",
                                        has_key("stages") || has_key("include") ? ".pre" : "test");
    return added(file, with_top_level_entry(old, job), job, "the job " + name_);
  }

 private:
  std::string filled_in(const std::string& pattern) const {
    const std::string text(embedded_files().at("data/init/" + pattern));
    return replace_all(replace_all(text, "{name}", name_), "{options}", options_);
  }

  std::string text_of(const Path& file) const {
    return host_.inspect(file).is(Cause::absent) ? "" : read_settings_file(host_, file);
  }

  static FileEdit added(const Path& file, const std::optional<std::string>& text, const std::string& lines,
                        const std::string& what) {
    if (text) return {file, text, "with " + what};
    throw LongUsageError(
        say("{} is not laid out with one key to a line, so nothing was written. Add {} yourself:", file,
            what),
        lines);
  }

  Host& host_;
  Path root_;
  /// Of the hook and the jobs.
  std::string name_ = "buildcheck";
  /// With these, a run in the root finds the config file.
  std::string options_;
};

/// Do the arguments say what to build, rather than only lead to this config file?
bool describe_a_build(const Arguments& arguments, Host& host, const Path& config_file) {
  const auto source = host.inspect(host.machine().working_folder / arguments.order.source);
  const auto describes = [&](const std::string& option) {
    return option != "--source" || !source || source->real_path != config_file.parent();
  };
  return !arguments.order.command.empty() || std::ranges::any_of(arguments.given_options, describes);
}

FileEdit config_edit(const Arguments& arguments, Host& host, const Path& root, Words& advice) {
  const auto refusal = [](const Path& file) {
    return UsageError(say("{} is there already. Edit it, or replace it with --force", file));
  };
  auto existing = locate_config(host, arguments.order);
  // One in the home folder is the user's own, and no part of this project.
  if (existing && !existing->untrusted_folder) existing.reset();
  if (existing && !describe_a_build(arguments, host, existing->file) &&
      (!arguments.is_forced || arguments.additions.any()))
    return {existing->file, std::nullopt, "it is there already"};
  if (existing && !arguments.is_forced) throw refusal(existing->file);

  const FirstConfig config = first_config(arguments, host, root);
  const Path file = config.folder / config_name;
  if (!arguments.is_forced && host.inspect(file)) throw refusal(file);
  refuse_links_out(host, file, config.folder);
  append(advice, config.advice);
  if (existing && existing->file != file)
    advice.push_back(
        say("{} is still there, and is the one that is read in its own folder.", existing->file));
  return {file, config.text, "for " + config.target};
}

std::vector<FileEdit> repository_edits(const Arguments& arguments, Host& host, const Path& root,
                                       const Path& config_file) {
  const auto& [hook, github, gitlab] = arguments.additions;
  std::vector<FileEdit> edits;
  if (!arguments.additions.any()) return edits;
  const RepositoryFiles files(host, root, config_file.parent());
  if (hook) edits.push_back(files.hook());
  if (github) edits.push_back(files.github_job(arguments.is_forced));
  if (gitlab) edits.push_back(files.gitlab_job());
  for (const auto& edit : edits) refuse_links_out(host, edit.file, root);
  return edits;
}

Words next_steps(const Arguments::Additions& additions, bool is_in_repository) {
  Words steps{"Run `buildcheck` for this host's verdict."};
  if (additions.hook)
    steps.push_back(say("Run {}`pre-commit install` to turn the hook on in this clone.",
                        is_in_repository ? "" : "`git init` and "));
  if (additions.github || additions.gitlab)
    steps.emplace_back(
        "Point the job at your build's runner or image. If buildcheck is not installed there, set the CI "
        "variable BUILDCHECK_WHEEL to the URL of its wheel.");
  if (!additions.any())
    steps.emplace_back("`buildcheck init --hook` adds a pre-commit hook, and --github or --gitlab a CI job.");
  return steps;
}

}  // namespace

Output run_init(const Arguments& arguments, Host& own_host) {
  SharedHost host(own_host);
  const Path& here = host.machine().working_folder;
  const auto repository = repository_root(host);
  Words advice;
  // Every edit is worked out before the first is written, so that a refusal changes nothing.
  std::vector<FileEdit> edits{config_edit(arguments, host, repository.value_or(here), advice)};
  const Path config_file = edits[0].file;
  append(edits, repository_edits(arguments, host, repository.value_or(config_file.parent()), config_file));

  std::string text;
  for (const auto& [file, content, report] : edits) {
    if (content) {
      if (const auto failure = make_folders(file.parent().text())) throw UsageError(failure->message);
      write_file(file.text(), *content);
    }
    text += printable(say("{} {}: {}", content ? "wrote" : "kept ", file.text_from(here), report)) + '\n';
  }
  append(advice, next_steps(arguments.additions, repository.has_value()));
  text += "\nNext:\n";
  for (const auto& step : advice) text += say("  {}\n", printable(step));
  return {text};
}

}  // namespace buildcheck
