#pragma once

#include <QListWidget>
#include <QWidget>
#include <functional>
#include <string>
#include <vector>

#include "widgets/framework/strings.h"

namespace merlon {

/// Files and folders in an order, with buttons to add, move and remove them.
class PathList : public QWidget {
    MERLON_TRANSLATES(PathList)

public:
    enum class Takes : std::uint8_t { Folders, Resources };

    PathList(const QString& id, Takes takes, const std::vector<std::string>& paths);

    [[nodiscard]] std::vector<std::string> paths() const;
    /// Called with the reason why something was not added.
    std::function<void(const QString&)> onRefused;

private:
    void add(const QString& path);
    void append(const std::string& path);

    Takes takes_;
    QListWidget* list_ = new QListWidget;
};

}  // namespace merlon
