# What both cross-builds share. Debian's header-only libraries serve any target, but the rest of /usr/include
# must stay out of sight, so they are linked into a folder of their own.
set(headers ${PROJECT_BINARY_DIR}/portable-headers)
file(MAKE_DIRECTORY ${headers})
foreach(library boost fmt CLI nlohmann toml++)
  file(CREATE_LINK /usr/include/${library} ${headers}/${library} SYMBOLIC)
endforeach()
target_include_directories(buildcheck_dependencies SYSTEM INTERFACE ${headers})
target_compile_definitions(buildcheck_dependencies INTERFACE FMT_HEADER_ONLY BOOST_PROCESS_USE_STD_FS)
