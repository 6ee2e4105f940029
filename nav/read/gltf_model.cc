#include "nav/read/gltf_model.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <exception>
#include <limits>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/text.h"

namespace wits::nav {
namespace {

constexpr int kDeepestJson = 64;
constexpr size_t kGlbHeaderBytes = 20;  // With that of the JSON chunk.
constexpr auto kGeometryKeys =
    std::to_array<std::string_view>({"asset", "extensionsRequired", "buffers", "bufferViews",
                                     "accessors", "meshes", "nodes", "scenes", "scene"});

template <typename Number>
Number Unaligned(const void* bytes) {
  Number number;
  std::memcpy(&number, bytes, sizeof(number));
  return number;
}

// Checks the lengths of a GLB, one of which tinygltf does not, and returns that of its JSON.
absl::StatusOr<size_t> GlbJsonLength(const LevelSource& source) {
  const std::string_view bytes = source.contents;
  const auto word = [&](size_t at) -> size_t { return Unaligned<uint32_t>(&bytes[at]); };
  if (bytes.size() < kGlbHeaderBytes) return source.Error(0, "the file is cut short");
  if (word(4) != 2) return source.Error(0, "this is not glTF version 2; export it as glTF 2.0");
  const size_t length = word(8);
  if (length > bytes.size()) {
    return source.Error(
        0, absl::StrCat("the file is cut short: it has ", bytes.size(), " of ", length, " bytes"));
  }
  const size_t json_end = kGlbHeaderBytes + word(12);
  if (json_end == length || (json_end + 8 <= length && json_end + 8 + word(json_end) <= length)) {
    return word(12);
  }
  return source.Error(0, "the file is damaged: a chunk runs past its end");
}

// Renames the sections that hold no geometry, so that tinygltf decodes no image and a fault in a
// material stops nothing. Refuses nesting that would overflow its stack. Returns the buffer count.
absl::StatusOr<size_t> KeepOnlyGeometry(const LevelSource& source, std::span<char> json) {
  int depth = 0;
  size_t buffers = 0;
  std::string_view section;
  for (size_t i = 0; i < json.size(); ++i) {
    if (json[i] == '"') {
      const size_t first = i + 1;
      for (++i; i < json.size() && json[i] != '"'; ++i) i += json[i] == '\\' ? 1 : 0;
      if (i >= json.size() || depth != 1 || i == first) continue;
      section = {&json[first], i - first};
      if (std::ranges::count(kGeometryKeys, section) == 0) json[first] = '_';
    } else if (json[i] == '{' || json[i] == '[') {
      buffers += depth == 2 && section == "buffers" ? 1 : 0;
      if (++depth <= kDeepestJson) continue;
      return source.Error(0, absl::StrCat("its JSON nests more than ", kDeepestJson, " deep"));
    } else if (json[i] == '}' || json[i] == ']') {
      depth = std::max(0, depth - 1);
    }
  }
  if (depth > 0) return source.Error(0, "its JSON does not end; is the file cut short?");
  return buffers;
}

// Returns the fault, or nothing. `wanted` is set to the name of a file that the model refers to.
std::string RunTinyGltf(const std::string& bytes, bool binary, tinygltf::Model& model,
                        std::string& wanted) {
  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks({.FileExists = [](const std::string&, void*) { return false; },
                         .ExpandFilePath =
                             [](const std::string& path, void* name) {
                               auto& first = *static_cast<std::string*>(name);
                               if (first.empty()) first = path;
                               return path;
                             },
                         .ReadWholeFile = [](std::vector<unsigned char>*, std::string*,
                                             const std::string&, void*) { return false; },
                         .user_data = &wanted});
  std::string error;
  std::string warning;
  const auto size = static_cast<unsigned>(bytes.size());
  try {
    const bool loaded =
        binary ? loader.LoadBinaryFromMemory(&model, &error, &warning,
                                             reinterpret_cast<const uint8_t*>(bytes.data()), size)
               : loader.LoadASCIIFromString(&model, &error, &warning, bytes.data(), size, "");
    // It drops a primitive that it cannot read, and carries on.
    if (loaded && error.find("Primitive") == std::string::npos) return {};
  } catch (const std::exception& exception) {
    error = exception.what();
  }
  return error.empty() ? "it is not glTF" : error;
}

// tinygltf's message may hold any bytes of the file.
std::string PrintableFault(std::string fault) {
  if (fault.starts_with("[json.exception")) fault.erase(0, fault.find(' ') + 1);
  fault.resize(std::min({fault.size(), fault.find('\n'), size_t{160}}));
  std::ranges::replace_if(fault, [](char letter) { return !absl::ascii_isprint(letter); }, '?');
  return fault;
}

template <typename Number>
double GltfNumber(const unsigned char* element, int component, bool normalized) {
  const double number = Unaligned<Number>(element + component * sizeof(Number));
  return normalized ? std::max(number / std::numeric_limits<Number>::max(), -1.0) : number;
}

}  // namespace

absl::Status LoadGltfModel(const LevelSource& source, tinygltf::Model& model) {
  if (source.contents.size() > std::numeric_limits<int32_t>::max()) {
    return source.Error(0, "the file is over the limit of 2 GiB");
  }
  std::string bytes(source.contents);
  std::span<char> json = bytes;
  const bool binary = bytes.starts_with("glTF");
  if (binary) {
    WITS_ASSIGN_OR_RETURN(const size_t length, GlbJsonLength(source));
    json = json.subspan(kGlbHeaderBytes, length);
  }
  WITS_ASSIGN_OR_RETURN(const size_t buffers, KeepOnlyGeometry(source, json));
  // Each buffer may get its own copy of the binary chunk.
  if (binary && buffers > 1 && buffers * bytes.size() > size_t{1} << 28) {
    return source.Error(0, "a GLB this large needs its data in one buffer; export it again");
  }
  std::string wanted;
  const std::string fault = RunTinyGltf(bytes, binary, model, wanted);
  for (const std::string& extension : model.extensionsRequired) {
    if (!extension.ends_with("_compression")) continue;
    return source.Error(0, "its meshes are compressed with " + Quoted(extension) +
                               "; export it again with compression (Draco, meshopt) turned off");
  }
  if (!wanted.empty() && !wanted.starts_with("data:")) {
    return source.Error(0, "its geometry is in another file, " + Quoted(wanted) +
                               "; export it as one file: glTF Binary (.glb) or glTF Embedded");
  }
  if (model.asset.version.starts_with("1.")) {
    return source.Error(0, "this is glTF version 1; export it as glTF 2.0");
  }
  if (fault.empty()) return absl::OkStatus();
  return source.Error(0, "the glTF is damaged: " + PrintableFault(fault));
}

bool GltfAccessor::Run::Find(const tinygltf::Model& model, int view, size_t offset, size_t count,
                             int width) {
  if (view < 0 || view >= std::ssize(model.bufferViews)) return false;
  const tinygltf::BufferView& part = model.bufferViews[view];
  if (part.buffer < 0 || part.buffer >= std::ssize(model.buffers)) return false;
  const std::vector<unsigned char>& buffer = model.buffers[part.buffer].data;
  if (part.byteOffset > buffer.size() || part.byteLength > buffer.size() - part.byteOffset ||
      offset > part.byteLength || type < TINYGLTF_COMPONENT_TYPE_BYTE ||
      type > TINYGLTF_COMPONENT_TYPE_FLOAT) {
    return false;
  }
  const size_t size = static_cast<size_t>(tinygltf::GetComponentSizeInBytes(type)) * width;
  const size_t room = part.byteLength - offset;
  stride = part.byteStride > 0 ? part.byteStride : size;
  first = buffer.data() + part.byteOffset + offset;
  return count == 0 || (stride >= size && size <= room && count - 1 <= (room - size) / stride);
}

double GltfAccessor::Run::At(size_t element, int component) const {
  if (first == nullptr) return 0;
  const unsigned char* bytes = first + element * stride;
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return GltfNumber<int8_t>(bytes, component, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return GltfNumber<uint8_t>(bytes, component, normalized);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return GltfNumber<int16_t>(bytes, component, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return GltfNumber<uint16_t>(bytes, component, normalized);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return GltfNumber<float>(bytes, component, false);
    default:
      return GltfNumber<uint32_t>(bytes, component, false);
  }
}

absl::StatusOr<GltfAccessor> GltfAccessor::Open(const LevelSource& source,
                                                const tinygltf::Model& model, int index,
                                                int width) {
  const auto refusal = [&](const char* what) {
    return source.Error(0, absl::StrCat("the glTF is damaged: accessor ", index, " ", what));
  };
  if (index < 0 || index >= std::ssize(model.accessors)) return refusal("does not exist");
  const tinygltf::Accessor& given = model.accessors[index];
  if (tinygltf::GetNumComponentsInType(given.type) != width) return refusal("has the wrong type");
  if (given.count > std::numeric_limits<uint32_t>::max()) return refusal("has too many elements");
  GltfAccessor accessor;
  accessor.count_ = given.count;
  accessor.values_ = accessor.sparse_values_ = {given.componentType, given.normalized};
  bool inside =
      given.bufferView == -1 ||
      accessor.values_.Find(model, given.bufferView, given.byteOffset, given.count, width);
  if (const auto& sparse = given.sparse; sparse.isSparse) {
    accessor.sparse_count_ = std::max(sparse.count, 0);
    accessor.sparse_indices_.type = sparse.indices.componentType;
    inside = inside &&
             accessor.sparse_indices_.Find(model, sparse.indices.bufferView,
                                           sparse.indices.byteOffset, accessor.sparse_count_, 1) &&
             accessor.sparse_values_.Find(model, sparse.values.bufferView, sparse.values.byteOffset,
                                          accessor.sparse_count_, width);
  }
  if (!inside) return refusal("does not lie inside its buffer");
  return accessor;
}

double GltfAccessor::At(size_t element, int component) const {
  // The indices of the elements that are replaced rise.
  for (size_t low = 0, high = sparse_count_; low < high;) {
    const size_t middle = (low + high) / 2;
    const double index = sparse_indices_.At(middle, 0);
    if (index == static_cast<double>(element)) return sparse_values_.At(middle, component);
    if (index < static_cast<double>(element)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return values_.At(element, component);
}

}  // namespace wits::nav
