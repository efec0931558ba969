#include "target/rows.hpp"

namespace buildcheck {

namespace {

void read_architectures(const Rows& rows, CudaArchitectures& architectures) {
  rows.each("cuda_architectures", [&](TableReader& row) {
    for (const auto& family : row.get<Words>("families")) architectures.families.insert(cut(family, ' '));
    row.read("variables", architectures.variables);
    row.read("name_in_list", architectures.name_in_list);
    row.read("well_formed", architectures.well_formed);
    row.read("select", architectures.select);
    row.read("detects_gpus", architectures.detects_gpus);
    row.read("separator", architectures.separator);
    row.read("detection_word", architectures.detection_word);
    row.read("symptom", architectures.symptom);
    row.read("embeds_ptx", architectures.embeds_ptx);
    rows.read_setting(row, "all", architectures.all);
  });
}

void read_library(TableReader& row, CudaLibrary& library) {
  row.read("package", library.package);
  row.read("header", library.header);
  row.read("version_header", library.version_header);
  row.read("macros", library.macros);
  row.read("library", library.library);
  row.read("places", library.places);
  row.read("header_folders", library.header_folders);
  row.read("library_variable", library.library_variable);
  row.read("version_variable", library.version_variable);
  row.read("select", library.select);
  row.read("disable_with", library.disable_with);
  row.read("status", library.status);
  row.read("required", library.required);
  row.read("tested", library.tested);
  row.read("symptom", library.symptom);
}

}  // namespace

void read_cuda(const Rows& rows, CudaNeeds& cuda) {
  rows.each("cuda", [&](TableReader& row) {
    row.read("download_variable", cuda.download_variable);
    row.read("places", cuda.places);
    row.read("parts", cuda.parts);
    row.read("library_places", cuda.library_places);
    row.read("library_parts", cuda.library_parts);
    row.read("header_folders", cuda.header_folders);
    row.read("library_folders", cuda.library_folders);
    row.read("nvcc_variables", cuda.nvcc_variables);
    row.read("version_variable", cuda.version_variable);
    row.read("select", cuda.select);
    rows.read_floor(row, "required", cuda.required);
    row.read("without_toolkit", cuda.without_toolkit);
    row.read("tested", cuda.tested);
    row.read("advised", cuda.advised);
    row.read("host_compiler_variables", cuda.host_compiler_variables);
    row.read("select_host_compiler", cuda.select_host_compiler);
    row.read("supported", cuda.is_supported);
    row.read("compiled_by_clang", cuda.is_compiled_by_clang);
  });
  read_architectures(rows, cuda.architectures);
  rows.each_named("cuda_library", cuda.libraries, "name", &CudaLibrary::name, read_library);
}

void read_rocm(const Rows& rows, RocmNeeds& rocm) {
  rows.each("rocm", [&](TableReader& row) {
    row.read("root_variable", rocm.root_variable);
    row.read("default_root", rocm.default_root);
    row.read("roots_variable", rocm.roots_variable);
    row.read("llvm_variable", rocm.llvm_variable);
    row.read("download_variable", rocm.download_variable);
    row.read("programs", rocm.programs);
    row.read("symptom", rocm.symptom);
    row.read("compiler_variables", rocm.compiler_variables);
    rows.read_floor(row, "required", rocm.required);
    row.read("tested", rocm.tested);
    row.read("target_separators", rocm.target_separators);
    row.read("no_targets", rocm.no_targets);
    row.read("targets_variable", rocm.targets_variable);
    row.read("default_targets", rocm.default_targets);
    rows.read_setting(row, "supported_targets", rocm.supported_targets);
    row.read("clang_folders_file", rocm.clang_folders_file);
  });
  rows.each_named("rocm_component", rocm.components, "name", &RocmComponent::name,
                  [](TableReader& row, RocmComponent& component) {
                    row.read("package", component.package);
                    row.read("headers", component.headers);
                    row.read("macros", component.macros);
                    row.read("library", component.library);
                    row.read("rocm", component.rocm);
                    row.read("status", component.status);
                    row.each("obstacle",
                             [&](TableReader& table) { component.obstacle = read_obstacle(table); });
                    if (component.package.empty()) component.package = lowercase(component.name);
                  });
}

}  // namespace buildcheck
