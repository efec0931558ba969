# The parsers under libFuzzer. The preset `fuzz` builds the library for it, with Clang.
add_executable(fuzzer tests/fuzz/fuzzer.cpp tests/fuzz/targets.cpp)
target_include_directories(fuzzer PRIVATE . tests)
target_link_libraries(fuzzer PRIVATE buildcheck_core)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
