add_subdirectory(leaves)

file(GLOB sources CONFIGURE_DEPENDS *.c support/*.c peers/peers.c)

add_library(heist_workloads STATIC ${sources})
target_include_directories(heist_workloads PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(heist_workloads PUBLIC heist::heist heist_leaves)

if(HEIST_TESTS AND CMOCKA_FOUND)
  add_library(heist_workload_checks STATIC tests/check.c)
  target_link_libraries(heist_workload_checks PUBLIC heist_workloads PkgConfig::CMOCKA)
  heist_add_tests(workloads heist_workload_checks)
  set_tests_properties(workloads.answers PROPERTIES TIMEOUT 1800) # under HEIST_LONG_TESTS

  # The example finds workload.h where it is installed, among the runtime's headers.
  configure_file(workload.h installed/heist/workload.h COPYONLY)
  target_sources(workloads_fork_join_test PRIVATE example/primes.c)
  target_include_directories(workloads_fork_join_test PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/installed)
  string(LENGTH "${HEIST_SANITIZE}" sanitized) # its comma would split a generator expression
  target_compile_definitions(workloads_fork_join_test PRIVATE IS_SANITIZED=$<BOOL:${sanitized}>)
endif()
