find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_native NB_SUPPRESS_WARNINGS)
# It needs its own robin-map, which is newer than Debian 12's.
if(IS_DIRECTORY "${NB_DIR}/ext/robin_map/include")
  target_include_directories(nanobind-static SYSTEM PRIVATE "${NB_DIR}/ext/robin_map/include")
endif()
lastmove_add_sources(_native native 1)
target_link_libraries(_native PRIVATE lastmove_commands)

add_custom_command(OUTPUT _options.py DEPENDS lastmove write_options.py VERBATIM
  COMMAND Python::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/write_options.py" $<TARGET_FILE:lastmove> _options.py)
add_custom_target(lastmove_python_options ALL DEPENDS _options.py)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/_options.py" DESTINATION lastmove COMPONENT python)

# These use the system's libraries. For other machines, scripts/package adds those to the wheel.
install(TARGETS _native lastmove lastmove-serve
  RUNTIME DESTINATION lastmove COMPONENT python LIBRARY DESTINATION lastmove COMPONENT python)
