find_package(hwy CONFIG REQUIRED)

wits_library(wits_scoring PUBLIC wits_base PRIVATE hwy::hwy)
# Highway includes these files again for each vector target.
set_source_files_properties(kernels.cc fuzzy/kernels.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
