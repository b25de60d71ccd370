#include "core/engines/loopback.h"

#include "core/support/time.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <random>
#include <system_error>
#include <thread>

namespace pragmascope::engines {
namespace {

sockaddr_in addressAt(Port port) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return address;
}

int checked(int result) {
    if (result < 0) {
        throw std::system_error(errno, std::generic_category(), "cannot use TCP on 127.0.0.1");
    }
    return result;
}

} // namespace

Socket::Socket(int number) : number_(checked(number)) {
    // With the delay, the second half of a message waits for an acknowledgement that the peer holds back for 40 ms.
    const int on = 1;
    setsockopt(number_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
}

Socket::~Socket() {
    if (number_ >= 0) {
        close(number_);
    }
}

Socket Socket::listen() {
    Socket made(socket(AF_INET, SOCK_STREAM, 0));
    const sockaddr_in address = addressAt(0);
    checked(bind(made.number_, reinterpret_cast<const sockaddr*>(&address), sizeof address));
    checked(::listen(made.number_, SOMAXCONN));
    return made;
}

Socket Socket::connect(Port port) {
    Socket made(socket(AF_INET, SOCK_STREAM, 0));
    const sockaddr_in address = addressAt(port);
    checked(::connect(made.number_, reinterpret_cast<const sockaddr*>(&address), sizeof address));
    return made;
}

std::optional<Socket> Socket::accept() const {
    for (;;) {
        if (const int accepted = ::accept(number_, nullptr, nullptr); accepted >= 0) {
            return Socket(accepted);
        }
        if (errno == EINVAL) {
            return std::nullopt;
        }
        std::this_thread::sleep_for(1ms); // The caller gave up, or descriptors have run out for now.
    }
}

void Socket::shutDown() const {
    shutdown(number_, SHUT_RDWR);
}

Port Socket::port() const {
    sockaddr_in address{};
    socklen_t length = sizeof address;
    checked(getsockname(number_, reinterpret_cast<sockaddr*>(&address), &length));
    return ntohs(address.sin_port);
}

std::string newSecret() {
    constexpr std::string_view digits = "0123456789abcdef";
    std::random_device entropy;
    std::string secret(32, '0');
    for (char& digit : secret) {
        digit = digits[entropy() % digits.size()];
    }
    return secret;
}

} // namespace pragmascope::engines
