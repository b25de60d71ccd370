#pragma once

#include "core/engines/engine.h"
#include "core/engines/loopback.h"

namespace pragmascope::engines {

struct PostgresLogin {
    std::string host; ///< An address, or the folder of a socket.
    Port port = 0;
    std::string user;
    std::string password;
};

/// Connects through libpq. Each statement is one round trip. Errors are named after their SQLSTATE: POSTGRES_23505.
std::unique_ptr<Client> connectToPostgres(const PostgresLogin& login);

/// Says whether a server is there and has finished starting.
bool acceptsConnections(const PostgresLogin& login);

/// Unsets variables such as PGHOSTADDR, which libpq would obey. Call this before any thread starts.
void forgetPostgresVariables();

} // namespace pragmascope::engines
