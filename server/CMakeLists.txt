pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.71)
find_package(Threads REQUIRED)

# The page becomes a list of string literals, so that building needs no Node and serving no files.
set(page "${PROJECT_SOURCE_DIR}/web/src")
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS RELATIVE "${page}" "${page}/*.html" "${page}/*.css"
  "${page}/*.js" "${page}/*.svg")
set(entries "")
foreach(name IN LISTS page_files)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${page}/${name}")
  file(READ "${page}/${name}" text)
  string(APPEND entries "PageFile{\"/${name}\", R\"page_file(${text})page_file\"},\n")
endforeach()
file(CONFIGURE OUTPUT page_files.inc CONTENT "@entries@" @ONLY)

# `lastmove serve` looks for this program in its own folder.
add_executable(lastmove-serve)
lastmove_add_sources(lastmove-serve "${CMAKE_CURRENT_SOURCE_DIR}")
set_target_properties(lastmove-serve PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_include_directories(lastmove-serve PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_features(lastmove-serve PRIVATE cxx_std_20)
target_link_libraries(lastmove-serve PRIVATE PkgConfig::MICROHTTPD Threads::Threads fmt::fmt)
add_dependencies(lastmove lastmove-serve)
