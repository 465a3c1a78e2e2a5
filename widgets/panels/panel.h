#pragma once

#include <QBoxLayout>
#include <QPushButton>
#include <QTimer>

#include "widgets/framework/session.h"
#include "widgets/framework/strings.h"

namespace merlon {

/// The content of a dock that shows something of the level. It refreshes after each edit, but only while it can be
/// seen.
class Panel : public QWidget {
public:
    explicit Panel(Session& session);

protected:
    virtual void refresh() = 0;
    /// Whether there has been an edit since, for which it is about to be called.
    [[nodiscard]] bool isRefreshDue() const { return pending_.isActive(); }
    void showEvent(QShowEvent* event) override;

    [[nodiscard]] Session& session() const { return session_; }
    [[nodiscard]] Workspace& workspace() const { return session_.workspace(); }
    [[nodiscard]] QVBoxLayout* column() const { return column_; }
    /// Adds a row to the column.
    QHBoxLayout* addRow();
    QPushButton* addButton(QBoxLayout* layout, const QString& id, const QString& text,
                           const std::function<void()>& run);

private:
    Session& session_;
    QVBoxLayout* column_;
    QTimer pending_;
};

// The caller owns what each returns.

[[nodiscard]] QWidget* historyPanel(Session& session);
[[nodiscard]] QWidget* layersPanel(Session& session);
[[nodiscard]] QWidget* statisticsPanel(Session& session);
[[nodiscard]] QWidget* findPanel(Session& session);
[[nodiscard]] QWidget* prefabPanel(Session& session);
[[nodiscard]] QWidget* assetPanel(Session& session);
[[nodiscard]] QWidget* outlinerPanel(Session& session);
[[nodiscard]] QWidget* acsPanel(Session& session);
/// Objects' scripts, or for a game that has none the map's ACS. It calls `reveal` when the inspector asks for it.
[[nodiscard]] QWidget* scriptPanel(Session& session, std::function<void()> reveal);
class Actions;
[[nodiscard]] QWidget* terrainPanel(Session& session, const Actions& actions);
/// It checks the level on another thread, seen or not, and calls `counted` with the errors and warnings.
[[nodiscard]] QWidget* problemsPanel(Session& session, std::function<void(int errors, int warnings)> counted);

/// A browser whose textures go onto the selection when clicked, or are dragged onto a surface.
[[nodiscard]] QWidget* texturePanel(Session& session);

}  // namespace merlon
