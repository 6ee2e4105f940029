# Apart from tests/support, because it replaces operator new in every program that links it.
wits_library(wits_test_allocations PUBLIC wits_base)
