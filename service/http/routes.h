// What the HTTP side answers: probes, metrics, recordings and the unary calls.
#pragma once

#include <string>

#include <httplib.h>

#include "service/address.h"
#include "service/calls.h"
#include "service/host.h"
#include "service/http/connection.h"
#include "service/http/sites.h"

namespace wits::service {

// One request's circumstances.
struct Visit {
  // Whether the connection must close after the answer.
  bool last() const { return crowded || !all_read; }

  HttpConnection& connection;
  bool crowded = false;  // The connection is past the limit.
  bool all_read = false;
  const Call* call = nullptr;
  Grant grant;
};

class Routes {
 public:
  Routes(const Address& address, Host& host, const Tls& tls)
      : address_(address), host_(host), facilities_(host.facilities()), tls_(tls) {}

  // From the request's head alone. False for a call that is allowed: AnswerCall then reads its
  // body.
  bool Answer(const httplib::Request& request, Visit& visit, httplib::Response& response);
  void AnswerCall(const httplib::Request& request, const httplib::ContentReader& body, Visit& visit,
                  httplib::Response& response);

 private:
  absl::Status CheckSite(const httplib::Request& request, httplib::Response& response) const;
  absl::StatusOr<Grant> Admit(const httplib::Request& request, const Visit& visit, Roles roles,
                              const std::string& for_what) const;
  absl::Status AdmitCall(const httplib::Request& request, const Call& call, Visit& visit) const;
  bool AnswerProbe(const std::string& path, httplib::Response& response) const;
  absl::Status AnswerMetrics(const httplib::Request& request, const Visit& visit,
                             httplib::Response& response) const;
  absl::Status AnswerRecording(const httplib::Request& request, Visit& visit,
                               httplib::Response& response);
  absl::Status RunCall(const httplib::Request& request, const httplib::ContentReader& body,
                       Visit& visit, httplib::Response& response);
  absl::Status Run(const Visit& visit, Call::Message& request, Call::Message& response);

  const Address& address_;
  Host& host_;
  Facilities& facilities_;
  const Tls& tls_;
};

}  // namespace wits::service
