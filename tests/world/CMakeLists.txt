wits_tests(world_tests wits_world)
