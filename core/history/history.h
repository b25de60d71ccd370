#pragma once

#include "core/history/stored_result.h"

#include <QStringList>

#include <functional>

namespace pragmascope {

class Database;

/// Under XDG_DATA_HOME.
QString defaultHistoryFile();

/// The saved results, in a SQLite file that several programs may use at once. Each call is one transaction on a
/// connection of its own, and blocks; the window goes through HistoryService. One thread at a time may use it.
///
/// A file that turns out to be damaged is renamed, and the call goes on with a new one. Any other trouble, a file from
/// a newer version included, throws std::runtime_error that names the file.
class History {
public:
    /// What a search asks for.
    struct Query {
        QString words{}; ///< All must occur in a result's title, question, note, answer or conditions.
        std::optional<ResultId> before{};
        int most = std::numeric_limits<int>::max();
    };

    /// What the history holds of one result.
    struct Receipt {
        ResultId id{};
        std::size_t trials = 0;
    };

    explicit History(QString file = defaultHistoryFile()) : file_(std::move(file)) {}

    /// The latest saved comes first.
    std::vector<HistoryEntry> list(const Query& query);
    /// Throws InputError if there is no such result, or it cannot be read.
    Result load(ResultId id);

    /// Adds what is new since `earlier`, whose trials must be the deposit's first. If the history no longer holds just
    /// those, because it was set aside or another copy added rounds, the whole becomes a new result.
    Receipt store(const StoredResult& storedResult, std::optional<Receipt> earlier = std::nullopt);
    /// The saved result that this one is, or that it was exported from.
    std::optional<ResultId> find(const Result& result);
    /// Saves it, unless `find` finds it.
    ResultId import(const Result& result);
    /// Keeps another way of comparing the same trials. Does nothing if trials have been added since it was loaded.
    void restate(ResultId id, const Result& result);
    void annotate(ResultId id, const std::string& name, const std::string& note);
    /// A deleted result can be brought back for a day.
    void setDeleted(ResultId id, bool deleted);

    /// Sentences on files that were set aside since the last call of this.
    QStringList takeNotices() { return std::exchange(notices_, {}); }

private:
    enum class Access { Read, Write };

    /// `work` may be called again after a failure, and is not called to read a file that is not there.
    void transact(Access access, const std::function<void(Database&)>& work);
    void attempt(Access access, const std::function<void(Database&)>& work) const;
    void setAside(Access access, const std::function<void(Database&)>& work);

    QString file_;
    QStringList notices_;
};

} // namespace pragmascope
