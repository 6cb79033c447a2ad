# The examples of the API manual are tests, cut out of the pages themselves. Each block marked
# `c file=NAME.c` is compiled into the page's frame.c, run under every scheduler, and must print
# the `text output` block that follows it.

set(examples ${CMAKE_CURRENT_BINARY_DIR}/examples)

# Sets `block` to the first block of `text` whose fence ends in `mark`, and `text` to the rest.
function(heist_cut_block mark)
  if(NOT text MATCHES "${mark}\n([^`]*)```(.*)")
    message(FATAL_ERROR "The API manual lacks a block marked '${mark}'")
  endif()
  set(block "${CMAKE_MATCH_1}" PARENT_SCOPE)
  set(text "${CMAKE_MATCH_2}" PARENT_SCOPE)
endfunction()

function(heist_add_example name)
  add_executable(example_${name} ${examples}/frame.c)
  target_compile_definitions(example_${name} PRIVATE EXAMPLE="${name}.c")
  target_link_libraries(example_${name} PRIVATE heist::heist)
  set_target_properties(example_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_test(NAME manual.${name} COMMAND sh -ec [[
    for scheduler in stealing stealing-eager shared serial fibers
    do
      echo $scheduler
      $2 "$0" $scheduler >"$1.printed"
      diff "$1.expected" "$1.printed"
    done]] $<TARGET_FILE:example_${name}> ${examples}/${name}
    "$<JOIN:${CMAKE_CROSSCOMPILING_EMULATOR}, >")
  set_tests_properties(manual.${name} PROPERTIES TIMEOUT 120)
endfunction()

foreach(page api api-waiting)
  set(path ${PROJECT_SOURCE_DIR}/docs/${page}.md)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  while(text MATCHES "```c file=([a-z_]+)\\.c")
    set(name ${CMAKE_MATCH_1})
    heist_cut_block("c file=${name}\\.c")
    file(GENERATE OUTPUT ${examples}/${name}.c CONTENT "${block}")
    if(NOT name STREQUAL frame)
      heist_cut_block("text output")
      file(GENERATE OUTPUT ${examples}/${name}.expected CONTENT "${block}")
      heist_add_example(${name})
    endif()
  endwhile()
endforeach()
