wits_library(wits_arena PUBLIC wits_base wits_proto wits_nav wits_client)
