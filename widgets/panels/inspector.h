#pragma once

#include <QScrollArea>
#include <QTimer>

#include "widgets/framework/session.h"
#include "widgets/framework/strings.h"

class QLabel;

namespace merlon {

class Section;

/// Shows and edits the properties of everything selected; with nothing selected, it sums up the level.
class Inspector : public QScrollArea {
    MERLON_TRANSLATES(Inspector)

public:
    explicit Inspector(Session& session);
    [[nodiscard]] QSize sizeHint() const override { return {fontMetrics().averageCharWidth() * 45, 400}; }

private:
    void refresh();

    Session& session_;
    QLabel* summary_;
    std::vector<Section*> sections_;
    /// Holds back refreshes during a drag.
    QTimer pending_;
};

}  // namespace merlon
