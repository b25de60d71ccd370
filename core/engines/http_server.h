#pragma once

#include "core/engines/http_connection.h"

#include <atomic>
#include <functional>
#include <list>
#include <thread>

namespace pragmascope::engines {

/// Listens on 127.0.0.1, with a thread for each connection, and answers only those who show its secret.
class HttpServer {
public:
    /// A handler runs on the connection's thread. Connections are numbered from 0, as they come.
    using Handler = std::function<HttpReply(const HttpCall& call, std::size_t connection)>;

    /// A connection past `mostConnections` is closed at once.
    HttpServer(Handler handler, std::size_t mostConnections);
    HttpServer(const HttpServer&) = delete;
    HttpServer& operator=(const HttpServer&) = delete;
    /// Waits for the calls in progress.
    ~HttpServer();

    Port port() const { return listener_.port(); }
    /// Returns the value that a client must send in the Authorization header.
    const std::string& authorization() const { return authorization_; }

private:
    struct Peer {
        explicit Peer(Socket socket) : connection(std::move(socket)) {}

        HttpConnection connection;
        std::atomic<bool> gone = false;
        std::jthread thread;
    };

    void acceptConnections();
    void serve(HttpConnection& connection, std::size_t number) const;

    Handler handler_;
    std::size_t mostConnections_;
    std::string authorization_ = "Bearer " + newSecret();
    Socket listener_ = Socket::listen();
    std::list<Peer> peers_; ///< Only the accepting thread uses this, until it ends.
    std::jthread acceptor_;
};

} // namespace pragmascope::engines
