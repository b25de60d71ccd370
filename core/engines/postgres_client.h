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

/// Through libpq, with one round trip for each statement. Errors are named after their SQLSTATE: POSTGRES_23505.
std::unique_ptr<Client> connectToPostgres(const PostgresLogin& login);

/// Whether a server is there and has finished starting.
bool acceptsConnections(const PostgresLogin& login);

/// libpq would take a host, a service or options from variables such as PGHOSTADDR. Call it before there are threads.
void forgetPostgresVariables();

} // namespace pragmascope::engines
