#include "core/editor/tools/thing_tool.h"
#include "widgets/framework/observing.h"
#include "widgets/framework/pictures.h"
#include "widgets/panels/pickers.h"
#include "widgets/panels/sections.h"

namespace merlon {
namespace {

class PlacingSection : public Section {
public:
    explicit PlacingSection(Session& session) : Section(session) {
        setHeading(Text::tr("Next thing to place"));
        button_->setIconSize({Chooser::kPictureSide, Chooser::kPictureSide});
        addWide(button_);
        connect(button_, &QPushButton::clicked, this, [this, &session] {
            chooseThingToPlace(session, *button_, button_->mapToGlobal(button_->rect().bottomLeft()));
        });
        observe(this, {&session.workspace().tools.toolChanged}, [this] { refresh(); });
    }

    void refresh() override {
        const Workspace& workspace = session().workspace();
        // One that has been replaced waits to be deleted, and must not become a window meanwhile.
        if (!parentWidget() || (workspace.tools.busy() && !isHidden())) return;
        setVisible(workspace.tools.tool().id == "place");
        if (isHidden()) return;
        const int type = nextThing(workspace).thingType();
        button_->showName(qs(session().definitions().thing(type).name));
        button_->setIcon(thingPicture(type, workspace.view.assets(), Chooser::kPictureSide, devicePixelRatioF()));
    }

private:
    PickerButton* button_ = new PickerButton("next-thing");
};

}  // namespace

Section* placingSection(Session& session) { return new PlacingSection(session); }

}  // namespace merlon
