#include "pack/references.h"

#include <algorithm>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/text.h"
#include "pack/document/schema.h"

namespace wits::pack {
namespace {

using document::Field;
using document::Folded;
using document::kWhole;
using document::Message;
using document::RuleOf;

constexpr size_t kMostNamesListed = 10;

// Calls `visit` for each written field of `message` and of all the messages in it.
void ForEachField(Message& message, absl::FunctionRef<void(Message&, const Field&)> visit) {
  const auto& reflection = *message.GetReflection();
  std::vector<const Field*> fields;
  reflection.ListFields(message, &fields);
  for (const Field* field : fields) {
    if (field->message_type() != nullptr && field->is_repeated()) {
      for (int i = 0; i < reflection.FieldSize(message, field); ++i) {
        ForEachField(*reflection.MutableRepeatedMessage(&message, field, i), visit);
      }
    } else if (field->message_type() != nullptr) {
      ForEachField(*reflection.MutableMessage(&message, field), visit);
    }
    visit(message, *field);
  }
}

// Calls `visit` with each text of a field and its index, and keeps any change to it.
void ForEachText(Message& message, const Field& field,
                 absl::FunctionRef<void(std::string&, int)> visit) {
  const auto& reflection = *message.GetReflection();
  if (!field.is_repeated()) {
    std::string text = reflection.GetString(message, &field);
    visit(text, kWhole);
    return reflection.SetString(&message, &field, text);
  }
  for (int i = 0; i < reflection.FieldSize(message, &field); ++i) {
    std::string text = reflection.GetRepeatedString(message, &field, i);
    visit(text, i);
    reflection.SetRepeatedString(&message, &field, i, text);
  }
}

// What one field can name.
class Choices {
 public:
  Choices(const v1::PackDef& pack, const v1::KeyRule& rule) : section_(rule.refers()) {
    const Field& section = document::FieldOf(pack, section_);
    const auto& reflection = *v1::PackDef::GetReflection();
    for (int i = 0; i < reflection.FieldSize(pack, &section); ++i) {
      names_.push_back(document::NameOf(reflection.GetRepeatedMessage(pack, &section, i)));
    }
    names_.insert(names_.end(), rule.words().begin(), rule.words().end());
    for (const std::string& name : names_) by_folded_[Folded(name)].push_back(name);
  }

  bool Respell(std::string& name) const {
    const auto alike = by_folded_.find(Folded(name));
    if (alike == by_folded_.end()) return false;
    if (alike->second.size() == 1) name = alike->second[0];
    return std::ranges::count(alike->second, name) > 0;
  }

  std::string Unknown(const std::string& name) const {
    std::string hint = DidYouMean(name, names_);

    if (hint.empty() && !names_.empty() && names_.size() <= kMostNamesListed) {
      hint = "; the choices are " + absl::StrJoin(names_, ", ", [](std::string* out, auto& known) {
               *out += Quoted(known);
             });
    }
    return absl::StrCat("unknown ", section_.substr(0, section_.size() - 1), " ", Quoted(name),
                        hint);
  }

 private:
  std::string section_;
  std::vector<std::string> names_;
  absl::flat_hash_map<std::string, std::vector<std::string>> by_folded_;
};

// Respelling may have made two keys of a map the same.
void CheckNamesDiffer(const Message& message, const Field& field, Draft& draft) {
  const auto& reflection = *message.GetReflection();
  absl::flat_hash_set<std::string> seen;
  for (int i = 0; i < reflection.FieldSize(message, &field); ++i) {
    const Message& item = reflection.GetRepeatedMessage(message, &field, i);
    if (const std::string name = document::NameOf(item); !seen.insert(name).second) {
      draft.mistakes.Add(draft.origins.PlaceOf(item), Quoted(name) + " is repeated");
    }
  }
}

}  // namespace

void CheckReferences(Draft& draft) {
  absl::flat_hash_map<const Field*, Choices> by_field;
  ForEachField(draft.definition, [&](Message& message, const Field& field) {
    const v1::KeyRule& rule = RuleOf(field);
    if (rule.named()) CheckNamesDiffer(message, field, draft);
    if (rule.refers().empty()) return;
    const Choices& choices = by_field.try_emplace(&field, draft.definition, rule).first->second;
    ForEachText(message, field, [&](std::string& name, int index) {
      if (choices.Respell(name) || draft.mistakes.full()) return;
      draft.mistakes.Add(draft.origins.PlaceOf(message, field.name(), index),
                         choices.Unknown(name));
    });
  });
}

absl::flat_hash_set<std::string> ReferencesTo(const std::string& section, Draft& draft) {
  absl::flat_hash_set<std::string> names;
  ForEachField(draft.definition, [&](Message& message, const Field& field) {
    if (RuleOf(field).refers() != section) return;
    ForEachText(message, field, [&](std::string& name, int) { names.insert(name); });
  });
  return names;
}

}  // namespace wits::pack
