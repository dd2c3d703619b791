# The engine as WebAssembly. scripts/page runs this, with the libraries' sources under SOURCES.
cmake_minimum_required(VERSION 3.22)
cmake_path(SET root NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../..")
file(STRINGS "${root}/pyproject.toml" version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(lastmove_engine VERSION ${version} LANGUAGES C CXX)

set(LASTMOVE_UNITY ON)
include("${root}/cmake/sources.cmake")
include("${root}/cmake/translations.cmake")
# WebAssembly's own exceptions are up to a sixth faster, but WebKit 2.50 sends some of them to the
# wrong handler, and Safari 26 has the same engine.
add_compile_options(-O2 -fexceptions)
add_compile_definitions(NDEBUG)

# Of the system's headers only these are shown, since the others describe another machine.
foreach(header fmt hwy nlohmann tsl)
  file(CREATE_LINK "/usr/include/${header}" "${CMAKE_BINARY_DIR}/${header}" SYMBOLIC)
endforeach()

# nauty's configure script would look at this machine, so its answers for WebAssembly are given here.
foreach(header nauty naututil)
  file(READ "${SOURCES}/nauty/${header}-h.in" text)
  string(REGEX REPLACE "@(header_[a-z_]+|malloc_dec|has_math_inf|flex_array_ok)@" 1 text "${text}")
  string(REGEX REPLACE "@ac_cv_sizeof_(int|long|voidp)@" 4 text "${text}")
  string(REGEX REPLACE "@(use_tls|ac_cv_tls)@" "" text "${text}")
  string(REGEX REPLACE "@[A-Za-z0-9_]+@" 0 text "${text}")
  file(CONFIGURE OUTPUT "nauty/${header}.h" CONTENT "@text@" @ONLY)
endforeach()
file(CONFIGURE OUTPUT lua5.4-deb-multiarch.h CONTENT "#define DEB_HOST_MULTIARCH \"wasm\"\n")

file(GLOB lua "${SOURCES}/lua5.4/src/l*.c")
list(FILTER lua EXCLUDE REGEX "/(lua|luac|linit|liolib|loslib|loadlib|ldblib)\\.c$")
set_source_files_properties(${lua} PROPERTIES LANGUAGE CXX COMPILE_OPTIONS -xc++)
set(others gmp/mini-gmp/mini-gmp.c utf8proc/utf8proc.c zlib/crc32.c nauty/nauty.c nauty/nautil.c
  nauty/naugraph.c nauty/schreier.c nauty/naurng.c)
list(TRANSFORM others PREPEND "${SOURCES}/")
add_library(libraries STATIC ${lua} ${others})
target_compile_options(libraries PRIVATE -w)
target_include_directories(libraries SYSTEM PUBLIC include "${CMAKE_BINARY_DIR}"
  "${CMAKE_BINARY_DIR}/nauty" "${SOURCES}"
  "${SOURCES}/gmp/mini-gmp" "${SOURCES}/lua5.4/src" "${SOURCES}/nauty" "${SOURCES}/utf8proc"
  "${SOURCES}/zlib")

file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${root}/src" "${root}/src/*.cpp")
list(TRANSFORM names REPLACE "\\.cpp$" "")
list(REMOVE_ITEM names app/report/picture host/listener host/terminal)
add_executable(engine engine.cpp)
lastmove_add_sources(engine "${root}/src" 4  ${names})
lastmove_add_sources(engine "${root}/commands" 1)
target_include_directories(engine PRIVATE "${root}")
lastmove_set_up_library(engine "${root}")
target_compile_definitions(engine PRIVATE FMT_HEADER_ONLY HWY_COMPILE_ONLY_STATIC)
target_link_libraries(engine PRIVATE libraries)
set_target_properties(engine PROPERTIES SUFFIX .mjs)
# Above -O1 the link needs a newer Binaryen than comes with this Emscripten.
target_link_options(engine PRIVATE -O1 -g0 -fexceptions --no-entry -sENVIRONMENT=worker
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=8MB -sDYNAMIC_EXECUTION=0
  -sEXPORTED_FUNCTIONS=_respond,_free -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8,UTF8ToString,stringToNewUTF8)
