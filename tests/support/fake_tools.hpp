#pragma once

#include "buildcheck/value/version.hpp"
#include "host/memory_host.hpp"

// Stand-ins for real programs on a MemoryHost. What they print is what the real ones print.

namespace buildcheck::testing {

MemoryHost::Behaviour prints(const std::string& out);
MemoryHost::Behaviour fails_with(const std::string& err, int exit_code = 1);
MemoryHost::Behaviour hangs();
MemoryHost::Behaviour crashes();

struct FakeCompiler {
  std::string family;
  Version version;
  /// For Clang: the GCC installations that it finds, the last of which it takes.
  std::vector<int> gccs{14};
  /// Those of them that have no C++ headers.
  std::vector<int> gccs_without_headers;
  Words linkers{"lld", "gold", "bfd"};
  /// Flags that it rejects, beside those that are newer than its version.
  Words rejects;
  Words unknown_instructions;
  /// Its programs start only with an rpath or LD_LIBRARY_PATH.
  bool needs_own_library = false;

  Result<RunOutput> operator()(const RunRequest& request) const;
};

inline FakeCompiler gcc(const Version& version) { return {"gcc", version}; }
inline FakeCompiler clang(const Version& version, int libstdcxx = 14) {
  return {"clang", version, {libstdcxx}};
}

/// `packages` are such as "numpy-1.24.3".
MemoryHost::Behaviour python(const std::string& version, const std::string& prefix,
                             const Words& packages = {});

}  // namespace buildcheck::testing
