wits_library(wits_client_grpc PUBLIC wits_client PRIVATE wits_base wits_proto_grpc Threads::Threads)
