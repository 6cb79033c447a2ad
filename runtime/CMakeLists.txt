find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(HWLOC REQUIRED IMPORTED_TARGET hwloc>=2.0)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c src/*.S)

add_library(heist_objects OBJECT ${sources})
target_include_directories(heist_objects PRIVATE include src)
target_link_libraries(heist_objects PRIVATE PkgConfig::HWLOC)
target_compile_options(heist_objects PRIVATE -fvisibility=hidden -fstack-clash-protection
                                             -fno-semantic-interposition)

add_library(heist_static STATIC $<TARGET_OBJECTS:heist_objects>)
add_library(heist_shared SHARED $<TARGET_OBJECTS:heist_objects>)
set_target_properties(heist_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
foreach(library heist_static heist_shared)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME heist)
  target_include_directories(${library} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  # A frame larger than a stack's guard must touch the guard, not step over it.
  target_compile_options(${library} INTERFACE -fstack-clash-protection)
  target_link_libraries(${library} PUBLIC Threads::Threads PRIVATE PkgConfig::HWLOC)
endforeach()
add_library(heist::heist ALIAS heist_static)

# Tests of the parts may include the private headers.
add_library(heist_internals INTERFACE)
target_include_directories(heist_internals INTERFACE src)
target_link_libraries(heist_internals INTERFACE heist_static PkgConfig::HWLOC)
heist_add_tests(runtime heist_internals)
