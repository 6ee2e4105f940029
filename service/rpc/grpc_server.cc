#include "service/rpc/grpc_server.h"

#include <chrono>
#include <mutex>
#include <thread>
#include <utility>

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/health_check_service_interface.h>

#include "health.pb.h"
#include "service/rpc/play_stream.h"
#include "wits/v1/service.grpc.pb.h"

namespace wits::service {
namespace {

using Context = grpc::CallbackServerContext;
using Reactor = grpc::ServerUnaryReactor;
using Stubs = v1::WitsService;
// Play is raw, so that frames are parsed on their world's turn and not on gRPC's few threads.
using Service = Stubs::WithRawCallbackMethod_Play<Stubs::WithCallbackMethod_OpenWorld<
    Stubs::WithCallbackMethod_Step<Stubs::WithCallbackMethod_CloseWorld<
        Stubs::WithCallbackMethod_ListWorlds<Stubs::WithCallbackMethod_Explain<
            Stubs::WithCallbackMethod_PutPack<Stubs::WithCallbackMethod_ListPacks<
                Stubs::WithCallbackMethod_FindPath<Stubs::Service>>>>>>>>>;

// For the last replies to reach clients that are still reading.
constexpr std::chrono::milliseconds kShutdownGrace{500};

// Starts a call with the function that will finish it.
template <typename Call>
Reactor* Answer(Context* context, Call call) {
  Reactor* reactor = context->DefaultReactor();
  call([reactor](const absl::Status& status) { reactor->Finish(ToGrpc(status)); });
  return reactor;
}

class Handlers final : public Service {
 public:
  explicit Handlers(Host& host) : host_(host) {}

  PlayReactor* Play(Context* /*context*/) override { return StartPlay(host_); }

  Reactor* OpenWorld(Context* context, const v1::OpenWorldRequest* request,
                     v1::OpenWorldResponse* response) override {
    return Answer(context, [&](const Done& done) {
      host_.Open(request->open(), nullptr, *response->mutable_opened(),
                 [done](const auto& world) { done(world.status()); });
    });
  }

  Reactor* Step(Context* context, const v1::StepRequest* request,
                v1::StepResponse* response) override {
    return Answer(context, [&](const Done& done) { host_.Step(*request, *response, done); });
  }

  Reactor* CloseWorld(Context* context, const v1::CloseWorldRequest* request,
                      v1::CloseWorldResponse* /*response*/) override {
    return Answer(context, [&](const Done& done) { host_.Close(*request, done); });
  }

  Reactor* ListWorlds(Context* context, const v1::ListWorldsRequest* request,
                      v1::ListWorldsResponse* response) override {
    host_.ListWorlds(*request, *response);
    return Answer(context, [](const Done& done) { done(absl::OkStatus()); });
  }

  Reactor* Explain(Context* context, const v1::ExplainRequest* request,
                   v1::ExplainResponse* response) override {
    return Answer(context, [&](const Done& done) { host_.Explain(*request, *response, done); });
  }

  Reactor* FindPath(Context* context, const v1::FindPathRequest* request,
                    v1::FindPathResponse* response) override {
    return Answer(context, [&](const Done& done) { host_.FindPath(*request, *response, done); });
  }

  Reactor* PutPack(Context* context, const v1::PutPackRequest* request,
                   v1::PutPackResponse* response) override {
    return Answer(context, [&](const Done& done) { host_.PutPack(*request, *response, done); });
  }

  Reactor* ListPacks(Context* context, const v1::ListPacksRequest* /*request*/,
                     v1::ListPacksResponse* response) override {
    host_.ListPacks(*response);
    return Answer(context, [](const Done& done) { done(absl::OkStatus()); });
  }

 private:
  Host& host_;
};

void Configure(grpc::ServerBuilder& builder, const ServiceLimits& limits) {
  builder.SetMaxReceiveMessageSize(static_cast<int>(limits.max_message_bytes));
  // Otherwise a second server on the same port starts happily and takes half the connections.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  // A paused game pings every 10 s and sends nothing; half that leaves room for jitter.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 5'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  // Our own pings end the stream of a machine that vanished, so that its world can be unloaded.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 60'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 60'000);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
}

// gRPC 1.51's callback threads each sleep for 100 ms after a second with nothing to do, and a frame
// that comes while all are asleep waits for them. A call every half second keeps one awake.
void KeepAwake(const std::stop_token& stop, const std::shared_ptr<grpc::Channel>& channel) {
  Stubs::Stub stub(channel);
  v1::ListWorldsRequest request;
  request.set_prefix(" ");  // No world's.
  while (SleepUnlessStopped(stop, std::chrono::milliseconds(500))) {
    grpc::ClientContext context;
    v1::ListWorldsResponse response;
    stub.ListWorlds(&context, request, &response);
  }
}

class Listening final : public GrpcServer {
 public:
  Listening(Address address, Host& host, const ServiceLimits& limits)
      : address_(std::move(address)), handlers_(host) {
    static std::once_flag plugins;
    std::call_once(plugins, [] {
      grpc::EnableDefaultHealthCheckService(true);
      grpc::health::v1::HealthCheckRequest::descriptor();  // Links in the schema, for reflection.
      grpc::reflection::InitProtoReflectionServerBuilderPlugin();
    });
    grpc::ServerBuilder builder;
    Configure(builder, limits);
    builder.AddListeningPort(address_.Text(), grpc::InsecureServerCredentials(), &address_.port);
    builder.RegisterService(&handlers_);
    server_ = builder.BuildAndStart();
    if (!ok()) return;
    server_->GetHealthCheckService()->SetServingStatus(Stubs::service_full_name(), true);
    waker_ = std::jthread(KeepAwake, server_->InProcessChannel({}));
  }

  ~Listening() override {
    waker_ = {};
    if (ok()) server_->Shutdown(std::chrono::system_clock::now() + kShutdownGrace);
  }

  bool ok() const { return server_ != nullptr; }
  const Address& address() const override { return address_; }
  void ReportNotServing() override { server_->GetHealthCheckService()->Shutdown(); }

 private:
  Address address_;
  Handlers handlers_;
  std::unique_ptr<grpc::Server> server_;
  std::jthread waker_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<GrpcServer>> GrpcServer::Start(Address address, Host& host,
                                                              const ServiceLimits& limits) {
  const std::string text = address.Text();
  auto server = std::make_unique<Listening>(std::move(address), host, limits);
  if (!server->ok()) return absl::UnavailableError("--listen: cannot listen on " + text);
  return server;
}

}  // namespace wits::service
