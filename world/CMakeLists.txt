wits_library(wits_world PUBLIC wits_base wits_pack wits_nav wits_scoring wits_proto)
