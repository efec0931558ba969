# A file spends most of its compile time on headers and templates that its neighbours need too. So the files of a
# folder are compiled as one batch, and names in their anonymous namespaces must differ.
option(BUILDCHECK_BATCHES "Compile the files of each folder together" ON)

# buildcheck_batch(TARGET PATTERN): the first group of PATTERN, in a file's path, names its batch.
function(buildcheck_batch target pattern)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${BUILDCHECK_BATCHES} UNITY_BUILD_MODE GROUP)
  get_target_property(files ${target} SOURCES)
  foreach(file IN LISTS files)
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${file})
    if(name MATCHES "${pattern}")
      set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${CMAKE_MATCH_1})
    endif()
  endforeach()
endfunction()
