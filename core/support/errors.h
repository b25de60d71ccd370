#pragma once

#include <stdexcept>

namespace pragmascope {

/// What was asked cannot be done as asked: a bad key, value, file or folder. The message names the cause and is shown
/// to the user as it is. Any other exception is a fault.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace pragmascope
