find_package(PkgConfig REQUIRED)
pkg_check_modules(HARNESS REQUIRED IMPORTED_TARGET glib-2.0>=2.64 popt inih jansson hwloc)
# libcsv ships no pkg-config file. It is under the LGPL, so it is linked dynamically.
find_library(CSV_LIBRARY NAMES libcsv.so REQUIRED)

file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "^(tests/|cli/main\\.c$)")

add_library(heist_harness STATIC ${sources})
target_include_directories(heist_harness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(heist_harness PUBLIC heist_workloads PkgConfig::HARNESS ${CSV_LIBRARY}
                                           ${CMAKE_DL_LIBS} m)

include(report/Embed.cmake)
target_compile_definitions(heist_harness PUBLIC HEIST_VERSION="${PROJECT_VERSION}")

# How this build was compiled: for run.json, and so that plug-ins are optimised as built-ins are.
string(TOUPPER "${CMAKE_BUILD_TYPE}" configuration)
string(STRIP "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${configuration}}" flags)
separate_arguments(optimisation UNIX_COMMAND "${flags}")
list(FILTER optimisation INCLUDE REGEX "^-[Om]")
list(JOIN optimisation " " optimisation)
if(HEIST_SANITIZE)
  string(APPEND flags " -fsanitize=${HEIST_SANITIZE}")
endif()
# Where the command finds its files under any prefix.
file(RELATIVE_PATH bin_to_include ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH bin_to_peers ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_LIBEXECDIR}/heist/peers)
configure_file(sweep/plan/build_facts.h.in generated/build_facts.h @ONLY ESCAPE_QUOTES)
target_include_directories(heist_harness PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

# In the build tree, the headers for plug-ins lie beside the command.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/include/heist/*.h)
foreach(header IN LISTS headers ITEMS ${PROJECT_SOURCE_DIR}/workloads/workload.h)
  get_filename_component(name ${header} NAME)
  configure_file(${header} ${PROJECT_BINARY_DIR}/include/heist/${name} COPYONLY)
endforeach()

# Plug-ins link nothing: they find all of libheist and of workload.h in the command itself.
add_executable(heist cli/main.c)
target_link_libraries(heist PRIVATE -Wl,--whole-archive $<TARGET_FILE:heist_static>
                      $<TARGET_FILE:heist_workloads> -Wl,--no-whole-archive heist_harness)
target_link_options(heist PRIVATE "LINKER:--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/exports.txt")
# Bound at start, symbols are not looked up again in each run's process, or while it is timed.
target_link_options(heist PRIVATE LINKER:-z,now)
set_target_properties(heist PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(HEIST_TESTS AND CMOCKA_FOUND)
  file(GLOB support CONFIGURE_DEPENDS tests/support/*.c)
  add_library(heist_harness_testing STATIC ${support})
  target_link_libraries(heist_harness_testing PUBLIC heist_harness PkgConfig::CMOCKA)
  target_compile_definitions(heist_harness_testing PUBLIC HEIST_BINARY_DIR="${PROJECT_BINARY_DIR}"
                                                          HEIST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  string(COMPARE NOTEQUAL "${HEIST_SANITIZE}" "" sanitized)
  target_compile_definitions(heist_harness_testing PUBLIC HEIST_SANITIZED=${sanitized})
  add_dependencies(heist_harness_testing heist)
  heist_add_tests(harness heist_harness_testing)
  add_subdirectory(tests/fuzz)
endif()
