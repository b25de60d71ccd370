// Small readers of rows, from any engine.
#pragma once

#include "core/engines/engine.h"

namespace pragmascope::engines {

/// Calls a function with the first value of each row.
class FirstColumn final : public sqlite::RowReader {
public:
    explicit FirstColumn(std::function<void(const sqlite::ValueView&)> visit) : visit_(std::move(visit)) {}
    void startOver() override {}
    void beginRow() override { atFirst_ = true; }
    void take(const sqlite::ValueView& value) override;

private:
    std::function<void(const sqlite::ValueView&)> visit_;
    bool atFirst_ = false;
};

/// Keeps every value as text. NULL is empty.
class TextRows final : public sqlite::RowReader {
public:
    void startOver() override { rows.clear(); }
    void beginRow() override { rows.emplace_back(); }
    void take(const sqlite::ValueView& value) override;

    std::vector<std::vector<std::string>> rows;
};

/// Returns the first value that `sql` gives, as text.
std::string textOf(Client& client, const std::string& sql);

} // namespace pragmascope::engines
