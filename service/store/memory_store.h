// A store that lasts as long as the process.
#pragma once

#include <memory>

#include "service/store/store.h"

namespace wits::service {

std::shared_ptr<Store> MemoryStore();

}  // namespace wits::service
