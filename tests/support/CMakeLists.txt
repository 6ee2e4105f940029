wits_library(wits_test_support PUBLIC wits_base GTest::gmock rapidcheck)
set_source_files_properties(paths.cc PROPERTIES COMPILE_DEFINITIONS
  "WITS_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";WITS_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
