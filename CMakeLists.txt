cmake_minimum_required(VERSION 3.21)
project(buildcheck VERSION 0.1.0 LANGUAGES CXX)

option(BUILDCHECK_STATIC "Link the buildcheck program statically" OFF)
option(BUILDCHECK_TESTS "Build the tests" ON)

include(cmake/compiler.cmake)
include(cmake/embed.cmake)
include(third_party/dependencies.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp checks/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/cli/main\\.cpp$")
file(GLOB data CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} targets/*.toml data/*)
buildcheck_embed(${PROJECT_BINARY_DIR}/embedded_files.cpp ${data})

add_library(buildcheck_core STATIC ${sources} ${PROJECT_BINARY_DIR}/embedded_files.cpp)
target_include_directories(buildcheck_core PUBLIC include src)
target_include_directories(buildcheck_core PRIVATE .)
target_link_libraries(buildcheck_core PRIVATE buildcheck_dependencies)
target_precompile_headers(buildcheck_core PRIVATE ${standard_headers})
set_source_files_properties(src/report/report.cpp PROPERTIES
  COMPILE_DEFINITIONS BUILDCHECK_VERSION="${PROJECT_VERSION}")

add_executable(buildcheck src/cli/main.cpp)
target_link_libraries(buildcheck PRIVATE buildcheck_core)
if(BUILDCHECK_STATIC)
  target_link_options(buildcheck PRIVATE -static)
endif()

if(BUILDCHECK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
