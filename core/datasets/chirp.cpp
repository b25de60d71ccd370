#include "core/datasets/built_in.h"
#include "core/datasets/bulk_inserter.h"
#include "core/datasets/words.h"
#include "core/protocol/dataset_sizes.h"

#include <algorithm>
#include <deque>

namespace pragmascope {
namespace {

constexpr auto chirpTables = R"(
CREATE TABLE users(id INTEGER PRIMARY KEY, handle TEXT NOT NULL UNIQUE, display_name TEXT NOT NULL,
                   bio TEXT NOT NULL, created_at INTEGER NOT NULL) STRICT;
CREATE TABLE posts(id INTEGER PRIMARY KEY, user_id INTEGER NOT NULL REFERENCES users,
                   body TEXT NOT NULL, created_at INTEGER NOT NULL) STRICT;
CREATE TABLE follows(follower_id INTEGER NOT NULL REFERENCES users, followee_id INTEGER NOT NULL REFERENCES users,
                     created_at INTEGER NOT NULL, PRIMARY KEY(follower_id, followee_id)) STRICT, WITHOUT ROWID;
CREATE TABLE likes(post_id INTEGER NOT NULL REFERENCES posts, user_id INTEGER NOT NULL REFERENCES users,
                   created_at INTEGER NOT NULL, PRIMARY KEY(post_id, user_id)) STRICT, WITHOUT ROWID;
)";

constexpr std::int64_t fewestFollowed = 25;
constexpr std::int64_t mostFollowed = 75;

class ChirpGenerator {
public:
    ChirpGenerator(sqlite::Connection& connection, const DatasetSpec& spec, const JobMonitor& monitor,
                   int rowsPerInsert)
        : connection_(connection), builder_(connection, monitor), size_(spec.scale), random_(spec.seed),
          rowsPerInsert_(rowsPerInsert) {}

    void run() {
        connection_.execute(chirpTables);
        addUsers({0, 0.01});
        addPosts({0.01, 0.12});
        addFollows({0.12, 0.31});
        addLikes({0.31, 0.70});
        builder_.createIndex("posts_by_user ON posts(user_id, created_at DESC)", size_.posts, {0.70, 0.81});
        builder_.createIndex("follows_by_followee ON follows(followee_id)",
                             size_.users * (fewestFollowed + mostFollowed) / 2, {0.81, 1});
        builder_.finish();
    }

private:
    void addUsers(ProgressRange range) {
        BulkInserter users(connection_, "users", 5, rowsPerInsert_);
        std::deque<std::string> handles; // The handles must outlive the statement that they are bound to.
        builder_.forEachId(size_.users, range, [&](std::int64_t id) {
            handles.push_back("user" + std::to_string(id));
            users.add(
                {id, handles.back(), randomWords(random_, 8, 24), randomWords(random_, 30, 140), yearBegins - id});
            if (std::ssize(handles) > rowsPerInsert_) {
                handles.pop_front();
            }
        });
        users.finish();
    }

    void addPosts(ProgressRange range) {
        BulkInserter posts(connection_, "posts", 4, rowsPerInsert_);
        builder_.forEachId(size_.posts, range, [&](std::int64_t id) {
            posts.add({id, random_.between(1, size_.users),
                       randomWords(random_, ChirpSize::shortestPost, ChirpSize::longestPost), postedAt(id)});
        });
        posts.finish();
    }

    void addFollows(ProgressRange range) {
        BulkInserter follows(connection_, "follows", 3, rowsPerInsert_);
        builder_.forEachId(size_.users, range, [&](std::int64_t follower) {
            for (const std::int64_t followee : distinctUsers(random_.between(fewestFollowed, mostFollowed))) {
                if (followee != follower) {
                    follows.add({follower, followee, yearBegins + random_.between(0, yearLength)});
                }
            }
        });
        follows.finish();
    }

    void addLikes(ProgressRange range) {
        constexpr std::int64_t withinADay = std::chrono::seconds(24h).count();
        BulkInserter likes(connection_, "likes", 3, rowsPerInsert_);
        builder_.forEachId(size_.posts, range, [&](std::int64_t post) {
            for (const std::int64_t user : distinctUsers(random_.between(0, 10))) {
                likes.add({post, user, postedAt(post) + random_.between(1, withinADay)});
            }
        });
        likes.finish();
    }

    // The users ascend, so that rows arrive in key order and SQLite only appends. A user drawn twice counts once.
    const std::vector<std::int64_t>& distinctUsers(std::int64_t draws) {
        drawnUsers_.resize(draws);
        std::ranges::generate(drawnUsers_, [&] { return random_.between(1, size_.users); });
        std::ranges::sort(drawnUsers_);
        drawnUsers_.erase(std::ranges::unique(drawnUsers_).begin(), drawnUsers_.end());
        return drawnUsers_;
    }

    std::int64_t postedAt(std::int64_t post) const { return yearBegins + post * yearLength / size_.posts; }

    sqlite::Connection& connection_;
    Builder builder_;
    ChirpSize size_;
    Random random_;
    int rowsPerInsert_;
    std::vector<std::int64_t> drawnUsers_;
};

} // namespace

void generateChirp(sqlite::Connection& connection, const DatasetSpec& spec, const JobMonitor& monitor,
                   int rowsPerInsert) {
    ChirpGenerator(connection, spec, monitor, rowsPerInsert).run();
}

} // namespace pragmascope
