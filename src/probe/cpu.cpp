#include "buildcheck/probe/cpu.hpp"

namespace buildcheck {
namespace {

struct X86Feature {
  std::string_view name;
  std::string_view macro;
  /// The feature that a compiler turns on with it.
  std::string_view implies;
};

constexpr auto x86_features = std::to_array<X86Feature>({
    {"sse3", "__SSE3__", ""},
    {"ssse3", "__SSSE3__", "sse3"},
    {"sse4.1", "__SSE4_1__", "ssse3"},
    {"sse4.2", "__SSE4_2__", "sse4.1"},
    {"sse4a", "__SSE4A__", "sse3"},
    {"popcnt", "__POPCNT__", ""},
    {"bmi", "__BMI__", ""},
    {"bmi2", "__BMI2__", ""},
    {"avx", "__AVX__", "sse4.2"},
    {"f16c", "__F16C__", "avx"},
    {"avx2", "__AVX2__", "avx"},
    {"fma", "__FMA__", "avx"},
    {"fma4", "__FMA4__", "avx"},
    {"avxvnni", "__AVXVNNI__", "avx2"},
    {"avx512f", "__AVX512F__", "avx2"},
    {"avx512cd", "__AVX512CD__", "avx512f"},
    {"avx512bw", "__AVX512BW__", "avx512f"},
    {"avx512dq", "__AVX512DQ__", "avx512f"},
    {"avx512vl", "__AVX512VL__", "avx512f"},
    {"avx512er", "__AVX512ER__", "avx512f"},
    {"avx512vbmi", "__AVX512VBMI__", "avx512bw"},
    {"avx512vnni", "__AVX512VNNI__", "avx512f"},
    {"avx512bf16", "__AVX512BF16__", "avx512bw"},
    {"avx512fp16", "__AVX512FP16__", "avx512bw"},
    // No macro: compilers never emit AMX by themselves, so -march=sapphirerapids does not need it.
    {"amx-tile", "", ""},
    {"amx-int8", "", "amx-tile"},
    {"amx-bf16", "", "amx-tile"},
});

struct March {
  std::string_view names;
  /// Its features, beside those that they imply.
  std::string_view features;
  std::string_view first_compilers;
};

constexpr std::string_view level_3 = "avx2 fma f16c bmi bmi2";
constexpr std::string_view level_4 = "fma f16c bmi bmi2 avx512cd avx512bw avx512dq avx512vl";

// First versions: archspec's microarchitectures.json.
constexpr auto marches = std::to_array<March>({
    {"nehalem westmere corei7", "sse4.2", ""},
    {"sandybridge ivybridge corei7-avx", "avx", ""},
    {"haswell broadwell core-avx2", level_3, ""},
    {"x86-64-v2", "sse4.2", "GCC 11 or Clang 12"},
    {"x86-64-v3 alderlake", level_3, "GCC 11 or Clang 12"},
    {"x86-64-v4 sapphirerapids", level_4, "GCC 11 or Clang 12"},
    {"skylake", level_3, "GCC 6 or Clang 3.9"},
    {"skylake-avx512", level_4, "GCC 6 or Clang 3.9"},
    {"icelake-client icelake-server", level_4, "GCC 8 or Clang 7"},
    {"cascadelake", level_4, "GCC 9 or Clang 8"},
    {"raptorlake meteorlake sierraforest", level_3, "GCC 13 or Clang 16"},
    {"emeraldrapids graniterapids", level_4, "GCC 13 or Clang 16"},
    {"arrowlake lunarlake", level_3, "GCC 14 or Clang 18"},
    {"znver1", level_3, "GCC 6 or Clang 4"},
    {"znver2", level_3, "GCC 9 or Clang 9"},
    {"znver3", level_3, "GCC 10.3 or Clang 12"},
    {"znver4", level_4, "GCC 12.3 or Clang 16"},
    {"znver5", level_4, "GCC 14.1 or Clang 19.1"},
});

const March* find_march(std::string_view name) {
  const auto* found =
      std::ranges::find_if(marches, [&](const March& row) { return has(split(row.names), name); });
  return found == marches.end() ? nullptr : found;
}

/// The feature, and all that it implies. Empty if the name is not known.
Words with_implied(std::string_view name) {
  Words chain;
  for (auto feature = x86_features.rbegin(); feature != x86_features.rend(); ++feature) {
    if (feature->name != name) continue;
    chain.emplace_back(name);
    name = feature->implies;
  }
  return chain;
}

}  // namespace

Words features_in_macros(std::string_view macros) {
  Words features;
  for (const auto& feature : x86_features) {
    if (!feature.macro.empty() && contains(macros, say("#define {} ", feature.macro))) {
      features.emplace_back(feature.name);
    }
  }
  return features;
}

Words features_of_flags(const Words& flags) {
  // The last -march or /arch sets the ground, and each -m flag changes it wherever it stands.
  static const std::map<std::string, std::string_view> of_cl{
      {"arch:AVX", "avx"}, {"arch:AVX2", level_3}, {"arch:AVX512", level_4}};
  Words requests;
  for (const auto& flag : flags) {
    if (const auto level = of_cl.find(flag.substr(flag.empty() ? 0 : 1)); level != of_cl.end())
      requests = split(level->second);
    if (!flag.starts_with("-march=")) continue;
    const March* march = find_march(cut(flag, '=').second);
    requests = march == nullptr ? Words{} : split(march->features);
  }
  for (const auto& flag : flags) {
    if (flag.starts_with("-m")) requests.push_back(flag == "-msse4" ? "sse4.2" : flag.substr(2));
  }
  Words features;
  for (const auto& request : requests) {
    for (const auto& name : with_implied(request)) add_once(features, name);
    if (!request.starts_with("no-")) continue;
    std::erase_if(features,
                  [&](const std::string& name) { return has(with_implied(name), request.substr(3)); });
  }
  return features;
}

std::optional<std::string> first_compilers_for_march(std::string_view name) {
  const March* march = find_march(name);
  if (march == nullptr || march->first_compilers.empty()) return std::nullopt;
  return std::string(march->first_compilers);
}

}  // namespace buildcheck
