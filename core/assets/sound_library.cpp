#include "core/assets/sound_library.h"

#include "core/base/text.h"

namespace merlon {
namespace {

bool isSoundPath(const std::string& name) { return name.find('.') != std::string::npos; }

}  // namespace

const SoundLibrary::Listing& SoundLibrary::listing() const {
    std::call_once(listed_, [this] { listing_ = list_ ? list_() : Listing(); });
    return listing_;
}

const Sound& SoundLibrary::get(const std::string& name) const {
    const std::string key = isSoundPath(name) ? name : lowerCase(trimmed(name));
    std::unique_lock lock(mutex_);
    if (const auto known = sounds_.find(key); known != sounds_.end()) return known->second;
    lock.unlock();
    Sound sound;
    Result<std::string> bytes = Error{"no resource has it"};
    if (isSoundPath(name) && readFile_) {
        sound.file = name;
        bytes = readFile_(name);
    } else if (const auto found = listing().find(key); found != listing().end()) {
        sound.file = found->second.file;
        bytes = found->second.read();
    }
    (bytes ? sound.bytes : sound.problem) = bytes ? std::move(*bytes) : std::string(bytes.error().message);
    lock.lock();
    return sounds_.try_emplace(key, std::move(sound)).first->second;
}

std::vector<std::string> SoundLibrary::files() const {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> paths;
    for (const auto& [name, sound] : sounds_) {
        if (isSoundPath(name)) paths.push_back(name);
    }
    return paths;
}

}  // namespace merlon
