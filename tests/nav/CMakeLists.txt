wits_tests(nav_tests wits_nav)
target_sources(nav_tests PRIVATE ../scoring/allocations.cc)
