// TCP on 127.0.0.1, and the secrets that keep this machine's other users out of it. Failures throw std::system_error.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace pragmascope::engines {

using Port = std::uint16_t;

/// Blocking, and without Nagle's delay.
class Socket {
public:
    /// On a port that the system picks.
    static Socket listen();
    static Socket connect(Port port);

    Socket(Socket&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Socket& operator=(Socket&&) = delete;
    ~Socket();

    /// Empty once this has been shut down.
    std::optional<Socket> accept() const;
    /// Any thread: ends whatever call is waiting on it, and every later one.
    void shutDown() const;
    Port port() const;
    int number() const { return number_; }

private:
    explicit Socket(int number);

    int number_;
};

/// 128 random bits, in hexadecimal.
std::string newSecret();

} // namespace pragmascope::engines
