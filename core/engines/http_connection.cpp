#include "core/engines/http_connection.h"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <sys/socket.h>

#include <array>

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;

namespace pragmascope::engines {
namespace {

constexpr unsigned http11 = 11;

} // namespace

/// A blocking socket as Beast wants one. Asio's would bring a reactor, which nothing here waits on.
class HttpConnection::Stream {
public:
    explicit Stream(Socket socket) : socket_(std::move(socket)) { unread.reserve(16 << 10); }

    // NOLINTBEGIN(readability-identifier-naming): Beast's names
    template <class Buffers>
    std::size_t read_some(const Buffers& buffers, error_code& error) {
        return transfer(buffers, error, [this](msghdr& message) { return recvmsg(socket_.number(), &message, 0); });
    }

    template <class Buffers>
    std::size_t write_some(const Buffers& buffers, error_code& error) {
        return transfer(buffers, error,
                        [this](const msghdr& message) { return sendmsg(socket_.number(), &message, MSG_NOSIGNAL); });
    }

    // Beast checks that the throwing forms exist, and never calls them.
    template <class Buffers>
    std::size_t read_some(const Buffers& buffers);
    template <class Buffers>
    std::size_t write_some(const Buffers& buffers);
    // NOLINTEND(readability-identifier-naming)

    const Socket& socket() const { return socket_; }

    boost::beast::flat_buffer unread;

private:
    template <class Buffers, class Call>
    static std::size_t transfer(const Buffers& buffers, error_code& error, const Call& call) {
        std::array<iovec, 16> pieces{};
        msghdr message{};
        message.msg_iov = pieces.data();
        for (auto each = asio::buffer_sequence_begin(buffers);
             each != asio::buffer_sequence_end(buffers) && message.msg_iovlen < pieces.size(); ++each) {
            const asio::const_buffer piece = *each;
            pieces[message.msg_iovlen++] = {const_cast<void*>(piece.data()), piece.size()};
        }
        ssize_t moved = call(message);
        while (moved < 0 && errno == EINTR) {
            moved = call(message);
        }
        error = moved > 0 ? error_code() : error_code(asio::error::eof);
        return std::max<ssize_t>(0, moved);
    }

    Socket socket_;
};

HttpConnection::HttpConnection(Socket socket) : stream_(std::make_unique<Stream>(std::move(socket))) {}

HttpConnection::~HttpConnection() = default;

std::optional<HttpReply> HttpConnection::ask(const HttpCall& call) {
    http::request<http::empty_body> request(call.posts ? http::verb::post : http::verb::get, call.target, http11);
    request.set(http::field::host, "127.0.0.1");
    request.set(http::field::authorization, call.authorization);
    request.prepare_payload();
    error_code error;
    http::write(*stream_, request, error);
    http::response_parser<http::string_body> parser;
    parser.body_limit(UINT64_MAX);
    if (!error) {
        http::read(*stream_, stream_->unread, parser, error);
    }
    if (error) {
        return std::nullopt;
    }
    return HttpReply{static_cast<HttpStatus>(parser.get().result_int()), std::move(parser.get().body())};
}

std::optional<HttpCall> HttpConnection::awaitCall() {
    http::request<http::empty_body> request;
    error_code error;
    http::read(*stream_, stream_->unread, request, error);
    if (error) {
        return std::nullopt;
    }
    return HttpCall{request.method() == http::verb::post, std::string(request.target()),
                    std::string(request[http::field::authorization])};
}

void HttpConnection::answer(HttpReply reply) {
    http::response<http::string_body> response(static_cast<http::status>(reply.status), http11, std::move(reply.json));
    response.set(http::field::content_type, "application/json");
    response.prepare_payload();
    error_code shownByTheNextRead;
    http::write(*stream_, response, shownByTheNextRead);
}

void HttpConnection::shutDown() const {
    stream_->socket().shutDown();
}

} // namespace pragmascope::engines
