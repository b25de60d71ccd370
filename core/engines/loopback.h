// TCP on 127.0.0.1, and the secrets that keep this machine's other users out of it. Failures throw std::system_error.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace pragmascope::engines {

using Port = std::uint16_t;

/// A blocking TCP socket, with Nagle's delay turned off.
class Socket {
public:
    /// Listens on a port that the system picks.
    static Socket listen();
    static Socket connect(Port port);

    Socket(Socket&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Socket& operator=(Socket&&) = delete;
    ~Socket();

    /// Waits for a connection. Returns nothing once this socket has been shut down.
    std::optional<Socket> accept() const;
    /// Ends the call that is waiting on the socket, and every later one. Any thread may call this.
    void shutDown() const;
    Port port() const;
    int number() const { return number_; }

private:
    explicit Socket(int number);

    int number_;
};

/// Returns 128 random bits, in hexadecimal.
std::string newSecret();

} // namespace pragmascope::engines
