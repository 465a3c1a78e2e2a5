#pragma once

#include <string>

#include "core/compile/play_options.h"
#include "core/storage/level_io.h"
#include "core/storage/pictures.h"

namespace merlon::cli {

struct Arguments {
    std::string input;
    std::string output;
    std::string operations;
    std::string steps;
    PlayOptions play;
    std::string outputMap;
    OpenOptions open;
    std::optional<MapFormat> format;
    bool noNodes = false;
    bool onlyMap = false;
    bool json = false;
    bool plan = false;
    PictureOptions picture;
    double terrainError = kDefaultTerrainError;
    Point from;
    std::optional<double> fromHeight;
    std::vector<Point> targets;
    bool uses = false;
    bool collision = false;
    bool watch = false;
    std::vector<std::string> levels;
    std::string title;
    std::string acc;
};

/// Each prints its result and its warnings, and returns the exit status or the reason for refusing.
Result<int> info(const Arguments& arguments);
Result<int> check(const Arguments& arguments);
Result<int> render(const Arguments& arguments);
Result<int> convert(const Arguments& arguments);
Result<int> edit(const Arguments& arguments);
Result<int> walk(const Arguments& arguments);
Result<int> play(const Arguments& arguments);
Result<int> package(const Arguments& arguments);

}  // namespace merlon::cli
