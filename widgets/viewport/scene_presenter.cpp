#include "widgets/viewport/scene_presenter.h"

#include "widgets/common/theme.h"

namespace merlon {

void ScenePresenter::note(const Workbench::Notice& notice) {
    assetsStale_ |= notice.assets;
    selectionStale_ |= notice.selection || notice.level || notice.assets;
    hoverStale_ |= notice.hover || notice.level || notice.assets;
    overlayStale_ |= notice.overlay || (notice.camera && !bench_.overlay().handles.empty());
}

bool ScenePresenter::uploadChunks() {
    const auto& chunks = bench_.scene().chunks();
    std::erase_if(revisions_, [&](const auto& entry) {
        if (!chunks.contains(entry.first)) renderer_.setChunk(entry.first, {});
        return !chunks.contains(entry.first);
    });
    for (const auto& [key, chunk] : chunks) {
        const bool seen = bench_.camera().maySee(chunk.bounds);
        // A chunk's first list is made even out of sight, so that the atlas is not uploaded again at every turn.
        if (revisions_[key] != chunk.revision && (seen || revisions_[key] == 0)) {
            const auto list = drawListOf(chunk, atlas_);
            if (!list) return false;
            renderer_.setChunk(key, *list);
            revisions_[key] = chunk.revision;
        }
        renderer_.showChunk(key, seen);
    }
    return true;
}

void ScenePresenter::draw(bool fullBright) {
    const auto startOver = [&](int largest) {
        atlas_.clear(largest);
        for (auto& [key, revision] : revisions_) revision = 0;
    };
    if (std::exchange(assetsStale_, false)) startOver(Atlas::kWidth / 2);
    while (!uploadChunks() && atlas_.largest() > 1) startOver(atlas_.largest() / 2);
    if (std::exchange(atlasRevision_, atlas_.revision()) != atlas_.revision()) renderer_.setAtlas(atlas_.image());

    const Scene& scene = bench_.scene();
    if (std::exchange(selectionStale_, false)) {
        renderer_.setOverlay(Renderer::Layer::Selection, highlightOf(scene, bench_.selection(), theme().accent, 26));
    }
    if (std::exchange(hoverStale_, false)) {
        const std::optional<Item>& hover = bench_.document().hover();
        renderer_.setOverlay(Renderer::Layer::Hover, highlightOf(scene, hover ? Selection{*hover} : Selection(),
                                                                 withAlpha(theme().hover, 150), 14));
    }
    if (std::exchange(overlayStale_, false))
        renderer_.setOverlay(Renderer::Layer::Tool, drawListOf(bench_.overlay(), bench_.camera()));
    renderer_.draw({bench_.camera(), fullBright, std::max(bench_.snapping().grid, 16)});
}

}  // namespace merlon
