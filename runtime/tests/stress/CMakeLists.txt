# These tests stand between the runtime and the C library, to count what it takes and to refuse it.
add_library(runtime_stress_parts OBJECT program.c resources.c)
target_include_directories(runtime_stress_parts PUBLIC . ..)
target_link_libraries(runtime_stress_parts PUBLIC heist_internals PkgConfig::CMOCKA)
set(wrapped malloc calloc realloc reallocarray aligned_alloc free mmap munmap madvise mprotect
            pthread_create pthread_join epoll_create1 epoll_ctl eventfd fopen)
list(TRANSFORM wrapped PREPEND "LINKER:--wrap=")
target_link_options(runtime_stress_parts INTERFACE ${wrapped})

foreach(name stress fault)
  add_executable(runtime_${name}_test ${name}_test.c)
  target_link_libraries(runtime_${name}_test PRIVATE runtime_stress_parts)
  add_test(NAME runtime.${name} COMMAND runtime_${name}_test)
  set_tests_properties(runtime.${name} PROPERTIES TIMEOUT 300)
endforeach()
