#include "pack/document/merge.h"

#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "pack/document/schema.h"

namespace wits::document {
namespace {

using google::protobuf::Reflection;

void CopyScalar(const Message& from, const Field& field, int index, Message& into) {
  const Reflection& reflection = *from.GetReflection();
  const auto copy = [&](auto get, auto set, auto get_item, auto add) {
    if (index == kWhole) return (reflection.*set)(&into, &field, (reflection.*get)(from, &field));
    (reflection.*add)(&into, &field, (reflection.*get_item)(from, &field, index));
  };
#define WITS_COPY(type, Name)                                                                   \
  case Field::CPPTYPE_##type:                                                                   \
    return copy(&Reflection::Get##Name, &Reflection::Set##Name, &Reflection::GetRepeated##Name, \
                &Reflection::Add##Name)
  switch (field.cpp_type()) {
    WITS_COPY(INT32, Int32);
    WITS_COPY(INT64, Int64);
    WITS_COPY(UINT32, UInt32);
    WITS_COPY(UINT64, UInt64);
    WITS_COPY(DOUBLE, Double);
    WITS_COPY(FLOAT, Float);
    WITS_COPY(BOOL, Bool);
    WITS_COPY(ENUM, EnumValue);
    WITS_COPY(STRING, String);
    case Field::CPPTYPE_MESSAGE:
      return;
  }
#undef WITS_COPY
}

struct Merger {
  Origins& origins;
  Mistakes* clashes = nullptr;  // Null when a later value wins.
  bool skip_own = false;

  void MergeMessage(const Message& from, Message& into) const {
    if (clashes == nullptr || origins.Get(into, nullptr) == nullptr) {
      origins.Set(into, nullptr, kWhole, origins.Get(from, nullptr));
    }
    for (const Field* field : FieldsOf(*from.GetDescriptor())) {
      NodePtr node = origins.Get(from, field);
      if (node == nullptr || (skip_own && RuleOf(*field).own())) continue;
      const NodePtr earlier = origins.Get(into, field);
      if (RuleOf(*field).named()) {
        MergeNamed(from, *field, into);
      } else if (field->message_type() != nullptr && !field->is_repeated()) {
        MergeChild(from, *field, into);
      } else if (clashes != nullptr && earlier != nullptr) {
        Clash(field->name(), node->place, earlier->place);
        continue;
      } else {
        Replace(from, *field, into);
      }
      origins.Set(into, field, kWhole, std::move(node));
    }
  }

  void Clash(const std::string& name, const Place& place, const Place& first) const {
    clashes->Add(place, absl::StrCat(Quoted(name), " is defined twice; it is first defined at ",
                                     first.ToString()));
  }

  void MergeChild(const Message& from, const Field& field, Message& into) const {
    const Reflection& reflection = *from.GetReflection();
    if (!reflection.HasField(from, &field)) return;
    const bool is_new = !reflection.HasField(into, &field);
    Message& child = *reflection.MutableMessage(&into, &field);
    if (is_new) origins.Begin(child, nullptr);
    MergeMessage(reflection.GetMessage(from, &field), child);
  }

  void Append(const Message& item, const Field& field, Message& into) const {
    Message& copy = *into.GetReflection()->AddMessage(&into, &field);
    origins.Begin(copy, nullptr);
    MergeMessage(item, copy);
  }

  void MergeNamed(const Message& from, const Field& field, Message& into) const {
    const Reflection& reflection = *from.GetReflection();
    absl::flat_hash_map<std::string, Message*> existing;
    for (int i = 0; i < reflection.FieldSize(into, &field); ++i) {
      Message* item = reflection.MutableRepeatedMessage(&into, &field, i);
      existing.emplace(NameOf(*item), item);
    }
    for (int i = 0; i < reflection.FieldSize(from, &field); ++i) {
      const Message& item = reflection.GetRepeatedMessage(from, &field, i);
      const auto same = existing.find(NameOf(item));
      if (same == existing.end()) {
        Append(item, field, into);
      } else if (clashes != nullptr) {
        Clash(same->first, origins.PlaceOf(item), origins.PlaceOf(*same->second));
      } else {
        MergeMessage(item, *same->second);
      }
    }
  }

  void Replace(const Message& from, const Field& field, Message& into) const {
    const Reflection& reflection = *from.GetReflection();
    if (!field.is_repeated()) {
      if (!field.has_presence() || reflection.HasField(from, &field)) {
        CopyScalar(from, field, kWhole, into);
      }
      return;
    }
    const bool adds = RuleOf(field).adds() && reflection.FieldSize(from, &field) > 0;
    if (!adds) reflection.ClearField(&into, &field);
    for (int i = 0; i < reflection.FieldSize(from, &field); ++i) {
      if (field.message_type() != nullptr) {
        Append(reflection.GetRepeatedMessage(from, &field, i), field, into);
      } else {
        CopyScalar(from, field, i, into);
        origins.Set(into, &field, i, origins.Get(from, &field, i));
      }
    }
  }
};

}  // namespace

void Merge(const Message& from, Message& into, Origins& origins) {
  Merger{origins}.MergeMessage(from, into);
}

void Inherit(const Message& from, Message& into, Origins& origins) {
  Merger{.origins = origins, .skip_own = true}.MergeMessage(from, into);
}

void Combine(const Message& from, Message& into, Origins& origins, Mistakes& mistakes) {
  Merger{origins, &mistakes}.MergeMessage(from, into);
}

}  // namespace wits::document
