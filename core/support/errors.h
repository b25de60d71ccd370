#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace pragmascope {

/// Where some text was written, for messages. Two places are always equal: moving a text does not change it.
struct Place {
    std::string file{}; ///< Empty for text that was typed or pasted.
    int line = 0;       ///< The line of the text's first character, from 1. Zero if it is not known.

    /// Returns the place of the character at `offset` in a text that begins here, or an empty one if `line` is zero.
    Place within(std::string_view text, std::size_t offset = 0) const;
    bool operator==(const Place& /*other*/) const { return true; }
};

/// A message in parts, so that code which needs one part never has to parse the text.
struct ErrorMessage {
    std::string reason;
    std::string subject{}; ///< What is at fault, such as `operation "post"`, a key or a flag. It may be empty.
    Place place{};

    /// Returns "shop.toml:12: subject: reason", without empty parts. A line that is in no file reads "line 12".
    std::string text() const;
    bool operator==(const ErrorMessage&) const = default;
};

/// What was asked cannot be done as asked: a bad key, value, file or folder. The message names the cause and is shown
/// to the user as it is. Any other exception is a fault.
class InputError : public std::runtime_error {
public:
    explicit InputError(ErrorMessage message) : std::runtime_error(message.text()), message_(std::move(message)) {}
    explicit InputError(const std::string& reason) : InputError(ErrorMessage{reason}) {}
    InputError(const Place& place, const std::string& subject, const std::string& reason)
        : InputError(ErrorMessage{reason, subject, place}) {}

    const ErrorMessage& message() const { return message_; }

private:
    ErrorMessage message_;
};

/// Returns what `work` returns. The text of an InputError that it throws becomes the reason of one about `subject`.
template <class Work>
auto withErrorSubject(const std::string& subject, Work work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw InputError({}, subject, error.what());
    }
}

} // namespace pragmascope
