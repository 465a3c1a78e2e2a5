#pragma once

#include <string>
#include <vector>

// All of Merlon's C++ that depends on the compiler or the system is here, with one source for each system. Paths are
// UTF-8, with forward slashes.
namespace merlon {

/// GCC and Clang have this on 64-bit targets.
__extension__ using Int128 = __int128;

#ifdef _WIN32
constexpr bool kIsWindows = true;
#else
constexpr bool kIsWindows = false;
#endif

/// For `main`. Makes the standard streams carry UTF-8 unchanged, and a write past the system's limit on file size fail,
/// so that it is reported, rather than end the program. Tunes the heap, so that no thread waits for what another frees.
void prepareProcess();

[[nodiscard]] bool errorsGoToTerminal();

/// Has the calling thread give way to the windows' own, for as long as it lives.
void lowerThreadPriority();

/// Gives the system back the memory that has been freed, which the C library may otherwise keep.
void returnFreedMemory();

/// Loads Embree, the first time, and finds one of its functions. Null when either cannot be had.
[[nodiscard]] void* embreeFunction(const char* name);

/// The absolute path of a file that exists, in the one spelling that the disk has: Windows knows a file by any letter
/// case, and by a short name too.
[[nodiscard]] std::string spellingOnDisk(const std::string& path);

/// Whether the file cannot be replaced because a program has it open, which happens only on Windows.
[[nodiscard]] bool isHeldOpen(const std::string& path);

/// Where this system's users install things. The folders need not exist.
struct SystemFolders {
    /// They hold programs, but may be missing from PATH.
    std::vector<std::string> programs;
    /// They hold IWADs.
    std::vector<std::string> games;
    /// They hold a folder for each game or engine.
    std::vector<std::string> shelves;
    /// Steam's own, whose `steamapps/libraryfolders.vdf` lists its libraries.
    std::vector<std::string> steam;
};
[[nodiscard]] SystemFolders systemFolders(const std::string& home);

}  // namespace merlon
