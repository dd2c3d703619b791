# Another project that uses lastmove, in the way that ROUTE names.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)
enable_testing()

if(ROUTE STREQUAL "installed")
  find_package(lastmove 0.1 REQUIRED)
elseif(ROUTE STREQUAL "fetched")
  include(FetchContent)
  FetchContent_Declare(lastmove GIT_REPOSITORY "${REPOSITORY}" GIT_TAG "${REVISION}")
  FetchContent_MakeAvailable(lastmove)
else()
  # The copy that was fetched, and in the same place, so that nothing is compiled twice.
  add_subdirectory("${CMAKE_BINARY_DIR}/_deps/lastmove-src" _deps/lastmove-build)
endif()

add_executable(consumer ../../examples/solve.cpp)
target_link_libraries(consumer PRIVATE lastmove::lastmove)
