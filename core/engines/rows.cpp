#include "core/engines/rows.h"

#include "core/support/format.h"
#include "core/support/overloaded.h"
#include "core/support/spelling.h"

#include <utility>

namespace pragmascope::engines {

void FirstColumn::take(const sqlite::ValueView& value) {
    if (std::exchange(atFirst_, false)) {
        visit_(value);
    }
}

void TextRows::take(const sqlite::ValueView& value) {
    rows.back().push_back(std::visit(Overloaded{[](std::monostate) { return std::string(); },
                                                [](std::int64_t whole) { return std::to_string(whole); },
                                                [](double real) { return formatExact(real); },
                                                [](std::string_view text) { return std::string(text); },
                                                [](sqlite::Blob bytes) { return hexadecimal(bytes); }},
                                     value));
}

std::string textOf(Client& client, const std::string& sql) {
    TextRows answer;
    client.prepare(sql)->run({}, &answer);
    return answer.rows.at(0).at(0);
}

} // namespace pragmascope::engines
