# A target is a folder: every .cc file in it and below it belongs to the target.

function(wits_folder_sources target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*.cc)
  target_sources(${target} PRIVATE ${sources})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE ${WITS_WARNINGS})
endfunction()

# wits_library(NAME [PUBLIC libraries...] [PRIVATE libraries...])
function(wits_library name)
  add_library(${name} STATIC)
  wits_folder_sources(${name})
  target_link_libraries(${name} ${ARGN})
endfunction()

# wits_tests(NAME libraries...): one GoogleTest program, each of its tests known to CTest.
function(wits_tests name)
  add_executable(${name})
  wits_folder_sources(${name})
  target_link_libraries(${name} PRIVATE ${ARGN} wits_test_support GTest::gmock GTest::gtest_main)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()
