#include "core/base/words.h"
#include "core/edit/build/fragment.h"
#include "core/edit/build/reshape.h"
#include "core/edit/games/translation.h"
#include "core/edit/kernel/erase.h"
#include "core/edit/texture/texturing.h"
#include "core/editor/aiming.h"
#include "core/editor/gestures/gestures.h"
#include "core/editor/viewpoints.h"
#include "core/scene/picking.h"
#include "core/topology/surfaces.h"

namespace merlon {
namespace {

/// Aims at the level as it was before the gesture, since the preview may hide or move what the pointer is on.
class StillScene {
public:
    explicit StillScene(const Workspace& workspace) : workspace_(workspace) {}

    [[nodiscard]] std::optional<Hit> pick(const Ray& ray) {
        if (!scene_) scene_ = workspace_.view.committedScene();
        return merlon::pick(*scene_, ray);
    }

private:
    const Workspace& workspace_;
    std::optional<Scene> scene_;
};

class PasteGesture : public Gesture {
public:
    PasteGesture(const Workspace& workspace, Level fragment, std::string label, std::string report)
        : workspace_(workspace),
          still_(workspace),
          fragment_(std::move(fragment)),
          ghost_(ghostShapeOf(fragment_)),
          label_(std::move(label)),
          report_(std::move(report)),
          by_{.centre = rounded(fragment_.bounds().centre(), workspace.settings.snapping().grid * kUnit)} {}

    bool update(const Pointer& pointer) override {
        const std::optional<Hit> hit = pointer.inPlan ? std::nullopt : still_.pick(pointer.ray);
        const Point point = hit ? planPoint(pointer.ray.at(hit->distance)) : pointer.on(0);
        const bool snaps = workspace_.settings.snapping().toGrid && !pointer.modifiers.control;
        const Point shift = rounded(point - by_.centre, snaps ? workspace_.settings.snapping().grid * kUnit : kUnit);
        storey_ = 1 + (hit ? pointer.ray.at(hit->distance).z() : groundAt(workspace_.view.scene(), point));
        return std::exchange(by_.shift, shift) != shift;
    }

    bool type(char character) override {
        const int letter = std::tolower(character);
        by_.mirrored ^= letter == 'm';
        return letter == 'm' || (letter == 'r' && adjust(-6));
    }

    bool adjust(int steps) override {
        by_.angle = std::remainder(by_.angle + 15 * steps, 360);
        return true;
    }

    [[nodiscard]] Proposal propose() const override {
        Proposal proposal =
            proposalWith(ghost_, by_,
                         [before = workspace_.document.committed(), fragment = fragment_, by = by_,
                          assets = workspace_.view.scene().assets(), locks = workspace_.settings.texturesLocked(),
                          storey = storey_, label = label_, report = report_]() -> Proposal {
                             Result<Placed> placed = pasteFragment(before, fragment, by, factsOf(*assets),
                                                                   {.lockTextures = locks, .storey = storey});
                             if (!placed) return {.label = label, .edit = placed.error()};
                             return {.label = label,
                                     .edit = std::move(placed->topology),
                                     .selection = std::move(placed->selection),
                                     .excuse = tr("Nothing was pasted: those walls need a sector around them."),
                                     .report = report};
                         });
        proposal.overlay.readout = tr("At %1, turned %2°", pointText(by_.centre + by_.shift), by_.angle);
        if (ghost_) return proposal;
        for (const auto& [id, wall] : fragment_.walls) {
            const auto [from, to] = fragment_.segment(id);
            const double floor = wall.front ? fragment_.sectors[fragment_.sides[wall.front].sector].floor.height : 0;
            proposal.overlay.trace({by_(from), by_(to)}, /*closed=*/false, floor, wall.isOpening());
        }
        return proposal;
    }

