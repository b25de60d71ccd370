#include "core/protocol/page_format.h"

#include <boost/locale/encoding_utf.hpp>

namespace pragmascope::sandbox {

std::string utf8Of(std::string_view bytes, TextEncoding encoding) {
    if (encoding != TextEncoding::Utf16Little && encoding != TextEncoding::Utf16Big) {
        return boost::locale::conv::utf_to_utf<char>(std::string(bytes));
    }
    const std::size_t high = encoding == TextEncoding::Utf16Big ? 0 : 1;
    std::u16string units;
    for (std::size_t at = 0; at + 2 <= bytes.size(); at += 2) {
        units += static_cast<char16_t>(numberAt(bytes, at + high, 1) << 8U | numberAt(bytes, at + 1 - high, 1));
    }
    return boost::locale::conv::utf_to_utf<char>(units);
}

} // namespace pragmascope::sandbox
