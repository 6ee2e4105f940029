#include "service/inquiries.h"

#include <utility>

namespace wits::service {
namespace {

// A world with no frame for this long is paused, and a think that takes longer is not waited for.
constexpr std::chrono::milliseconds kPatience{500};
// Each is traced in every frame until it is answered.
constexpr size_t kMostInquiries = 256;

}  // namespace

void Inquiries::Add(const world::World& world, uint64_t entity, v1::Explanation& explanation,
                    Answered answered) {
  const Clock::time_point now = Clock::now();
  const absl::Status afresh = world.Explain(entity, explanation);
  if (!afresh.ok() || now >= frames_stop_at_ || waiting_.size() == kMostInquiries) {
    return answered(afresh);
  }
  waiting_.push_back({entity, &explanation});
  callers_.push_back({std::move(answered), now + kPatience});
}

void Inquiries::AfterFrame(const world::World& world) {
  frames_stop_at_ = Clock::now() + kPatience;
  AnswerOverdue(world);
}

void Inquiries::AnswerOverdue(const world::World& world) {
  for (size_t i = 0; i < waiting_.size();) {
    const world::Inquiry inquiry = waiting_[i];
    if (!inquiry.answered && Clock::now() < callers_[i].deadline) {
      ++i;
      continue;
    }
    const Answered answered = std::move(callers_[i].answered);
    waiting_.erase(waiting_.begin() + static_cast<ptrdiff_t>(i));
    callers_.erase(callers_.begin() + static_cast<ptrdiff_t>(i));
    answered(inquiry.answered ? absl::OkStatus()
                              : world.Explain(inquiry.entity, *inquiry.explanation));
  }
}

void Inquiries::Fail(const absl::Status& reason) {
  waiting_.clear();
  for (const Caller& caller : std::exchange(callers_, {})) caller.answered(reason);
}

}  // namespace wits::service
