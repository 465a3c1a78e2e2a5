#pragma once

#include <QComboBox>
#include <QTimer>

#include "core/editor/workspace.h"
#include "widgets/framework/background.h"
#include "widgets/framework/strings.h"

namespace merlon {

/// A list in the corner of the plan, of the storeys that it can show. It is there only while the level has several.
class StoreyControl : public QComboBox {
    MERLON_TRANSLATES(StoreyControl)
public:
    StoreyControl(QWidget& plan, Workspace& workspace);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void search();
    void list();
    void keepInCorner();

    Workspace& workspace_;
    std::vector<Storey> storeys_;
    /// Listing the storeys looks at the whole level, so it waits for a pause in the edits, and runs on another thread.
    QTimer pending_;
    Background worker_;
};

}  // namespace merlon
