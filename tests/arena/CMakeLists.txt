wits_tests(arena_tests wits_arena)
