#include "core/engines/loader.h"

#include "core/engines/ported_schema.h"
#include "core/engines/supervision.h"
#include "core/support/errors.h"

#include <algorithm>
#include <atomic>

namespace pragmascope::engines {
namespace {

class Loader {
public:
    Loader(sqlite::Connection& dataset, Client& client, const JobMonitor& monitor, const PortedSchema& schema)
        : dataset_(dataset), client_(client), monitor_(monitor) {
        for (const PortedTable& table : schema.tables) {
            rowsInAll_ += table.rows;
        }
    }

    void load(const PortedTable& table) {
        sqlite::Statement source = dataset_.prepare(table.source);
        std::vector<sqlite::ValueView> row(source.columnCount());
        const auto nextRow = [&]() -> Values {
            if (cancelled_ || !source.nextRow()) {
                return {};
            }
            for (int column = 0; column < std::ssize(row); ++column) {
                row[column] = source.valueAt(column);
            }
            rowsSent_.fetch_add(1, std::memory_order_relaxed);
            return row;
        };
        const auto execute = [this](const std::string& sql) { client_.execute(sql); };
        watch([&] {
            std::ranges::for_each(table.creation, execute);
            client_.load(table.name, nextRow);
            std::ranges::for_each(table.indexing, execute);
        });
    }

    /// Returns the titles of the additions that the engine refuses.
    std::vector<std::string> add(const std::vector<Addition>& additions) {
        std::vector<std::string> refused;
        for (const Addition& addition : additions) {
            try {
                watch([&] { client_.execute(addition.sql); });
            } catch (const EngineError& error) {
                error.throwIfTransient();
                refused.push_back(addition.title);
            }
        }
        return refused;
    }

private:
    void watch(const std::function<void()>& work) {
        const auto report = [this](const Progress& /*progress*/) {
            try {
                monitor_({Phase::Loading, static_cast<double>(rowsSent_) / static_cast<double>(rowsInAll_)});
            } catch (...) {
                cancelled_ = true;
                throw;
            }
        };
        supervise(client_, report, {}, work);
    }

    sqlite::Connection& dataset_;
    Client& client_;
    const JobMonitor& monitor_;
    std::int64_t rowsInAll_ = 1; ///< This is one too many, so that it is never zero.
    std::atomic<std::int64_t> rowsSent_ = 0;
    std::atomic<bool> cancelled_ = false;
};

} // namespace

Loaded load(sqlite::Connection& dataset, Server& server, const TrialSpec& trial, const JobMonitor& monitor) {
    const PortedSchema schema = portSchema(dataset, trial.engine, monitor);
    const std::unique_ptr<Client> client = server.connect();
    Loader loader(dataset, *client, monitor, schema);
    for (const PortedTable& table : schema.tables) {
        try {
            loader.load(table);
        } catch (const EngineError& error) {
            error.throwIfTransient();
            throw InputError(std::string(nameOf(trial.engine))
                                 .append(" cannot hold the table ")
                                 .append(table.name)
                                 .append(": ")
                                 .append(error.what()));
        }
    }
    Loaded loaded{schema.setAside};
    std::ranges::move(loader.add(schema.additions), std::back_inserter(loaded.setAside));
    if (std::ranges::any_of(trial.workload.groups,
                            [](const GroupSpec& group) { return group.pragma("foreign_keys") == PragmaValue(1); })) {
        loaded.foreignKeys = loader.add(schema.foreignKeys).empty();
    }
    server.settle(monitor);
    return loaded;
}

} // namespace pragmascope::engines
