// The calls that the C++ client does not make, through a plain gRPC stub.
#include <thread>

#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/impl/codegen/client_unary_call.h>

#include "base/status.h"
#include "clients/cpp/grpc/grpc_transport.h"
#include "tests/service/rig.h"
#include "wits/v1/service.grpc.pb.h"

namespace wits::service {
namespace {

using absl::StatusCode;
using test::Eventually;
using testing::ElementsAre;
using testing::HasSubstr;
using Stub = v1::WitsService::Stub;

class Unary : public testing::Test {
 protected:
  void Start(ServerOptions options = {}) {
    server_ = StartServer(std::move(options));
    grpc::ChannelArguments arguments;
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    channel_ = grpc::CreateCustomChannel(server_->grpc_address(),
                                         grpc::InsecureChannelCredentials(), arguments);
  }

  template <typename Request, typename Response>
  absl::StatusOr<Response> Call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                             Response*),
                                const Request& request) {
    grpc::ClientContext context;
    Response response;
    const grpc::Status status = (Stub(channel_).*method)(&context, request, &response);
    if (status.ok()) return response;
    return absl::Status(static_cast<StatusCode>(status.error_code()), status.error_message());
  }

  absl::StatusOr<v1::Opened> Open(const v1::Open& open) {
    v1::OpenWorldRequest request;
    *request.mutable_open() = open;
    WITS_ASSIGN_OR_RETURN(const v1::OpenWorldResponse response, Call(&Stub::OpenWorld, request));
    return response.opened();
  }

  absl::StatusOr<v1::Reply> Step(uint64_t epoch, const v1::Frame& frame) {
    v1::StepRequest request;
    request.set_world("w");
    request.set_epoch(epoch);
    *request.mutable_frame() = frame;
    WITS_ASSIGN_OR_RETURN(const v1::StepResponse response, Call(&Stub::Step, request));
    return response.reply();
  }

  absl::Status Close(uint64_t epoch) {
    v1::CloseWorldRequest request;
    request.set_world("w");
    request.set_epoch(epoch);
    return Call(&Stub::CloseWorld, request).status();
  }

  std::vector<std::string> Worlds(const std::string& prefix = "") {
    v1::ListWorldsRequest request;
    request.set_prefix(prefix);
    const v1::ListWorldsResponse response = Call(&Stub::ListWorlds, request).value();
    std::vector<std::string> ids;
    for (const v1::WorldSummary& world : response.worlds()) ids.push_back(world.world());
    return ids;
  }

  absl::StatusOr<v1::PutPackResponse> Put(const std::string& name, const std::string& text) {
    return client::PutPack(server_->grpc_address(), PackRequest(name, text));
  }

  // Sends raw messages on a stream, and tells how it ended.
  absl::Status Stream(const std::vector<std::string>& messages) {
    grpc::ClientContext context;
    const auto stream = RawStream("/wits.v1.WitsService/Play", context);
    for (const std::string& message : messages) stream->Write(Bytes(message));
    stream->WritesDone();
    for (grpc::ByteBuffer response; stream->Read(&response);) {
    }
    const grpc::Status status = stream->Finish();
    return {static_cast<StatusCode>(status.error_code()), status.error_message()};
  }

  using Raw = grpc::ClientReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer>;
  std::unique_ptr<Raw> RawStream(const char* method, grpc::ClientContext& context) {
    using grpc::internal::RpcMethod;
    using Factory = grpc::internal::ClientReaderWriterFactory<grpc::ByteBuffer, grpc::ByteBuffer>;
    return std::unique_ptr<Raw>(
        Factory::Create(channel_.get(), RpcMethod(method, RpcMethod::BIDI_STREAMING), &context));
  }

  static grpc::ByteBuffer Bytes(const std::string& text) {
    const grpc::Slice slice(text);
    return {&slice, 1};
  }

  std::unique_ptr<Server> server_;
  std::shared_ptr<grpc::Channel> channel_;
};

