# The archive gives SHA-1 in 20 kB. Loading the shared libcrypto would add 1 ms to every process.
find_path(HEIST_CRYPTO_INCLUDE_DIR openssl/sha.h)
find_library(HEIST_CRYPTO_LIBRARY NAMES libcrypto.a crypto)
if(NOT HEIST_CRYPTO_INCLUDE_DIR OR NOT HEIST_CRYPTO_LIBRARY)
  message(FATAL_ERROR "OpenSSL's libcrypto is missing (Debian: libssl-dev)")
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
get_filename_component(root ../.. ABSOLUTE)

add_library(heist_leaves STATIC ${sources})
target_include_directories(heist_leaves PUBLIC ${root})
target_include_directories(heist_leaves SYSTEM PUBLIC ${HEIST_CRYPTO_INCLUDE_DIR})
# OpenSSL's newer interface allocates for each hash, which would dwarf the hash of one node.
target_compile_definitions(heist_leaves PUBLIC OPENSSL_API_COMPAT=0x10101000L _GNU_SOURCE)
target_compile_options(heist_leaves PRIVATE -fno-semantic-interposition)
target_link_libraries(heist_leaves PUBLIC ${HEIST_CRYPTO_LIBRARY} m)
