find_package(CLI11 CONFIG REQUIRED)

add_executable(wits)
wits_folder_sources(wits)
target_link_libraries(wits PRIVATE CLI11::CLI11)
foreach(library base nav pack world client client_grpc arena service)
  target_link_libraries(wits PRIVATE $<TARGET_NAME_IF_EXISTS:wits_${library}>)
endforeach()

include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
wits_embed(wits ${PROJECT_SOURCE_DIR}/packs/siege cli/siege_pack.inc)
