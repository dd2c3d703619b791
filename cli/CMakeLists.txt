find_package(CLI11 2.1 REQUIRED)

add_executable(lastmove)
lastmove_add_sources(lastmove . 1)
set_target_properties(lastmove PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(lastmove PRIVATE lastmove_commands CLI11::CLI11)
target_compile_options(lastmove PRIVATE ${LASTMOVE_FOR_COLD_CODE})