TEST_F(Unary, OpensStepsExplainsListsAndCloses) {
  Start();
  const uint64_t epoch = Open(OpenOf("w")).value().epoch();
  EXPECT_EQ(Step(epoch, Snapshot(1, /*ogres=*/2)).value().sequence(), 1);

  v1::WorldSummary summary = Call(&Stub::ListWorlds, {}).value().worlds(0);
  EXPECT_EQ(summary.pack_hash(), TestPack()->hash);
  summary.clear_pack_hash();
  EXPECT_EQ(
      summary.ShortDebugString(),
      R"(world: "w" pack: "ogres" sequence: 1 time_us: 100000 entities: 3 agents: 2 run: "first")");
  v1::ExplainRequest explain;
  explain.set_world("w");
  explain.set_entity(kOgre);
  EXPECT_EQ(Call(&Stub::Explain, explain).value().explanation().archetype(), "ogre");
  explain.set_entity(kHero);
  EXPECT_EQ(Call(&Stub::Explain, explain).status().code(), StatusCode::kNotFound);

  EXPECT_EQ(Close(epoch + 1).code(), StatusCode::kAborted);
  EXPECT_TRUE(Close(epoch).ok());
  EXPECT_EQ(Close(epoch).code(), StatusCode::kNotFound);
  EXPECT_THAT(Worlds(), ElementsAre());
  EXPECT_EQ(Open(OpenOf("w")).value().opening(), v1::OPENING_CREATED);
}

TEST_F(Unary, ExplainTracesAThinkWhileFramesArriveAndElseAnswersAfresh) {
  Start();
  const uint64_t epoch = Open(OpenOf("w")).value().epoch();
  ASSERT_TRUE(Step(epoch, Snapshot(1)).ok());
  v1::ExplainRequest request;
  request.set_world("w");
  request.set_entity(kOgre);
  const auto afresh = [&] { return Call(&Stub::Explain, request).value().explanation().afresh(); };
  EXPECT_TRUE(afresh());

  const std::jthread game([&](const std::stop_token& stop) {
    for (int frame = 2; !stop.stop_requested(); ++frame)
      EXPECT_TRUE(Step(epoch, Snapshot(frame)).ok());
  });
  EXPECT_TRUE(Eventually([&] { return !afresh(); }));
  request.set_afresh(true);
  EXPECT_TRUE(afresh());
}

TEST_F(Unary, ListsWorldsByPrefixInOrder) {
  Start();
  for (const char* id : {"eu/2", "us/1", "eu/1", "asia/1"}) ASSERT_TRUE(Open(OpenOf(id)).ok());
  EXPECT_THAT(Worlds("eu/"), ElementsAre("eu/1", "eu/2"));
}

TEST_F(Unary, ATakenOverRunIsToldToResumeAndThenToGiveUp) {
  Start();
  const uint64_t epoch = Open(OpenOf("w")).value().epoch();
  const v1::Reply last = Step(epoch, Snapshot(1)).value();
  const v1::Opened rival = Open(OpenOf("w", "second")).value();
  EXPECT_EQ(rival.opening(), v1::OPENING_TAKEN_OVER);
  EXPECT_TRUE(rival.snapshot_needed());

  EXPECT_EQ(Step(epoch, EmptyFrame(2)).status().code(), StatusCode::kAborted);
  EXPECT_EQ(Open(ResumeAfter(last)).status().code(), StatusCode::kFailedPrecondition);
  EXPECT_TRUE(Step(rival.epoch(), Snapshot(rival.next_sequence())).value().resync());
}

TEST_F(Unary, AnIdleWorldIsUnloadedAndResumesWhereItWas) {
  Start({.unload_after = Seconds(0.2)});
  Line streamed(*server_);
  ASSERT_TRUE(streamed.Open(OpenOf("streamed")).ok());
  uint64_t epoch = 0;
  absl::StatusOr<v1::Reply> last;
  ASSERT_TRUE(Eventually([&] {  // A slow machine may unload it before its first frame.
    epoch = Open(OpenOf("w")).value().epoch();
    return (last = Step(epoch, Snapshot(1))).ok();
  }));
  ASSERT_TRUE(Eventually([&] { return Worlds("w").empty(); }));
  EXPECT_THAT(Worlds(), ElementsAre("streamed"));

  EXPECT_EQ(Step(epoch, EmptyFrame(2)).status().code(), StatusCode::kAborted);
  const v1::Opened opened = streamed.Open(ResumeAfter(*last)).value();
  EXPECT_EQ(opened.next_sequence(), 2);
  EXPECT_FALSE(opened.snapshot_needed());
  EXPECT_TRUE(Eventually([&] { return Worlds("streamed").empty(); }));
}

