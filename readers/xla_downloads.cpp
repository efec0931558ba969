// Which Python, CUDA and cuDNN the build downloads, by its WORKSPACE and the rules that this loads.
#include "buildcheck/target/reader.hpp"
#include "buildcheck/value/secret.hpp"
#include "readers/common/rule_files.hpp"

namespace buildcheck::readers::xla_downloads {

struct DefaultPython {
  /// Empty if it is no fixed version.
  Setting version;
  bool refuses_unknown_version = false;
};

EXTRACT_FIELDS(DefaultPython, version, refuses_unknown_version)

namespace {

using starlark::Node;
using starlark::NodeKind;

struct Workspace {
  std::optional<starlark::File> file;

  const Node* call_of(std::string_view function) const {
    if (!file) return nullptr;
    const auto& statements = file->tree->children;
    const auto found =
        std::ranges::find_if(statements, [&](const Node& node) { return node.is_call_of(function); });
    return found == statements.end() ? nullptr : &*found;
  }

  /// The label from which it loads the function. Empty if it does not.
  std::string source_of(std::string_view function) const {
    if (!file) return "";
    for (const auto& statement : file->tree->children) {
      if (statement.is_call_of("load") && has(statement.children, function, &Node::text))
        return statement.children.at(1).text;
    }
    return "";
  }
};

Workspace workspace_of(const RuleFiles& files) {
  return {files.parse(files.situation().probes.checkout().value() / "WORKSPACE")};
}

std::optional<DefaultPython> default_python(const RuleFiles& files) {
  const Workspace workspace = workspace_of(files);
  const Node* const init = workspace.call_of("python_init_repositories");
  if (const Node* const given = init == nullptr ? nullptr : init->argument("default_python_version")) {
    const bool is_a_number = given->kind == NodeKind::string && Version::parse(given->text);
    return DefaultPython{
        is_a_number ? Setting{given->text, files.origin_of({workspace.file->name, given->line})} : Setting{},
        true};
  }
  const bool has_own_rule = contains(workspace.source_of("python_repository"), "toolchains/python");
  const auto rule = files.parse(has_own_rule ? files.situation().probes.checkout().value() /
                                                   "tensorflow/tools/toolchains/python/python_repo.bzl"
                                             : files.find("py/python_repo.bzl"));
  if (!rule) return std::nullopt;
  starlark::Follower follower(*rule, {});
  const starlark::Value fallback = follower.global("DEFAULT_VERSION");
  if (!fallback.is(starlark::Kind::text) || !has_version_form(fallback.text)) return std::nullopt;
  // Only a rule with a list of versions passes over one that is not in it.
  return DefaultPython{{std::string(fallback.text), files.origin_of(fallback.place)},
                       !follower.global("VERSIONS").is(starlark::Kind::list)};
}

/// The releases of CUDA or cuDNN that can be downloaded. They are empty if the checkout does not hold their
/// list.
std::optional<Setting> releases_of(const RuleFiles& files, const std::string& name) {
  constexpr std::string_view function = "cuda_json_init_repository";
  const Workspace workspace = workspace_of(files);
  const Node* const call = workspace.call_of(function);
  const bool is_listed_elsewhere = workspace.source_of(function).starts_with("@rules_ml_toolchain") ||
                                   (call != nullptr && call->children.size() > 1);
  if (is_listed_elsewhere) return Setting{};
  const auto list = files.parse(files.find("gpus/cuda/hermetic/cuda_redist_versions.bzl"));
  if (!list) return std::nullopt;
  starlark::Follower follower(*list, {});
  const starlark::Value dict =
      follower.global(name == "CUDA" ? "CUDA_REDIST_JSON_DICT" : "CUDNN_REDIST_JSON_DICT");
  if (!dict.is(starlark::Kind::dict) || !dict.is_whole() || dict.items().empty()) return std::nullopt;
  Words releases;
  for (const auto& key : dict.object->keys) releases.emplace_back(key.text);
  return Setting{join(releases), files.origin_of(dict.object->keys[0].place)};
}

void read_needs(const Situation& situation, Needs& needs) {
  if (!situation.probes.checkout()) return;
  const bool downloads_python =
      needs.python.is_hermetic && needs.python.variables != Words{"--python_version"};
  const auto python =
      downloads_python ? from_rules(situation, needs, {"xla.default-python"}, default_python) : std::nullopt;
  if (python) {
    needs.python.fallback = python->version;
    needs.python.refuses_unknown_version = python->refuses_unknown_version;
  }
  if (situation.accelerator != "cuda") return;
  for (auto& download : needs.cuda.downloads) {
    const auto read = [&](const RuleFiles& files) { return releases_of(files, download.name); };
    download.releases =
        from_rules(situation, needs, {"xla.releases", {download.name}}, read).value_or(download.releases);
  }
}

}  // namespace

Reader reader() { return {.mentions = {"WORKSPACE"}, .read_needs = read_needs}; }

}  // namespace buildcheck::readers::xla_downloads
