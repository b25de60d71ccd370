#pragma once

#include "core/engines/loopback.h"

#include <memory>

namespace pragmascope::engines {

struct HttpCall {
    bool posts = false; ///< The method is POST, as opposed to GET.
    std::string target;
    std::string authorization;
};

enum class HttpStatus { Ok = 200, Forbidden = 403, NotFound = 404, Failed = 500, Unavailable = 503 };

struct HttpReply {
    HttpStatus status = HttpStatus::Ok;
    std::string json;
};

/// Either end of a kept-alive HTTP/1.1 connection, through Boost.Beast. Each message leaves in one write. One thread at
/// a time may use it. Once it has closed or carried anything but HTTP, `ask` and `awaitCall` return nothing.
class HttpConnection {
public:
    explicit HttpConnection(Socket socket);
    HttpConnection(const HttpConnection&) = delete;
    HttpConnection& operator=(const HttpConnection&) = delete;
    ~HttpConnection();

    std::optional<HttpReply> ask(const HttpCall& call);

    std::optional<HttpCall> awaitCall();
    void answer(HttpReply reply);

    /// Any thread may call this.
    void shutDown() const;

private:
    class Stream;

    std::unique_ptr<Stream> stream_;
};

} // namespace pragmascope::engines
