#include "buildcheck/check.hpp"
#include "buildcheck/resolve/cuda.hpp"
#include "buildcheck/resolve/toolchain.hpp"

namespace buildcheck::checks::cuda_host_compiler {
namespace {

const Signature too_new{.symptom = "unsupported GNU version",
                        .reason = "The host compiler is too new for nvcc",
                        .advice = "Give nvcc an older host compiler, or use a newer CUDA",
                        .variants = {"unsupported clang version"}};
const Signature library_clash{.symptom = "std_function.h…parameter packs not expanded",
                              .reason = "nvcc cannot compile this GCC's standard library",
                              .advice = "Use GCC 10, or CUDA 11.6.2 or later"};
const Signature glibc_clash{
    .symptom = "exception specification is incompatible with that of previous function",
    .reason = "The toolkit's headers clash with this C library's",
    .advice = "Use a newer toolkit, or build in a container with an older glibc",
    .variants = {"identifier \"__float128\" is undefined", "identifier \"_Float32\" is undefined",
                 "attribute \"__malloc__\" does not take arguments"}};

std::optional<int> limit_for(const Build& build, const std::string& family) {
  if (uses_host_cuda(build)) {
    const auto header =
        find_under(build.probes, {selected_cuda(build)->root}, build.needs.cuda.header_folders, "cuda.h");
    if (const auto limit =
            header ? read_host_compiler_limit(build.probes, header->parent(), family) : std::nullopt)
      return limit;
  }
  const auto release = known_cuda_release(cuda_version(build).value_or(Version{}));
  return release && family == "gcc" ? std::optional(release->newest_gcc) : std::nullopt;
}

/// Each try costs a run of nvcc, so only compilers within the toolkit's limit are offered, the newest GCC
/// first.
std::vector<Fix> other_host_compilers(const Build& build) {
  std::multimap<std::pair<bool, Version>, Fix, std::greater<>> ranked;
  for (const auto& program : installed_compilers(build.probes, build.shell)) {
    const auto identity = identify(build.probes, {program, build.steps});
    if (!identity || identity->version.part(0) > limit_for(build, identity->family).value_or(0)) continue;
    if (const auto fix = use_cuda_compiler(build, program))
      ranked.insert({{identity->family == "gcc", identity->version}, *fix});
  }
  std::vector<Fix> candidates;
  for (const auto& [rank, fix] : ranked) candidates.push_back(fix);
  return candidates;
}

Finding refusal(const Build& build, Status status, const std::string& summary, const std::string& symptom) {
  if (build.os().compiles_with_cl())
    return {.status = status,
            .summary = summary,
            .symptom = symptom,
            .candidates = other_compilers(build),
            .fixes = install_compiler(build)};
  const int gcc = limit_for(build, "gcc").value_or(12);
  return {.status = status,
          .summary = summary,
          .required = say("GCC {} or earlier", gcc),
          .symptom = symptom,
          .candidates = other_host_compilers(build),
          .fixes = as_last_resort(install(
              build, say("Install GCC {}, then run buildcheck again for the options that select it", gcc),
              {say("gcc@{}", gcc)}))};
}

/// nvcc hands its flags to a shell, so none but those that choose a host compiler is tried.
std::vector<NotJudged> untried_flags(const Build& build) {
  static const Pattern untried(R"(--?(?!-|ccbin|compiler-bindir|allow-unsupported-compiler).*)");
  const auto is_untried = [](const std::string& word) { return untried.matches(word); };
  if (std::ranges::none_of(nvcc_flags(build), is_untried)) return {};
  return {{"the flags for nvcc", "its test kernel is compiled without them"}};
}

Finding judge_nvcc(const Build& build, const Compiler& compiler, const CompilerIdentity& identity) {
  const CudaToolkit toolkit = selected_cuda(build).value();
  Words arguments{"-ccbin", compiler.program.text()};
  if (toolkit.version >= Version{11})
    if (const std::string& standard = build.needs.compiler.standard; !standard.empty())
      arguments.push_back("-std=" + std::min<std::string>(standard, "c++17"));
  if (contains(join(nvcc_flags(build)), "-allow-unsupported-compiler"))
    arguments.emplace_back("-allow-unsupported-compiler");
  const RunOutput output =
      compile_with_nvcc(build.probes, toolkit.nvcc, compiler.variables, arguments).value();
  if (output.succeeded())
    return {.summary = say("nvcc {} compiles a kernel with {}", toolkit.version, identity),
            .not_judged = untried_flags(build)};
  if (output.signal != 0) throw Unanswered(failure_of(toolkit.nvcc, output));

  if (contains(output.printed(), "exception specification is incompatible")) {
    return {
        .status = Status::fail,
        .summary =
            say("The headers of CUDA {} clash with this C library's, whatever the compiler", toolkit.version),
        .symptom = complaint(output),
        .candidates = other_toolkits(build),
        .fixes = as_last_resort(install(
            build, "Install a newer toolkit, or build in a container with an older glibc", {"cuda@13.1"}))};
  }
  const auto limit = build.os().compiles_with_cl() ? std::nullopt : limit_for(build, identity.family);
  const bool is_over_limit = limit && identity.version.part(0) > *limit;
  return refusal(build, Status::fail,
                 is_over_limit ? say("nvcc {} refuses {}: it supports versions up to {}", toolkit.version,
                                     identity, *limit)
                               : say("nvcc {} cannot compile a kernel with {}", toolkit.version, identity),
                 complaint(output));
}

Finding judge_clang(const Build& build, const Compiler& compiler, const CompilerIdentity& identity) {
  const CudaToolkit toolkit = selected_cuda(build).value();
  const Version newest = newest_cuda_for_clang(identity.version.part(0));
  Flags flags = of_kind(accepted_flags(build, compiler, Product::result, Language::cxx), FlagKind::toolchain);
  append(flags, builtin_flags({say("--cuda-gpu-arch=sm_{}", toolkit.version < Version{10} ? 60 : 75),
                               "--cuda-path=" + toolkit.root.value}));
  const RunOutput output = compile(build.probes, compiler,
                                   {.probe = "clang.cuda-kernel",
                                    .language = Language::cuda,
                                    .standard = build.needs.compiler.standard,
                                    .code = "__global__ void kernel(float* out) { *out = 1; }\n",
                                    .flags = flags})
                               .value();
  if (output.succeeded() && toolkit.version.shortened(2) <= newest)
    return {.summary = say("{} compiles a kernel with CUDA {}", identity, toolkit.version)};
  if (!output.succeeded() && contains(complaint(output), "include/c++")) {
    return {.status = Status::fail,
            .summary = say("{} cannot compile the headers of its libstdc++ as CUDA code", identity),
            .symptom = complaint(output),
            .candidates = other_libraries(build, identity),
            .fixes = as_last_resort(install(
                build, "Install an older libstdc++, then run buildcheck again for the options that select it",
                {"libstdc++@11"}))};
  }
  return {.status = output.succeeded() ? Status::warn : Status::fail,
          .summary = say("{} {} CUDA {}; the newest that it knows is {}", identity,
                         output.succeeded() ? "compiles a kernel, but may fail later with"
                                            : "cannot compile a kernel with",
                         toolkit.version, newest),
          .symptom = output.succeeded() ? "" : complaint(output),
          .candidates = other_compilers(build),
          .fixes = install(build, say("Install CUDA {}", newest), {say("cuda@{}", newest)})};
}

/// A toolkit that is still to be downloaded cannot be asked.
Finding judge_by_table(const Build& build, const CompilerIdentity& identity) {
  const auto limit = build.needs.cuda.is_compiled_by_clang ? std::nullopt : limit_for(build, identity.family);
  Finding finding{.summary = say("No problem is known with {} and the CUDA that is downloaded", identity)};
  if (limit && identity.version.part(0) > *limit) {
    finding =
        refusal(build, Status::warn,
                say("CUDA {} supports GCC up to {}, not {}", cuda_version(build).value(), *limit, identity),
                too_new.symptom);
  }
  finding.basis = Basis::table;
  return finding;
}

Finding judge(const Build& build) {
  const auto compiler = selected_cuda_compiler(build);
  const auto identity = compiler ? identify(build.probes, compiler.value()) : compiler.failure();
  if (is_missing_or_broken(identity))
    return refusal(build, Status::fail, "nvcc has no host compiler: " + identity.failure().message, "");
  const auto ask = build.needs.cuda.is_compiled_by_clang ? judge_clang : judge_nvcc;
  Finding finding = uses_host_cuda(build) ? ask(build, compiler.value(), identity.value())
                                          : judge_by_table(build, identity.value());
  finding.found = identity->text();
  finding.evidence.emplace_back(say("the host compiler is {}", compiler->program));
  return finding;
}

}  // namespace

Check check() {
  return {.id = "cuda.host-compiler",
          .question = "Does nvcc work with the host compiler and C library?",
          .method =
              "Compiles a kernel with nvcc, or with Clang if that is the CUDA compiler. The limit comes from "
              "the toolkit's host_config.h, and each installed compiler within it is tried as the fix.",
          .prerequisites = {"compiler.works", "cuda.toolkit", "msvc.version"},
          .applies = [](const Build& build) { return uses_cuda(build) && uses_host_compiler(build); },
          .run = judge,
          .signatures = {too_new, library_clash, glibc_clash}};
}

}  // namespace buildcheck::checks::cuda_host_compiler