    [[nodiscard]] std::string hint() const override {
        return tr("Click to put it down · R: quarter turn · + and -: by 15° · M: mirror · Esc: cancel");
    }

private:
    const Workspace& workspace_;
    StillScene still_;
    Level fragment_;
    std::shared_ptr<const Ghost::Shape> ghost_;
    std::string label_;
    /// What was lost in translating the fragment.
    std::string report_;
    Similarity by_;
    double storey_ = 0;
};

class SolidGesture : public Gesture {
public:
    explicit SolidGesture(const Workspace& workspace) : workspace_(workspace), still_(workspace) {}

    bool update(const Pointer& pointer) override {
        const Topology& level = workspace_.document.committed();
        const std::optional<Hit> hit = pointer.inPlan ? std::nullopt : still_.pick(pointer.ray);
        FaceId face = level.faceAt(hit ? planPoint(pointer.ray.at(hit->distance)) : pointer.on(0));
        if (hit && hit->item.tier()) face = level.faceBeside(hit->item.side().other());
        return std::exchange(face_, face) != face;
    }

    [[nodiscard]] Proposal propose() const override {
        const Topology& level = workspace_.document.committed();
        if (level.face(face_).isOutside())
            return {.excuse = tr("Point at a sector, or at a solid that has walls all round it.")};
        if (const SectorId sector = level.face(face_).sector)
            return {.label = tr("Make solid"), .edit = deleteSectors(level, {sector})};
        Proposal proposal{.label = tr("Make sector"), .edit = openSolid(level, face_)};
        if (*proposal.edit) proposal.selection = Selection{(*proposal.edit)->sectorAt(level.face(face_).innerPoint())};
        return proposal;
    }

    [[nodiscard]] std::string hint() const override {
        return tr("Click a solid to make it a sector, or a sector to make it solid · Esc: cancel");
    }

private:
    const Workspace& workspace_;
    StillScene still_;
    FaceId face_ = Topology::kOutside;
};

class PaintGesture : public Gesture {
public:
    PaintGesture(const Workspace& workspace, Name texture) : workspace_(workspace), texture_(texture) {}

    bool update(const Pointer& pointer) override {
        const std::pair aim(aimed(workspace_, pointer).item, pointer.modifiers.shift);
        return std::exchange(aim_, aim) != aim;
    }

    [[nodiscard]] Proposal propose() const override {
        const auto& [item, floods] = aim_;
        std::vector<Item> surfaces =
            item ? surfacesOf(workspace_.document.committed().level(), Selection{*item}) : std::vector<Item>();
        if (surfaces.empty()) return {.excuse = tr("Drop a texture on a wall, a floor or a ceiling.")};
        if (floods) surfaces = floodFrom(workspace_.document.committed(), surfaces[0]);
        return {.label = tr("Paint texture"),
                .edit = paintSurfaces(workspace_.document.committed(), surfaces, texture_, workspace_.view.facts())};
    }

    [[nodiscard]] std::string hint() const override { return tr("Drop it on a surface · Shift: flood"); }

private:
    const Workspace& workspace_;
    Name texture_;
    std::pair<std::optional<Item>, bool> aim_;
};

}  // namespace

GesturePtr pasteGesture(const Workspace& workspace, Level fragment, const std::string& label) {
    Losses losses;
    fragment = fragmentFor(workspace.document.committed().level(), fragment, workspace.view.facts(), losses);
    std::vector<std::string> messages;
    for (const Loss& loss : losses) {
        if (!loss.isSlight) messages.push_back(loss.message);
    }
    const std::string report = messages.empty() ? "" : tr("Translated, but %1", listed(messages, 3));
    if (!fragment.bounds().empty())
        return std::make_unique<PasteGesture>(workspace, std::move(fragment), label, report);
    workspace.say(tr("There is nothing to put down: select and copy some sectors, walls or things first."));
    return nullptr;
}

GesturePtr solidGesture(const Workspace& workspace) { return std::make_unique<SolidGesture>(workspace); }

GesturePtr paintGesture(const Workspace& workspace, Name texture) {
    return std::make_unique<PaintGesture>(workspace, texture);
}

}  // namespace merlon
