pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

wits_tests(service_tests wits_service wits_client_grpc wits_test_fight wits_proto_grpc PkgConfig::httplib)
