# What `cmake --install` puts where. No installed file names the prefix, so it can be moved.

include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME heist)
set(packaging ${PROJECT_SOURCE_DIR}/packaging)
set(generated ${PROJECT_BINARY_DIR}/packaging)

install(TARGETS heist_static heist_shared EXPORT heist-targets)
install(DIRECTORY runtime/include/heist TYPE INCLUDE)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/heist)
write_basic_package_version_file(${generated}/heist-config-version.cmake
                                 COMPATIBILITY SameMinorVersion)
install(EXPORT heist-targets NAMESPACE heist:: DESTINATION ${package_dir})
install(FILES ${packaging}/heist-config.cmake ${generated}/heist-config-version.cmake
              cmake/Hwloc.cmake
        DESTINATION ${package_dir})

file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
get_filename_component(hwloc_dir ${HEIST_HWLOC_LIBRARY} DIRECTORY)
configure_file(${packaging}/heist.pc.in ${generated}/heist.pc @ONLY)
install(FILES ${generated}/heist.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES README.md CHANGELOG.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC)

if(NOT HEIST_HARNESS)
  return()
endif()

# The command keeps finding libraries that are outside the system's folders, as on a cluster.
set_target_properties(heist heist_shared PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS heist)
install(FILES workloads/workload.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/heist)
install(DIRECTORY sweeps workloads/example DESTINATION ${CMAKE_INSTALL_DATADIR}/heist OPTIONAL)
install(DIRECTORY ${PROJECT_BINARY_DIR}/peers DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/heist
        USE_SOURCE_PERMISSIONS COMPONENT peers OPTIONAL)
install(FILES ${packaging}/completion.bash RENAME heist
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

# The man page is made from --help, which a cross build cannot run.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT ${generated}/heist.1
    COMMAND bash ${packaging}/man-page.sh $<TARGET_FILE:heist> ${generated}/heist.1
    DEPENDS heist ${packaging}/man-page.sh ${packaging}/help-to-roff.awk
            ${packaging}/completion.bash
    VERBATIM)
  add_custom_target(heist_man_page ALL DEPENDS ${generated}/heist.1)
  install(FILES ${generated}/heist.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
