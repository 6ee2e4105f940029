# Only this folder's own files: grpc/ is a target apart, so that a game can do without gRPC.
file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(wits_client STATIC ${sources})
target_compile_options(wits_client PRIVATE ${WITS_WARNINGS})
target_link_libraries(wits_client PUBLIC wits_base wits_proto wits_nav wits_pack wits_world)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/grpc/CMakeLists.txt)
  add_subdirectory(grpc)
endif()
