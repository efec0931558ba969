# The parsers alone, under libFuzzer. It needs Clang.
file(GLOB parsers CONFIGURE_DEPENDS src/value/*.cpp src/probe/*.cpp src/command/*.cpp src/target/*.cpp readers/*.cpp
  src/engine/l*.cpp src/host/memory_host.cpp src/host/trace.cpp)
add_executable(fuzzer ${parsers} tests/fuzz/fuzzer.cpp tests/fuzz/targets.cpp ${PROJECT_BINARY_DIR}/embedded_files.cpp)
target_include_directories(fuzzer PRIVATE include src tests)
target_link_libraries(fuzzer PRIVATE buildcheck_dependencies)
buildcheck_batch(fuzzer "^src/([a-z]+)/")
target_compile_options(fuzzer PRIVATE -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer,address,undefined)
