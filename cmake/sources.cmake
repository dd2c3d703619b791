# Adds every .cpp file under a folder, so that a new file needs no line here.
#
# In a unity build each folder is compiled, and linted, as one unit: that reads the standard headers
# once, and is several times faster. So file-local names must differ within a folder.
function(lastmove_add_sources target folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP CXX_EXTENSIONS OFF)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH parent)
    cmake_path(GET parent FILENAME group)
    # The static analyser looks into included .cpp files only under this name.
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "UnifiedSource_${group}")
  endforeach()
endfunction()
