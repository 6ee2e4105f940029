#include "clients/cpp/waiting_events.h"

#include <algorithm>

namespace wits::client {

bool AnyEntity(const v1::Event& event, absl::FunctionRef<bool(uint64_t)> test) {
  using google::protobuf::FieldDescriptor;
  const FieldDescriptor* kind = v1::Event::descriptor()->FindFieldByNumber(event.kind_case());
  if (kind == nullptr) return false;
  const google::protobuf::Message& body = v1::Event::GetReflection()->GetMessage(event, kind);
  for (int i = 0; i < kind->message_type()->field_count(); ++i) {
    const FieldDescriptor* field = kind->message_type()->field(i);
    const std::string& name = field->name();
    if (field->cpp_type() == FieldDescriptor::CPPTYPE_UINT64 && !field->is_repeated() &&
        (name == "source" || name == "target" || name == "entity" || name == "to") &&
        test(body.GetReflection()->GetUInt64(body, field))) {
      return true;
    }
  }
  return false;
}

void WaitingEvents::Prepend(Events& earlier) {
  events_.Swap(&earlier);
  for (v1::Event& event : earlier) Append(event);
  earlier.Clear();
  ForgetNamed();
}

void WaitingEvents::Take(int most, Events& taken) {
  ForgetNamed();
  if (events_.size() <= most) {
    taken.Swap(&events_);
    return;
  }
  for (int i = 0; i < most; ++i) taken.Add()->Swap(events_.Mutable(i));
  events_.DeleteSubrange(0, most);
}

void WaitingEvents::DropIf(absl::FunctionRef<bool(const v1::Event&)> test) {
  events_.erase(std::remove_if(events_.begin(), events_.end(), test), events_.end());
  ForgetNamed();
}

bool WaitingEvents::AnyAbout(uint64_t id) {
  for (; indexed_ < events_.size(); ++indexed_) {
    AnyEntity(events_[indexed_], [&](uint64_t named) {
      named_.insert(named);
      return false;
    });
  }
  return named_.contains(id);
}

void WaitingEvents::ForgetNamed() {
  named_.clear();
  indexed_ = 0;
}

}  // namespace wits::client
