// A glTF file as tinygltf's model, and safe reading of the numbers in it.
#pragma once

#include <tiny_gltf.h>

#include <cstddef>

#include "absl/status/statusor.h"
#include "nav/read/readers.h"

namespace wits::nav {

// Only the geometry and the scenes are loaded, and no file is opened.
absl::Status LoadGltfModel(const LevelSource& source, tinygltf::Model& model);

// Refers to the model for as long as it lives.
class GltfAccessor {
 public:
  // Checks that the accessor exists, has `width` numbers to an element and lies inside its buffers.
  static absl::StatusOr<GltfAccessor> Open(const LevelSource& source, const tinygltf::Model& model,
                                           int index, int width);

  size_t count() const { return count_; }
  double At(size_t element, int component) const;

 private:
  // Evenly spaced elements in a buffer.
  struct Run {
    bool Find(const tinygltf::Model& model, int view, size_t offset, size_t count, int width);
    double At(size_t element, int component) const;

    int type = 0;
    bool normalized = false;
    const unsigned char* first = nullptr;
    size_t stride = 0;
  };

  size_t count_ = 0;
  Run values_;  // All zero if it has no buffer.
  size_t sparse_count_ = 0;
  Run sparse_indices_;
  Run sparse_values_;
};

}  // namespace wits::nav
