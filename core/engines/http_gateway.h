#pragma once

#include "core/engines/http_server.h"
#include "core/workers/backend.h"

namespace pragmascope::engines {

/// A group's operations behind an HTTP server, and a client of it for each worker.
///
/// `/NAME?worker=0&seed=1&serial=0` runs that operation on that worker's connection, with the values that the worker
/// would have drawn. Without a query, as from a load generator, the server draws them. The answer is
/// `{"rows": [[…]], "changed": 0, "committed": false}`. No SQL and no value crosses the wire on the way in.
class HttpGateway final : public Gateway {
public:
    /// See GatewayMaker. Throws InputError for a batch, which one request cannot be.
    HttpGateway(const GroupPlan& plan, const std::vector<Executors>& behind);
    HttpGateway(const HttpGateway&) = delete;
    HttpGateway& operator=(const HttpGateway&) = delete;
    ~HttpGateway() override;

    Executor& executorFor(std::size_t worker) override;
    const HttpServer& server() const { return server_; }

private:
    /// One worker's way to the database.
    struct WorkerSlot {
        Executors executors;
        Random random;
        std::mutex inUse{};
        /// The worker's waiter while it awaits an answer, so that waits for locks are counted and cut short as usual.
        std::atomic<Waiter*> waiter = nullptr;
    };
    class Entrance;

    static std::vector<std::unique_ptr<WorkerSlot>> slotsFor(const std::vector<Executors>& behind);
    HttpReply handle(const HttpCall& call, std::size_t connection);

    const GroupPlan& plan_;
    std::vector<std::string> paths_; ///< The URL path of each part of the mix.
    std::vector<std::unique_ptr<WorkerSlot>> slots_;
    HttpServer server_;
    std::vector<std::unique_ptr<Entrance>> entrances_;
};

} // namespace pragmascope::engines
