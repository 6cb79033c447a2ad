# Compiles the gnuplot scripts and the page's style into heist_harness, so that an installed heist
# needs no data files. The file NAME.EXT becomes the string asset_NAME_EXT of assets.h.

file(GLOB assets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/plots/*.gp
                                   ${CMAKE_CURRENT_LIST_DIR}/assets/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets})

set(definitions "#include \"report/assets.h\"\n")
foreach(asset IN LISTS assets)
  get_filename_component(name ${asset} NAME)
  string(MAKE_C_IDENTIFIER "asset_${name}" name)
  file(READ ${asset} bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  string(APPEND definitions "const char ${name}[] = {${bytes}0};\n")
endforeach()
file(GENERATE OUTPUT assets.c CONTENT "${definitions}")
target_sources(heist_harness PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/assets.c)
