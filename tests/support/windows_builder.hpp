#pragma once

#include "support/builder.hpp"

namespace buildcheck::testing {

inline const std::string visual_studio_2022 =
    R"(C:\Program Files (x86)\Microsoft Visual Studio\2022\BuildTools)";
inline const std::string visual_studio_2015 = R"(C:\Program Files (x86)\Microsoft Visual Studio 14.0)";
inline const std::string windows_cuda = R"(C:\Program Files\NVIDIA GPU Computing Toolkit\CUDA\v)";

/// A Windows host in memory that is sound for TensorFlow 2.18, with a checkout in C:\tf, seen from
/// PowerShell.
class WindowsBuilder : public Builder {
 protected:
  WindowsBuilder();

  void use_release(const std::string& release, const std::string& bazel, const std::string& python_version);
  void install_msys2(const std::string& root);
  /// The toolset "14.0" has the layout of 2015.
  void install_visual_studio(const std::string& root, const std::string& toolset);
  void install_windows_cuda(const Version& version, const Version& cudnn);
  void set_code_page(const std::string& page);
  void set_developer_mode(bool is_on);
  void use_shell(const std::string& program) { host.edit_machine().parent_program = program; }

  /// TensorFlow 1.12 for a GTX 1650 with Visual Studio 2015, and a bare MSYS2 that nothing points to.
  void become_fresh_gpu_desktop();
  /// TensorFlow Lite 2.18 from an MSYS2 shell on drive D, under code page 936, with Bazel 7 and no rights.
  void become_fresh_lite_laptop();
};

}  // namespace buildcheck::testing
