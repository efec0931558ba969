#include "report/releases.hpp"

#include "cli/command.hpp"
#include "report/json.hpp"
#include "report/mask.hpp"

namespace buildcheck {

Output run_releases(const Context& context) {
  const Arguments& arguments = context.arguments;
  if (contains(context.setup.given.target, "@"))
    throw UsageError("releases judges them all, so --target takes no @RELEASE");
  const Build build = resolve_order(context.setup, context.host);
  context.host.throw_faults(true);
  Subject subject = build.subject;
  if (!subject.is_target_named)
    subject.target = *std::ranges::find(subject.project->targets, build.target_name(), &Target::name);
  const ReleaseList list = make_release_list(
      subject.target.name,
      judge_releases(
          context.host, subject, request_of(context.setup, context.host),
          [&](const Build& release) { return checks_for(context.setup, release); }, context.progress),
      Mask(build, arguments.redact));

  // The best that any release does.
  Verdict verdict = Verdict::blocked;
  for (const Verdict better : {Verdict::undetermined, Verdict::ready}) {
    if (has(list.releases, better, &ReleaseVerdict::verdict)) verdict = better;
  }
  return {arguments.format == Format::json
              ? to_json(list)
              : to_text(list, arguments.verbosity == Verbosity::verbose, context.style),
          exit_code_of(verdict)};
}

}  // namespace buildcheck
