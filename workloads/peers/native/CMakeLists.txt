# The tbb and openmp peers, and the leaves for rayon. scripts/peers.sh builds this by itself, with
# the flags and the leaves of heist's own build.
cmake_minimum_required(VERSION 3.18)
project(heist_peers LANGUAGES C CXX)

set(HEIST_IS_TOP_LEVEL ON)
include(../../../cmake/Flags.cmake)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wconversion>")

add_subdirectory(../../leaves leaves)
find_package(Threads REQUIRED)

add_library(measuring OBJECT cell.cpp measure.cpp)
target_link_libraries(measuring PUBLIC heist_leaves Threads::Threads)

function(add_peer name)
  add_executable(${name} main.cpp trees.cpp ranges.cpp arrays.cpp)
  target_compile_definitions(${name} PRIVATE RUNTIME_HEADER="${name}.hpp")
  target_link_libraries(${name} PRIVATE measuring ${ARGN})
endfunction()

find_package(TBB QUIET)
if(TBB_FOUND)
  add_peer(tbb TBB::tbb)
endif()

# LLVM's libomp, whatever the compiler: it also has the entry points that GCC calls, and GCC's own
# libgomp keeps all tasks in one queue under one lock.
find_library(LIBOMP NAMES omp libomp.so.5)
if(LIBOMP)
  add_peer(openmp ${LIBOMP})
  # libomp reports one version for all its releases; the folder that it is in names the release.
  get_filename_component(path ${LIBOMP} REALPATH)
  string(REGEX MATCH "llvm-?[0-9]+" release ${path})
  string(STRIP "libomp ${release}" version)
  target_compile_definitions(openmp PRIVATE OPENMP_LIBRARY_VERSION="${version}")
  target_compile_options(openmp PRIVATE -fopenmp)
endif()
