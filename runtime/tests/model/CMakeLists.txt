# A project of its own, since it compiles the runtime its own way. README.md says how it works.
cmake_minimum_required(VERSION 3.18)
project(heist_model LANGUAGES C CXX ASM)
if(NOT CMAKE_C_COMPILER_ID STREQUAL GNU) # for its way of instrumenting
  message(FATAL_ERROR "The model checker is built with GCC")
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 14)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
get_filename_component(runtime ../.. ABSOLUTE)

# Fortified longjmp refuses to change stacks, which is how Relacy changes threads.
add_compile_options(-g -Wall -Wextra -U_FORTIFY_SOURCE -fcf-protection=none)
add_compile_definitions(_GNU_SOURCE)
include_directories(. ${runtime}/include ${runtime}/src)

# The runtime, but for the files that talk to the kernel: checker/kernel.c stands in for those.
file(GLOB_RECURSE real CONFIGURE_DEPENDS ${runtime}/src/*.c ${runtime}/src/*.S)
list(FILTER real EXCLUDE REGEX "/src/os/(clock|futex|process|quota|stack|thread|topology)\\.c$")
file(GLOB scenarios CONFIGURE_DEPENDS scenarios/*.c)

add_library(shimmed INTERFACE)
target_include_directories(shimmed INTERFACE shim)
target_compile_options(shimmed INTERFACE -O1 -Wno-attributes
  -fmacro-prefix-map=${runtime}/src/= -fmacro-prefix-map=${CMAKE_CURRENT_SOURCE_DIR}/=
  "$<$<COMPILE_LANGUAGE:C>:SHELL:-include ${CMAKE_CURRENT_SOURCE_DIR}/shim/prelude.h>")

# ThreadSanitizer's instrumentation, without its library, reports each plain access to the checker.
add_library(checked OBJECT ${real} ${scenarios})
target_link_libraries(checked PRIVATE shimmed)
target_compile_options(checked PRIVATE -fsanitize=thread -U__SANITIZE_THREAD__
                                       --param=tsan-instrument-func-entry-exit=0)

add_library(kernel OBJECT checker/kernel.c checker/descriptors.c)
target_link_libraries(kernel PRIVATE shimmed)

add_executable(model main.c weaken.c checker/heap.c checker/memory.cpp checker/threads.cpp)
target_compile_options(model PRIVATE -O2)
target_compile_definitions(model PRIVATE EXCUSES="${CMAKE_CURRENT_SOURCE_DIR}/undetected.txt")
target_link_libraries(model PRIVATE checked kernel)
# Fixed addresses, so that addr2line reads those in a report.
target_link_options(model PRIVATE -no-pie LINKER:--wrap=heist_poll_pause)
