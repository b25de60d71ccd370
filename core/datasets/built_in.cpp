#include "core/datasets/built_in.h"

#include "core/datasets/bulk_inserter.h"
#include "core/datasets/words.h"
#include "core/protocol/dataset_sizes.h"
#include "core/support/errors.h"

namespace pragmascope {
namespace {

void generateItems(sqlite::Connection& connection, Builder builder, const ItemsSize& size, Random random) {
    connection.execute("CREATE TABLE items(id INTEGER PRIMARY KEY, category INTEGER NOT NULL, score INTEGER NOT NULL, "
                       "body TEXT NOT NULL)");
    BulkInserter items(connection, "items", 4, usualRowsPerInsert);
    builder.forEachId(size.items, {0, 0.6}, [&](std::int64_t id) {
        items.add({id, random.between(1, ItemsSize::categories), random.between(1, size.items),
                   randomWords(random, ItemsSize::textBytes, ItemsSize::textBytes)});
    });
    items.finish();
    builder.createIndex("items_by_category ON items(category)", size.items, {0.6, 0.8});
    builder.createIndex("items_by_score ON items(score)", size.items, {0.8, 1});
    builder.finish();
}

void generateEvents(sqlite::Connection& connection, Builder builder, const EventsSize& size, Random random) {
    connection.execute("CREATE TABLE events(id INTEGER PRIMARY KEY, user_id INTEGER NOT NULL, amount INTEGER NOT NULL, "
                       "payload TEXT NOT NULL)");
    BulkInserter events(connection, "events", 4, usualRowsPerInsert);
    builder.forEachId(size.events, {0, 0.5}, [&](std::int64_t id) {
        events.add({id, random.between(0, EventsSize::lastUser), random.between(1, EventsSize::largestAmount),
                    randomWords(random, EventsSize::payloadBytes, EventsSize::payloadBytes)});
    });
    events.finish();
    builder.createIndex("events_by_user ON events(user_id)", size.events, {0.5, 1});
    builder.finish();
}

constexpr auto newsTables = R"(
CREATE TABLE users(id INTEGER PRIMARY KEY, name TEXT NOT NULL, about TEXT NOT NULL,
                   posts_count INTEGER NOT NULL DEFAULT 0, comments_count INTEGER NOT NULL DEFAULT 0);
CREATE TABLE posts(id INTEGER PRIMARY KEY, user_id INTEGER NOT NULL REFERENCES users, title TEXT NOT NULL,
                   body TEXT NOT NULL, comments_count INTEGER NOT NULL DEFAULT 0, created_at INTEGER NOT NULL);
CREATE TABLE comments(id INTEGER PRIMARY KEY, post_id INTEGER NOT NULL REFERENCES posts,
                      user_id INTEGER NOT NULL REFERENCES users, body TEXT NOT NULL, created_at INTEGER NOT NULL);
)";

constexpr auto newsCounters = R"(
UPDATE users SET posts_count = (SELECT count(*) FROM posts WHERE user_id = users.id),
                 comments_count = (SELECT count(*) FROM comments WHERE user_id = users.id);
UPDATE posts SET comments_count = (SELECT count(*) FROM comments WHERE post_id = posts.id);
)";

void generateNews(sqlite::Connection& connection, Builder builder, const NewsSize& size, Random random) {
    constexpr std::int64_t notYetCounted = 0;
    const auto body = [&] { return randomWords(random, NewsSize::shortestBody, NewsSize::longestBody); };
    connection.execute(newsTables);
    BulkInserter users(connection, "users", 5, usualRowsPerInsert);
    builder.forEachId(size.users, {0, 0.01}, [&](std::int64_t id) {
        users.add({id, randomWords(random, 8, 24), body(), notYetCounted, notYetCounted});
    });
    users.finish();
    BulkInserter posts(connection, "posts", 6, usualRowsPerInsert);
    builder.forEachId(size.posts, {0.01, 0.05}, [&](std::int64_t id) {
        posts.add({id, random.between(1, size.users),
                   randomWords(random, NewsSize::shortestTitle, NewsSize::longestTitle), body(), notYetCounted,
                   yearBegins + id * yearLength / size.posts});
    });
    posts.finish();
    BulkInserter comments(connection, "comments", 5, usualRowsPerInsert);
    builder.forEachId(size.comments, {0.05, 0.4}, [&](std::int64_t id) {
        comments.add({id, random.between(1, size.posts), random.between(1, size.users), body(),
                      yearBegins + id * yearLength / size.comments});
    });
    comments.finish();
    builder.createIndex("posts_by_user ON posts(user_id)", size.posts, {0.4, 0.45});
    builder.createIndex("comments_by_post ON comments(post_id)", size.comments, {0.45, 0.7});
    builder.createIndex("comments_by_user ON comments(user_id)", size.comments, {0.7, 0.9});
    builder.execute(newsCounters, size.comments, {0.9, 1});
    builder.finish();
}

} // namespace

void generateBuiltIn(sqlite::Connection& connection, const DatasetSpec& spec, const JobMonitor& monitor) {
    const std::optional<BuiltIn> which = builtInNamed(spec.name);
    if (!which) {
        throw InputError("the runner has no dataset named " + spec.name);
    }
    const Random random(spec.seed);
    switch (*which) {
    case BuiltIn::Chirp:
        generateChirp(connection, spec, monitor);
        break;
    case BuiltIn::Items:
        generateItems(connection, {connection, monitor}, ItemsSize(spec.scale), random);
        break;
    case BuiltIn::News:
        generateNews(connection, {connection, monitor}, NewsSize(spec.scale), random);
        break;
    case BuiltIn::Events:
        generateEvents(connection, {connection, monitor}, EventsSize(spec.scale), random);
        break;
    }
}

} // namespace pragmascope
