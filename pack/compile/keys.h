// Reads one message of a draft, with the schema's defaults for the keys that are not written.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pack/document/origins.h"

namespace wits::pack {

class Keys {
 public:
  Keys(const document::Message& message, const document::Origins& origins, std::string path = "")
      : message_(&message), origins_(&origins), path_(std::move(path)) {}
  // For a message that the compiler has made up.
  Keys(const document::Message& message, std::string path);

  // True for an empty list too, if it is written.
  bool Has(std::string_view key) const;
  // These keys if they have `key`, or else `other`.
  Keys Or(const Keys& other, std::string_view key) const { return Has(key) ? *this : other; }

  // Whether a key, or a key's value, was written that could not be read. That has been reported,
  // and may be why something seems to be missing.
  bool HasUnreadKey() const;
  bool HasUnreadValue(std::string_view key) const;

  int Count(std::string_view key) const;  // Of a list or a map.
  std::string Name() const { return Text("name"); }
  std::string Text(std::string_view key, int index = document::kWhole) const;
  std::vector<std::string> Texts(std::string_view key) const;
  double Number(std::string_view key) const;
  int64_t Whole(std::string_view key) const;
  bool Flag(std::string_view key) const;
  // `Enum` has the schema's values in the schema's order, without "unspecified".
  template <typename Enum>
  Enum Choice(std::string_view key) const {
    return static_cast<Enum>(EnumNumber(key) - 1);
  }
  bool Is(std::string_view key, int enum_number) const { return EnumNumber(key) == enum_number; }
  Keys Child(std::string_view key) const;
  std::vector<Keys> Items(std::string_view key) const;

  const document::Message& message() const { return *message_; }
  const document::Field& FieldOf(std::string_view key) const;
  document::NodePtr NodeOf(std::string_view key, int index = document::kWhole) const;
  document::Place PlaceOf(std::string_view key, int index = document::kWhole) const;
  document::Place place() const { return origins_->PlaceOf(*message_); }

  // A dotted name that does not depend on what else the pack has, such as "skills.bolt.cooldown".
  std::string PathOf(std::string_view key, int index = document::kWhole) const;
  const std::string& path() const { return path_; }
  Keys At(std::string path) const { return {*message_, *origins_, std::move(path)}; }

 private:
  int EnumNumber(std::string_view key) const;

  const document::Message* message_;
  const document::Origins* origins_;
  std::string path_;
};

}  // namespace wits::pack
