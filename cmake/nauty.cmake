# Defines lastmove::nauty, if nauty is found.
#
# Debian's libnauty.so loads cliquer, which is under the GPL and which lastmove never calls. So a
# program takes what it needs from the archive. That is not position-independent, so a shared
# library gets libnauty.so, unless LASTMOVE_NAUTY_FOR_SHARED names another build.
pkg_check_modules(LASTMOVE_NAUTY QUIET nauty)
if(NOT LASTMOVE_NAUTY_FOUND OR TARGET lastmove::nauty)
  return()
endif()
find_library(LASTMOVE_NAUTY_FOR_PROGRAMS NAMES libnauty.a nauty HINTS ${LASTMOVE_NAUTY_LIBRARY_DIRS} REQUIRED)
find_library(LASTMOVE_NAUTY_FOR_SHARED NAMES nauty HINTS ${LASTMOVE_NAUTY_LIBRARY_DIRS} REQUIRED)
add_library(lastmove::nauty INTERFACE IMPORTED GLOBAL)
target_include_directories(lastmove::nauty INTERFACE ${LASTMOVE_NAUTY_INCLUDE_DIRS})
target_link_libraries(lastmove::nauty INTERFACE
  "$<IF:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>,${LASTMOVE_NAUTY_FOR_PROGRAMS},${LASTMOVE_NAUTY_FOR_SHARED}>")
