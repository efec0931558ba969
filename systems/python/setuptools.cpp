#include "systems/python/setuptools.hpp"

namespace buildcheck {

Edit Setuptools::limit_jobs(const Build& /*build*/, std::int64_t count) const {
  return SetVariable{"MAX_JOBS", std::to_string(count)};
}

Setting Setuptools::output_folder(const Build& build) const {
  const Origin origin{.place = "where setuptools builds"};
  if (build.subject.checkout) return {(*build.subject.checkout / "build").text(), origin};
  // pip unpacks what it fetches in the temporary folder.
  const auto temporary = build.shell.find_first({"TMPDIR", "TMP"});
  return {build.probes.path(temporary ? temporary->second.value : "/tmp").text(), origin};
}

Fix Setuptools::move_output(const Build& /*build*/, const Path& parent) const {
  return {say("setuptools builds inside the checkout, so move that under {}", parent)};
}

}  // namespace buildcheck
