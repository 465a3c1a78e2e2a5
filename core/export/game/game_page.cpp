#include <zip.h>

#include "core/export/game/game_file.h"
#include "core/formats/json/base64.h"

namespace merlon {

namespace {

std::string asHtml(std::string_view plain) {
    std::string text;
    for (const char c : plain)
        text += std::string_view("<>&\"'").find(c) == std::string_view::npos ? std::string(1, c)
                                                                             : "&#" + std::to_string(c) + ";";
    return text;
}

/// A piece at a time, so that the game is not in memory once more.
void appendBase64(std::string& page, std::string_view bytes) {
    constexpr std::size_t kPiece = 3 << 16;
    for (std::size_t start = 0; start < bytes.size(); start += kPiece) page += toBase64(bytes.substr(start, kPiece));
}

}  // namespace

std::string writeGamePage(std::string_view page, std::string_view script, const std::string& title,
                          const GameFile& game, bool live) {
    const std::map<std::string_view, std::string> parts{{"title", asHtml(title)},
                                                        {"licences", asHtml(game.licences)},

                                                        {"script", std::string(script)},
                                                        {"live", live ? "true" : "false"}};
    // In one pass, so that nothing that is put in is taken for a mark.
    std::string out;
    out.reserve(page.size() + script.size() + game.bytes.size() / 3 * 4 + (1 << 16));
    for (std::size_t mark = 0; (mark = page.find("{{")) != std::string_view::npos;) {
        const std::size_t end = page.find("}}", mark);
        const std::string_view name = page.substr(mark + 2, end - mark - 2);
        out.append(page.substr(0, mark));
        name == "game" ? appendBase64(out, game.bytes) : void(out.append(parts.at(name)));
        page.remove_prefix(end + 2);
    }
    out.append(page);
    return out;
}

Result<std::string> zippedPage(const std::string& page) {
    if (page.size() > 200'000'000) return Error{"the page is larger than the 200 MB that itch.io allows one file"};
    const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> memory(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    zip_t* archive = memory ? zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr) : nullptr;
    if (!archive) return Error{"there is no memory for a zip"};
    zip_source_keep(memory.get());
    // A fixed date, 1 January 1980, so that the same game gives the same zip.
    if (zip_file_add(archive, "index.html", zip_source_buffer(archive, page.data(), page.size(), 0), 0) < 0 ||
        zip_file_set_dostime(archive, 0, 0, 33, 0) < 0 || zip_close(archive) < 0) {
        Error error{std::string("the zip cannot be made: ") + zip_strerror(archive)};
        zip_discard(archive);
        return error;
    }
    zip_stat_t facts;
    if (zip_source_stat(memory.get(), &facts) < 0 || zip_source_open(memory.get()) < 0)
        return Error{"the zip cannot be read back"};
    std::string bytes(facts.size, '\0');
    zip_source_read(memory.get(), bytes.data(), bytes.size());
    zip_source_close(memory.get());
    return bytes;
}

}  // namespace merlon
