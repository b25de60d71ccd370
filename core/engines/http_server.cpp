#include "core/engines/http_server.h"

namespace pragmascope::engines {

HttpServer::HttpServer(Handler handler, std::size_t mostConnections)
    : handler_(std::move(handler)), mostConnections_(mostConnections), acceptor_([this] { acceptConnections(); }) {}

HttpServer::~HttpServer() {
    listener_.shutDown();
    acceptor_.join();
    for (const Peer& peer : peers_) {
        peer.connection.shutDown();
    }
}

void HttpServer::acceptConnections() {
    for (std::size_t number = 0; std::optional<Socket> socket = listener_.accept(); ++number) {
        peers_.remove_if([](const Peer& peer) { return peer.gone.load(); });
        if (peers_.size() == mostConnections_) {
            continue;
        }
        Peer& peer = peers_.emplace_back(std::move(*socket));
        const auto disconnect = [&peer] {
            peer.connection.shutDown();
            peer.gone = true;
        };
        try {
            peer.thread = std::jthread([this, &peer, number, disconnect] {
                serve(peer.connection, number);
                disconnect();
            });
        } catch (const std::system_error&) {
            disconnect();
        }
    }
}

void HttpServer::serve(HttpConnection& connection, std::size_t number) const {
    try {
        while (const std::optional<HttpCall> call = connection.awaitCall()) {
            if (call->authorization != authorization_) {
                connection.answer({HttpStatus::Forbidden, R"({"error":"this server is for its own clients"})"});
                return;
            }
            connection.answer(handler_(*call, number));
        }
    } catch (const std::bad_alloc&) {
        return; // The client sees the connection close, and fails the trial.
    }
}

} // namespace pragmascope::engines
