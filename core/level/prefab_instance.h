#pragma once

#include <map>
#include <string>

#include "core/geometry/similarity.h"

namespace merlon {

/// What the tags and names in a fragment have become where it stands.
struct Identities {
    /// By what bears the tag, as the number of a `Referent`, and by the tag.
    std::map<std::pair<int, int>, int> tags;
    /// By the name in lower case.
    std::map<std::string, std::string> names;

    bool operator==(const Identities&) const = default;
};

/// A placed prefab that is still linked to its file. Its walls, sectors and objects are the level's own, and name it;
/// so a level needs no other file to open whole.
struct PrefabInstance {
    /// An absolute path.
    std::string file;
    /// From the prefab's plan to the level's. Its centre is the origin.
    Similarity place;
    /// Tells the state of the file that it was made from.
    std::string stamp;
    /// Tells what it held then, and so whether it has been changed where it stands. Empty until it is put down.
    std::string fingerprint;
    Identities identities;

    bool operator==(const PrefabInstance&) const = default;
};

}  // namespace merlon
