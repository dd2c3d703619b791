cmake_minimum_required(VERSION 3.22)
project(lastmove VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "An exact solver for games in which the last move decides")

option(LASTMOVE_TESTS "Build the tests" OFF)
option(LASTMOVE_BENCHMARKS "Build the benchmarks" OFF)

include(cmake/sources.cmake)

find_package(PkgConfig REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmp)
pkg_check_modules(LUA REQUIRED IMPORTED_TARGET lua5.4-c++)  # the C build's errors skip destructors
find_package(CLI11 REQUIRED)
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tsl-robin-map REQUIRED)

add_library(lastmove_library STATIC)
add_library(lastmove::lastmove ALIAS lastmove_library)
set_target_properties(lastmove_library PROPERTIES OUTPUT_NAME lastmove)
lastmove_add_sources(lastmove_library src)
target_include_directories(lastmove_library PUBLIC include PRIVATE src)
target_include_directories(lastmove_library SYSTEM PRIVATE "${HIGHWAY_INCLUDE_DIR}")
# It includes itself once for each kind of processor.
set_source_files_properties(src/sequence/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_features(lastmove_library PUBLIC cxx_std_20)
target_compile_definitions(lastmove_library PRIVATE LASTMOVE_VERSION="${PROJECT_VERSION}")
target_link_libraries(lastmove_library
  PRIVATE PkgConfig::GMP PkgConfig::LUA fmt::fmt nlohmann_json::nlohmann_json tsl::robin_map
          PNG::PNG Threads::Threads ZLIB::ZLIB)

add_executable(lastmove)
lastmove_add_sources(lastmove cli)
target_include_directories(lastmove PRIVATE src)
target_link_libraries(lastmove PRIVATE lastmove::lastmove CLI11::CLI11 fmt::fmt)

add_subdirectory(server)

if(LASTMOVE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(LASTMOVE_BENCHMARKS)
  add_subdirectory(bench)
endif()
