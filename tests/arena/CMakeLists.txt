wits_tests(arena_tests wits_arena wits_service)
add_dependencies(arena_tests wits)
