# wits_embed(TARGET FOLDER OUTPUT): writes the folder's text files to OUTPUT, under the generated
# include folder, as C++ initializers: {"name", "contents"},
function(wits_embed target folder output)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
  set(text "")
  foreach(name ${names})
    file(READ ${folder}/${name} contents)
    string(APPEND text "{\"${name}\", R\"embedded(${contents})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name})
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${output} CONTENT "@text@" @ONLY)
  target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()
