// Fuzzes the target that PRAGMASCOPE_FUZZ names, after putting its seeds in the corpus. Without one it lists them.

#include "core/support/errors.h"
#include "tests/fuzz/targets.h"
#include "tests/support/folders.h"

#include <algorithm>
#include <iostream>

namespace {

const pragmascope::fuzz::Target* chosen = nullptr;

} // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's own signatures

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    using namespace pragmascope;
    const std::string name = qgetenv("PRAGMASCOPE_FUZZ").toStdString();
    const auto found = std::ranges::find(fuzz::allTargets(), name, &fuzz::Target::name);
    if (found == fuzz::allTargets().end()) {
        for (const fuzz::Target& target : fuzz::allTargets()) {
            std::cout << target.name << '\n' << std::flush;
        }
        std::_Exit(name.empty() ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    chosen = &*found;
    if (const std::filesystem::path corpus = *count > 1 ? (*arguments)[1] : ""; is_directory(corpus)) {
        int number = 0;
        for (const std::string& seed : chosen->seeds()) {
            test::writeFile(corpus / ("seed-" + std::to_string(++number)), seed);
        }
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    try {
        chosen->take({bytes, size});
    } catch (const pragmascope::InputError&) {
        return 0;
    }
    return 0;
}

// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
