# `cpack` makes one .deb with the command, the library and its headers.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The heist project")
set(CPACK_PACKAGE_DESCRIPTION
    "heist measures parallel work under several schedulers, thread counts and thresholds,
and draws the charts. Its runtime, libheist, comes with headers for C and C++.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

# Not the peers: each would bring its language's runtime in as a dependency.
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};heist;heist;/")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# What no binary shows: charts need gnuplot and a font, plug-ins a compiler, libheist.a hwloc.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "gnuplot-nox, fonts-dejavu-core, gcc | c-compiler, libc6-dev | libc-dev, libhwloc-dev")

include(CPack)
