#include "tests/service/rig.h"

#include <cmath>
#include <utility>

#include <httplib.h>

#include "base/status.h"
#include "clients/cpp/grpc/grpc_transport.h"
#include "pack/load.h"

namespace wits::service {
namespace {

absl::Status Down() { return absl::UnavailableError("the store is down"); }

}  // namespace

std::shared_ptr<const pack::Pack> TestPack() {
  static const auto kPack =
      pack::LoadPack(std::vector<pack::SourceFile>{{"ogres.yaml", kPackText}}).value().pack;
  return kPack;
}

std::unique_ptr<Server> StartServer(ServerOptions options) {
  options.quiet = true;
  return Server::Start(std::move(options), {{"ogres", TestPack()}}).value();
}

v1::Open OpenOf(const std::string& world, const std::string& run) {
  v1::Open open;
  open.set_world(world);
  open.set_run(run);
  return open;
}

v1::Frame EmptyFrame(uint64_t sequence) {
  v1::Frame frame;
  frame.set_sequence(sequence);
  frame.set_time_us(static_cast<int64_t>(sequence) * kTickUs);
  return frame;
}

v1::Frame Snapshot(uint64_t sequence, int ogres) {
  v1::Frame frame = EmptyFrame(sequence);
  frame.set_complete(true);
  v1::Entity& hero = *frame.add_entities();
  hero.set_id(kHero);
  hero.mutable_transform()->mutable_position()->set_x(1);
  for (int i = 0; i < ogres; ++i) {
    v1::Entity& ogre = *frame.add_entities();
    ogre.set_id(kOgre + i);
    ogre.mutable_identity()->set_archetype("ogre");
    ogre.mutable_transform()->mutable_position();
  }
  return frame;
}

Line::Line(const Server& server) : transport_(client::GrpcTransport(server.grpc_address())) {}

absl::StatusOr<v1::Opened> Line::Open(const v1::Open& open) {
  transport_->Connect(open);
  WITS_ASSIGN_OR_RETURN(const v1::PlayResponse response, Next());
  return response.opened();
}

absl::StatusOr<v1::Reply> Line::Step(const v1::Frame& frame) {
  transport_->Send(frame);
  WITS_ASSIGN_OR_RETURN(const v1::PlayResponse response, Next());
  return response.reply();
}

absl::StatusOr<v1::PlayResponse> Line::Next() {
  transport_->Wait(test::kPatience);
  v1::PlayResponse response;
  WITS_ASSIGN_OR_RETURN(const bool received, transport_->Receive(response));
  if (!received) return absl::DeadlineExceededError("no answer");
  return response;
}

HttpAnswer HttpGet(const Server& server, const std::string& path,
                   const std::map<std::string, std::string>& headers) {
  const httplib::Result result = httplib::Client("http://" + server.http_address())
                                     .Get(path, httplib::Headers(headers.begin(), headers.end()));
  return result ? HttpAnswer{result->status, result->body} : HttpAnswer();
}

double Metric(const Server& server, const std::string& series) {
  const std::string text = HttpGet(server, "/metrics").body;
  const std::string start = "\n" + series + " ";
  const size_t found = text.find(start);
  return found == std::string::npos ? NAN : std::stod(text.substr(found + start.size()));
}

absl::StatusOr<Claim> FaultyStore::ClaimWorld(const std::string& world, const std::string& run,
                                              bool resuming, Seconds keep) {
  return down ? Down() : store_->ClaimWorld(world, run, resuming, keep);
}

absl::StatusOr<uint64_t> FaultyStore::Write(const Lease& lease, Checkpoint checkpoint,
                                            std::span<const Content> contents, Seconds keep) {
  ++hanging;
  EXPECT_TRUE(test::Eventually([this] { return !hangs; }));
  --hanging;
  if (down) return Down();
  if (damages) checkpoint.saved[checkpoint.saved.size() / 2] ^= 1;
  const auto sequence = static_cast<int64_t>(checkpoint.sequence);
  WITS_ASSIGN_OR_RETURN(const uint64_t durable,
                        store_->Write(lease, std::move(checkpoint), contents, keep));
  last_written = sequence;
  return durable;
}

absl::Status FaultyStore::Renew(const Lease& lease, Seconds keep) {
  return down ? Down() : store_->Renew(lease, keep);
}

}  // namespace wits::service
