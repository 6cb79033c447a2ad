file(GLOB sources CONFIGURE_DEPENDS *.c leaves/*.c support/*.c peers/peers.c)

add_library(heist_workloads STATIC ${sources})
target_include_directories(heist_workloads PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(heist_workloads PUBLIC heist::heist m)

heist_add_tests(workloads heist_workloads)
