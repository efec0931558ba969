// How a snapshot holds what the lists demand.
#pragma once

#include "host/extract_json.hpp"
#include "systems/cmake/lists/lists.hpp"

namespace buildcheck::listfile {

NLOHMANN_JSON_SERIALIZE_ENUM(Sought, {{Sought::package, "package"},
                                      {Sought::module, "module"},
                                      {Sought::program, "program"},
                                      {Sought::library, "library"},
                                      {Sought::header, "header"}})
EXTRACT_FIELDS(Site, file, line, is_sure, switches, doubt_file, doubt_line)
EXTRACT_FIELDS(Missing, kind, names, detail, other_versions, site, lacks, message, part)
EXTRACT_FIELDS(Refusal, message, site)
EXTRACT_FIELDS(AbsentPath, path, command, site)
EXTRACT_FIELDS(MinimumVersion, version, policies, reason, site)
EXTRACT_FIELDS(Demands, missing, unasked, found, refusals, absent_paths, minimums, downloads, has_project,
               languages, cxx_standard, cuda_architectures, cuda_site, compilers, sources, header_folders,
               options, unread, not_judged, is_partial)

}  // namespace buildcheck::listfile

namespace buildcheck {

EXTRACT_FIELDS(CmakeLists, are_read, demands, why_unasked, is_run_by_script, touched, lacks_files, mentioned,
               chosen_values)

}  // namespace buildcheck
