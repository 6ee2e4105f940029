// Plain values to bytes and back, in this machine's byte order.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "nav/level.h"

namespace wits::nav {

// Only for types without padding, whose bytes are all defined.
class ByteWriter {
 public:
  template <typename... Values>
  void Put(const Values&... values) {
    (bytes_.append(reinterpret_cast<const char*>(&values), sizeof(values)), ...);
  }

  template <typename Container>
  void PutAll(const Container& values) {
    Put(uint64_t{values.size()});
    if (values.empty()) return;
    bytes_.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(values[0]));
  }

  void PutLinks(const std::vector<Link>& links) {
    Put(uint64_t{links.size()});
    for (const Link& link : links) Put(link.from, link.to, link.two_way, link.kind, link.cost);
  }

  std::string& bytes() { return bytes_; }

 private:
  std::string bytes_;
};

// Each call says whether the bytes sufficed.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  template <typename... Values>
  bool Get(Values&... values) {
    return (Copy(&values, sizeof(values)) && ...);
  }

  template <typename Container>
  bool GetAll(Container& values) {
    uint64_t count = 0;
    if (!Get(count) || count > rest_.size() / sizeof(values[0])) return false;
    values.resize(count);
    return count == 0 || Copy(values.data(), count * sizeof(values[0]));
  }

  bool GetLinks(std::vector<Link>& links) {
    uint64_t count = 0;
    if (!Get(count)) return false;
    while (links.size() < count) {
      Link& link = links.emplace_back();
      uint8_t two_way = 0;
      if (!Get(link.from, link.to, two_way, link.kind, link.cost)) return false;
      link.two_way = two_way != 0;
    }
    return true;
  }

  bool done() const { return rest_.empty(); }

 private:
  bool Copy(void* to, size_t size) {
    if (size > rest_.size()) return false;
    std::memcpy(to, rest_.data(), size);
    rest_.remove_prefix(size);
    return true;
  }

  std::string_view rest_;
};

}  // namespace wits::nav
