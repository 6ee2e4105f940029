wits_tests(pack_tests wits_pack)
