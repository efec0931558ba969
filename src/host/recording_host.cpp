#include "host/recording_host.hpp"

#include "host/extract_json.hpp"

namespace buildcheck {

std::optional<std::string> RecordingHost::variable(const std::string& name) {
  auto value = inner_.variable(name);
  if (value) value = censor_.variable(name, *value);
  return keep(answers_.variables, name, value);
}

Result<std::string> RecordingHost::read(const Path& file) {
  auto content = inner_.read(file);
  if (!content) return keep(answers_.files, file.text(), content);
  const auto censored = censor_.file(file, content.value());
  return censored ? keep(answers_.files, file.text(), Result(*censored)) : content;
}

Result<std::string> RecordingHost::extract(const ExtractKey& key, const Extraction& how) {
  const auto censored = [&](const std::string& name, const std::string& text) {
    return name.empty() ? censor_.text(text) : censor_.variable(name, text);
  };
  auto json = how(inner_);
  if (!json) json = Failure{json.failure().cause, censor_.message(json.failure().message)};
  const auto kept = keep(answers_.extracts, key,
                         json ? Result(Extract{with_texts_changed(json.value(), censored)}) : json.failure());
  return kept ? Result(kept->json) : kept.failure();
}

Result<RunOutput> RecordingHost::run(const RunRequest& request) {
  if (request.is_shortcut) return Failure{Cause::not_recorded, "a shortcut is not recorded"};
  auto output = inner_.run(request);
  if (output)
    output = censor_.output(
        output.value(), {request.inherits_environment, request.read_in_errors, request.caching.own_lines});
  return keep(answers_.runs, request, output);
}

}  // namespace buildcheck
