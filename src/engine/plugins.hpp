#pragma once

#include "engine/registry.hpp"

namespace buildcheck {

struct Plugin {
  std::string path;
  Supplier supplier;
};

/// Runs each plugin, and adds a check for each id that it answers with. Such a check asks the plugin again
/// about any other build, so its fixes are tried too. A plugin that fails adds one check, plugin.NAME, which
/// says why.
Registry with_plugins(Registry registry, const Build& build, const std::vector<Plugin>& plugins);

}  // namespace buildcheck
