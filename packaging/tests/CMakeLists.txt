# Tests of heist as installed, in a prefix inside the build folder. What needs a build of its own
# is in from-scratch.sh.

# A user's program cannot link a sanitized library.
if(NOT HEIST_TESTS OR HEIST_SANITIZE OR CMAKE_CROSSCOMPILING)
  return()
endif()

set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
add_test(NAME installed.stage COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/stage.sh
                                      ${PROJECT_BINARY_DIR} ${prefix})
set_tests_properties(installed.stage PROPERTIES FIXTURES_SETUP prefix LABELS installed TIMEOUT 60)

function(heist_add_installed_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED prefix LABELS installed TIMEOUT 300)
endfunction()

foreach(name symbols manual completion)
  heist_add_installed_test(installed.${name} ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${prefix})
endforeach()
heist_add_installed_test(docs.runner ${PROJECT_SOURCE_DIR}/scripts/tests/run-doc.sh)

# The pages whose commands are run: see scripts/run-doc.sh.
heist_add_installed_test(docs.readme ${PROJECT_SOURCE_DIR}/scripts/run-doc.sh
                         --prefix ${prefix} README.md)
foreach(name commands own-workloads peers profile regressions reports statistics sweep-files tune
             tutorial waiting-workloads workloads)
  heist_add_installed_test(docs.${name} ${PROJECT_SOURCE_DIR}/scripts/run-doc.sh
                           --prefix ${prefix} docs/${name}.md)
endforeach()
