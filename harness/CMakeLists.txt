find_package(PkgConfig REQUIRED)
pkg_check_modules(HARNESS REQUIRED IMPORTED_TARGET glib-2.0>=2.64 popt inih jansson hwloc)
# libcsv ships no pkg-config file. It is under the LGPL, so it is linked dynamically.
find_library(CSV_LIBRARY NAMES libcsv.so REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS */*.c)
list(FILTER sources EXCLUDE REGEX "/harness/(tests/[^/]*|cli/main\\.c)$")

add_library(heist_harness STATIC ${sources})
target_include_directories(heist_harness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(heist_harness PUBLIC heist_workloads PkgConfig::HARNESS ${CSV_LIBRARY}
                                           ${CMAKE_DL_LIBS} m)

heist_add_tests(harness heist_harness)
