#pragma once

#include <nlohmann/json.hpp>

#include "support/real_machine.hpp"

namespace buildcheck::testing {

using Json = nlohmann::json;

/// A small TensorFlow checkout, in which buildcheck is run.
class EndToEnd : public RealMachine {
 protected:
  EndToEnd() {
    for (const char* file :
         {"configure.py", "tensorflow/tools/pip_package/BUILD", "tensorflow/BUILD", ".tf_configure.bazelrc"})
      write(say("tf/{}", file), "");
    write("tf/tensorflow/tools/pip_package/setup.py", "_VERSION = '2.12.0'\n");
    write("tf/.bazelversion", "5.3.0\n");
    write("tf/.bazelrc", "build --cxxopt=-std=c++17\ntry-import %workspace%/.tf_configure.bazelrc\n");
    write("bin/bazel", "#!/bin/sh\necho 'bazel 5.3.0'\n");
    std::filesystem::create_directory(folder / "tmp");
  }

  std::string line(const std::string& arguments, const std::string& launcher = "") const {
    return say("cd tf; export TMPDIR={} PATH={}:$PATH; {} {} {}", at("tmp"), at("bin"), launcher,
               BUILDCHECK_PROGRAM, arguments);
  }

  /// The report, which must be valid by the schema.
  Json report(const std::string& arguments, const std::string& launcher = "") const {
    const RunOutput output = shell(line("--json " + arguments, launcher));
    write("report.json", output.out);
    if (shell("python3 -c 'import jsonschema'").succeeded()) {
      const RunOutput validation =
          shell("python3 -m jsonschema -i report.json " BUILDCHECK_REPOSITORY "/docs/report.schema.json");
      EXPECT_TRUE(validation.succeeded()) << validation.err;
    }
    return Json::parse(output.out);
  }

  /// The verdict and every finding, less what differs from run to run.
  Json findings(const std::string& arguments, const std::string& launcher = "") const {
    const RunOutput output = shell(line("--json --scope image " + arguments, launcher));
    EXPECT_EQ(output.err, "");
    Json json = Json::parse(output.out);
    for (auto& entry : json["checks"]) entry.erase("duration_ms");
    return {json["verdict"], json["checks"]};
  }

  static Json check(const Json& report, const std::string& id) {
    for (const auto& entry : report["checks"]) {
      if (entry["id"] == id) return entry;
    }
    return {};
  }

  static std::string option(const std::string& options) {
    return say("-- bazel build //tensorflow:all {}", options);
  }
};

}  // namespace buildcheck::testing
