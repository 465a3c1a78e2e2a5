#pragma once

#include <QWidget>

#include "core/editor/card.h"
#include "widgets/framework/preferences.h"
#include "widgets/framework/view.h"

namespace merlon {

inline constexpr Preference<bool> kShowsCards{"view/cards", true};

/// Says what the pointer is on, in a lower corner of a view. It keeps out of the pointer's way, and takes no input.
class HoverCard : public QWidget {
public:
    /// Nothing can be painted over the 3D view, so there the card is a window of its own.
    HoverCard(View& view, const Workspace& workspace);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    [[nodiscard]] int rowHeight() const { return fontMetrics().height(); }

    View& view_;
    const Workspace& workspace_;
    Card card_;
    /// It owns the card's pictures.
    AssetsPtr assets_;
    int labelWidth_ = 0;
    int picturesWidth_ = 0;
};

}  // namespace merlon
