wits_tests(level_tests wits_pack)
add_dependencies(level_tests wits)
