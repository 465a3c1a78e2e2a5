#include "core/base/platform.h"

#include <csignal>

#if __has_include(<unistd.h>)
#include <dlfcn.h>
#include <sys/resource.h>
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

void lowerThreadPriority() {
#ifdef __linux__
    constexpr int kNiceness = 10;
    setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), kNiceness);
#endif
}

void* embreeFunction(const char* name) {
    static void* const library = dlopen("libembree3.so.3", RTLD_LAZY | RTLD_LOCAL);
    return library ? dlsym(library, name) : nullptr;
}

}  // namespace merlon
