// Lays one bound message over another of the same type, keeping where each part was written.
// Messages merge key by key, and named things by name, in the order in which they are first
// written. Anything else, lists included, is one value, unless the schema says that it `adds`.
#pragma once

#include "pack/document/mistakes.h"
#include "pack/document/origins.h"

namespace wits::document {

// The values of `from` replace those of `into`.
void Merge(const Message& from, Message& into, Origins& origins);
// The same, but for the keys that the schema marks as `own`.
void Inherit(const Message& from, Message& into, Origins& origins);
// For the parts of one document: a value or a named thing that both have is a mistake.
void Combine(const Message& from, Message& into, Origins& origins, Mistakes& mistakes);

}  // namespace wits::document
