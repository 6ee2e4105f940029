#include "tests/e2e/unary_transport.h"

#include <deque>
#include <functional>
#include <utility>

#include <httplib.h>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "base/status.h"
#include "clients/cpp/grpc/grpc_transport.h"
#include "tests/support/eventually.h"

namespace wits::test {
namespace {

using google::protobuf::MessageLite;
using Caller = std::function<absl::Status(const std::string& method, const MessageLite& request,
                                          MessageLite& response, const std::string& world)>;

class Unary final : public client::Transport {
 public:
  explicit Unary(Caller call) : call_(std::move(call)) {}

  void Connect(const v1::Open& open) override {
    answers_.clear();
    v1::OpenWorldRequest request;
    *request.mutable_open() = open;
    v1::OpenWorldResponse response;
    ended_ = call_("OpenWorld", request, response, open.world());
    step_.set_world(open.world());
    step_.set_epoch(response.opened().epoch());
    if (ended_.ok()) *answers_.emplace_back().mutable_opened() = response.opened();
  }

  void Send(const v1::Frame& frame) override {
    *step_.mutable_frame() = frame;
    v1::StepResponse response;
    if (ended_.ok()) ended_ = call_("Step", step_, response, step_.world());
    if (ended_.ok()) *answers_.emplace_back().mutable_reply() = response.reply();
  }

  absl::StatusOr<bool> Receive(v1::PlayResponse& response) override {
    if (answers_.empty()) return ended_.ok() ? absl::StatusOr<bool>(false) : ended_;
    response = std::move(answers_.front());
    answers_.pop_front();
    return true;
  }

  void Wait(std::chrono::milliseconds /*timeout*/) override {}

  absl::StatusOr<v1::Explanation> Explain(const v1::ExplainRequest& request) override {
    v1::ExplainResponse response;
    WITS_RETURN_IF_ERROR(call_("Explain", request, response, request.world()));
    return response.explanation();
  }

  absl::StatusOr<v1::FindPathResponse> FindPath(const v1::FindPathRequest& request) override {
    v1::FindPathResponse response;
    WITS_RETURN_IF_ERROR(call_("FindPath", request, response, request.world()));
    return response;
  }

  absl::Status CloseWorld(const v1::CloseWorldRequest& request) override {
    v1::CloseWorldResponse response;
    return call_("CloseWorld", request, response, request.world());
  }

 private:
  Caller call_;
  v1::StepRequest step_;
  std::deque<v1::PlayResponse> answers_;
  absl::Status ended_;
};

// An error with no code is a proxy's, and means that the server is away.
absl::Status StatusOfError(const std::string& body) {
  const nlohmann::json error = nlohmann::json::parse(body, nullptr, /*allow_exceptions=*/false);
  for (int i = 1; error.is_object() && i <= static_cast<int>(absl::StatusCode::kUnauthenticated);
       ++i) {
    const auto code = static_cast<absl::StatusCode>(i);
    if (error["code"] == absl::AsciiStrToLower(absl::StatusCodeToString(code))) return {code, body};
  }
  return absl::UnavailableError(body);
}

}  // namespace

std::unique_ptr<client::Transport> UnaryGrpcTransport(const std::string& address) {
  return std::make_unique<Unary>(std::bind_front(client::Call, address, client::Credentials()));
}

std::unique_ptr<client::Transport> HttpTransport(const std::string& address) {
  const auto http = std::make_shared<httplib::Client>("http://" + address);
  http->set_keep_alive(true);
  http->set_tcp_nodelay(true);
  http->set_read_timeout(kPatience);
  return std::make_unique<Unary>([http](const std::string& method, const MessageLite& request,
                                        MessageLite& response, const std::string& world) {
    const httplib::Result result =
        http->Post("/wits.v1.WitsService/" + method, {{"wits-world", world}},
                   request.SerializeAsString(), "application/proto");
    if (!result) return absl::UnavailableError(to_string(result.error()));
    if (result->status != 200) return StatusOfError(result->body);
    return response.ParseFromString(result->body) ? absl::OkStatus() : absl::DataLossError(method);
  });
}

}  // namespace wits::test
