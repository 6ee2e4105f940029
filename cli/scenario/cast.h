// The names that a scenario gives its entities, and their ids.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <google/protobuf/message.h>

#include "absl/status/statusor.h"

namespace wits::scenario {

using Message = google::protobuf::Message;
using Field = google::protobuf::FieldDescriptor;

// A name's number, from 1; 0 is nobody. It stands in for the id in what a scenario has written,
// because a spawned entity has no id until the scenario runs.
using Role = uint64_t;

// Whether a field of the protocol holds an entity's id.
bool NamesEntity(const Field& field);

class Cast {
 public:
  // For an entity that the scenario itself adds. Its id is its role.
  Role Write(const std::string& name);
  // For a name such as "orc#2".
  Role Foresee(const std::string& name);
  void Spawned(const std::string& archetype, uint64_t id);

  std::optional<Role> Find(const std::string& name) const;
  const std::vector<std::string>& names() const { return names_; }

  // These two fail for an entity that has not been spawned.
  absl::StatusOr<uint64_t> IdOf(Role role) const;
  absl::Status ReplaceRoles(Message& message) const;
  std::string NameOf(uint64_t id) const;

 private:
  std::vector<std::string> names_;
  std::vector<uint64_t> ids_;
  std::map<std::string, Role> roles_;
  std::map<std::string, int64_t> spawned_;  // By archetype.
};

}  // namespace wits::scenario
