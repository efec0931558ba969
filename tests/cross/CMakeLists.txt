# Tests of a cross-built program, run under Wine or qemu.
if(WIN32)
  # Debian's GoogleTest is built only for the machine itself, but its sources are packaged too.
  set(gtest /usr/src/googletest/googletest)
  add_library(gtest STATIC ${gtest}/src/gtest-all.cc)
  target_include_directories(gtest SYSTEM PUBLIC ${gtest}/include PRIVATE ${gtest})
  target_compile_options(gtest PUBLIC -O0 PRIVATE -w)

  add_executable(windows_host_test windows_host_test.cpp)
  target_link_libraries(windows_host_test PRIVATE buildcheck_core gtest)
  target_link_options(windows_host_test PRIVATE -static -s)
  add_test(NAME host COMMAND windows_host_test)
  set_tests_properties(host PROPERTIES TIMEOUT 600)
endif()

add_test(NAME end_to_end COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/end_to_end.py
  ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:buildcheck>)
set_tests_properties(end_to_end PROPERTIES TIMEOUT 600)
