// The frames that a client sent and the replies that it got.
#pragma once

#include <memory>
#include <vector>

#include "clients/cpp/transport.h"

namespace wits::scenario {

// Each in order of sequence number, from 1. A refused frame gives way to the one sent in its place.
struct Recording {
  std::vector<v1::Frame> frames;
  std::vector<v1::Reply> replies;
};

// `recording` must outlive the transport.
std::unique_ptr<client::Transport> Recorded(std::unique_ptr<client::Transport> transport,
                                            Recording& recording);

}  // namespace wits::scenario
