#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/base/result.h"

namespace merlon {

/// Which files an export may take into what it writes. A stranger's level can name any file of the user's, and an
/// export is made to be handed on. At first that is only what is built in, and the free games. Links are followed
/// throughout.
class Trust {
public:
    /// For what never leaves this machine, such as a level under test.
    [[nodiscard]] static Trust everything();

    /// All that lies under the folder of the file that is being exported, or under that of its project.
    void addInput(const std::string& file);
    /// What the user has named as a resource or in an operation: a folder, a file, or with a model, level or atlas the
    /// folder that holds its parts.
    void addNamed(const std::string& path);
    /// What the user has said to trust. Only this covers a game that is not known to be free, and only by its own path.
    void add(const std::string& path);

    /// Fails, with the list, when any of the files is not trusted.
    Status check(std::vector<std::string> files) const;
    /// Told that list first, so that an editor can ask.
    std::function<void(const std::vector<std::string>&)> onRefusal;

private:
    bool everything_ = false;
    std::vector<std::string> places_;
    std::vector<std::string> games_;
};

/// The licences of the free games among the files, to go wherever their art goes. Empty when there is none.
[[nodiscard]] std::string licencesFor(std::vector<std::string> files);

}  // namespace merlon
