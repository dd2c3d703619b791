find_package(GTest REQUIRED)
include(GoogleTest)

add_executable(solve_example ../examples/solve.cpp)
target_link_libraries(solve_example PRIVATE lastmove::lastmove)

add_executable(lastmove_tests)
lastmove_add_sources(lastmove_tests .)
target_include_directories(lastmove_tests PRIVATE . ../src)
target_compile_options(lastmove_tests PRIVATE $<$<CONFIG:Release>:-O1>)  # builds in half the time
target_compile_definitions(lastmove_tests PRIVATE
  LASTMOVE_PROGRAM="$<TARGET_FILE:lastmove>" LASTMOVE_EXAMPLE="$<TARGET_FILE:solve_example>")
target_link_libraries(lastmove_tests PRIVATE lastmove::lastmove GTest::gmock_main fmt::fmt
  nlohmann_json::nlohmann_json tsl::robin_map)
add_dependencies(lastmove_tests lastmove solve_example)
gtest_discover_tests(lastmove_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
