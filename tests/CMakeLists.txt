find_package(GTest 1.12 CONFIG REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER test_sources EXCLUDE REGEX "/tests/(cross/|fuzz/fuzzer)")
add_executable(buildcheck_tests ${test_sources})
target_include_directories(buildcheck_tests PRIVATE . ${PROJECT_SOURCE_DIR})
target_link_libraries(buildcheck_tests PRIVATE buildcheck_core buildcheck_dependencies GTest::gmock_main)
buildcheck_batch(buildcheck_tests "^tests/([a-z_]+)/")
# More would double the time to build them. With less, their copies of templates would slow the library too.
target_compile_options(buildcheck_tests PRIVATE -Og)
target_compile_definitions(buildcheck_tests PRIVATE
  BUILDCHECK_PROGRAM="$<TARGET_FILE:buildcheck>"
  BUILDCHECK_REPOSITORY="${PROJECT_SOURCE_DIR}"
  BUILDCHECK_IS_STATIC=$<BOOL:${BUILDCHECK_STATIC}>)
add_dependencies(buildcheck_tests buildcheck)
gtest_discover_tests(buildcheck_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)
