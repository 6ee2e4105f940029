find_package(prometheus-cpp CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

wits_library(wits_service
  PUBLIC wits_base wits_pack wits_world wits_proto
  PRIVATE wits_nav wits_scoring wits_proto_grpc gRPC::grpc++_reflection prometheus-cpp::core
          spdlog::spdlog TBB::tbb PkgConfig::httplib Threads::Threads)
