# Only this folder's own files: grpc/ is a target apart, so that a game can do without gRPC.
file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(wits_client STATIC ${sources})
wits_compile_by_folder(wits_client ${sources})
target_compile_options(wits_client PRIVATE ${WITS_WARNINGS})
target_link_libraries(wits_client PUBLIC wits_base wits_proto wits_nav wits_pack wits_world)

add_subdirectory(grpc)
