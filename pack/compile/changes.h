// What mutations `set` and `scale`, compiled into the numbers that they change.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "pack/compile/keys.h"
#include "pack/inputs.h"
#include "scoring/expression.h"

namespace wits::pack {

struct Builder;

struct Changes {
  struct Change {
    Keys keys;  // Its name is the path, in which "*" stands for any one name.
    std::string path;
    int32_t mutation = 0;
    bool scales = false;
    bool used = false;
  };

  std::vector<Change> list;     // Every `set` comes before every `scale`.
  std::set<std::string> paths;  // Of the numbers compiled so far.
  int64_t applied = 0;
};

// `value`, which is that of a key, with the changes that name the key.
scoring::Expression Changed(scoring::Expression value, const Keys& keys, std::string_view key,
                            int index, Scope scope, Builder& builder);
// Reports the changes that named no number.
void CheckChanges(Builder& builder);

scoring::Expression Product(const scoring::Expression& a, const scoring::Expression& b);

}  // namespace wits::pack
