wits_tests(client_tests wits_client)
