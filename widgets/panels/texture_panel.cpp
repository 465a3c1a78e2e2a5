#include "core/editor/commands/painting.h"
#include "widgets/framework/texture_browser.h"
#include "widgets/panels/panel.h"

namespace merlon {

QWidget* texturePanel(Session& session) {
    auto* browser = new TextureBrowser(session);
    browser->onChosen = [&bench = session.bench()](Name name) {
        const std::vector<TextureLibrary::Listing> all = bench.assets().textures.listing();
        const bool flat =
            std::any_of(all.begin(), all.end(), [&](const auto& row) { return row.name == name && row.suitsFlats; });
        bench.perform(proposePaint(bench, name, flat));
    };
    return browser;
}

}  // namespace merlon
