pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

wits_tests(e2e_tests wits_client_grpc PkgConfig::httplib)
add_dependencies(e2e_tests wits)
