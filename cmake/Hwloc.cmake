# Finds hwloc as the target heist::hwloc, or leaves that undefined and HEIST_HWLOC_MISSING set to
# a message. It is installed with the CMake package, and does without pkg-config, so that the
# library needs hwloc and nothing else.

find_path(HEIST_HWLOC_INCLUDE_DIR hwloc.h)
find_library(HEIST_HWLOC_LIBRARY hwloc)
mark_as_advanced(HEIST_HWLOC_INCLUDE_DIR HEIST_HWLOC_LIBRARY)

if(NOT HEIST_HWLOC_INCLUDE_DIR OR NOT HEIST_HWLOC_LIBRARY)
  set(HEIST_HWLOC_MISSING
      "libheist needs hwloc 2: install it (Debian: libhwloc-dev), or add it to CMAKE_PREFIX_PATH.")
elseif(NOT TARGET heist::hwloc)
  add_library(heist::hwloc UNKNOWN IMPORTED)
  set_target_properties(heist::hwloc PROPERTIES
    IMPORTED_LOCATION "${HEIST_HWLOC_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${HEIST_HWLOC_INCLUDE_DIR}")
endif()
