#include "support/project_builder.hpp"

#include "support/fake_cuda.hpp"

namespace buildcheck::testing {

ProjectBuilder::ProjectBuilder() {
  host.add_folder("/src/project");
  host.edit_machine().working_folder = host.path("/src/project");
  install_gcc({12, 2, 0});
  install_cmake("3.31.6");
  host.add_program("/usr/bin/make", prints(""));
  host.add_program("/usr/bin/ninja", prints("1.11.1\n"));
}

void ProjectBuilder::install_cmake(const std::string& version) {
  host.add_program("/usr/bin/cmake", prints(say("cmake version {}\n", version)));
}

void ProjectBuilder::install_toolkit(const Version& version) {
  install_cuda(host, "/usr/local/cuda", {version});
  install_cudnn(host, "/usr/local/cuda/include", "/usr/local/cuda/lib64/libcudnn.so", {9, 12, 0});
  host.set_variable("PATH", "/usr/local/cuda/bin:/usr/bin");
}

std::string ProjectBuilder::plan(const std::string& command) {
  Words words{"plan"};
  if (!target.empty()) append(words, {"--target", target});
  if (!command.empty()) append(words, split("-- " + command));
  const CliRun run = cli(words);
  return run.out + run.err;
}

}  // namespace buildcheck::testing
