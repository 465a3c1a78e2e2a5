#include <QCoreApplication>

#include "tests/fuzz/targets.h"

// libFuzzer's way in. MERLON_FUZZ names the target.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    static const auto& target = merlon::fuzzTargets().at(qgetenv("MERLON_FUZZ").toStdString());
    target({bytes, size});
    return 0;
}
