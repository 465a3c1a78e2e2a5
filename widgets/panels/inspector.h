#pragma once

#include <QScrollArea>
#include <QTimer>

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
    /// Makes the sections anew for the level's game and format.
    void rebuild();

    Session& session_;
    QLabel* summary_;
    QVBoxLayout* column_;
    std::vector<Section*> sections_;
    /// The game, the format and the kind of actions that the sections were made for.
    std::tuple<std::string, MapFormat, bool> madeFor_;
    /// Holds back refreshes during a drag.
    QTimer pending_;
};

}  // namespace merlon
