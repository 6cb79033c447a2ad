# find_package(heist) gives heist::heist, the static library, and heist::shared.

include(CMakeFindDependencyMacro)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/Hwloc.cmake")
if(NOT TARGET heist::hwloc)
  set(${CMAKE_FIND_PACKAGE_NAME}_FOUND FALSE)
  set(${CMAKE_FIND_PACKAGE_NAME}_NOT_FOUND_MESSAGE "${HEIST_HWLOC_MISSING}")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/heist-targets.cmake")
