wits_tests(steering_tests wits_nav)
target_sources(steering_tests PRIVATE ../scoring/allocations.cc)
