pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

wits_library(wits_base
  PUBLIC absl::status absl::statusor absl::strings absl::str_format absl::function_ref
         absl::flat_hash_map absl::flat_hash_set absl::inlined_vector
  PRIVATE PkgConfig::xxhash)
set_source_files_properties(version.cc PROPERTIES
  COMPILE_DEFINITIONS WITS_VERSION="${PROJECT_VERSION}")
