#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

#include "core/base/platform.h"
#include "core/base/platform_threads.h"

// The wide functions are used throughout, since a program that uses the library need not have Merlon's manifest.
namespace merlon {
namespace {

/// With the prefix that lifts the limit of 260 characters.
std::wstring windowsPathOf(const std::string& absolute) {
    const std::string path = absolute.starts_with("//") ? "//?/UNC" + absolute.substr(1) : "//?/" + absolute;
    std::wstring wide(MultiByteToWideChar(CP_UTF8, 0, path.data(), static_cast<int>(path.size()), nullptr, 0), 0);
    MultiByteToWideChar(CP_UTF8, 0, path.data(), static_cast<int>(path.size()), wide.data(),
                        static_cast<int>(wide.size()));
    std::ranges::replace(wide, L'/', L'\\');
    return wide;
}

/// Empty for null.
std::string pathFromWindows(const wchar_t* wide) {
    if (!wide) return {};
    std::string path(WideCharToMultiByte(CP_UTF8, 0, wide, -1, nullptr, 0, nullptr, nullptr), 0);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, path.data(), static_cast<int>(path.size()), nullptr, nullptr);
    path.pop_back();
    std::ranges::replace(path, '\\', '/');
    return path;
}

/// Empty if there is no such value.
std::string pathInRegistry(HKEY root, const wchar_t* key, const wchar_t* name) {
    std::array<wchar_t, 1024> text{};
    DWORD size = sizeof text;
    const bool isThere = RegGetValueW(root, key, name, RRF_RT_REG_SZ, nullptr, text.data(), &size) == ERROR_SUCCESS;
    return isThere ? pathFromWindows(text.data()) : std::string();
}

/// GOG's installers note each game's folder, wherever it is.
std::vector<std::string> foldersOfGogGames() {
    HKEY games = nullptr;
    if (RegOpenKeyExW(HKEY_LOCAL_MACHINE, LR"(SOFTWARE\WOW6432Node\GOG.com\Games)", 0, KEY_READ, &games) !=
        ERROR_SUCCESS)
        return {};
    std::vector<std::string> folders;
    std::array<wchar_t, 256> game{};
    for (DWORD i = 0; RegEnumKeyW(games, i, game.data(), game.size()) == ERROR_SUCCESS; ++i)
        folders.push_back(pathInRegistry(games, game.data(), L"path"));
    RegCloseKey(games);
    return folders;
}

/// Qt follows symbolic links, but not junctions. A share that has a drive letter keeps it.
std::string pastJunctions(const std::string& path) {
    auto* const file =
        CreateFileW(windowsPathOf(path).c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                    OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE) return path;
    std::wstring wide(GetFinalPathNameByHandleW(file, nullptr, 0, 0), 0);
    GetFinalPathNameByHandleW(file, wide.data(), static_cast<DWORD>(wide.size()), 0);
    CloseHandle(file);
    const std::string real = pathFromWindows(wide.c_str());
    const bool isOnADrive = real.starts_with("//?/") && real.size() > 6 && real[5] == ':';
    return isOnADrive ? real.substr(4) : path;
}

std::string withNamesOnDisk(const std::string& path) {
    const std::size_t slash = path.rfind('/');
    if (slash == std::string::npos || slash == 0 || slash + 1 == path.size()) return path;
    WIN32_FIND_DATAW found{};
    auto* const search = FindFirstFileW(windowsPathOf(path).c_str(), &found);
    // A share, and a folder that may not be listed, cannot be searched for.
    if (search == INVALID_HANDLE_VALUE) return path;
    FindClose(search);
    return withNamesOnDisk(path.substr(0, slash)) + '/' + pathFromWindows(found.cFileName);
}

}  // namespace

void prepareProcess() {
    for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    // The console outlives the program.
    static const UINT before = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        std::atexit([] {
            std::fflush(nullptr);
            SetConsoleOutputCP(before);
        });
}

bool errorsGoToTerminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

void lowerThreadPriority() { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_LOWEST); }

void returnFreedMemory() { HeapCompact(GetProcessHeap(), 0); }

void keepUntilThreadEnds(std::shared_ptr<void> object) {
    using Kept = std::vector<std::shared_ptr<void>>;
    static const DWORD slot = FlsAlloc([](void* kept) { delete static_cast<Kept*>(kept); });
    if (!FlsGetValue(slot)) FlsSetValue(slot, new Kept);
    static_cast<Kept*>(FlsGetValue(slot))->push_back(std::move(object));
}

void* embreeFunction(const char* name) {
    static auto* const library = LoadLibraryW(L"libembree3.dll");
    return library ? reinterpret_cast<void*>(GetProcAddress(library, name)) : nullptr;
}

std::string spellingOnDisk(const std::string& path) { return withNamesOnDisk(pastJunctions(path)); }

bool isHeldOpen(const std::string& path) {
    auto* const file =
        CreateFileW(windowsPathOf(path).c_str(), DELETE | GENERIC_WRITE, 0, nullptr, OPEN_EXISTING, 0, nullptr);
    if (file == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(file);
    return false;
}

SystemFolders systemFolders(const std::string& home) {
    const auto variable = [](const wchar_t* name) { return pathFromWindows(_wgetenv(name)); };
    const std::string drive = variable(L"SystemDrive");
    const std::string older = variable(L"ProgramFiles(x86)");
    return {.games = foldersOfGogGames(),
            .shelves = {variable(L"LOCALAPPDATA") + "/Programs", variable(L"ProgramFiles"), older, drive + "/Games",
                        home + "/Games", drive + "/GOG Games", older + "/GOG Galaxy/Games"},
            .steam = {pathInRegistry(HKEY_CURRENT_USER, LR"(Software\Valve\Steam)", L"SteamPath")}};
}

}  // namespace merlon

#undef far
#undef near
#endif
