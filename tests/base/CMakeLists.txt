wits_tests(base_tests wits_base)
