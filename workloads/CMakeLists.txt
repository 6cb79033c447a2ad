add_subdirectory(leaves)

file(GLOB sources CONFIGURE_DEPENDS *.c support/*.c)

add_library(heist_workloads STATIC ${sources})
target_include_directories(heist_workloads PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(heist_workloads PUBLIC heist::heist heist_leaves)

if(HEIST_TESTS AND CMOCKA_FOUND)
  add_library(heist_workload_checks STATIC tests/check.c)
  target_link_libraries(heist_workload_checks PUBLIC heist_workloads PkgConfig::CMOCKA)
  heist_add_tests(workloads heist_workload_checks)
endif()
