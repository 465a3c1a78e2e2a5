#include <QRegularExpression>
#include <algorithm>

#include "core/level/tags.h"
#include "widgets/framework/strings.h"
#include "widgets/framework/theme.h"
#include "widgets/plan/plan_painter.h"
#include "widgets/plan/strokes.h"

namespace merlon {
namespace {

std::vector<std::pair<QString, QColor>> labelOf(const Sector& sector, const Numbering& numbering, PlanFill fill,
                                                QSizeF room, const QFontMetrics& metrics) {
    std::vector<std::pair<QString, QColor>> lines;
    const auto fitting = [&](const QString& whole, const QString& brief) {
        return metrics.horizontalAdvance(whole) + 8 <= room.width() ? whole : brief;
    };
    QStringList tags;
    for (const int tag : tagsOf(sector)) tags << QString::number(tag);
    if (!tags.isEmpty())
        lines.emplace_back(fitting(Text::tr("Tag %1").arg(tags.join(", ")), tags[0]), theme().actionWall);
    const auto hasRoom = [&] {
        return room.height() >= metrics.height() * static_cast<double>(lines.size() + 1) && room.width() >= 26;
    };
    if (sector.special != 0 && hasRoom()) {
        const QString name = qs(numbering.effect(sector.special));
        const QString brief = Text::tr("E%1").arg(sector.special);
        lines.emplace_back(
            name.isEmpty() ? brief : fitting(name, fitting(name.section(QRegularExpression("[:,;]"), 0, 0), brief)),
            theme().camera);
    }
    if ((fill == PlanFill::Heights || fill == PlanFill::Light) && hasRoom())
        lines.emplace_back(qs(fill == PlanFill::Light ? figure(sector.light) : figure(sector.floor.height)),
                           theme().text);
    return lines;
}

}  // namespace

void PlanPainter::paintSectorLabels(PlanFill fill) {
    constexpr double kSmallestLabelled = 22;
    const Numbering& numbering = workspace_.view.assets().definitions.numbering(*level_.origin);
    painter_.save();
    QFont small = painter_.font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    painter_.setFont(small);
    const QFontMetrics metrics = painter_.fontMetrics();
    for (const FaceId id : topology_.facesNear(box_)) {
        const Face& face = topology_.face(id);
        const QSizeF room = QRectF(at(face.rings[0]->box.min), at(face.rings[0]->box.max)).normalized().size();
        if (!face.sector || std::max(room.width(), room.height()) < kSmallestLabelled ||
            workspace_.view.scene().hides(face.sector))
            continue;
        const std::vector<std::pair<QString, QColor>> lines =
            labelOf(level_.sectors[face.sector], numbering, fill, room, metrics);
        if (lines.empty()) continue;
        const Point middle = face.rings[0]->box.centre();
        const bool isInside = face.areas.size() == 1 && face.areas[0].contains(middle);
        QPointF centre = at(isInside ? middle : face.innerPoint()) -
                         QPointF(0, metrics.height() * static_cast<double>(lines.size() - 1) / 2);
        // Repainting a sector reaches only so far past it, so its label must not reach further.
        const QRectF bounds = QRectF(at(face.rings[0]->box.min), at(face.rings[0]->box.max))
                                  .normalized()
                                  .adjusted(-kBleed, -kBleed, kBleed, kBleed);
        for (const auto& [text, colour] : lines) {
            QRectF plate(QPointF(), QSizeF(metrics.horizontalAdvance(text) + 6, metrics.height()));
            plate.moveCenter(centre);
            centre.ry() += metrics.height();
            if (!bounds.contains(plate)) continue;
            painter_.fillRect(plate.toRect(), withAlpha(theme().canvas, 190));
            painter_.setPen(colour);
            painter_.drawText(plate.toRect(), Qt::AlignCenter, text);
        }
    }
    painter_.restore();
}

void PlanPainter::paintSoundWalls(const std::vector<WallId>& stops) {
    topology_.walls().touching(box_, [&](WallId id, const Segment& segment) {
        const bool stopsIt = std::binary_search(stops.begin(), stops.end(), id);
        if (!stopsIt && !(level_.walls[id].has(kBlocksSound) && level_.walls[id].isOpening())) return;
        painter_.setPen(pen(stopsIt ? theme().warning : kSoundWallColour, 3));
        painter_.drawLine(lineOf(segment));
    });
}

void PlanPainter::paintLegend(const std::vector<PlanColouring::Key>& keys) {
    if (keys.empty()) return;
    const QFontMetrics metrics = painter_.fontMetrics();
    const int line = metrics.height() + 2;
    int widest = 0;
    for (const PlanColouring::Key& key : keys) widest = std::max(widest, metrics.horizontalAdvance(key.text));
    QRectF plate(0, 0, widest + line + 18, line * static_cast<double>(keys.size()) + 10);
    plate.moveTopRight(area_.topRight() + QPointF(-8, 8));
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(withAlpha(theme().canvas, 225));
    painter_.drawRoundedRect(plate, 4, 4);
    QRectF row(plate.left() + 6, plate.top() + 5, plate.width(), line);
    for (const PlanColouring::Key& key : keys) {
        painter_.setPen(QPen(theme().dimText, 0));
        painter_.setBrush(key.colour);
        painter_.drawRect(QRectF(row.left(), row.top() + 3, line - 6, line - 6));
        painter_.setPen(theme().text);
        painter_.drawText(row.adjusted(line, 0, 0, 0), Qt::AlignVCenter, key.text);
        row.translate(0, line);
    }
}

}  // namespace merlon
