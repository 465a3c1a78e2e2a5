#pragma once

#include <QWidget>
#include <functional>

#include "widgets/framework/session.h"
#include "widgets/framework/strings.h"

class QComboBox;
class QLineEdit;
class QListView;

namespace merlon {

class TextureModel;

/// Thumbnails of the level's textures, with a search. Only those in sight are ever decoded.
class TextureBrowser : public QWidget {
    MERLON_TRANSLATES(TextureBrowser)

public:
    explicit TextureBrowser(Session& session, QWidget* parent = nullptr);

    /// Called on a click, or on Enter in the search.
    std::function<void(Name)> onChosen;

    /// Scrolls to the texture and marks it.
    void showTexture(Name name);

    /// Opens a browser as a pop-up beside the widget, which closes once a texture is chosen.
    static void popUp(Session& session, QWidget* beside, Name current, TextureUse use,
                      const std::function<void(Name)>& chosen);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refill();
    void choose(const QModelIndex& index);

    Session& session_;
    QLineEdit* search_;
    QComboBox* filter_;
    QListView* list_;
    TextureModel* model_;
};

}  // namespace merlon
