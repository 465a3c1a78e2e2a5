#include "core/base/platform.h"

#include <csignal>

#if __has_include(<unistd.h>)
#include <unistd.h>
#endif

namespace merlon {

void surviveFileSizeLimit() {
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

bool errorsGoToTerminal() {
#ifdef STDERR_FILENO
    return isatty(STDERR_FILENO) != 0;
#else
    return false;
#endif
}

}  // namespace merlon
