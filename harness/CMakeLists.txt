find_package(PkgConfig REQUIRED)
pkg_check_modules(HARNESS REQUIRED IMPORTED_TARGET glib-2.0>=2.64 popt inih jansson hwloc)
# libcsv ships no pkg-config file. It is under the LGPL, so it is linked dynamically.
find_library(CSV_LIBRARY NAMES libcsv.so REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS */*.c report/*/*.c)
list(FILTER sources EXCLUDE REGEX "/harness/(tests/[^/]*|cli/main\\.c)$")

add_library(heist_harness STATIC ${sources})
target_include_directories(heist_harness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(heist_harness PUBLIC heist_workloads PkgConfig::HARNESS ${CSV_LIBRARY}
                                           ${CMAKE_DL_LIBS} m)

include(report/Embed.cmake)
target_compile_definitions(heist_harness PUBLIC HEIST_VERSION="${PROJECT_VERSION}")

# Plug-ins link nothing: they find all of libheist and of workload.h in the command itself.
add_executable(heist cli/main.c)
target_link_libraries(heist PRIVATE -Wl,--whole-archive $<TARGET_FILE:heist_static>
                      $<TARGET_FILE:heist_workloads> -Wl,--no-whole-archive heist_harness)
target_link_options(heist PRIVATE "LINKER:--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/exports.txt")
set_target_properties(heist PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(HEIST_TESTS AND CMOCKA_FOUND)
  file(GLOB support CONFIGURE_DEPENDS tests/support/*.c)
  add_library(heist_harness_testing STATIC ${support})
  target_link_libraries(heist_harness_testing PUBLIC heist_harness PkgConfig::CMOCKA)
  target_compile_definitions(heist_harness_testing PUBLIC HEIST_BINARY_DIR="${PROJECT_BINARY_DIR}"
                                                          HEIST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  add_dependencies(heist_harness_testing heist)
  heist_add_tests(harness heist_harness_testing)
endif()
