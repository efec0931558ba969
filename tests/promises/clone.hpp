#pragma once

#include <random>

#include "support/end_to_end.hpp"

namespace buildcheck::testing {

/// A real repository in the user's home folder, as if just cloned, and seeded choices to fill it with.
class Clone : public RealMachine {
 protected:
  Clone() { start_afresh(); }

  void start_afresh() const {
    shell("rm -rf clone; mkdir -p clone/.git tmp");
    for (const char* folder_name : {"clone", "clone/cpp"}) {
      write(say("{}/CMakeLists.txt", folder_name),
            "cmake_minimum_required(VERSION 3.16)\nproject(small C CXX)\n");
      write(say("{}/WORKSPACE", folder_name), "");
    }
    write("bin/bazel", "#!/bin/sh\necho 'bazel 7.4.1'\n");
  }

  /// Runs buildcheck in the clone. `before` is shell that comes first.
  RunOutput buildcheck(const std::string& arguments, const std::string& before = "") const {
    return shell(say("cd clone; export TMPDIR={} PATH={}:$PATH; {} {} {}", at("tmp"), at("bin"), before,
                     BUILDCHECK_PROGRAM, arguments));
  }

  std::map<std::string, std::string> statuses(const std::string& arguments,
                                              const std::string& before = "") const {
    const Json report = Json::parse(buildcheck("--json " + arguments, before).out);
    std::map<std::string, std::string> by_id;
    for (const auto& check : report["checks"]) by_id[check["id"]] = check["status"];
    return by_id;
  }

  std::string any_of(const Words& choices) { return choices[random() % choices.size()]; }

  std::mt19937 random{12};
};

}  // namespace buildcheck::testing
