#include "core/formats/mods/mod_reader.h"

#include <algorithm>
#include <sstream>

#include "core/base/text.h"

namespace merlon {

std::string plainModPath(std::string path) {
    std::replace(path.begin(), path.end(), '\\', '/');
    std::vector<std::string> parts;
    std::istringstream all(lowerCase(path));
    for (std::string part; std::getline(all, part, '/');) {
        if (part == ".." && !parts.empty() && parts.back() != "..") {
            parts.pop_back();
        } else if (!part.empty() && part != ".") {
            parts.push_back(part);
        }
    }
    std::string plain = path.starts_with('/') ? "/" : "";
    for (const std::string& part : parts) plain += part + '/';
    if (!parts.empty()) plain.pop_back();
    return plain;
}

std::vector<const Archive::File*> ModReader::lumps(std::string_view name) const {
    std::vector<const Archive::File*> found;
    for (const Archive::File& file : resource_.archive.files) {
        if (file.isLump(name)) found.push_back(&file);
    }
    return found;
}

void ModReader::addFault(const Archive::File& file, int line, const std::string& cause) {
    if (--faultsLeft_ < 0) return;
    const std::string place =
        (file.path.empty() ? file.name : file.path) + (line > 0 ? ":" + std::to_string(line) : "");
    faults_.push_back(Error{faultsLeft_ > 0 ? cause : cause + "; further faults are not listed"}
                          .in(place)
                          .in(resource_.name)
                          .message);
}

std::optional<std::string> ModReader::bytesOf(const Archive::File& file) {
    Result<std::string> bytes =
        bytesLeft_ > 0 ? file.read() : Error{"it is not read, since the definitions before it are too large"};
    if (bytes && bytes->size() > bytesLeft_) {
        bytes = Error{"the definitions come to more than the limit of " + std::to_string(kMostModText >> 20) + " MiB"};
        bytesLeft_ = 0;
    }
    if (!bytes) {
        addFault(file, 0, bytes.error().message);
        return std::nullopt;
    }
    bytesLeft_ -= bytes->size();
    return *std::move(bytes);
}

void ModReader::parseEach(std::string_view name, const Parser& parser, Scanner::Semicolon semicolon) {
    for (const Archive::File* file : lumps(name)) parse(*file, parser, semicolon, 0);
}

const Archive::File& ModReader::included(const Archive::File& from, const std::string& name) {
    if (files_.empty()) {
        for (const Archive::File& file : resource_.archive.files)
            files_[lowerCase(file.path.empty() ? file.name : file.path)] = &file;
        for (const Archive::File& file : resource_.archive.files) {
            if (file.space == Archive::Namespace::Global) files_.emplace(lowerCase(file.name), &file);
        }
    }
    const bool isRelative = name.starts_with("./") || name.starts_with("../");
    const auto found =
        files_.find(plainModPath(isRelative ? from.path.substr(0, from.path.rfind('/') + 1) + name : name));
    if (found == files_.end()) throw Refusal("it includes " + name + ", which is not there");
    return *found->second;
}

void ModReader::parse(const Archive::File& file, const Parser& parser, Scanner::Semicolon semicolon, int depth) {
    // Reading a file once is enough, and ends any circle.
    const std::optional<std::string> bytes = parsed_.insert(&file).second ? bytesOf(file) : std::nullopt;
    if (!bytes) return;
    for (Scanner in(*bytes, semicolon); !in.atEnd();) {
        const int firstLine = in.peek().line;
        try {
            const bool isDirective = in.accept("#");
            if (in.accept("include")) {
                if (depth == kDeepestInclude)
                    throw Refusal("includes are nested more than the limit of " + std::to_string(kDeepestInclude) +
                                  " deep");
                parse(included(file, in.path()), parser, semicolon, depth + 1);
            } else if (isDirective) {
                in.skipLine();
            } else {
                parser(in);
            }
        } catch (const Refusal& refusal) {
            addFault(file, in.line(), refusal.what());
            if (!in.atEnd() && in.depth() == 0 && in.peek().line == firstLine) in.take();
            in.skipLine();
            if (in.depth() == 0) in.accept("{");
            while (!in.atEnd() && in.depth() > 0) in.take();
        }
    }
}

}  // namespace merlon
