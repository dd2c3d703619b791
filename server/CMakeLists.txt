pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.71)
find_package(Threads REQUIRED)

# `lastmove serve` looks for this program in its own folder.
add_executable(lastmove-serve)
lastmove_add_sources(lastmove-serve "${CMAKE_CURRENT_SOURCE_DIR}" 1)
set_target_properties(lastmove-serve PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
# So that building needs no Node, and serving no files.
lastmove_embed(lastmove-serve page_files.inc PageFile ../web/src / *.html *.css *.js *.svg)
target_compile_features(lastmove-serve PRIVATE cxx_std_20)
target_link_libraries(lastmove-serve PRIVATE PkgConfig::MICROHTTPD lastmove_commands Threads::Threads)
add_dependencies(lastmove lastmove-serve)
target_compile_options(lastmove-serve PRIVATE ${LASTMOVE_FOR_COLD_CODE})
