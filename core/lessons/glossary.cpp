#include "core/lessons/glossary.h"

#include "core/lessons/script.h"
#include "core/support/spelling.h"
#include "core/support/text_file.h"

#include <algorithm>

namespace pragmascope::sandbox {
namespace {

std::vector<Term> readGlossary() {
    const std::vector<std::pair<std::string, std::string_view>> files{
#include "resources/lessons/glossary.inc"
    };
    std::vector<Term> terms;
    for (const std::string& line : linesOf(files.front().second, files.front().first)) {
        if (line.starts_with("## ")) {
            terms.push_back({lowercase(replaceAll(line.substr(3), " ", "-")), line.substr(3)});
        } else if (!terms.empty() && !line.empty()) {
            std::string& definition = terms.back().definition;
            definition += (definition.empty() ? "" : " ") + line;
        }
    }
    return terms;
}

} // namespace

const std::vector<Term>& glossary() {
    static const std::vector<Term> terms = readGlossary();
    return terms;
}

const Term* termOf(std::string_view id) {
    const auto found = std::ranges::find(glossary(), lowercase(id), &Term::id);
    return found == glossary().end() ? nullptr : &*found;
}

} // namespace pragmascope::sandbox
