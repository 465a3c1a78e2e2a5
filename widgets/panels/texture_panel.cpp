#include "core/editor/commands/painting.h"
#include "widgets/framework/texture_browser.h"
#include "widgets/panels/panel.h"

namespace merlon {

QWidget* texturePanel(Session& session) {
    auto* browser = new TextureBrowser(session);
    browser->onChosen = [&workspace = session.workspace()](Name name) {
        const std::vector<TextureLibrary::Listing> all = workspace.view.assets().textures.listing();
        const bool flat =
            std::any_of(all.begin(), all.end(), [&](const auto& row) { return row.name == name && row.suitsFlats; });
        workspace.tools.perform([&] { return proposePaint(workspace, name, flat); });
    };
    return browser;
}

}  // namespace merlon
