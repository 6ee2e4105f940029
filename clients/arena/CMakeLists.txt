wits_library(wits_arena PUBLIC wits_base wits_proto $<TARGET_NAME_IF_EXISTS:wits_nav>
                                 $<TARGET_NAME_IF_EXISTS:wits_client>)
