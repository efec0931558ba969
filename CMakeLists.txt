cmake_minimum_required(VERSION 3.21)
project(buildcheck VERSION 0.1.0 LANGUAGES CXX)

option(BUILDCHECK_STATIC "Link the buildcheck program statically" OFF)
option(BUILDCHECK_TESTS "Build the tests" ON)
option(BUILDCHECK_FUZZER "Build the fuzzer" OFF)

if(NOT CMAKE_SYSTEM_NAME MATCHES "^(Linux|Windows)$")
  message(FATAL_ERROR "buildcheck does not support ${CMAKE_SYSTEM_NAME} yet: src/host has no layer for it")
endif()

include(cmake/compiler.cmake)
include(cmake/embed.cmake)
include(third_party/dependencies.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp checks/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/cli/main\\.cpp$")
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "/src/host/posix/")
else()
  list(FILTER sources EXCLUDE REGEX "/src/host/windows/")
endif()
file(GLOB data CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} targets/*.toml data/*)
buildcheck_embed(${PROJECT_BINARY_DIR}/embedded_files.cpp ${data})

add_library(buildcheck_core STATIC ${sources} ${PROJECT_BINARY_DIR}/embedded_files.cpp)
target_include_directories(buildcheck_core PUBLIC include src)
target_include_directories(buildcheck_core PRIVATE .)
target_link_libraries(buildcheck_core PRIVATE buildcheck_dependencies)
target_precompile_headers(buildcheck_core PRIVATE ${standard_headers})
set_source_files_properties(src/report/report.cpp PROPERTIES
  COMPILE_DEFINITIONS BUILDCHECK_VERSION="${PROJECT_VERSION}")

if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC warns that ThreadSanitizer does not see Asio's fences.
  set_source_files_properties(src/host/posix/process_runner.cpp PROPERTIES COMPILE_OPTIONS -Wno-tsan)
endif()

add_executable(buildcheck src/cli/main.cpp)
target_link_libraries(buildcheck PRIVATE buildcheck_core)
if(BUILDCHECK_STATIC)
  target_link_options(buildcheck PRIVATE -static $<$<BOOL:${CMAKE_CROSSCOMPILING}>:-s>)
endif()

include(cmake/package.cmake)
if(BUILDCHECK_FUZZER)
  include(cmake/fuzzer.cmake)
endif()

if(BUILDCHECK_TESTS)
  enable_testing()
  if(CMAKE_CROSSCOMPILING)
    add_subdirectory(tests/cross)
  else()
    add_subdirectory(tests)
  endif()
endif()
