#include "support/windows_builder.hpp"

#include "support/fake_cuda.hpp"

namespace buildcheck::testing {
namespace {

const std::string own_path = R"(C:\Windows\System32;C:\tools;C:\conda)";

RunOutput run_cl(const RunRequest& request) {
  const Words& words = request.steps[0];
  if (has(words, "/EP")) return {.out = "cl 1938\r\nclang 17 0 6\r\n"};
  if (has(words, "/arch:AVX3"))
    return {.exit_code = 2, .err = "cl : Command line error D8021 : invalid argument\r\n"};
  if (contains(request.files.begin()->second, "#include") && !request.environment.contains("INCLUDE"))
    return {.exit_code = 2, .out = "test.cc(1): fatal error C1034: iostream: no include path set\r\n"};
  return request.steps.size() == 1 ? RunOutput{} : RunOutput{.step = 1, .out = "42"};
}

}  // namespace

WindowsBuilder::WindowsBuilder() : Builder({Os::windows, "x86_64"}) {
  Machine& machine = host.edit_machine();
  machine.name = "DESKTOP-7";
  machine.usable_cpus = 4;
  machine.memory_bytes = 32 * gibibyte;
  machine.working_folder = host.path("C:/tf");
  use_cpu(true);
  use_shell("powershell.exe");
  host.mount("C:/", {.free_bytes = 200 * gibibyte});
  host.add_folder("C:/Users/ada/Temp");
  host.set_variable("Path", R"(C:\msys64\usr\bin;)" + own_path);
  host.set_variable("USERPROFILE", R"(C:\Users\ada)");
  host.set_variable("USERNAME", "ada");
  host.set_variable("TMP", R"(C:\Users\ada\Temp)");
  host.set_variable("BAZEL_SH", R"(C:\msys64\usr\bin\bash.exe)");
  host.set_variable("BAZEL_VC", visual_studio_2022 + "\\VC");
  host.set_registry(R"(HKLM\SYSTEM\CurrentControlSet\Control\FileSystem)", "LongPathsEnabled", "1");
  set_code_page("1252");
  set_developer_mode(true);
  install_msys2("C:/msys64");
  install_visual_studio(visual_studio_2022, "14.38.33130");
  for (const auto& file : split("Include/{}/um/Windows.h Include/{}/ucrt/stdio.h Lib/{}/um/x64/kernel32.lib"))
    host.add_file("C:/Program Files (x86)/Windows Kits/10/" + replace_all(file, "{}", "10.0.22621.0"));
  host.add_program("C:/Program Files/LLVM/bin/clang-cl.exe", run_cl);
  use_release("2.18.0", "6.5.0", "3.10.14");
}

void WindowsBuilder::use_release(const std::string& release, const std::string& bazel,
                                 const std::string& python_version) {
  write_checkout(release);
  host.add_file(".tf_configure.bazelrc", "build:opt --copt=/arch:AVX\r\n");
  host.add_file("tensorflow/lite/tools/pip_package/build_pip_package_with_bazel.sh");
  add_to_file(".bazelrc", "build:win_clang --compiler=clang-cl\nbuild:monolithic -s\nbuild:nogcp -s\n");
  host.add_program("C:/tools/bazel.exe", prints(say("bazel {}\r\n", bazel)));
  const auto interpreter = python(
      python_version, "C:/conda",
      split(
          "numpy-1.26.4 wheel-0.42.0 setuptools-69.0.0 Keras_Applications-1.0.8 Keras_Preprocessing-1.1.2"));
  for (const char* name : {"C:/conda/python.exe", "C:/conda/python3.exe"})
    host.add_program(name, interpreter);
  host.add_file(
      say("C:/conda/include/python{}/Python.h", Version::parse(python_version).value().shortened(2)));
}

void WindowsBuilder::install_msys2(const std::string& root) {
  for (const auto& name : split("bash pacman git patch unzip grep rsync"))
    host.add_program(say("{}/usr/bin/{}.exe", root, name), prints(""));
  host.add_file(root + "/usr/bin/msys-2.0.dll");
}

void WindowsBuilder::install_visual_studio(const std::string& root, const std::string& toolset) {
  const bool is_2015 = toolset == "14.0";
  host.add_file(root + (is_2015 ? "/VC/vcvarsall.bat" : "/VC/Auxiliary/Build/vcvarsall.bat"));
  const std::string folder = is_2015 ? "bin/amd64" : say("Tools/MSVC/{}/bin/Hostx64/x64", toolset);
  for (const auto& name : split("cl link lib ml64"))
    host.add_program(say("{}/VC/{}/{}.exe", root, folder, name), run_cl);
}

void WindowsBuilder::install_windows_cuda(const Version& version, const Version& cudnn) {
  const std::string root = windows_cuda + version.shortened(2).text();
  install_cuda(host, root, {version});
  host.add_file(root + "/lib/x64/cudart.lib");
  install_cudnn(host, root + "/include", root + "/lib/x64/cudnn.lib", cudnn);
  host.set_variable("CUDA_PATH", root);
}

void WindowsBuilder::set_code_page(const std::string& page) {
  host.set_registry(R"(HKLM\SYSTEM\CurrentControlSet\Control\Nls\CodePage)", "ACP", page);
}

void WindowsBuilder::set_developer_mode(bool is_on) {
  host.set_registry(R"(HKLM\SOFTWARE\Microsoft\Windows\CurrentVersion\AppModelUnlock)",
                    "AllowDevelopmentWithoutDevLicense", is_on ? "1" : "0");
}

void WindowsBuilder::become_fresh_gpu_desktop() {
  target = "tensorflow-cuda";
  use_release("1.12.0", "0.20.0", "3.6.8");
  host.add_file(".tf_configure.bazelrc",
                "build --config=cuda --action_env=TF_CUDA_COMPUTE_CAPABILITIES=6.1\n");
  host.add_file("tools/bazel.rc", host.read(host.path(".bazelrc")).value());
  host.add_file("build.ps1");
  host.remove(visual_studio_2022);
  install_visual_studio(visual_studio_2015, "14.0");
  host.set_variable("BAZEL_VC", visual_studio_2015);
  install_windows_cuda({9, 0, 176}, {7, 6, 5});
  host.add_program("C:/Program Files/NVIDIA Corporation/NVSMI/nvidia-smi.exe", [](const RunRequest& request) {
    if (contains(join(request.steps[0]), "compute_cap"))
      return RunOutput{.exit_code = 2, .out = "Field \"compute_cap\" is not a valid field to query.\r\n"};
    return RunOutput{.out = "GeForce GTX 1650, 441.22\r\n"};
  });
  for (const auto& name : split("git patch unzip grep")) host.remove(say("C:/msys64/usr/bin/{}.exe", name));
  host.set_variable("PATH", own_path);
  host.unset_variable("BAZEL_SH");
}

void WindowsBuilder::become_fresh_lite_laptop() {
  target = "tflite-runtime";
  use_release("2.18.0", "7.4.1", "3.10.14");
  host.add_file("tensorflow/lite/kernels/stablehlo_reduce_window.cc", "// └─┘\ntemplate <class T> T f();\n");
  host.remove("C:/msys64");
  install_msys2("D:/msys64");
  use_shell("bash.exe");
  host.set_variable("MSYSTEM", "MINGW64");
  host.set_variable("PATH", R"(D:\msys64\usr\bin;)" + own_path);
  host.set_variable("BAZEL_VC", visual_studio_2022);
  host.set_variable("HERMETIC_PYTHON_VERSION", "3.11");
  set_code_page("936");
  set_developer_mode(false);
}

}  // namespace buildcheck::testing
