pkg_check_modules(libyaml REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(expat REQUIRED IMPORTED_TARGET expat)

wits_library(wits_pack
  PUBLIC wits_base wits_scoring wits_nav wits_proto
  PRIVATE PkgConfig::libyaml PkgConfig::expat)

# packs/std is built into the library, as the rows of a table in standard.cc.
file(GLOB standard_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/packs/std/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${standard_files})
set(rows "")
foreach(file ${standard_files})
  get_filename_component(name ${file} NAME)
  file(READ ${file} text)
  string(APPEND rows "{\"std/${name}\", R\"yaml(${text})yaml\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/standard_files.inc CONTENT "@rows@" @ONLY)
