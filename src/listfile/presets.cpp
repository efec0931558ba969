#include "listfile/presets.hpp"

#include <nlohmann/json.hpp>

#include "listfile/reader.hpp"
#include "value/json_limits.hpp"

namespace buildcheck::listfile {
namespace {

using nlohmann::json;

struct BadPresets {
  std::string reason;
  Cause cause = Cause::broken;
};

constexpr int deepest_presets = 30;

class PresetFiles {
 public:
  PresetFiles(const PresetContext& context, std::string name) : context_(context), name_(std::move(name)) {}

  void read(const std::string& file, bool is_optional) {
    if (has(files_, file)) return;
    files_.push_back(file);
    const auto text = context_.read(file);
    if (text.is(Cause::absent) && is_optional) return;
    if (text.is(Cause::untrusted)) throw BadPresets{file, Cause::untrusted};
    if (!text || std::ssize(files_) > deepest_presets) throw BadPresets{say("{} cannot be read", file)};
    const json whole = excess_in_json(text.value()) ? json() : json::parse(text.value(), nullptr, false);
    if (!whole.is_object()) throw BadPresets{say("{} is not valid JSON", file)};
    version_ = std::max(version_, whole.value("version", std::size_t{1}));
    for (const auto& included : whole.value("include", Words{})) {
      const std::string path = filled(included, file, 0);
      read(folded_path(is_absolute_path(path) ? path : say("{}/{}", parent_of(file), path)), false);
    }
    for (const auto& preset : whole.value("configurePresets", json::array()))
      presets_[preset.at("name").get<std::string>()] = {preset, file};
  }

  Words names() const {
    Words names;
    for (const auto& [name, entry] : presets_) {
      if (!entry.first.value("hidden", false)) names.push_back(name);
    }
    return names;
  }

  Preset chosen() {
    if (!has(names(), name_))
      throw BadPresets{presets_.contains(name_) ? "it is hidden" : "there is none of that name"};
    inherit(name_, 0);
    const std::string& file = presets_.at(name_).second;
    if (!holds(merged_.value("condition", json()), file))
      throw BadPresets{"its condition does not hold on this host"};
    const auto text_of = [&](const json& value) -> std::string {
      const json& plain = value.is_object() ? value.at("value") : value;
      return plain.is_boolean() ? (plain.get<bool>() ? "TRUE" : "FALSE")
                                : filled(plain.get<std::string>(), file, 0);
    };
    static const Words first_cmake = split("3.19 3.20 3.21 3.23 3.24 3.25 3.27 3.28 3.30 3.31");
    Preset preset{file, first_cmake.at(std::clamp<std::size_t>(version_, 1, first_cmake.size()) - 1),
                  merged_.value("generator", ""), text_of(merged_.value("binaryDir", json("")))};
    for (const auto& [name, value] : merged_["cacheVariables"].items()) {
      if (!value.is_null()) preset.cache[name] = text_of(value);
    }
    for (const auto& [name, value] : merged_["environment"].items())
      preset.environment[name] = value.is_null() ? "" : text_of(value);
    for (const auto& [key, name] :
         {std::pair{"toolchainFile", "CMAKE_TOOLCHAIN_FILE"}, {"installDir", "CMAKE_INSTALL_PREFIX"}}) {
      if (merged_.contains(key)) preset.cache[name] = text_of(merged_[key]);
    }
    return preset;
  }

 private:
  /// What is met first wins.
  void inherit(const std::string& name, int depth) {
    if (!presets_.contains(name) || depth == deepest_presets || ++steps_ > 1000)
      throw BadPresets{"what it inherits is missing, or leads back to itself"};
    const json& preset = presets_.at(name).first;
    for (const auto& [key, value] : preset.items()) {
      if (key != "cacheVariables" && key != "environment") merged_.emplace(key, value);
      for (const auto& [variable, given] : value.items()) {
        if (key == "cacheVariables" || key == "environment") merged_[key].emplace(variable, given);
      }
    }
    const json parents = preset.value("inherits", json::array());
    for (const auto& parent : parents.is_string() ? Words{parents.get<std::string>()} : parents.get<Words>())
      inherit(parent, depth + 1);
  }

  std::string filled(const std::string& text, const std::string& file, int depth) {
    if (depth == deepest_presets || ++steps_ > 100'000 || text.size() > 65536)
      throw BadPresets{"its variables lead back to themselves"};
    static const Pattern macro(R"(\$(p?env)?\{[^}]*\})");
    const std::string& sources = context_.source_folder;
    return macro.replace_each(text, [&](const std::string& found) {
      const std::string name = found.substr(found.find('{') + 1, found.size() - found.find('{') - 2);
      const json own = merged_.value("environment", json::object()).value(name, json());
      if (found.starts_with("$env") && own.is_string())
        return filled(own.get<std::string>(), file, depth + 1);
      if (!found.starts_with("${")) return context_.variable(name);
      const std::map<std::string, std::string> known{
          {"sourceDir", sources},
          {"sourceParentDir", parent_of(sources)},
          {"sourceDirName", sources.substr(sources.rfind('/') + 1)},
          {"presetName", name_},
          {"generator", merged_.value("generator", "")},
          {"hostSystemName", context_.system},
          {"fileDir", parent_of(file)},
          {"dollar", "$"},
          {"pathListSep", context_.system == "Windows" ? ";" : ":"}};
      if (!known.contains(name)) throw BadPresets{"it has a macro that CMake does not know"};
      return known.at(name);
    });
  }

  bool holds(const json& condition, const std::string& file) {
    if (!condition.is_object()) return condition.is_null() || condition.get<bool>();
    const std::string type = condition.at("type");
    const auto text = [&](const json& value) { return filled(value.get<std::string>(), file, 0); };
    const auto part_holds = [&](const json& part) { return holds(part, file); };
    if (type == "const") return condition.at("value");
    if (type == "not") return !holds(condition.at("condition"), file);
    const json& parts = condition.value("conditions", json::array());
    if (type == "anyOf") return std::any_of(parts.begin(), parts.end(), part_holds);
    if (type == "allOf") return std::all_of(parts.begin(), parts.end(), part_holds);
    const bool is_negated = type.starts_with("not");
    if (type.ends_with("quals"))
      return (text(condition.at("lhs")) == text(condition.at("rhs"))) != is_negated;
    const std::string subject = text(condition.at("string"));
    if (type.ends_with("atches"))
      return Patterns().find(text(condition.at("regex")), subject).has_value() != is_negated;
    return has(condition.at("list"), subject, text) != is_negated;
  }

  const PresetContext& context_;
  std::string name_;
  Words files_;
  /// Each with its file.
  std::map<std::string, std::pair<json, std::string>> presets_;
  json merged_{{"cacheVariables", json::object()}, {"environment", json::object()}};
  int steps_ = 0;
  std::size_t version_ = 1;
};

}  // namespace

PresetSearch find_preset(const PresetContext& context, const std::string& name) {
  PresetFiles files(context, name);
  Words names;
  try {
    for (const char* file : {"CMakePresets.json", "CMakeUserPresets.json"})
      files.read(say("{}/{}", context.source_folder, file), true);
    names = files.names();
    return {files.chosen(), names};
  } catch (const BadPresets& fault) {
    return {Failure{fault.cause, fault.reason}, names};
  } catch (const Unanswered&) {
    throw;
  } catch (const std::exception&) {
    return {Failure{Cause::broken, "a field of the presets is missing, or is of the wrong type"}, names};
  }
}

}  // namespace buildcheck::listfile
