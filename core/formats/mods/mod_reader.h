#pragma once

#include <functional>
#include <set>
#include <unordered_map>

#include "core/formats/mods/scanner.h"
#include "core/formats/textures/archive.h"
#include "core/formats/warnings.h"

namespace merlon {

/// No include lies deeper than this.
constexpr int kDeepestInclude = 16;
/// All the text that one kind of lump of one resource comes to, with what it includes.
constexpr std::size_t kMostModText = std::size_t{32} << 20;

/// Takes a parser through one resource's lumps of a kind, and through what they include. A fault is noted with its file
/// and line, and parsing goes on with the next definition.
class ModReader {
public:
    /// Reads one definition, or throws a `Refusal`.
    using Parser = std::function<void(Scanner&)>;

    /// Both must outlive it.
    ModReader(const NamedArchive& resource, Warnings& faults) : resource_(resource), faults_(faults) {}

    /// Those at the resource's root with that name, whatever their extensions.
    [[nodiscard]] std::vector<const Archive::File*> lumps(std::string_view name) const;
    void parseEach(std::string_view name, const Parser& parser,
                   Scanner::Semicolon semicolon = Scanner::Semicolon::Symbol);
    /// Nothing, and a fault, when it cannot be read or is too large.
    [[nodiscard]] std::optional<std::string> bytesOf(const Archive::File& file);
    /// The line is 0 for a lump that is not text.
    void addFault(const Archive::File& file, int line, const std::string& cause);

private:
    void parse(const Archive::File& file, const Parser& parser, Scanner::Semicolon semicolon, int depth);
    /// Throws a `Refusal` when there is no such file.
    [[nodiscard]] const Archive::File& included(const Archive::File& from, const std::string& name);

    const NamedArchive& resource_;
    Warnings& faults_;
    /// By path, or in a WAD by name, in lower case. It is filled at the first include.
    std::unordered_map<std::string, const Archive::File*> files_;
    std::set<const Archive::File*> parsed_;
    std::size_t bytesLeft_ = kMostModText;
    int faultsLeft_ = 50;
};

/// In lower case, with forward slashes, and without any `.` or `..`.
[[nodiscard]] std::string plainModPath(std::string path);

}  // namespace merlon
