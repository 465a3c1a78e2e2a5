#ifndef _WIN32
#include <dlfcn.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <csignal>

#include "core/base/platform.h"
#include "core/base/platform_threads.h"

namespace merlon {

void prepareProcess() {
    std::signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
    // Left to itself, glibc lets each thread that has checked a large level keep up to 64 MiB of what it has freed.
    constexpr int kMostKept = 8 << 20;
    mallopt(M_TRIM_THRESHOLD, kMostKept);
    mallopt(M_MMAP_THRESHOLD, kMostKept);
    // A large level is freed on another thread, in a million pieces. By default glibc leaves merging those to whichever
    // thread next allocates from their arena, and on few cores has workers share the arena of the GUI thread.
    constexpr int kMostArenas = 1024;
    mallopt(M_MXFAST, 0);
    mallopt(M_ARENA_MAX, kMostArenas);
#endif
}

bool errorsGoToTerminal() { return isatty(STDERR_FILENO) != 0; }

void lowerThreadPriority() {
#ifdef __linux__
    constexpr int kNiceness = 10;
    setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), kNiceness);
#endif
}

void returnFreedMemory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void keepUntilThreadEnds(std::shared_ptr<void> object) {
    thread_local std::vector<std::shared_ptr<void>> kept;
    kept.push_back(std::move(object));
}

void* embreeFunction(const char* name) {
    static void* const library = dlopen("libembree3.so.3", RTLD_LAZY | RTLD_LOCAL);
    return library ? dlsym(library, name) : nullptr;
}

std::string spellingOnDisk(const std::string& path) { return path; }

bool isHeldOpen(const std::string& /*path*/) { return false; }

SystemFolders systemFolders(const std::string& home) {
    // Debian puts engines in a folder that root's PATH lacks.
    return {.programs = {"/usr/games", "/usr/local/games"},
            .games = {home + "/.local/share/games/doom", "/usr/local/share/games/doom", "/usr/share/games/doom",
                      "/usr/local/share/doom", "/usr/share/doom", home + "/.config/gzdoom",
                      home + "/.local/share/dsda-doom"},
            .shelves = {home + "/GOG Games"},
            .steam = {home + "/.local/share/Steam", home + "/.steam/steam"}};
}

}  // namespace merlon
#endif
