#include "host/snapshot.hpp"

#include <nlohmann/json.hpp>

#include "host/extract_json.hpp"
#include "host/snapshot_format_1.hpp"
#include "value/json_limits.hpp"

namespace buildcheck {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* format_name = "buildcheck-snapshot";
constexpr int format_version = 3;
constexpr std::array cause_names{"absent", "unreadable", "broken", "timed-out", "unparsable"};
constexpr std::array optional_fields{"gpus",  "plugins",  "config",     "input",       "inherits_environment",
                                     "probe", "extracts", "is_private", "unrepeatable"};
constexpr std::array kind_names{"file", "folder", "other"};

// Each type's fields are listed once, for both directions.
template <class Visit>
void fields(ConfigFile& config, Visit visit) {
  visit("file", config.file);
  visit("text", config.text);
  visit("untrusted_folder", config.untrusted_folder);
}

template <class Visit>
void fields(Order& order, Visit visit) {
  visit("target", order.target);
  visit("source", order.source);
  visit("command", order.command);
  visit("build_jobs", order.build_jobs);
  visit("gpus", order.gpus);
  visit("trust_source", order.trust_source);
  visit("plugins", order.plugins);
  visit("config", order.config);
}

template <class Visit>
void fields(Machine& machine, Visit visit) {
  visit("os", machine.platform.os);
  visit("arch", machine.platform.arch);
  visit("name", machine.name);
  visit("is_root", machine.is_root);
  visit("working_folder", machine.working_folder);
  visit("cpuid", machine.cpu.cpuid);
  visit("xcr0", machine.cpu.xcr0);
  visit("hwcap", machine.cpu.hwcap);
  visit("cpu_code_name", machine.cpu.code_name);
  visit("usable_cpus", machine.usable_cpus);
  visit("open_files_soft_limit", machine.open_files_soft_limit);
  visit("open_files_hard_limit", machine.open_files_hard_limit);
  visit("memory_bytes", machine.memory_bytes);
  visit("swap_bytes", machine.swap_bytes);
  visit("physical_cores", machine.physical_cores);
  visit("parent_program", machine.parent_program);
}

template <class Visit>
void fields(FileInfo& info, Visit visit) {
  visit("kind", info.kind);
  visit("real_path", info.real_path);
  visit("executable", info.executable);
  visit("writable", info.writable);
  visit("readable", info.readable);
  visit("is_private", info.is_private);
}

template <class Visit>
void fields(Volume& volume, Visit visit) {
  visit("free_bytes", volume.free_bytes);
  visit("allows_programs", volume.allows_programs);
}

template <class Visit>
void fields(ProbeKey& probe, Visit visit) {
  visit("name", probe.name);
  visit("program", probe.program);
  visit("inputs", probe.inputs);
  visit("variables", probe.variables);
}

template <class Visit>
void fields(ExtractKey& key, Visit visit) {
  visit("name", key.name);
  visit("inputs", key.inputs);
}

template <class Visit>
void fields(RunRequest& request, Visit visit) {
  visit("probe", request.probe);
  visit("steps", request.steps);
  visit("environment", request.environment);
  visit("files", request.files);
  visit("input", request.input);
  visit("inherits_environment", request.inherits_environment);
}

template <class Visit>
void fields(RunOutput& output, Visit visit) {
  visit("step", output.step);
  visit("exit_code", output.exit_code);
  visit("signal", output.signal);
  visit("out", output.out);
  visit("err", output.err);
}

template <class Visit>
void fields(UnrepeatableResult& result, Visit visit) {
  visit("status", result.status);
  visit("summary", result.summary);
}

template <class Visit>
void fields(Snapshot& snapshot, Visit visit) {
  Answers& answers = snapshot.answers;
  visit("order", snapshot.order);
  visit("machine", snapshot.machine);
  visit("known_checks", snapshot.known_checks);
  visit("unrepeatable", snapshot.unrepeatable);
  visit("variables", answers.variables);
  visit("registry_values", answers.registry_values);
  visit("registry_keys", answers.registry_keys);
  visit("files", answers.files);
  visit("extracts", answers.extracts);
  visit("runs", answers.runs);
  visit("searches", answers.searches);
  visit("folders", answers.folders);
  visit("volumes", answers.volumes);
  visit("paths", answers.paths);
}

template <class Value>
concept Record = requires(Value& value) {
  fields(value, 0);
};

/// Values to JSON. A map with plain keys is an object, and any other a list of questions and answers.
struct Writer {
  const RewriteText& rewrite;

