#include "core/experiment/operations.h"

#include "core/protocol/chirp_size.h"
#include "core/support/format.h"

#include <stdexcept>

namespace pragmascope {
namespace {

std::vector<OperationSpec> chirpOperations(double scale) {
    const ChirpSize size(scale);
    const ParameterSpec user{"user", Generator::Uniform, 1, size.users};
    const ParameterSpec post{"post", Generator::Uniform, 1, size.posts};
    const ParameterSpec body{"body", Generator::Text, ChirpSize::shortestPost, ChirpSize::longestPost};
    const ParameterSpec now{"now", Generator::Now};
    return {
        {.name = "timeline",
         .sql = "SELECT p.id, p.body, p.created_at, u.handle, (SELECT count(*) FROM likes l WHERE l.post_id = p.id) "
                "FROM (SELECT p.id FROM follows f JOIN posts p ON p.user_id = f.followee_id "
                "WHERE f.follower_id = :user ORDER BY p.created_at DESC LIMIT 20) t "
                "JOIN posts p ON p.id = t.id JOIN users u ON u.id = p.user_id ORDER BY p.created_at DESC",
         .parameters = {user}},
        {.name = "point",
         .sql = "SELECT id, user_id, body, created_at FROM posts WHERE id = :post",
         .parameters = {post}},
        {.name = "profile",
         .sql = "SELECT u.id, u.handle, u.display_name, u.bio, (SELECT count(*) FROM posts WHERE user_id = u.id), "
                "(SELECT count(*) FROM follows WHERE followee_id = u.id) FROM users u WHERE u.handle = 'user' || :user",
         .parameters = {user}},
        {.name = "post",
         .sql = "INSERT INTO posts(user_id, body, created_at) VALUES (:user, :body, :now)",
         .parameters = {user, body, now},
         .insertsInto = "posts"},
        {.name = "like",
         .sql = "INSERT INTO likes(post_id, user_id, created_at) VALUES (:post, :user, :now) ON CONFLICT DO NOTHING",
         .parameters = {post, user, now},
         .insertsInto = "likes"},
    };
}

} // namespace

std::vector<std::string_view> operationNames() {
    static const std::vector<OperationSpec> operations = chirpOperations(1);
    std::vector<std::string_view> names;
    names.reserve(operations.size());
    for (const OperationSpec& operation : operations) {
        names.emplace_back(operation.name);
    }
    return names;
}

OperationSpec operationNamed(std::string_view name, double scale) {
    for (OperationSpec& operation : chirpOperations(scale)) {
        if (operation.name == name) {
            return std::move(operation);
        }
    }
    throw std::logic_error("no operation named " + std::string(name));
}

std::string describeDataset(const DatasetSpec& dataset) {
    return "Chirp, " + formatCompact(static_cast<double>(ChirpSize(dataset.scale).posts)) + " posts";
}

} // namespace pragmascope
