#include "service/metrics/families.h"

#include <algorithm>

#include "absl/strings/ascii.h"

namespace wits::service {

LabelValues EnumValues(const google::protobuf::EnumDescriptor& type) {
  const size_t prefix = type.value(0)->name().rfind('_') + 1;
  LabelValues values;
  for (int i = 1; i < type.value_count(); ++i) {
    const auto& value = *type.value(i);
    values.resize(std::max<size_t>(values.size(), value.number() + 1));
    values[value.number()] = absl::AsciiStrToLower(value.name().substr(prefix));
  }
  return values;
}

}  // namespace wits::service
