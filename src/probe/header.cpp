#include "buildcheck/probe/header.hpp"

#include "buildcheck/host/extract.hpp"

namespace buildcheck {

Result<Version> version_macros_in(std::string_view text, const Words& macros) {
  Words parts;
  for (const auto& macro : macros) {
    const Pattern definition(say(R"(^[ \t]*#[ \t]*define[ \t]+{}[ \t]+\(?(\d+))", Pattern::escape(macro)));
    // A compiler's list of macros is long, and a plain search passes over most of it far more quickly.
    const std::size_t first = text.find(macro);
    if (first == std::string_view::npos) return Failure{Cause::unparsable, macro};
    const auto found = definition.find(without_byte_order_mark(text.substr(text.rfind('\n', first) + 1)));
    if (!found || !Version::parse(found->groups[0])) return Failure{Cause::unparsable, macro};
    parts.push_back(found->groups[0]);
  }
  return Version::parse(join(parts, ".")).value_or(Version{});
}

Result<Version> read_version_macros(const Probes& probes, const Path& header, const Words& macros) {
  const auto take = [&](const std::string& text) -> Result<Words> {
    const auto version = version_macros_in(text, macros);
    if (version) return Words{version->text()};
    return Failure{Cause::unparsable,
                   say("{} ends at line {} and does not define {}", header,
                       std::ranges::count(trim(text), '\n') + 1, version.failure().message)};
  };
  const auto version = extract_from<Words>(probes.host(), header, {"header.version", macros}, take);
  if (!version) return version.failure();
  return Version::parse(join(version.value())).value_or(Version{});
}

}  // namespace buildcheck
