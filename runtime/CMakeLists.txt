find_package(Threads REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/Hwloc.cmake)
if(HEIST_HWLOC_MISSING)
  message(FATAL_ERROR "${HEIST_HWLOC_MISSING}")
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c src/*.S)

add_library(heist_objects OBJECT ${sources})
target_include_directories(heist_objects PRIVATE include src)
target_link_libraries(heist_objects PRIVATE heist::hwloc)
target_compile_options(heist_objects PRIVATE -fvisibility=hidden -fstack-clash-protection
                                             -fno-semantic-interposition)

add_library(heist_static STATIC $<TARGET_OBJECTS:heist_objects>)
add_library(heist_shared SHARED $<TARGET_OBJECTS:heist_objects>)
set_target_properties(heist_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0
                                              EXPORT_NAME shared)
set_target_properties(heist_static PROPERTIES EXPORT_NAME heist)
foreach(library heist_static heist_shared)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME heist)
  target_include_directories(${library} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  # A frame larger than a stack's guard must touch the guard, not step over it.
  target_compile_options(${library} INTERFACE
    $<$<COMPILE_LANGUAGE:C,CXX>:-fstack-clash-protection>)
  target_link_libraries(${library} PUBLIC Threads::Threads PRIVATE heist::hwloc)
endforeach()
add_library(heist::heist ALIAS heist_static)
add_library(heist::shared ALIAS heist_shared)

# Tests of the parts may include the private headers.
add_library(heist_internals INTERFACE)
target_include_directories(heist_internals INTERFACE src)
target_link_libraries(heist_internals INTERFACE heist_static heist::hwloc)
heist_add_tests(runtime heist_internals)
if(HEIST_TESTS)
  include(tests/examples.cmake)
endif()
if(HEIST_TESTS AND CMOCKA_FOUND)
  add_subdirectory(tests/stress)
endif()