TEST_F(Unary, AnUnloadedWorldExpires) {
  const auto store = MemoryStore();
  Start({.unload_after = kAtOnce, .expire_after = kAtOnce, .store = store});
  {
    Line line(*server_);
    ASSERT_TRUE(line.Open(OpenOf("w")).ok());
    EXPECT_NE(store->Get("world/w").value(), "");
  }
  EXPECT_TRUE(Eventually([&] { return store->Get("world/w").value().empty(); }));
  EXPECT_EQ(Open(ResumeAfter({})).status().code(), StatusCode::kNotFound);
}

TEST_F(Unary, APackIsReplacedOnlyIfItIsSound) {
  Start();
  EXPECT_THAT(Put("ogres", "archetypes: {ogre: {sped: 3}}").status(),
              Fails(StatusCode::kInvalidArgument, "pack.yaml:1:"));
  EXPECT_EQ(Call(&Stub::ListPacks, {}).value().packs(0).hash(), TestPack()->hash);

  const v1::PackSummary put = Put("ogres", "archetypes: {troll: {}}").value().pack();
  EXPECT_THAT(put.archetypes(), ElementsAre("troll"));
  EXPECT_EQ(Open(OpenOf("new")).value().pack_hash(), put.hash());

  EXPECT_THAT(Put("", test::OgresText()).status(), Fails(StatusCode::kInvalidArgument, "name"));
  ASSERT_TRUE(Put("食人魔", test::OgresText()).ok());
  v1::Open open = OpenOf("which");
  open.set_pack("elves");
  EXPECT_THAT(Open(open).status(), Fails(StatusCode::kInvalidArgument, "ogres, 食人魔"));
}

TEST_F(Unary, MoreMistakesThanAStatusHoldsAreCutAtALine) {
  Start();
  std::string text = "archetypes:\n";
  for (int i = 0; i < 300; ++i) {
    text += "  a" + std::to_string(i) + ": {食人魔食人魔食人魔食人魔食人魔食人魔: 3}\n";
  }
  const absl::Status status = Put("bad", text).status();
  EXPECT_THAT(status, Fails(StatusCode::kInvalidArgument, "pack.yaml:2:"));
  EXPECT_THAT(std::string(status.message()), HasSubstr("more lines"));
}

TEST_F(Unary, AStreamThatBreaksTheOrderOfMessagesIsToldHow) {
  Start();
  v1::PlayRequest request;
  *request.mutable_open() = OpenOf("w");
  const std::string open = request.SerializeAsString();
  *request.mutable_frame() = Snapshot(1);
  const std::string frame = request.SerializeAsString();
  const StatusCode bad = StatusCode::kInvalidArgument;

  EXPECT_THAT(Stream({frame}), Fails(bad, "first message"));
  EXPECT_THAT(Stream({open, open}), Fails(bad, "must be a `frame`"));
  EXPECT_THAT(Stream({open, frame.substr(0, 9)}), Fails(bad, "not a wits.v1.PlayRequest"));
  EXPECT_TRUE(Stream({}).ok());
  EXPECT_TRUE(Stream({open, frame}).ok());
  EXPECT_EQ(Open(OpenOf("w")).value().next_sequence(), 2);
}

TEST_F(Unary, HealthGoesFromServingToNotServingAtAStop) {
  Start();
  grpc::ClientContext context;
  const auto watch = RawStream("/grpc.health.v1.Health/Watch", context);
  watch->WriteLast(Bytes(""), {});
  const auto next = [&] {
    grpc::ByteBuffer bytes;
    grpc::Slice slice;
    const bool read = watch->Read(&bytes) && bytes.DumpToSingleSlice(&slice).ok();
    return read ? std::string(slice.begin(), slice.end()) : "";
  };
  // HealthCheckResponse's field 1: SERVING is 1 and NOT_SERVING is 2.
  EXPECT_EQ(next(), "\x08\x01");
  server_->Stop();
  EXPECT_EQ(next(), "\x08\x02");
}

}  // namespace
}  // namespace wits::service
