// Adds a folder to the user's PATH, or takes it out, for the installer. NSIS cannot do that safely itself: its strings
// are shorter than many a PATH, and it would write back what it had cut off.
// usage: path_entry add|remove FOLDER
#ifdef _WIN32
#include <windows.h>

#include <sstream>
#include <string>

namespace {

/// Every other entry stays as it was, empty ones too.
std::wstring withoutEntry(const std::wstring& path, const wchar_t* folder) {
    std::wistringstream entries(path + L';');
    std::wstring kept;
    for (std::wstring entry; std::getline(entries, entry, L';');) {
        if (lstrcmpiW(entry.c_str(), folder) != 0) kept += entry + L';';
    }
    return kept.empty() ? kept : kept.substr(0, kept.size() - 1);
}

}  // namespace

int WINAPI wWinMain(HINSTANCE /*program*/, HINSTANCE /*previous*/, PWSTR /*line*/, int /*show*/) {
    if (__argc != 3) return 2;
    // No variable is longer than this.
    std::wstring path(32768, 0);
    auto size = static_cast<DWORD>(path.size() * sizeof(wchar_t));
    const LSTATUS read = RegGetValueW(HKEY_CURRENT_USER, L"Environment", L"Path",
                                      RRF_RT_REG_SZ | RRF_RT_REG_EXPAND_SZ | RRF_NOEXPAND, nullptr, path.data(), &size);
    if (read != ERROR_SUCCESS && read != ERROR_FILE_NOT_FOUND) return 1;
    path.resize(path.find(L'\0'));

    std::wstring changed = withoutEntry(path, __wargv[2]);
    if (std::wstring_view(__wargv[1]) == L"add") changed += (changed.empty() ? L"" : L";") + std::wstring(__wargv[2]);
    if (changed == path) return 0;
    size = static_cast<DWORD>((changed.size() + 1) * sizeof(wchar_t));
    if (RegSetKeyValueW(HKEY_CURRENT_USER, L"Environment", L"Path", REG_EXPAND_SZ, changed.c_str(), size) !=
        ERROR_SUCCESS)
        return 1;
    // Explorer then gives it to the programs that it starts.
    constexpr UINT kPatienceMs = 2000;
    SendMessageTimeoutW(HWND_BROADCAST, WM_SETTINGCHANGE, 0, reinterpret_cast<LPARAM>(L"Environment"), SMTO_ABORTIFHUNG,
                        kPatienceMs, nullptr);
    return 0;
}
#endif
