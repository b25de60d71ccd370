#pragma once

#include "core/history/stored_result.h"

#include <QStringList>

#include <functional>

namespace pragmascope {

class Database;

/// The file is pragmascope/history.sqlite under XDG_DATA_HOME.
QString defaultHistoryFile();

/// The saved results, in a SQLite file that several programs may use at once. Each call is one transaction on a
/// connection of its own, and blocks; the window goes through HistoryService. One thread at a time may use it.
///
/// A file that turns out to be damaged is renamed, and the call goes on with a new one. Any other trouble, a file from
/// a newer version included, throws std::runtime_error that names the file.
class History {
public:
    struct Query {
        QString words{}; ///< Every word must occur in a result's title, question, note, answer or conditions.
        std::optional<ResultId> before{};
        int most = std::numeric_limits<int>::max();
    };

    /// Says under which id the history holds a result, and how many of its trials.
    struct Receipt {
        ResultId id{};
        std::size_t trials = 0;
    };

    explicit History(QString file = defaultHistoryFile()) : file_(std::move(file)) {}

    /// Lists the results that match, the latest saved first.
    std::vector<HistoryEntry> list(const Query& query);
    /// Lists the titles, case-folded, of the experiments that have a completed result.
    QStringList experimentsRun();
    /// Throws InputError if there is no such result, or it cannot be read.
    Result load(ResultId id);

    /// Adds what is new since `earlier`, whose trials must be the first of `storedResult`. If the history no longer
    /// holds just those, because the file was set aside or another program added rounds, all is saved as a new result.
    Receipt store(const StoredResult& storedResult, std::optional<Receipt> earlier = std::nullopt);
    /// Finds the saved result that equals `result`, or that `result` was exported from.
    std::optional<ResultId> find(const Result& result);
    /// Saves the result, unless `find` finds it already saved.
    ResultId import(const Result& result);
    /// Saves another way of comparing or charting the same trials. Does nothing if trials were added since the result
    /// was loaded.
    void restate(ResultId id, const Result& result);
    void annotate(ResultId id, const std::string& name, const std::string& note);
    /// A deleted result can be brought back for a day.
    void setDeleted(ResultId id, bool deleted);

    /// Returns a sentence for each damaged file that was set aside since the last call.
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
