#include "host/local_host.hpp"

#include "buildcheck/value/pattern.hpp"
#include "host/filesystem.hpp"

namespace buildcheck {

namespace {

constexpr const char* input_name = "standard-input";

bool prints_only_own_lines(const RunOutput& output, const Caching& caching) {
  if (caching.own_lines.empty()) return true;
  const Pattern own(caching.own_lines);
  return std::ranges::all_of(lines(output.printed()),
                             [&](const std::string& line) { return own.matches(line); });
}

}  // namespace

Failure ProcessSpec::timed_out() const {
  const double seconds = std::chrono::duration<double>(timeout).count();
  return {Cause::timed_out, say("{} timed out after {} s", command.front(), with_one_decimal(seconds))};
}

Failure ProcessSpec::printed_too_much() const {
  return {Cause::unparsable, say("{} printed more than 1 MiB, and was stopped", command.front())};
}

Result<std::string> LocalHost::read_up_to(const Path& file, std::size_t most_bytes) {
  const Failure too_large{Cause::unreadable, say("{} is larger than {} MiB", file, most_bytes >> 20U)};
  FileError error;
  if (fs::file_size(native_path(file.text()), error) > most_bytes && !error) return too_large;
  // Some files, as under /proc, do not tell their size.
  std::string content;
  const auto failure = read_pieces(file, [&](std::string_view piece) {
    content += piece;
    return content.size() <= most_bytes;
  });
  if (failure) return *failure;
  if (content.size() > most_bytes) return too_large;
  return content;
}

Result<bool> LocalHost::search(const Path& file, const std::string& text) {
  const RunRequest question{.steps = {{"<search>", file.text(), text}}};
  if (const auto known = cache_ ? cache_->find(question) : std::nullopt) return known->out == text;
  const auto found = search_afresh(file, text);
  if (cache_ && found) cache_->keep(question, {.out = found.value() ? text : ""}, {file.text()});
  return found;
}

Result<bool> LocalHost::search_afresh(const Path& file, const std::string& text) {
  std::string window;
  std::size_t searched = 0;
  bool found = false;
  const auto failure = read_pieces(file, [&](std::string_view piece) {
    window.erase(0, window.size() - std::min(window.size(), text.size())).append(piece);
    searched += piece.size();
    found = contains(window, text);
    return !found && searched < longest_search;
  });
  if (failure) return *failure;
  return found;
}

void LocalHost::use_cache() {
  if (const std::string folder = private_cache_folder(); !folder.empty())
    cache_.emplace(*this, folder,
                   say("{} {} {}{}", timeout_.count(), machine().name, variable("TMPDIR").value_or(""),
                       circumstances_of_programs()));
}

Result<RunOutput> LocalHost::run(const RunRequest& request) {
  const bool may_be_cached = cache_ && !request.caching.programs.empty() && !request.inherits_environment;
  return may_be_cached ? run_through_cache(request) : run_afresh(request);
}

Result<RunOutput> LocalHost::run_through_cache(const RunRequest& request) {
  if (auto known = cache_->find(request)) return *known;
  // A shim may start a server, which must not be left under a watch that has ended.
  if (!can_watch_files() || !may_take_part(request.steps.at(0).at(0), request.caching, *this))
    return run_afresh(request);
  FileUses uses;
  auto output = run_afresh(request, &uses);
  // One that hangs makes no calls, and is not waited for twice.
  constexpr std::chrono::microseconds delay_of_a_call{50};
  if (output.is(Cause::timed_out) && 10 * uses.calls * delay_of_a_call < timeout_) return output;
  // The watch itself may slow a program down or end it, so only an unwatched one is believed to fail.
  if (!output || !output->succeeded())
    return output && request.is_shortcut && uses.is_whole ? output : run_afresh(request);
  if (!prints_only_own_lines(output.value(), request.caching)) return output;
  if (const auto dependencies = dependencies_in(uses, request.caching, scratch_.root(), *this))
    cache_->keep(request, output.value(), *dependencies);
  return output;
}

Result<RunOutput> LocalHost::run_afresh(const RunRequest& request, FileUses* uses) {
  auto files = request.files;
  if (!request.input.empty()) files[input_name] = request.input;
  const auto folder = scratch_.make_folder(files);
  if (!folder) return folder.failure();
  auto result = run_in(folder.value(), request, uses);
  ScratchSpace::remove_folder(folder.value());
  return result;
}

Result<RunOutput> LocalHost::run_in(const std::string& folder, const RunRequest& request, FileUses* uses) {
  const auto expanded = [&](const std::string& text) { return replace_all(text, scratch, folder); };
  const auto masked = [&](const std::string& text) { return replace_all(text, folder, scratch); };
  ProcessSpec spec{.folder = folder, .timeout = timeout_, .uses = uses};
  for (const auto& [name, value] : request.environment)
    spec.environment.push_back(name + '=' + expanded(value));

  for (const auto& entry : request.inherits_environment ? own_environment() : Words{}) {
    const auto is_same = [&](const auto& given) {
      return lowercase(given.first) == lowercase(cut(entry, '=').first);
    };
    // In a hook, these would turn git away from any other repository.
    const bool is_of_a_hook =
        has(split("GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE GIT_PREFIX"), cut(entry, '=').first);
    if (!is_of_a_hook && std::ranges::none_of(request.environment, is_same))
      spec.environment.push_back(entry);
  }
  if (!request.input.empty()) spec.input_file = say("{}/{}", folder, input_name);

  RunOutput output;
  for (std::size_t step = 0; step < request.steps.size() && output.succeeded(); ++step) {
    spec.command.clear();
    for (const auto& word : request.steps[step]) spec.command.push_back(expanded(word));
    const auto result = run_program(spec);
    if (!result) return Failure{result.failure().cause, masked(result.failure().message)};
    output = {step, result->exit_code, result->signal, masked(result->out), masked(result->err)};
    static const Pattern no_room(
        "No space left on device|Disk quota exceeded|There is not enough space on the disk");
    // A program that was given no files may be speaking of another disk.
    if (!request.files.empty() && !output.succeeded() && no_room.find(output.printed()))
      return Failure{Cause::unreadable,
                     "the temporary folder is full: make room, or set TMPDIR, or on Windows TMP, to another"};
  }
  return output;
}

}  // namespace buildcheck
