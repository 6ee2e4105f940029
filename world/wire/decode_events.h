#pragma once

#include "wits/v1/frame.pb.h"
#include "world/input.h"
#include "world/wire/item_reader.h"

namespace wits::world {

// Fills all of `event` but its place.
void DecodeEvent(const v1::Event& message, ItemReader& reader, Input& input, Event& event);

}  // namespace wits::world
