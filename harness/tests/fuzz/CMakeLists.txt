# Each folder of corpus/ names a target. It is built twice: as an ordinary test that replays the
# folder, and on request with libFuzzer, for scripts/fuzz.sh.
add_library(heist_fuzzing STATIC fuzz.c)
target_link_libraries(heist_fuzzing PUBLIC heist_harness)

file(GLOB names RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/corpus CONFIGURE_DEPENDS corpus/*)
foreach(name IN LISTS names)
  add_executable(replay_${name} ${name}.c replay.c)
  target_link_libraries(replay_${name} PRIVATE heist_fuzzing)
  add_test(NAME harness.corpus_${name}
           COMMAND replay_${name} ${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name})
  set_tests_properties(harness.corpus_${name} PROPERTIES TIMEOUT 300)

  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE heist_fuzzing -fsanitize=fuzzer)
endforeach()
