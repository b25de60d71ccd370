#include "core/sql/built_in_operations.h"

#include "core/support/format.h"

#include <filesystem>

namespace pragmascope {
namespace {

using Parameters = std::vector<ParameterSpec>;

OperationSpec reading(std::string name, std::string sql, Parameters parameters = {}) {
    return {std::move(name), {{std::move(sql)}}, std::move(parameters)};
}

OperationSpec writing(std::string name, std::string sql, Parameters parameters, std::string insertsInto = {}) {
    return {std::move(name), {{std::move(sql)}}, std::move(parameters), Activity::Write, false, std::move(insertsInto)};
}

OperationSpec withPortedSql(OperationSpec operation, const std::string& sql) {
    for (const std::string& dialect : allDialects()) {
        operation.dialectSql[dialect] = {{sql}};
    }
    return operation;
}

std::vector<OperationSpec> chirpOperations(const ChirpSize& size) {
    const ParameterSpec user{"user", Generator::Uniform, 1, size.users};
    const ParameterSpec post{"post", Generator::Uniform, 1, size.posts};
    const ParameterSpec body{"body", Generator::Text, ChirpSize::shortestPost, ChirpSize::longestPost};
    const ParameterSpec now{"now", Generator::Now};
    return {
        reading("timeline",
                "SELECT p.id, p.body, p.created_at, u.handle, (SELECT count(*) FROM likes l WHERE l.post_id = p.id) "
                "FROM (SELECT p.id FROM follows f JOIN posts p ON p.user_id = f.followee_id "
                "WHERE f.follower_id = :user ORDER BY p.created_at DESC LIMIT 20) t "
                "JOIN posts p ON p.id = t.id JOIN users u ON u.id = p.user_id ORDER BY p.created_at DESC",
                {user}),
        reading("point", "SELECT id, user_id, body, created_at FROM posts WHERE id = :post", {post}),
        reading("profile",
                "SELECT u.id, u.handle, u.display_name, u.bio, (SELECT count(*) FROM posts WHERE user_id = u.id), "
                "(SELECT count(*) FROM follows WHERE followee_id = u.id) FROM users u WHERE u.handle = 'user' || :user",
                {user}),
        writing("post", "INSERT INTO posts(user_id, body, created_at) VALUES (:user, :body, :now)", {user, body, now},
                "posts"),
        writing("like",
                "INSERT INTO likes(post_id, user_id, created_at) VALUES (:post, :user, :now) ON CONFLICT DO NOTHING",
                {post, user, now}, "likes"),
    };
}

std::vector<OperationSpec> itemsOperations(const ItemsSize& size) {
    const ParameterSpec id{"id", Generator::Uniform, 1, size.items};
    const ParameterSpec category{"category", Generator::Uniform, 1, ItemsSize::categories};
    const ParameterSpec score{"score", Generator::Uniform, 1, size.items};
    const ParameterSpec body{"body", Generator::Text, ItemsSize::textBytes, ItemsSize::textBytes};
    return {
        reading("point", "SELECT id, category, score, body FROM items WHERE id = :id", {id}),
        // SQLite's index breaks ties by id unasked.
        withPortedSql(
            reading("range",
                    "SELECT id, category, score, body FROM items WHERE score >= :score ORDER BY score LIMIT 20",
                    {score}),
            "SELECT id, category, score, body FROM items WHERE score >= :score ORDER BY score, id LIMIT 20"),
        writing("insert", "INSERT INTO items(category, score, body) VALUES (:category, :score, :body)",
                {category, score, body}, "items"),
        writing("update", "UPDATE items SET score = :score, body = :body WHERE id = :id", {id, score, body}),
    };
}

std::vector<OperationSpec> newsOperations(const NewsSize& size) {
    const ParameterSpec user{"user", Generator::Uniform, 1, size.users};
    const ParameterSpec post{"post", Generator::Uniform, 1, size.posts};
    const ParameterSpec title{"title", Generator::Text, NewsSize::shortestTitle, NewsSize::longestTitle};
    const ParameterSpec body{"body", Generator::Text, NewsSize::shortestBody, NewsSize::longestBody};
    const ParameterSpec now{"now", Generator::Now};
    return {
        reading("front_page", "SELECT p.id, p.title, p.comments_count, p.created_at, u.name\n"
                              "FROM posts p JOIN users u ON u.id = p.user_id ORDER BY p.id DESC LIMIT 30"),
        reading("show_post",
                "SELECT p.title, p.body, p.created_at, u.name FROM posts p JOIN users u ON u.id = p.user_id "
                "WHERE p.id = :post;\n"
                "SELECT c.body, c.created_at, u.name FROM comments c JOIN users u ON u.id = c.user_id "
                "WHERE c.post_id = :post ORDER BY c.id DESC LIMIT 20",
                {post}),
        writing("create_post",
                "SELECT id, name FROM users WHERE id = :user;\n"
                "UPDATE users SET posts_count = posts_count + 1 WHERE id = :user;\n"
                "INSERT INTO posts(user_id, title, body, comments_count, created_at) "
                "VALUES (:user, :title, :body, 0, :now)",
                {user, title, body, now}, "posts"),
        writing("create_comment",
                "SELECT id, title FROM posts WHERE id = :post;\n"
                "UPDATE posts SET comments_count = comments_count + 1 WHERE id = :post;\n"
                "UPDATE users SET comments_count = comments_count + 1 WHERE id = :user;\n"
                "INSERT INTO comments(post_id, user_id, body, created_at) VALUES (:post, :user, :body, :now)",
                {post, user, body, now}, "comments"),
    };
}

std::vector<OperationSpec> eventsOperations(const EventsSize& size) {
    const ParameterSpec id{"id", Generator::Uniform, 1, size.events};
    const ParameterSpec user{"user", Generator::Uniform, 0, EventsSize::lastUser};
    const ParameterSpec amount{"amount", Generator::Uniform, 1, EventsSize::largestAmount};
    const ParameterSpec payload{"payload", Generator::Text, EventsSize::payloadBytes, EventsSize::payloadBytes};
    const std::string totals = "SELECT user_id, sum(amount) FROM events GROUP BY user_id";
    return {
        reading("point", "SELECT id, user_id, amount, payload FROM events WHERE id = :id", {id}),
        writing("insert", "INSERT INTO events(user_id, amount, payload) VALUES (:user, :amount, :payload)",
                {user, amount, payload}, "events"),
        reading("totals", totals),
        withPortedSql(
            reading("totals_unindexed", "SELECT user_id, sum(amount) FROM events NOT INDEXED GROUP BY user_id"),
            totals),
    };
}

std::string rows(std::int64_t count) {
    return formatCompact(static_cast<double>(count));
}

} // namespace

std::vector<OperationSpec> builtInOperations(const DatasetSpec& dataset) {
    if (const std::optional<BuiltIn> which = builtInNamed(dataset.name)) {
        switch (*which) {
        case BuiltIn::Chirp:
            return chirpOperations(ChirpSize(dataset.scale));
        case BuiltIn::Items:
            return itemsOperations(ItemsSize(dataset.scale));
        case BuiltIn::News:
            return newsOperations(NewsSize(dataset.scale));
        case BuiltIn::Events:
            return eventsOperations(EventsSize(dataset.scale));
        }
    }
    return {};
}

std::string describeDataset(const DatasetSpec& dataset) {
    if (const std::optional<BuiltIn> which = builtInNamed(dataset.name)) {
        switch (*which) {
        case BuiltIn::Chirp:
            return "Chirp, " + rows(ChirpSize(dataset.scale).posts) + " posts";
        case BuiltIn::Items:
            return "Items, " + rows(ItemsSize(dataset.scale).items) + " rows";
        case BuiltIn::News:
            return "News, " + rows(NewsSize(dataset.scale).posts) + " posts";
        case BuiltIn::Events:
            return "Events, " + rows(EventsSize(dataset.scale).events) + " rows";
        }
    }
    const std::filesystem::path source = dataset.file.empty() ? dataset.script : dataset.file;
    return source.empty() ? "Data from its own SQL" : "Data from " + source.filename().string();
}

} // namespace pragmascope
