#include "core/starter_workload/problem_loads.h"

#include "core/settings/mix.h"
#include "core/settings/value_parsing.h"
#include "core/sql/own_sql.h"

#include <algorithm>

namespace pragmascope {
namespace {

class ProblemLoad {
public:
    ProblemLoad(const Proposals& proposals, Experiment& experiment) : proposals_(proposals), experiment_(experiment) {
        for (const Proposal& each : proposals.all) {
            if (each.weight > 0) {
                (each.operation.activity == Activity::Write ? writes_ : reads_)
                    .push_back({each.operation.name, each.weight});
            }
        }
    }

    void add(ReportedProblem problem) {
        if (!experiment_.settings.has(Key::of(Section::Pragmas, "busy_timeout"))) {
            set("pragmas.busy_timeout", "5000");
        }
        shapeFor(problem);
        addGroup("readers", reads_);
        addGroup("writer", writes_);
        addGroup(extraGroup_, extra_);
        for (const auto& [key, value] : settings_) {
            if (!key.starts_with("groups.") ||
                std::ranges::count(experiment_.groups, key.substr(7, key.find('.', 7) - 7)) > 0) {
                const Key parsed = Key::parse(key, experiment_.groups);
                experiment_.settings.set(parsed, parseValue(parsed, value));
            }
        }
        if (!metric_.empty()) {
            experiment_.compareMetric = Metric::parse(metric_, experiment_.groups);
        }
    }

private:
    void set(std::string key, std::string value) { settings_.emplace_back(std::move(key), std::move(value)); }

    void addGroup(const std::string& name, const Mix& mix) {
        if (!mix.empty()) {
            experiment_.groups.push_back(name);
            experiment_.settings.set(Key::of(Section::Group, "do", name), canonicalText(mix));
        }
    }

    void shapeFor(ReportedProblem problem) {
        set("groups.readers.threads", "4");
        set("groups.writer.rate", "50");
        if (writes_.empty()) {
            writes_ = {{transaction(), 1}};
        }
        switch (problem) {
        case ReportedProblem::None:
            break;
        case ReportedProblem::LockedAtOnce:
            experiment_.question = "Why is it locked at once, whatever the timeout?";
            experiment_.about = "Several writers read, think for a moment and then write, as an ORM's transactions do.";
            writes_ = {{transaction(), 1}};
            set("group_defaults.begin", "deferred");
            set("groups.writer.threads", "4");
            set("groups.writer.rate", "100");
            set("groups.writer.arrivals", "poisson");
            set("groups.writer.pause", "2ms");
            set("groups.readers.rate", "1000");
            metric_ = "writer.ops_per_s";
            break;
        case ReportedProblem::LockedAfterTimeout:
            experiment_.question = "Why is it locked after the whole timeout?";
            experiment_.about =
                "A job holds the write lock for longer than the others wait. Both times are scaled down.";
            extraGroup_ = "long_job";
            extra_ = {writes_.front()};
            set("pragmas.busy_timeout", "200");
            set("groups.writer.begin", "immediate"); // Else a writer that reads first is refused at once.
            set("groups.long_job.begin", "immediate");
            set("groups.long_job.hold", "400ms");
            set("groups.long_job.gap", "400ms");
            set("groups.readers.rate", "1000");
            metric_ = "writer.ops_per_s";
            break;
        case ReportedProblem::GrowingWal:
            shapeAGrowingWal();
            break;
        case ReportedProblem::SlowReads:
            experiment_.question = "Why do reads slow down while something writes?";
            experiment_.about = "A writer commits 1,000 times a second beside the readers.";
            requireReads();
            set("groups.writer.rate", "1000");
            metric_ = "readers.ops_per_s";
        }
    }

    void shapeAGrowingWal() {
        experiment_.question = "Why does the WAL keep growing?";
        experiment_.about = "Reports overlap, so some read is always open and the WAL can never restart.";
        requireReads();
        extraGroup_ = "reports";
        extra_ = {reads_.front()};
        set("pragmas.journal_mode", "wal");
        set("pragmas.synchronous", "normal");
        set("groups.writer.begin", "immediate");
        set("groups.reports.threads", "3");
        set("groups.reports.rate", "24");
        set("groups.reports.hold", "100ms");
        set("groups.readers.rate", "1000");
        set("groups.writer.rate", "2000");
        metric_ = "wal_peak_bytes";
    }

    std::string transaction() const {
        const auto found = std::ranges::find_if(proposals_.all, readsBeforeWriting, &Proposal::operation);
        if (found == proposals_.all.end()) {
            throw InputError("that problem takes a transaction that reads and then writes, and none works here");
        }
        return found->operation.name;
    }

    void requireReads() const {
        if (reads_.empty()) {
            throw InputError("that problem takes a query that only reads, and there is none");
        }
    }

    const Proposals& proposals_;
    Experiment& experiment_;
    Mix reads_;
    Mix writes_;
    std::string extraGroup_;
    Mix extra_;
    std::vector<std::pair<std::string, std::string>> settings_;
    std::string metric_;
};

} // namespace

void addLoadThatReproduces(ReportedProblem problem, const Proposals& proposals, Experiment& experiment) {
    ProblemLoad(proposals, experiment).add(problem);
}

} // namespace pragmascope
