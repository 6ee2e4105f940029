find_package(hwy CONFIG REQUIRED)

wits_library(wits_scoring PUBLIC wits_base PRIVATE hwy::hwy)
