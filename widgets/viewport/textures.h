#pragma once

#include <QSize>
#include <Qt3DRender/QAbstractTexture>

#include "widgets/viewport/draw_list.h"

namespace merlon {

/// Sampled without smoothing within a mip level, so that neighbours in the atlas do not bleed into one another.
/// Its sides must be multiples of two to the power of `halvings`, the number of smaller levels.
/// The pixels are not copied: once they change, no frame may be drawn with the texture.
[[nodiscard]] Qt3DRender::QAbstractTexture* makeAtlasTexture(const Image& image, int halvings, Qt3DCore::QNode* root);

/// For a shader to look up by index, in rows of 1,024.
[[nodiscard]] Qt3DRender::QAbstractTexture* makeTableTexture(std::vector<Float4> table, Qt3DCore::QNode* root);

/// A texture of which only what has changed is uploaded. It holds smoothed colours, or a table.
class LiveTexture {
public:
    LiveTexture(Qt3DCore::QNode* root, bool isTable) : root_(root), isTable_(isTable) {}

    /// There is a revision for each of some equal bands of rows. Returns whether `texture` is now another.
    bool update(std::span<const std::byte> bytes, QSize size, std::span<const std::uint64_t> revisions);
    /// The next update takes everything.
    void forget() { revisions_.clear(); }
    [[nodiscard]] Qt3DRender::QAbstractTexture* texture() const { return texture_; }

private:
    Qt3DCore::QNode* root_;
    bool isTable_;
    Qt3DRender::QAbstractTexture* texture_ = nullptr;
    QSize size_;
    std::vector<std::uint64_t> revisions_;
};

}  // namespace merlon