  Json operator()(const std::string& text) const { return rewrite(text); }
  Json operator()(const Words& words) const {
    Json json = Json::array();
    for (const auto& word : words) json.push_back(rewrite(word));
    return json;
  }
  Json operator()(const std::vector<Words>& steps) const {
    Json json = Json::array();
    for (const auto& step : steps) json.push_back((*this)(step));
    return json;
  }
  template <class Value>
  Json operator()(const Value& value) const {
    return value;
  }
  Json operator()(const Path& path) const { return rewrite(path.text()); }
  Json operator()(const Extract& extract) const {
    return Json::parse(with_texts_changed(
        extract.json, [&](const auto& /*key*/, const auto& text) { return rewrite(text); }));
  }
  Json operator()(Os os) const { return Platform{os}.os_name(); }
  Json operator()(FileKind kind) const { return kind_names.at(static_cast<std::size_t>(kind)); }

  template <Record Value>
  Json operator()(const Value& value) const {
    Json json = Json::object();
    Value copy = value;
    fields(copy, [&](const char* name, const auto& field) { json[name] = (*this)(field); });
    return json;
  }

  template <class Value>
  Json operator()(const std::optional<Value>& value) const {
    return value ? (*this)(*value) : Json();
  }

  template <class Value>
  Json operator()(const Result<Value>& result) const {
    if (result) return (*this)(result.value());
    return {{"failure", cause_names.at(static_cast<std::size_t>(result.failure().cause))},
            {"message", rewrite(result.failure().message)}};
  }

  template <class Question, class Answer, class Less>
  Json operator()(const std::map<Question, Answer, Less>& answers) const {
    constexpr bool is_plain = std::is_same_v<Question, std::string>;
    Json json = is_plain ? Json::object() : Json::array();
    for (const auto& [question, answer] : answers) {
      if constexpr (is_plain) {
        json[rewrite(question)] = (*this)(answer);
      } else {
        json.push_back({{"question", (*this)(question)}, {"answer", (*this)(answer)}});
      }
    }
    return json;
  }
};

/// JSON to values. Each overload is chosen by a tag, since a Result has no empty state to read into.
struct Reader {
  using Input = nlohmann::json;
  template <class Value>
  using As = std::type_identity<Value>;

  Dialect dialect;

  template <class Value>
  Value operator()(const Input& json, As<Value> /*unused*/) const {
    return json.get<Value>();
  }
  Path operator()(const Input& json, As<Path> /*unused*/) const { return {json.get<std::string>(), dialect}; }
  Extract operator()(const Input& json, As<Extract> /*unused*/) const { return {json.dump()}; }
  Os operator()(const Input& json, As<Os> /*unused*/) const {
    const auto name = json.get<std::string>();
    if (const auto os = os_named(name)) return *os;
    throw std::invalid_argument(say("'{}' is not a known operating system", name));
  }
  FileKind operator()(const Input& json, As<FileKind> /*unused*/) const {
    return static_cast<FileKind>(index_in(kind_names, json));
  }

  template <Record Value>
  Value operator()(const Input& json, As<Value> /*unused*/) const {
    Value value;
    fields(value, [&]<class Field>(const char* name, Field& field) {
      if (json.contains(name) || !has(optional_fields, std::string_view(name)))
        field = (*this)(json.at(name), As<Field>());
    });
    return value;
  }

  template <class Value>
  std::optional<Value> operator()(const Input& json, As<std::optional<Value>> /*unused*/) const {
    return json.is_null() ? std::nullopt : std::optional(json.get<Value>());
  }

  template <class Value>
  Result<Value> operator()(const Input& json, As<Result<Value>> /*unused*/) const {
    if (!json.contains("failure")) return (*this)(json, As<Value>());
    return Failure{static_cast<Cause>(index_in(cause_names, json.at("failure"))),
                   json.at("message").get<std::string>()};
  }

