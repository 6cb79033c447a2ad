cmake_minimum_required(VERSION 3.18)
project(heist VERSION 0.1.0 LANGUAGES C ASM
        DESCRIPTION "A benchmarking harness for parallel schedulers, with the runtime it measures")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" HEIST_IS_TOP_LEVEL)
option(HEIST_HARNESS "Build the heist command and its workloads" ${HEIST_IS_TOP_LEVEL})
option(HEIST_TESTS "Build the tests" ${HEIST_IS_TOP_LEVEL})
option(HEIST_WERROR "Treat warnings as errors" OFF)
set(HEIST_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")

include(GNUInstallDirs)
include(cmake/Flags.cmake)
include(cmake/Tests.cmake)

add_subdirectory(runtime)
if(HEIST_HARNESS)
  add_subdirectory(workloads)
  add_subdirectory(harness)
endif()
