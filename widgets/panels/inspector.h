#pragma once

#include <QScrollArea>
#include <QTimer>
#include <map>

#include "widgets/framework/session.h"
#include "widgets/framework/strings.h"

class QLabel;
class QVBoxLayout;

namespace merlon {

class Section;

/// Shows and edits the properties of everything selected; with nothing selected, it sums up the level.
class Inspector : public QScrollArea {
    MERLON_TRANSLATES(Inspector)

public:
    explicit Inspector(Session& session);
    [[nodiscard]] QSize sizeHint() const override { return {fontMetrics().averageCharWidth() * 50, 400}; }

private:
    void refresh();
    void refreshAnotherSection();
    /// Makes the sections anew for the level's game and format.
    void rebuild();
    void makeSection(std::size_t place);
    /// Returns whether there was one left to make.
    bool makeAnotherSection();

    Session& session_;
    QLabel* summary_;
    QVBoxLayout* column_;
    /// By their places. They take a while, so until something is selected they are made one by one in idle moments.
    std::map<std::size_t, Section*> sections_;
    QTimer making_;
    /// Runs while the sections from that place on still show an earlier selection or level.
    QTimer catchingUp_;
    std::size_t nextToRefresh_ = 0;
    /// The game, the format and the kind of actions that the sections were made for.
    std::tuple<std::string, MapFormat, bool> madeFor_;
    /// Holds back refreshes during a drag.
    QTimer pending_;
};

}  // namespace merlon