  template <class Question, class Answer, class Less>
  std::map<Question, Answer, Less> operator()(const Input& json,
                                              As<std::map<Question, Answer, Less>> /*unused*/) const {
    std::map<Question, Answer, Less> answers;
    if constexpr (std::is_same_v<Question, std::string>) {
      for (const auto& [question, answer] : json.get_ref<const Input::object_t&>())
        answers.emplace(question, (*this)(answer, As<Answer>()));
    } else {
      for (const auto& entry : json.get_ref<const Input::array_t&>())
        answers.emplace((*this)(entry.at("question"), As<Question>()),
                        (*this)(entry.at("answer"), As<Answer>()));
    }
    return answers;
  }

  template <class Names>
  static std::ptrdiff_t index_in(const Names& names, const Input& json) {
    const auto found = std::ranges::find(names, json.get<std::string>());
    if (found == names.end())
      throw std::invalid_argument(say("'{}' is not a known name", json.get<std::string>()));
    return found - names.begin();
  }
};

/// Format 1 knew a run by its whole request, and did not list its checks.
void migrate_format_1(Reader::Input& json, const Reader& reader) {
  Reader::Input runs = Reader::Input::array();
  for (const auto& run : json.at("runs").get_ref<const Reader::Input::array_t&>()) {
    for (const auto& probe : probes_in_format_1(reader(run.at("question"), Reader::As<RunRequest>()))) {
      runs.push_back(run);
      runs.back()["question"]["probe"] = {{"name", probe.name},
                                          {"program", probe.program},
                                          {"inputs", probe.inputs},
                                          {"variables", probe.variables}};
    }
  }
  json["runs"] = std::move(runs);
  json.at("machine")["cpu_code_name"] = "";
  json["known_checks"] = checks_in_format_1();
}

}  // namespace

Order overridden(Order order, const Order& given) {
  if (!given.target.empty()) order.target = given.target;
  if (!given.source.empty()) order.source = given.source;
  if (!given.command.empty()) order.command = given.command;
  if (given.build_jobs) order.build_jobs = given.build_jobs;
  if (!given.gpus.empty()) order.gpus = given.gpus;
  order.trust_source = order.trust_source || given.trust_source;
  if (!given.plugins.empty()) order.plugins = given.plugins;
  if (!given.config.file.empty()) order.config = given.config;
  return order;
}

std::string snapshot_to_json(const Snapshot& snapshot, const RewriteText& rewrite) {
  Json json{{"format", format_name}, {"version", format_version}};
  json.update(Writer{rewrite}(snapshot));
  // In ASCII, so that no control character of a clone's reaches a terminal that shows it.
  return json.dump(1, ' ', true, Json::error_handler_t::replace) + '\n';
}

Snapshot parse_snapshot(std::string_view text, const std::string& file) {
  if (const auto excess = excess_in_json(text)) throw UsageError(say("{} {}", file, *excess));
  Reader::Input json;
  try {
    json = Reader::Input::parse(text);
  } catch (const Json::exception&) {
    const bool is_ours = contains(text, format_name);
    throw UsageError(say("{} is {}", file,
                         is_ours ? "a truncated or damaged snapshot: it is not valid JSON"
                                 : "not a snapshot: it is not JSON in UTF-8"));
  }
  if (!json.contains("format") || !json["format"].is_string() || json["format"] != format_name)
    throw UsageError(say("{} is not a snapshot; --record writes one", file));
  try {
    const auto version = json.at("version").get<std::int64_t>();
    if (version < 1 || version > format_version)
      throw UsageError(
          say("{} is a snapshot of version {}, and this buildcheck reads 1 to {}: use a newer one", file,
              version, format_version));
    const Platform platform{Reader{}(json.at("machine").at("os"), Reader::As<Os>())};
    const Reader reader{platform.dialect()};
    if (version == 1) migrate_format_1(json, reader);
    return reader(json, Reader::As<Snapshot>());
  } catch (const UsageError&) {
    throw;
  } catch (const std::exception& error) {
    throw UsageError(say("{} is a damaged snapshot: {}", file, error.what()));
  }
}

}  // namespace buildcheck
