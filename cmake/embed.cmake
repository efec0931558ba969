# Writes a source file that defines embedded_files() over the given files of the project.
function(buildcheck_embed output)
  set(arrays "")
  set(rows "")
  foreach(name IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${name})
    string(MAKE_C_IDENTIFIER ${name} identifier)
    file(READ ${PROJECT_SOURCE_DIR}/${name} bytes HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
    string(APPEND arrays "static const char ${identifier}[] = {${bytes}};\n")
    string(APPEND rows "    {\"${name}\", {${identifier}, sizeof ${identifier}}},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "value/embedded.hpp"

@arrays@
const buildcheck::EmbeddedFiles& buildcheck::embedded_files() {
  static const EmbeddedFiles files = {
@rows@  };
  return files;
}
]])
endfunction()
