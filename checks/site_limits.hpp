#pragma once

#include "buildcheck/resolve/toolchain.hpp"

namespace buildcheck {

// What a check in the checkout's own config file may not do without --trust-source. Each throws Unanswered,
// and lets any other check pass.

/// It may ask a program only for its version, and not one that would download.
void require_harmless_run(const Build& build, const DeclaredCheck& check, const Program& program);

/// It may not look into the user's own files.
void require_harmless_read(const Build& build, const DeclaredCheck& check, const Path& file);

/// A compiler quotes what it reads. So the code may include only what lies in a folder of headers.
void require_harmless_compile(const Build& build, const DeclaredCheck& check, const Compiler& compiler,
                              const Flags& planned);

bool is_distrusted(const Build& build, const DeclaredCheck& check);

}  // namespace buildcheck
